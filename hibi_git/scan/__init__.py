"""Finding stale statements, and claims worth recording, from history alone."""
