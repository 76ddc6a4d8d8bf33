pin send
export function send() {}
