function broken() {
  if (a) {
  
}

export function send(url: string) {
  return retry(url, 5);
}
