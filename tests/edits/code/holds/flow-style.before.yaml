pin upload
upload:
  hosts:
    - 'a'
    - b
