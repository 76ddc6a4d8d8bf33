type Reply = {
  blob: () => Blob
  <T>(): Array<T>
}
