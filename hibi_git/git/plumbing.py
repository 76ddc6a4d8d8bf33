"""The back end on git's own commands, for every repository that libgit2 cannot open."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import cast

from .backend import Kind
from .process import Git, GitFailed, Helper
from .reach import Reach

_FOUND = re.compile(r"([0-9a-f]+) (blob|tree|commit|tag) (\d+)\n?")
_OFFLINE = {"GIT_NO_LAZY_FETCH": "1"}


class Plumbing:
    def __init__(self, git: Git) -> None:
        self._git = git
        self._headers = Helper(git, ["cat-file", "--batch-check"], _OFFLINE)
        self._contents = Helper(git, ["cat-file", "--batch"], _OFFLINE)
        self._writers: dict[Kind, Helper] = {}
        self._reach = Reach(git)

    def has(self, id: str) -> bool:
        return self.header(id) is not None

    def header(self, id: str) -> tuple[Kind, int] | None:
        found = _FOUND.fullmatch(self._headers.line(id))
        return (cast(Kind, found[2]), int(found[3])) if found else None

    def read(self, id: str) -> bytes | None:
        stream = self._contents.ask(f"{id}\n".encode())
        if found := _FOUND.fullmatch(stream.readline().decode()):
            data = stream.read(int(found[3]))
            if stream.read(1) == b"\n":
                return data
        self._contents.close()  # git gives up on a damaged object
        return None

    def write(self, kind: Kind, data: bytes) -> str:
        import tempfile

        if kind not in self._writers:
            command = ["hash-object", "-w", "-t", kind, "--no-filters", "--stdin-paths"]
            self._writers[kind] = Helper(self._git, command)
        with tempfile.TemporaryDirectory() as scratch:
            Path(scratch, kind).write_bytes(data)
            if id := self._writers[kind].line(Path(scratch, kind).as_posix()):
                return id
        raise OSError("git could not store an object")

    def ref(self, name: str) -> str | None:
        # Asked for any other name that it lacks, git would try a branch or a tag of that name.
        return self._resolve(name) if name == "HEAD" else self._listed(name).get(name)

    def symbolic_ref(self, name: str) -> str | None:
        try:
            return self._git.run("symbolic-ref", "--quiet", "--", name).removesuffix("\n")
        except GitFailed:
            return None

    def refs(self, prefix: str) -> dict[str, str]:
        folder = prefix.rpartition("/")[0]
        return {name: id for name, id in self._listed(folder).items() if name.startswith(prefix)}

    def peel(self, revision: str) -> str | None:
        id = None if "\n" in revision else self._resolve(revision)
        return id and self._resolve(f"{id}^{{commit}}")

    def descends(self, commit: str, ancestor: str) -> bool:
        if (known := self._reach.descends(commit, ancestor)) is not None:
            return known
        return self._merge_base("--is-ancestor", ancestor, commit) is not None

    def merge_base(self, commits: Sequence[str]) -> str | None:
        return self._reach.merge_base(commits) or self._merge_base(*commits)

    def _merge_base(self, *arguments: str) -> str | None:
        try:
            return self._git.run("merge-base", *arguments).strip()
        except GitFailed as error:
            if error.status != 1:  # which is how it says no
                raise
            return None

    def _resolve(self, revision: str) -> str | None:
        found = _FOUND.fullmatch(self._headers.line(revision))
        return found[1] if found else None

    def _listed(self, pattern: str) -> dict[str, str]:
        rows = self._git.run("for-each-ref", "--format=%(refname) %(objectname)", "--", pattern or "refs")
        return dict(row.split(" ") for row in rows.split("\n") if row)
