- id: hibi
  name: hibi
  description: Stops a commit that leaves a documented claim behind.
  entry: hibi hooks check --format human --
  language: python
  # A claim ties files together, and deleting one can break it too.
  always_run: true
  require_serial: true
  stages: [pre-commit, manual]
  minimum_pre_commit_version: "3.2.0"
