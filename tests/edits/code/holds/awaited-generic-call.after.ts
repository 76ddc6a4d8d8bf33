async function read() {
  return !(await body.json<Reply>().ok) || (a && b!);
}
