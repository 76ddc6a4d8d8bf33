steps:
  - name: build
    timeout: 7
  - name: test
    timeout: 5
