"""Going through what gates, one change at a time."""
