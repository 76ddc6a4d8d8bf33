"""Exchanging the ledger with other repositories. Git does the transport.

`exchange` fetches, unites and pushes. An event leaves only if it is in force (`outgoing`) at a commit that
is `public` to that remote, and `preparing` takes any other text out of it. `forks` reads a contributor's.
"""
