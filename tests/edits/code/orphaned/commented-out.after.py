import os
# MAX_RETRIES = 5
