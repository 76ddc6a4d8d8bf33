download:
  attempts: 5
upload:
  attempts: 7
