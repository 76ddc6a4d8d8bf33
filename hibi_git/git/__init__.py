"""All access to git. Nothing else in hibi starts the `git` program or imports pygit2.

`Repository` has the objects, refs and settings. It reads them through a back end: libgit2 where that can
open the repository, and git's plumbing for the rest, such as SHA-256 and reftable. The other modules
are functions of a repository: `history`, `worktree`, `transport`, `settings` and `trunk`.
"""

from .process import GitFailed
from .repository import Commit, MissingObject, Repository

__all__ = ["Commit", "GitFailed", "MissingObject", "Repository"]
