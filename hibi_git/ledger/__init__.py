"""The ledger in git notes: its CBOR, its refs, and reading and writing it safely."""
