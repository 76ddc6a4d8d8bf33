pin make
function make() {
  const retries = 5;
  return { retries };
}
