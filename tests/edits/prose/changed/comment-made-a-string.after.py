RETRIES = 5
«log('The client retries 5 times before it gives up.')»
