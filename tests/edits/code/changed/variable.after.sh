export LIMIT=7
