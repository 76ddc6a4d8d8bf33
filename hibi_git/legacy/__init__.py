"""Importing a store of the TypeScript hibi.

`store` reads its JSON files, and `convert` makes an event of each record.
"""
