exports.send = function (url) {
  return retry(url, "get");
}
