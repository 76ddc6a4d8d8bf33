"""From what a user asks for to new events in the ledger.

A `spec` describes a claim, `pinning` makes its sides, and `attesting` or `retiring` its event. The `Writer`
refuses an event that would have no effect or too wide a one, and publishes the rest in one commit.
"""
