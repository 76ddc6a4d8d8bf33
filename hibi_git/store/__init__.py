"""What hibi keeps in a repository: the ledger's notes and refs, and caches."""
