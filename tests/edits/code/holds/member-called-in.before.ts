pin Pipe
interface Pipe<A, B> extends Base {
  type: "pipe";
  in: A;
  out: B;
}
