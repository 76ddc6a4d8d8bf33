"""Code samples in docs.

`parsing` finds the tree of a sample, which is often a fragment. `reading` turns the tree into imports,
bindings and chains of names. `scope` says what those names stand for, through a whole page. `repairs` finds
the slip that keeps a sample from parsing. What is known of each language is in its `samples.py`.
"""
