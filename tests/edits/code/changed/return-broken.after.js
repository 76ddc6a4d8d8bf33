function get() {
  return
  value;
}
