"""The files of a commit or of a squash that was never made, and the texts that all snapshots share."""

import sys
from collections import OrderedDict
from collections.abc import Collection, Iterable
from functools import cached_property

from hibi_engine.errors import HibiError
from hibi_engine.standing import DRAFT
from hibi_engine.text import Text, decode, digest
from hibi_engine.thresholds import MAX_FILE_BYTES

from ..cache import Cache
from ..console import Console
from ..git import Repository
from ..git.trees import Trees, is_file

OVERSIZED = "oversized"
"""In place of the blob id of a working file that is too large to read."""
TEXT_BUDGET_CHARS = 12_000_000  # a parsed file takes some twenty times its size

Changes = dict[str, tuple[str, str]]  # path: old blob, new blob; empty where there is no file


class Unreadable(HibiError):
    """The file exists, but is not text that hibi reads."""


class Snapshot:
    """The regular files of a commit. Symlinks and submodules are not files here."""

    def __init__(self, snapshots: "Snapshots", commit: str) -> None:
        self.snapshots, self.repo = snapshots, snapshots.repo
        self.id = commit  # DRAFT for what is not a commit
        self.commit = commit  # itself, or HEAD for a draft
        self.tree = self.repo.commit(commit).tree if commit else ""
        self.label = commit[:10]
        self.tips: tuple[str, ...] = (commit,) if commit else ()  # the commits that it is, or builds on
        self.time = self.repo.commit(commit).time if commit else 0
        self._blobs: dict[str, str] = {}
        self._changes: dict[str, Changes] = {}

    def blob(self, path: str) -> str:
        """The file's blob id, or "" when there is no such file."""
        if (blob := self._blobs.get(path)) is None:
            blob = self._blobs[path] = self._find(path)
        return blob

    def text(self, path: str) -> Text | None:
        self.require_merged(path)
        return self.snapshots.text(path, blob) if (blob := self.blob(path)) else None

    def require_merged(self, path: str) -> None:
        """A file with a conflict in it says two things at once. It can be neither graded nor pinned."""

    def readable(self, path: str) -> Text | None:
        """As `text`, but a file that is not text counts as absent."""
        try:
            return self.text(path)
        except Unreadable:
            return None

    def files(self) -> dict[str, str]:
        return {path: blob for path, (_, blob) in sorted(self.changes_since("").items())}

    def changes_since(self, commit: str) -> Changes:
        if commit not in self._changes:
            old = self.snapshots.at(commit)
            changes = {path: (was, now) for path, was, now in self.snapshots.trees.diff(old.tree, self.tree)}
            changes.update({path: (old.blob(path), self.blob(path)) for path in self.edited})
            self._changes[commit] = {path: blobs for path, blobs in changes.items() if blobs[0] != blobs[1]}
        return self._changes[commit]

    @cached_property
    def fingerprint(self) -> str:
        """Equal for two snapshots that have the same edits to the same tree."""
        return digest(self.tree, *(f"{path!a} {self.blob(path)}" for path in sorted(self.edited)))

    @property
    def edited(self) -> Collection[str]:
        """The paths that may differ from `commit`."""
        return ()

    def _find(self, path: str) -> str:
        mode, id = self.snapshots.trees.entry(self.tree, path)
        return id if is_file(mode) else ""


class Squash(Snapshot):
    """Another snapshot's files, as one new commit on `onto`."""

    def __init__(self, files: Snapshot, onto: str) -> None:
        super().__init__(files.snapshots, files.commit)
        self.id, self.label, self.time = DRAFT, files.label, sys.maxsize
        self.tips = (onto,)
        self._source = files

    @property
    def edited(self) -> Collection[str]:
        return self._source.edited

    def require_merged(self, path: str) -> None:
        self._source.require_merged(path)

    def _find(self, path: str) -> str:
        return self._source.blob(path)


class Snapshots:
    """A repository's snapshots. They share texts, so that a file version is parsed once."""

    def __init__(self, repo: Repository, cache: Cache, console: Console) -> None:
        self.repo, self.cache, self.console = repo, cache, console
        self.trees = Trees(repo)
        self.unstored: dict[str, bytes] = {}  # working files that may not be in the object database
        self._commits: dict[str, Snapshot] = {}
        self._texts: OrderedDict[tuple[str, str], Text] = OrderedDict()
        self._chars = 0

    def at(self, commit: str) -> Snapshot:
        """A commit's files; none for an empty id."""
        if commit not in self._commits:
            self._commits[commit] = Snapshot(self, commit)
        return self._commits[commit]

    def prefetch(self, blobs: Iterable[str]) -> None:
        """In a partial clone, get in one go what would else be fetched blob by blob."""
        self.repo.fetch_missing(blob for blob in blobs if blob not in self.unstored and blob != OVERSIZED)

    def data(self, path: str, blob: str) -> bytes:
        if not blob or blob in self.unstored:
            return self.unstored.get(blob, b"")
        if blob == OVERSIZED or self.repo.size(blob) > MAX_FILE_BYTES:
            raise Unreadable(f"{path} is larger than {MAX_FILE_BYTES >> 20} MiB", "Anchor to a smaller file.")
        return self.repo.read(blob)

    def text(self, path: str, blob: str) -> Text:
        if text := self._texts.get((path, blob)):
            self._texts.move_to_end((path, blob))
            return text
        data = self.data(path, blob)
        if data.startswith(b"version https://git-lfs.github.com/spec/"):
            raise Unreadable(f"{path} is stored in Git LFS", "Anchor to a file that git stores itself.")
        try:
            text = self._texts[path, blob] = Text(path, decode(path, data), blob)
        except HibiError as error:
            raise Unreadable(error.message, error.hint) from None
        self._chars += len(text.content)
        while self._chars > TEXT_BUDGET_CHARS and len(self._texts) > 8:
            self._chars -= len(self._texts.popitem(last=False)[1].content)
        return text
