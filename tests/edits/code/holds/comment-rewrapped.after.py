# Retries five times, and 
# then gives up.
MAX_RETRIES = 5
