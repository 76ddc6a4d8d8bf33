function createStorage() {
  register((key) => {
    window.addEventListener("storage", listener(key));
  });
}
