"""Where a side is in a snapshot: in its own file, or in the one that it moved to.

`Grader` asks the engine about the side's own file, and keeps each answer by blob. Only if the side is not
there does `moves` look further: `shortlist` picks a few changed files by their words, `renames` says which of
them is the old file, and `definitions` weighs the imports, successors and namesakes of a named definition.
"""
