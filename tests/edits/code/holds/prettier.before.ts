pin send
export const send = url => {
  const o = {'retries': 5, url}
  return new Client && (get(o, 'a', 0XFF, 1.50))
}
