"""The code of any snapshot, by word. Each version of a file is read once, however many commits have it."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property, partial

from hibi_engine.scan.codebase import Codebase
from hibi_engine.scan.files import SourceFile
from hibi_engine.scan.roles import module_path, role_of
from hibi_engine.scan.statements import words_of
from hibi_engine.text import Text

from ..git.trees import TREE, is_file
from ..snapshot import OVERSIZED, Snapshot, Unreadable

MAX_SOURCE_BYTES = 1 << 20  # a larger file was generated
_MANIFEST = re.compile(r"(^|/)(package\.json|Cargo\.toml|go\.mod|pyproject\.toml)$")
_PYTHON_PACKAGE = re.compile(r"(?:src/|lib/|(?!src/|lib/))\w+/__init__\.py")
_PACKAGE = re.compile(
    r"""^(?:\s{0,4}"name": *"(?:@[\w.-]+/)?|name *= *"|module +\S*?/?)([\w-]+)(?:"|(?:/v\d+)?$)""", re.M
)


class Index:
    def __init__(self, present: Snapshot) -> None:
        self.present, self.snapshots = present, present.snapshots
        self.paths_with: dict[bytes, list[str]] = defaultdict(list)  # in any version that was read
        self.paths_under: dict[str, list[str]] = defaultdict(list)
        self._words: dict[str, set[bytes]] = {}
        self._lost: set[str] = set()
        self._seen: set[tuple[str, str]] = set()
        self._files: dict[tuple[str, str], SourceFile] = {}
        self._codebases: dict[str, Codebase] = {}

    @cached_property
    def now(self) -> Codebase:
        """The present also has the files that define nothing of ours, but can show that a name lives on."""
        files = self.present.files().items()
        self._learn(
            [(path, blob) for path, blob in files if role_of(path) not in ("document", "past", "none")]
        )
        return Codebase(_Files(self, self.present))

    def at(self, commit: str) -> Codebase:
        if commit not in self._codebases:
            snapshot = self.snapshots.at(commit)
            self._learn(self._unseen(snapshot.tree))
            self._codebases[commit] = Codebase(_Files(self, snapshot))
        return self._codebases[commit]

    def prefetch(self, commits: Iterable[str]) -> None:
        """In a partial clone, get the code of all these commits in one go."""
        if self.snapshots.repo.promisor:
            self._learn([file for commit in commits for file in self._unseen(self.snapshots.at(commit).tree)])

    def file(self, path: str, blob: str) -> SourceFile:
        if (path, blob) not in self._files:
            self._files[path, blob] = SourceFile(path, partial(self.text, path, blob))
        return self._files[path, blob]

    def text(self, path: str, blob: str) -> Text:
        """An old version in another encoding still has its names."""
        try:
            return self.snapshots.text(path, blob) if self._has(path, blob) else Text(path, "")
        except Unreadable:
            return Text(path, self.data(path, blob).decode(errors="replace"))

    def data(self, path: str, blob: str) -> bytes:
        try:
            return self.snapshots.data(path, blob) if self._has(path, blob) else b""
        except Unreadable:
            return b""

    def _has(self, path: str, blob: str) -> bool:
        """One lost file, somewhere in history, is no reason to say nothing of the rest."""
        repo = self.snapshots.repo
        if (
            not blob
            or blob == OVERSIZED
            or blob in self.snapshots.unstored
            or repo.promisor
            or repo.has(blob)
        ):
            return bool(blob)
        if path not in self._lost:
            self._lost.add(path)
            self.snapshots.console.warn(
                f"a version of {path} is missing from this repository, so it was not read. Run `git fsck`."
            )
        return False

    @cached_property
    def packages(self) -> frozenset[str]:
        names = {"crate"}
        for path, blob in self.present.files().items():
            if _MANIFEST.search(path) and role_of(path.rpartition("/")[0] + "/_.py") == "code":
                if found := _PACKAGE.search(self.text(path, blob).content):
                    names |= {found[1], found[1].replace("-", "_")}
            elif _PYTHON_PACKAGE.fullmatch(path) and role_of(path) == "code":
                names.add(path.split("/")[-2])
            elif path.endswith(".go") and "/" not in path:
                names.update(re.findall(r"(?m)^package (\w+)", self.text(path, blob).content))
        return frozenset(names - {"main"})

    def _unseen(self, root: str) -> list[tuple[str, str]]:
        found, todo = [], [("", root)]
        while todo:
            prefix, tree = todo.pop()
            self._seen.add((prefix, tree))
            for name, (mode, id) in self.snapshots.trees.entries(tree).items():
                if mode == TREE:
                    folder = f"{prefix}{name}/"
                    if (folder, id) not in self._seen and role_of(folder + "main/_.py") == "code":
                        todo.append((folder, id))
                elif is_file(mode) and role_of(prefix + name) in ("code", "data"):
                    found.append((prefix + name, id))
        return found

    def _learn(self, files: list[tuple[str, str]]) -> None:
        files = [file for file in files if file not in self._seen and file[1] != OVERSIZED]
        self._seen.update(files)
        self.snapshots.prefetch(blob for _, blob in files)
        for path, blob in files:
            if path not in self._words:
                self._words[path] = set()
                for name in set(module_path(path)) if role_of(path) == "code" else ():
                    self.paths_under[name].append(path)
            data = self.data(path, blob)
            if (len(data) <= MAX_SOURCE_BYTES or role_of(path) == "code") and b"\0" not in data:
                new = set(words_of(data)) - self._words[path]
                self._words[path] |= new
                for word in new:
                    self.paths_with[word].append(path)


class _Files:
    def __init__(self, index: Index, snapshot: Snapshot) -> None:
        self.index, self.snapshot, self.packages = index, snapshot, index.packages
        self._holding: dict[tuple[str, ...], list[SourceFile]] = {}
        self._under: dict[str, list[SourceFile]] = {}

    def holding(self, *words: str) -> list[SourceFile]:
        if words not in self._holding:
            lists = sorted(
                (self.index.paths_with.get(word, []) for word in words_of(" ".join(words).encode())), key=len
            )
            self._holding[words] = self._existing(set(lists[0]).intersection(*lists[1:]) if lists else ())
        return self._holding[words]

    def under(self, name: str) -> list[SourceFile]:
        if name not in self._under:
            self._under[name] = self._existing(self.index.paths_under.get(name, ()))
        return self._under[name]

    def has_path(self, path: str) -> bool:
        if self.snapshot is self.index.present:
            return path in self._paths or self._is_other_entry(path)
        return bool(self.index.snapshots.trees.entry(self.snapshot.tree, path)[0])

    @cached_property
    def _paths(self) -> set[str]:
        files = self.snapshot.files()
        return {*files, *(path[: slash.start()] for path in files for slash in re.finditer("/", path))}

    def _is_other_entry(self, path: str) -> bool:
        """At or under a symlink or a submodule."""
        ends = (slash.start() for slash in re.finditer("/", path + "/"))
        modes = (self.index.snapshots.trees.entry(self.snapshot.tree, path[:end])[0] for end in ends)
        return any(mode and mode != TREE and not is_file(mode) for mode in modes)

    def _existing(self, paths: Iterable[str]) -> list[SourceFile]:
        return [self.index.file(path, blob) for path in sorted(paths) if (blob := self.snapshot.blob(path))]
