"""From what a user asks for to new events in the ledger."""
