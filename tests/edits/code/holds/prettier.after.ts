export const send = (url) => {
  const options = { retries: 5, url: url, };
  return new Client() && (get(options, "a", 0xff, 1.5));
};
