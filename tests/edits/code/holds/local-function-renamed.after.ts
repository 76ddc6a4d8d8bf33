function create(options) {
  const run = async () => {
    await delay(1);
    return fetch(options);
  };
  return run();
}
