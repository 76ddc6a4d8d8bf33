pin USAGE
USAGE = <<~TEXT
  Retries 5 times
TEXT
