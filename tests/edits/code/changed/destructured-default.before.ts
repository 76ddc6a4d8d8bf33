pin send(retries)
function send({ url, retries = 5 }: Options) {}
