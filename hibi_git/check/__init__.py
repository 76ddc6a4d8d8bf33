"""Verdicts: each claim's standing and matches in one snapshot, and what they mean for a reader.

`Checker` makes them. `since` and `weakening` compare two snapshots, `lifecycle` says which documents are
archived or superseded, and `report` turns verdicts into rows, with `remedies` and `proposals`.
"""
