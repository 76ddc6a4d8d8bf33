# Retries seven times.
MAX_RETRIES = 5
