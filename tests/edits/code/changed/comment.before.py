«# Retries five times.»
MAX_RETRIES = 5
