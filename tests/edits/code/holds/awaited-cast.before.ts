pin read
async function read() {
  return await body.text() as string;
}
