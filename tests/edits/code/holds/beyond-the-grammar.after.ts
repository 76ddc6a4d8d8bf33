type Reply = {
  blob: () => Blob
  <T>(): Promise<T>
}
