"""The ledger in git notes: its CBOR, its refs, and reading and writing it safely.

`Store` reads the `union` of this clone's ledger `refs`, and writes one commit by compare-and-swap. `codec`
trusts nothing in a note, so what it has checked is kept `decoded`. `formats` has each format's layout.
"""
