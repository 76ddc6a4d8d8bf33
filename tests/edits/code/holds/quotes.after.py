GREETING = "it's fine"
