"""Sets of files: a commit, the index, or the working tree as git would store it.

A snapshot gives a blob id for a path, so that all else can be cached by blob. One of the index or the
working tree reads each file once; ask the workspace for a new one after an edit.
"""

from .commits import OVERSIZED, Snapshot, Snapshots, Squash, Unreadable
from .uncommitted import Index, WorkingTree

__all__ = ["OVERSIZED", "Index", "Snapshot", "Snapshots", "Squash", "Unreadable", "WorkingTree"]
