upload:
  retry:
    attempts: 5
  pause: 1
