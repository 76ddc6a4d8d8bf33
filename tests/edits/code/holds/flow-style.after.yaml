upload: {hosts: ["a", "b"]}  # both
