pin read
async function read() {
  return await body as string;
}
