steps:
  - name: build
    «timeout: 5»
  - name: test
    timeout: 5
