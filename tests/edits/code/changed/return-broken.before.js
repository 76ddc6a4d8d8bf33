pin get
function get() {
  return value;
}
