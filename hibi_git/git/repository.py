"""A repository's objects, refs and settings. Object ids are hex strings of any length."""

import os
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from hashlib import sha1
from pathlib import Path
from typing import NamedTuple

import pygit2
from pygit2.enums import FileMode, SortMode

from hibi_engine.errors import HibiError

from .opening import open_repository
from .process import GitFailed, run

TREE_ENTRY = re.compile(rb"[^\0]+\0.{20}", re.DOTALL)


class Commit(NamedTuple):
    id: str
    tree: str
    parents: tuple[str, ...]
    time: int


class Authorship(NamedTuple):
    name: str
    email: str
    time: int
    subject: str


class Repository:
    """The repository that git would use in the folder `start`, environment included."""

    def __init__(self, start: Path) -> None:
        self.start = start
        self._git = open_repository(start)
        self._odb = self._git.odb
        # During a push git quotes a path with a colon in the list of alternates, which libgit2 cannot read.
        if os.pathsep in (quarantine := os.environ.get("GIT_QUARANTINE_PATH", "")):
            self._odb.add_disk_alternate(os.path.dirname(quarantine))
        self._commits: dict[str, Commit] = {}
        self.git_dir = Path(self._git.path)
        self.root = Path(os.path.realpath(self._git.workdir)) if self._git.workdir else None

    @cached_property
    def common_dir(self) -> Path:
        """The git directory that linked worktrees share."""
        pointer = self.git_dir / "commondir"
        return (
            (self.git_dir / os.fsdecode(pointer.read_bytes().strip())).resolve()
            if pointer.exists()
            else self.git_dir
        )

    def run(self, *arguments: str, stdin: bytes = b"", env: Mapping[str, str] | None = None) -> str:
        """The output of a git command. Only this package calls it."""
        return run(self.start, *arguments, stdin=stdin, env=env)

    def forget_settings(self) -> None:
        vars(self).pop("promisor", None)

    def config(self, name: str) -> list[str]:
        return [value or "" for value in self._git.config.get_multivar(name)]

    def flag(self, name: str) -> bool:
        try:
            return name in self._git.config and self._git.config.get_bool(name)
        except (pygit2.GitError, ValueError):
            raise HibiError(f"the setting {name} is not a boolean", "Set it to true or false.") from None

    def attribute(self, path: str, name: str) -> str | bool | None:
        return self._git.get_attr(os.fsencode(path), name)

    def ignores(self, path: str) -> bool:
        return self._git.path_is_ignored(path)

    def remotes(self) -> list[str]:
        return [name for name in self._git.remotes.names() if name]

    # Refs

    def ref(self, name: str) -> str | None:
        try:
            return str(self._git.lookup_reference(name).resolve().target)
        except (KeyError, ValueError):
            return None

    def symbolic_ref(self, name: str) -> str | None:
        reference = self._git.references.get(name)
        return reference.target if reference and isinstance(reference.target, str) else None

    def refs(self, prefix: str) -> dict[str, str]:
        names = (os.fsdecode(name) for name in self._git.raw_listall_references())
        return {name: id for name in names if name.startswith(prefix) and (id := self.ref(name))}

    @property
    def head(self) -> str | None:
        return self.ref("HEAD")

    def merge_heads(self) -> list[str]:
        return [str(id) for id in self._git.listall_mergeheads()]

    def peel(self, revision: str) -> str | None:
        """The commit that a revision names, if it names one."""
        try:
            return str(self._git.revparse_single(revision).peel(pygit2.Commit).id)
        except (KeyError, ValueError, pygit2.GitError):
            return None

    def resolve(self, revision: str) -> str:
        if commit := self.peel(revision):
            return commit
        fetch = "git fetch --unshallow --tags" if self.shallow_commits else "git fetch --tags"
        raise HibiError(f"unknown revision: {revision}", f"Name a commit, branch or tag, or run `{fetch}`.")

    def update_refs(self, updates: Iterable[tuple[str, str, str | None]], patience: float = 0.1) -> None:
        """Each is a name, a new id, and the id that it must have now: "" for none, None for any.

        All of them move or none does. `patience` is how many seconds to wait for a lock.
        """
        lines = (
            f"update {name} {new}\n" if old is None else f"update {name} {new} {old or '0' * len(new)}\n"
            for name, new, old in updates
        )
        waiting = f"core.filesRefLockTimeout={int(patience * 1000)}"
        self.run("-c", waiting, "update-ref", "-m", "hibi", "--stdin", stdin="".join(lines).encode())

    # Objects

    def has(self, id: str) -> bool:
        return bool(id) and self._odb.exists(id)

    def read(self, id: str) -> bytes:
        try:
            return self._odb.read(id)[1]
        except KeyError:
            self.fetch_missing([id])
        try:
            return self._odb.read(id)[1]
        except KeyError:
            raise HibiError(f"object {id} is missing from this repository", "Run `git fsck`.") from None

    def size(self, id: str) -> int:
        self.fetch_missing([id])
        return self._odb.read_header(id)[1] if self.has(id) else len(self.read(id))

    @cached_property
    def promisor(self) -> str | None:
        """The remote from which a partial clone gets the objects that it lacks."""
        promising = [remote for remote in self.remotes() if self.flag(f"remote.{remote}.promisor")]
        return next(iter(promising + self.config("extensions.partialclone")), None)

    def fetch_missing(self, ids: Iterable[str]) -> None:
        if not self.promisor or not (missing := {id for id in ids if id and not self.has(id)}):
            return
        options = [
            "--no-tags",
            "--no-write-fetch-head",
            "--recurse-submodules=no",
            "--filter=blob:none",
            "--stdin",
        ]
        wanted = "\n".join(missing).encode()
        try:
            self.run(
                "-c", "fetch.negotiationAlgorithm=noop", "fetch", *options, "--", self.promisor, stdin=wanted
            )
        except GitFailed as error:
            hint = f"Try again when {self.promisor} can be reached."
            raise HibiError(
                f"this partial clone lacks objects that hibi needs: {error.message}", hint
            ) from None

    def raw_entries(self, tree: str) -> list[bytes]:
        """Each as git stores it: mode, space, name, NUL, binary id."""
        return TREE_ENTRY.findall(self.read(tree)) if tree else []

    @staticmethod
    def blob_id(data: bytes) -> str:
        hashed = sha1(b"blob %d\0" % len(data), usedforsecurity=False)
        hashed.update(data)
        return hashed.hexdigest()

    def write_blob(self, data: bytes) -> str:
        return self._write(lambda: self._git.create_blob(data))

    def write_tree(self, entries: Mapping[str, str], of_trees: bool) -> str:
        builder = self._git.TreeBuilder()
        for name, id in entries.items():
            builder.insert(name, id, FileMode.TREE if of_trees else FileMode.BLOB)
        return self._write(builder.write)

    def write_commit(self, tree: str, parents: Iterable[str], message: str, signed: bool) -> str:
        options = [word for parent in parents for word in ("-p", parent)] + (["-S"] if signed else [])
        return self.run("commit-tree", *options, tree, stdin=f"{message}\n".encode()).strip()

    # History

    def commit(self, id: str) -> Commit:
        if (known := self._commits.get(id)) is None:
            found = self._lookup(id)
            parents = () if id in self.shallow_commits else tuple(map(str, found.parent_ids))
            known = self._commits[id] = Commit(id, str(found.tree_id), parents, found.commit_time)
        return known

    def authorship(self, id: str) -> Authorship:
        found = self._lookup(id)
        author = found.author
        try:
            name, email, message = author.name, author.email, found.message
        except LookupError:  # the commit names an encoding that nobody knows
            raw = author.raw_name, author.raw_email, found.raw_message
            name, email, message = (part.decode(errors="replace") for part in raw)
        return Authorship(name, email, author.time, message.strip().partition("\n")[0])

    def is_commit(self, id: str) -> bool:
        return self.has(id) and self._odb.read_header(id)[0] == pygit2.enums.ObjectType.COMMIT

    @cached_property
    def shallow_commits(self) -> frozenset[str]:
        """The commits whose parents a shallow clone left out."""
        listing = self.common_dir / "shallow"
        return frozenset(listing.read_text("ascii").split() if listing.exists() else ())

    def had_parents(self, id: str) -> bool:
        """Whether the commit names any, which a shallow clone may have left out."""
        return self.read(id).split(b"\n", 2)[1].startswith(b"parent ")

    def walk(
        self, tips: Collection[str], hidden: Collection[str] = (), oldest_first: bool = False
    ) -> Iterator[str]:
        """The commits that the tips reach and the hidden ones do not; parents first, if asked."""
        walker = self._git.walk(
            None, SortMode.TOPOLOGICAL | SortMode.REVERSE if oldest_first else SortMode.NONE
        )
        for tip in tips:
            walker.push(tip)
        for tip in hidden:
            walker.hide(tip)
        return (str(commit.id) for commit in walker)

    def descends(self, commit: str, ancestor: str) -> bool:
        """Whether `ancestor` is the commit or one of its ancestors."""
        return commit == ancestor or self._git.descendant_of(commit, ancestor)

    def merge_base(self, commit: str, *others: str) -> str | None:
        """The best common ancestor of the commit and a merge of the others."""
        found = (
            self._git.merge_base_many([pygit2.Oid(hex=id) for id in (commit, *others)]) if others else None
        )
        return str(found) if found else None

    def _lookup(self, id: str) -> pygit2.Commit:
        found = self._git.get(id)
        if not isinstance(found, pygit2.Commit):
            raise HibiError(f"commit {id} is missing from this repository", "Run `git fsck`.")
        return found

    def _write(self, write: Callable[[], pygit2.Oid]) -> str:
        pygit2.settings.enable_fsync_gitdir(True)
        for _ in range(2):  # `git gc` removes empty folders, also one that was just made for this object
            with suppress(OSError, pygit2.GitError):
                return str(write())
        try:
            return str(write())
        except (OSError, pygit2.GitError) as error:
            hint = "Check that it is writable and that the disk has room. The ledger is unchanged."
            raise HibiError(f"cannot write to {self.common_dir}: {error}", hint) from None
