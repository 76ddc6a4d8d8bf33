"""What documents say about code, read with no claims to go by.

A passage has mentions, and a mention has readings. A codebase resolves a reading to things.
"""
