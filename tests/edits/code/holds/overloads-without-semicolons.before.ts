pin Factory.create
interface Handlers {
  // One.
  <A extends Input>(a: A): [A]

  // Two.
  <
    A extends Input,
    B extends Input,
  >(a: A, b: B): [A, B]
}

export class Factory {
  create(name = 'app') {
    return new App(name)
  }
}
