"""All access to git: pygit2 for objects and history, the `git` program for the index and transport."""

from .process import GitFailed
from .repository import Commit, Repository

__all__ = ["Commit", "GitFailed", "Repository"]
