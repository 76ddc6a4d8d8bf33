"""A repository's objects, refs and settings. Object ids are hex strings of any length."""

import hashlib
import os
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from hibi_engine.errors import HibiError

from . import opening
from .backend import Backend, Kind
from .commits import Authorship, Commit, parse_authorship, parse_commit
from .process import Git, GitFailed, Helper

__all__ = ["Commit", "MissingObject", "Repository"]

_BOOLEANS = dict.fromkeys(("true", "yes", "on"), True) | dict.fromkeys(("false", "no", "off", ""), False)


class MissingObject(HibiError):
    """Not a property of the object, so nothing that follows from it may be cached."""


class Repository:
    """The repository that git would use in a folder, environment included."""

    def __init__(self, folder: Path) -> None:
        self.start = Path(os.path.realpath(folder))  # where typed paths start
        self.git = Git(self.start, {})
        asked_layout, asked_settings = opening.ask_layout(self.git), opening.ask_settings(self.git)
        with asked_settings:
            from . import libgit2  # noqa: F401 (slow to import, so git works meanwhile)

            layout = opening.read_layout(self.start, asked_layout)
            self._settings = opening.read_settings(asked_settings)
        self.git_dir, self.common_dir, self.root, self._hash_name = layout
        self.id_bytes = hashlib.new(self._hash_name, usedforsecurity=False).digest_size
        if self.root and {"GIT_DIR", "GIT_WORK_TREE"} & os.environ.keys():
            # These may be relative, and the working tree may be anywhere.
            self.start = self.start if self.start.is_relative_to(self.root) else self.root
            self.git = Git(self.start, {"GIT_DIR": str(self.git_dir), "GIT_WORK_TREE": str(self.root)})
        self.run = self.git.run  # for this package alone
        self._open_backend()
        self._commits: dict[str, Commit] = {}
        self._helpers: dict[tuple[str, ...], Helper] = {}

    def refresh(self) -> None:
        """Read again what is otherwise read once: settings, ignore rules and how shallow the clone is."""
        self._settings = opening.read_settings(opening.ask_settings(self.git))
        for name in ("promisor", "shallow_commits", "_grafts"):
            vars(self).pop(name, None)
        self._commits.clear()
        self._helpers.clear()
        self._open_backend()  # each remembers where history ends

    def _open_backend(self) -> None:
        from . import libgit2

        backend: Backend | None = None
        if self._hash_name == "sha1" and self.config("extensions.refStorage") in ([], ["files"]):
            backend = libgit2.open_backend(self.git_dir)
        if backend is None:
            from .plumbing import Plumbing

            backend = Plumbing(self.git)
        self._backend: Backend = backend
        self.ref, self.refs, self.symbolic_ref = backend.ref, backend.refs, backend.symbolic_ref
        self.peel = backend.peel

    # Settings

    def config(self, name: str) -> list[str]:
        return [value or "" for value in self._values(name)]

    def flag(self, name: str) -> bool:
        value = ["false", *self._values(name)][-1]
        if value is None or re.fullmatch(r"[-+]?\d+", value):
            return value is None or int(value) != 0
        if value.lower() not in _BOOLEANS:
            raise HibiError(f"the setting {name} is not a boolean", "Set it to true or false.")
        return _BOOLEANS[value.lower()]

    def remotes(self) -> list[str]:
        found = (re.fullmatch(r"remote\.(.+)\.(?:push)?url", name) for name in self._settings)
        return list(dict.fromkeys(match[1] for match in found if match))

    def attribute(self, path: str, name: str) -> str | bool | None:
        value = self._helper("check-attr", "-z", "--stdin", name).fields(path, 3)[2]
        return {"": None, "unspecified": None, "set": True, "unset": False}.get(value, value)

    def ignores(self, path: str) -> bool:
        """Whether an ignore rule matches the path, be it tracked or not."""
        if not self.root:
            return False
        helper = self._helper("check-ignore", "-z", "--stdin", "--no-index", "--verbose", "--non-matching")
        pattern = helper.fields(f"./{path}", 4)[2]
        return bool(pattern) and not pattern.startswith("!")

    def _values(self, name: str) -> list[str | None]:
        """Only the middle part of a setting's name, such as a remote's, keeps its case."""
        section, *middle, key = name.split(".")
        return self._settings.get(".".join([section.lower(), *middle, key.lower()]), [])

    def _helper(self, *arguments: str) -> Helper:
        if arguments not in self._helpers:
            git = self.git._replace(folder=self.root or self.start)
            plain_paths = {f"GIT_{kind}_PATHSPECS": "0" for kind in ("LITERAL", "GLOB", "NOGLOB", "ICASE")}
            self._helpers[arguments] = Helper(git, arguments, plain_paths)
        return self._helpers[arguments]

    # Refs

    @property
    def head(self) -> str | None:
        return self.ref("HEAD")

    def merge_heads(self) -> list[str]:
        return _words(self.git_dir / "MERGE_HEAD")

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
        wait = int(patience * 1000)
        waiting = "-c", f"core.filesRefLockTimeout={wait}", "-c", f"reftable.lockTimeout={wait}"
        self.run(*waiting, "update-ref", "-m", "hibi", "--stdin", stdin=os.fsencode("".join(lines)))

    # Objects

    def has(self, id: str) -> bool:
        return len(id) == 2 * self.id_bytes and self._backend.has(id)

    def is_readable(self, id: str) -> bool:
        """False also for an object that is here, but that a crash left empty."""
        return self._backend.header(id) is not None

    def read(self, id: str) -> bytes:
        data = self._backend.read(id)
        if data is None:
            self.fetch_missing([id])
            data = self._backend.read(id)
        if data is None:
            raise MissingObject(f"object {id} is missing from this repository, or damaged", "Run `git fsck`.")
        return data

    def size(self, id: str) -> int:
        header = self._backend.header(id)
        return header[1] if header else len(self.read(id))

    @cached_property
    def promisor(self) -> str | None:
        """The remote from which a partial clone gets the objects that it lacks."""
        promising = [remote for remote in self.remotes() if self.flag(f"remote.{remote}.promisor")]
        return next(iter(promising + self.config("extensions.partialClone")), None)

    def fetch_missing(self, ids: Iterable[str]) -> None:
        if not self.promisor or not (missing := {id for id in ids if id and not self.has(id)}):
            return
        options = "--no-tags", "--no-write-fetch-head", "--recurse-submodules=no", "--filter=blob:none"
        command = "-c", "fetch.negotiationAlgorithm=noop", "fetch", *options, "--stdin", "--", self.promisor
        try:
            self.run(*command, stdin="\n".join(missing).encode())
        except GitFailed as error:
            message = f"this partial clone lacks objects that hibi needs: {error.message}"
            raise HibiError(message, f"Try again when {self.promisor} can be reached.") from None

    def blob_id(self, data: bytes) -> str:
        hashed = hashlib.new(self._hash_name, b"blob %d\0" % len(data), usedforsecurity=False)
        hashed.update(data)
        return hashed.hexdigest()

    def write_blob(self, data: bytes) -> str:
        return self._write("blob", data)

    def write_tree(self, entries: Mapping[str, str], of_trees: bool) -> str:
        mode, ending = (b"40000", b"/") if of_trees else (b"100644", b"")
        rows = sorted((os.fsencode(name) + ending, os.fsencode(name), id) for name, id in entries.items())
        return self._write("tree", b"".join(b"%s %s\0%s" % (mode, n, bytes.fromhex(id)) for _, n, id in rows))

    def write_commit(self, tree: str, parents: Iterable[str], message: str, signed: bool) -> str:
        options = [word for parent in parents for word in ("-p", parent)] + (["-S"] if signed else [])
        return self.run("commit-tree", *options, tree, stdin=os.fsencode(f"{message}\n")).strip()

    def _write(self, kind: Kind, data: bytes) -> str:
        for _ in range(2):  # `git gc` removes empty folders, also one that was just made for this object
            with suppress(OSError):
                return self._backend.write(kind, data)
        try:
            return self._backend.write(kind, data)
        except OSError as error:
            hint = "Check that it is writable and that the disk has room. The ledger is unchanged."
            raise HibiError(f"cannot write to {self.common_dir}: {error}", hint) from None

    # Commits

    def is_commit(self, id: str) -> bool:
        header = self._backend.header(id) if len(id) == 2 * self.id_bytes else None
        return header is not None and header[0] == "commit"

    def commit(self, id: str) -> Commit:
        if (found := self._commits.get(id)) is None:
            found = self._as_written(id)
            if id in self._grafts:
                found = found._replace(parents=self._grafts[id])
            self._commits[id] = found
        return found

    def authorship(self, id: str) -> Authorship:
        """With the name and address that `.mailmap` gives."""
        found = parse_authorship(self.read(id))
        mapped = self._helper("check-mailmap", "--stdin").line(f"{found.name} <{found.email}>")
        name, _, email = mapped.removesuffix(">").rpartition("<")
        return found._replace(name=name.strip(), email=email) if mapped else found

    def subject(self, id: str) -> str:
        return parse_authorship(self.read(id)).subject

    @cached_property
    def shallow_commits(self) -> frozenset[str]:
        """The commits whose parents a shallow clone left out."""
        return frozenset(_words(self.common_dir / "shallow"))

    def had_parents(self, id: str) -> bool:
        """Whether the commit names any, which a shallow clone may have left out."""
        return bool(self._as_written(id).parents)

    def descends(self, commit: str, ancestor: str) -> bool:
        """Whether `ancestor` is the commit or one of its ancestors."""
        return commit == ancestor or self._backend.descends(commit, ancestor)

    def merge_base(self, commit: str, *others: str) -> str | None:
        """The best common ancestor of the commit and a merge of the others."""
        return self._backend.merge_base([commit, *others]) if others else None

    def _as_written(self, id: str) -> Commit:
        found = parse_commit(id, self._backend.read(id) or b"")
        if found is None:
            raise HibiError(f"commit {id} is missing from this repository, or damaged", "Run `git fsck`.")
        return found

    @cached_property
    def _grafts(self) -> dict[str, tuple[str, ...]]:
        """The parents that git gives a commit in place of its own."""
        listing = self.common_dir / "info" / "grafts"
        rows = map(str.split, listing.read_text("latin-1").splitlines()) if listing.exists() else ()
        return {row[0]: tuple(row[1:]) for row in rows if row} | dict.fromkeys(self.shallow_commits, ())


def _words(file: Path) -> list[str]:
    return file.read_text("ascii").split() if file.exists() else []
