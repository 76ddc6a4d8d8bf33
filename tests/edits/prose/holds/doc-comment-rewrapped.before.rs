/// «The client retries 5 times before it gives up.»
const N: u8 = 5;
