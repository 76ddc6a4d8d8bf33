function createStorage() {
  const subscribe = (key) => {
    «window.addEventListener("storage", listener(key));»
  };
}
