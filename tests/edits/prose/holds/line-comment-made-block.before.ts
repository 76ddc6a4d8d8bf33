// «The client retries 5 times before it gives up.»
const retries = 5;
