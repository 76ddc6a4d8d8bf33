"""Programs that a repository names: resolvers, which grade claims, and verifiers, which test them.

A command opens `resolving`, and hands the `Resolvers` (host.py) to its checker. They start only with the
user's consent (consent.py) to the files that they are made of (sources.py). client.py speaks the protocol
to one process, wire.py writes the requests, and grading.py merges an answer into hibi's own verdict.
"""
