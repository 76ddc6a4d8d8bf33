# «The client retries 5 times before it gives up.»
RETRIES = 5
