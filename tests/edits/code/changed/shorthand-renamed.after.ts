function make() {
  const tries = 5;
  return { tries };
}
