"""The server's verdict on a push.

guard.py refuses harm to the ledger. judge.py finds the claims that each gated ref's update makes stale,
by the rule of `check --since`, and weakenings.py those that it asks less of. It reads git objects only.
"""
