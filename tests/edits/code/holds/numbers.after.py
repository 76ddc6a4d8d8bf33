LIMITS = (0xff, 1_000_000, 1e3, 0.5)
