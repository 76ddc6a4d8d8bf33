"""Where a side is in a snapshot: in its own file, or in the one that it moved to."""
