"""Sets of files: a commit, the index, or the working tree as git would store it."""

from collections import OrderedDict
from collections.abc import Iterable

from hibi_engine.errors import HibiError
from hibi_engine.text import Text, decode
from hibi_engine.thresholds import MAX_FILE_BYTES

from ..cache import Cache
from ..console import Console
from ..git import Repository
from ..git.trees import Trees
from .commits import Snapshot, Squash, Unreadable
from .uncommitted import OVERSIZED, Index, WorkingTree

__all__ = ["OVERSIZED", "Index", "Snapshot", "Snapshots", "Squash", "Unreadable", "WorkingTree"]

TEXT_BUDGET_CHARS = 12_000_000  # a parsed file takes some twenty times its size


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

    def select(self, revision: str | None = None, staged: bool = False) -> Snapshot:
        """What a command was asked to read. A bare repository's default is HEAD."""
        if revision is not None and staged:
            raise HibiError("--ref and --staged name different things", "Give one of them.")
        if revision is not None or not (self.repo.root or staged):
            return self.at(self.repo.resolve("HEAD" if revision is None else revision))
        if not self.repo.root:
            raise HibiError("a bare repository has no index", "Use --ref REV.")
        return Index(self) if staged else WorkingTree(self, self.repo.root)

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
