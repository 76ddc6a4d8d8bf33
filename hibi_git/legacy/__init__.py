"""Importing a store of the TypeScript hibi."""
