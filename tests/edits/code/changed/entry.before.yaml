pin upload.attempts
download:
  attempts: 5
upload:
  attempts: 5
