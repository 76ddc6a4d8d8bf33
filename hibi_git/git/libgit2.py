"""The back end on pygit2, which needs no process for a question."""

import os
from collections.abc import Sequence
from pathlib import Path

import pygit2
from pygit2.enums import ObjectType, Option, RepositoryOpenFlag

from .backend import Kind

_TYPES: dict[Kind, ObjectType] = {
    "blob": ObjectType.BLOB,
    "tree": ObjectType.TREE,
    "commit": ObjectType.COMMIT,
    "tag": ObjectType.TAG,
}
_KINDS = {int(number): kind for kind, number in _TYPES.items()}
_ERRORS = (pygit2.GitError, KeyError, OSError, ValueError)


def open_backend(git_dir: Path) -> "Libgit2 | None":
    """None for a repository with an extension or a setting that libgit2 does not know."""
    # Git does not hash what it reads either; `git fsck` does.
    pygit2.settings.enable_strict_hash_verification(False)
    # Git has accepted the repository already, and libgit2 knows fewer forms of safe.directory.
    checks_owner = pygit2.option(Option.GET_OWNER_VALIDATION)
    pygit2.option(Option.SET_OWNER_VALIDATION, False)
    flags = RepositoryOpenFlag.FROM_ENV | RepositoryOpenFlag.NO_SEARCH | RepositoryOpenFlag.BARE
    try:
        return Libgit2(pygit2.Repository(git_dir, flags))
    except _ERRORS:
        return None
    finally:
        pygit2.option(Option.SET_OWNER_VALIDATION, checks_owner)


class Libgit2:
    def __init__(self, git: pygit2.Repository) -> None:
        self._git, self._odb = git, git.odb
        # During a push git quotes a path with a colon in the list of alternates, which libgit2 cannot read.
        quarantine = os.environ.get("GIT_QUARANTINE_PATH", "")
        if os.pathsep in quarantine:
            self._odb.add_disk_alternate(os.path.dirname(quarantine))

    def has(self, id: str) -> bool:
        return self._odb.exists(id)

    def header(self, id: str) -> tuple[Kind, int] | None:
        try:
            number, size = self._odb.read_header(id)
        except _ERRORS:
            return None
        return _KINDS[number], size

    def read(self, id: str) -> bytes | None:
        try:
            return self._odb.read(id)[1]
        except _ERRORS:
            return None

    def write(self, kind: Kind, data: bytes) -> str:
        pygit2.settings.enable_fsync_gitdir(True)
        try:
            return str(self._odb.write(_TYPES[kind], data))
        except pygit2.GitError as error:
            raise OSError(str(error)) from None

    def ref(self, name: str) -> str | None:
        try:
            return str(self._git.lookup_reference(name).resolve().target)
        except _ERRORS:
            return None

    def symbolic_ref(self, name: str) -> str | None:
        try:
            target = self._git.lookup_reference(name).target
        except _ERRORS:
            return None
        return target if isinstance(target, str) else None

    def refs(self, prefix: str) -> dict[str, str]:
        names = (os.fsdecode(name) for name in self._git.raw_listall_references())
        return {name: id for name in names if name.startswith(prefix) and (id := self.ref(name))}

    def peel(self, revision: str) -> str | None:
        try:
            return str(self._git.revparse_single(revision).peel(pygit2.Commit).id)
        except _ERRORS:
            return None

    def descends(self, commit: str, ancestor: str) -> bool:
        return self._git.descendant_of(commit, ancestor)

    def merge_base(self, commits: Sequence[str]) -> str | None:
        found = self._git.merge_base_many([pygit2.Oid(hex=id) for id in commits])
        return str(found) if found else None
