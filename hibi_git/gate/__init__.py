"""What the hooks do with a push: judge it on the server, and send the ledger ahead from a clone."""
