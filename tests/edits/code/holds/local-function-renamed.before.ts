function create(options) {
  const fn = async () => {
    «await delay(1);»
    return fetch(options);
  };
  return fn();
}
