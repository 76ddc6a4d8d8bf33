pin LIMIT
export LIMIT=5
