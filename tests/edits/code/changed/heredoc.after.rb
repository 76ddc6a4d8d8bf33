USAGE = <<~TEXT
  Retries 7 times
TEXT
