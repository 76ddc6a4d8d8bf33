"""Exchanging the ledger with other repositories. Git does the transport."""
