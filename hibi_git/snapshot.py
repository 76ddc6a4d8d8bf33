"""Sets of files: a commit, the index, or the working tree as git would store it."""

import os
import stat
import sys
from collections import OrderedDict
from collections.abc import Collection, Iterable
from functools import cached_property
from pathlib import Path

from hibi_engine.errors import HibiError
from hibi_engine.standing import DRAFT
from hibi_engine.text import Text, decode
from hibi_engine.thresholds import MAX_FILE_BYTES

from .git import Repository, run
from .git.trees import Trees, is_file

OVERSIZED = "oversized"
"""In place of the blob id of a working file that is too large to read."""

TEXT_BUDGET_CHARS = 12_000_000  # a parsed file takes some twenty times its size
Changes = dict[str, tuple[str, str]]  # path: old blob, new blob; empty where there is no file


class Unreadable(HibiError):
    """The file exists, but is not text that hibi reads."""


class Snapshots:
    """A repository's snapshots. They share texts, so that a file version is parsed once."""

    def __init__(self, repo: Repository) -> None:
        self.repo = repo
        self.trees = Trees(repo)
        self.unstored: dict[str, bytes] = {}  # working files that may not be in the object database
        self._commits: dict[str, Snapshot] = {}
        self._texts: OrderedDict[tuple[str, str], Text] = OrderedDict()
        self._chars = 0

    def at(self, commit: str) -> "Snapshot":
        """A commit's files; none for an empty id."""
        if commit not in self._commits:
            self._commits[commit] = Snapshot(self, commit)
        return self._commits[commit]

    def select(self, revision: str | None = None, staged: bool = False) -> "Snapshot":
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


class Snapshot:
    """The regular files of a commit. Symlinks and submodules are not files here."""

    def __init__(self, snapshots: Snapshots, commit: str) -> None:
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

    def files(self) -> dict[str, str]:
        return {path: blob for path, (_, blob) in sorted(self.changes_since("").items())}

    def changes_since(self, commit: str) -> Changes:
        if commit not in self._changes:
            old = self.snapshots.at(commit)
            changes = {path: (was, now) for path, was, now in self.snapshots.trees.diff(old.tree, self.tree)}
            changes.update({path: (old.blob(path), self.blob(path)) for path in self.edited})
            self._changes[commit] = {path: blobs for path, blobs in changes.items() if blobs[0] != blobs[1]}
        return self._changes[commit]

    @property
    def edited(self) -> Collection[str]:
        """The paths that may differ from `commit`."""
        return ()

    def _find(self, path: str) -> str:
        mode, id = self.snapshots.trees.entry(self.tree, path)
        return id if is_file(mode) else ""


class Draft(Snapshot):
    """What would be committed next."""

    def __init__(self, snapshots: Snapshots, label: str) -> None:
        super().__init__(snapshots, snapshots.repo.head or "")
        self.id, self.label = DRAFT, label
        self.tips += tuple(self.repo.merge_heads())
        self.time = sys.maxsize  # no event is later than a commit that is still to be made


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


class Index(Draft):
    def __init__(self, snapshots: Snapshots) -> None:
        super().__init__(snapshots, "the index")

    @cached_property
    def edited(self) -> dict[str, str]:
        # Git reads the index for us: libgit2 cannot read a split or sparse one.
        head = self.commit or run("hash-object", "-t", "tree", "--stdin").strip()
        fields = run("diff-index", "--cached", "-z", "--no-renames", "--ita-invisible-in-index", head).split(
            "\0"
        )
        staged = {}
        for summary, path in zip(fields[::2], fields[1::2], strict=False):
            _, mode, _, blob, status = summary.split()
            if status == "U":
                raise _conflicted(path)
            staged[path] = blob if is_file(mode.encode()) else ""
        return staged

    def _find(self, path: str) -> str:
        return self.edited[path] if path in self.edited else super()._find(path)


class WorkingTree(Draft):
    def __init__(self, snapshots: Snapshots, root: Path) -> None:
        super().__init__(snapshots, "the working tree")
        self.root = str(root)
        self._plain_folders: dict[str, bool] = {"": True}
        self._with_markers: set[str] = set()  # git is asked about these alone

    def require_merged(self, path: str) -> None:
        if self.blob(path) and path in self._with_markers and path in self._unmerged:
            raise _conflicted(path)

    @cached_property
    def _unmerged(self) -> set[str]:
        lines = run("ls-files", "-z", "--unmerged", "--full-name", ":/").split("\0")[:-1]
        return {line.split("\t", 1)[1] for line in lines}

    @cached_property
    def edited(self) -> set[str]:
        status = run(
            "status", "--porcelain", "-z", "--untracked-files=all", "--no-renames", "--ignore-submodules"
        )
        return {line[3:] for line in status.split("\0") if line and not line.endswith("/")}

    @cached_property
    def _index(self) -> dict[str, str]:
        """Every tracked path; with its blob if a sparse checkout leaves it out."""
        lines = run("ls-files", "-z", "--stage", "-t", "--full-name", ":/").split("\0")[:-1]
        rows = (line.split("\t", 1) for line in lines)
        return {path: fields.split()[2] if fields.startswith("S 100") else "" for fields, path in rows}

    def _find(self, path: str) -> str:
        committed = super()._find(path)
        place = f"{self.root}/{path}"  # `join` would let a drive letter in the path replace the root
        try:
            status = os.lstat(place)
        except PermissionError:
            raise
        except OSError:  # also a name that this system cannot have
            return self._index.get(path, "") if committed else ""
        if not stat.S_ISREG(status.st_mode) or not self._is_plain_folder(path.rpartition("/")[0]):
            return ""
        if not committed and self.repo.ignores(path) and path not in self._index:
            return ""
        if status.st_size > MAX_FILE_BYTES:
            return OVERSIZED
        with open(place, "rb") as file:
            data = file.read()
        blob = self.repo.blob_id(data)
        if blob != committed and self._is_converted(path, data):
            if self.repo.blob_id(data.replace(b"\r\n", b"\n")) == committed:
                return committed
            data = _as_stored(place)
            blob = self.repo.blob_id(data)
        if blob != committed or self.repo.promisor:
            self.snapshots.unstored[blob] = data
        if blob != committed and (b"<<<<<<< " in data or b"\n>>>>>>> " in data):
            self._with_markers.add(path)
        return blob

    def _is_plain_folder(self, folder: str) -> bool:
        """False for a symlink, which could lead anywhere, and for another repository."""
        if folder not in self._plain_folders:
            place = os.path.normpath(os.path.join(self.root, folder))
            self._plain_folders[folder] = (
                self._is_plain_folder(folder.rpartition("/")[0])
                and place.startswith(self.root)
                and os.path.realpath(place) == place
                and not os.path.lexists(os.path.join(place, ".git"))
            )
        return self._plain_folders[folder]

    def _is_converted(self, path: str, data: bytes) -> bool:
        attributes = ("filter", "ident", "working-tree-encoding")
        return b"\r\n" in data or any(self.repo.attribute(path, name) for name in attributes)


def _conflicted(path: str) -> HibiError:
    return HibiError(f"{path} has unresolved conflicts", "Resolve them and run `git add`.")


def _as_stored(place: str) -> bytes:
    """Has git convert a file, into a scratch object database: a check writes nothing to the real one."""
    import tempfile

    with tempfile.TemporaryDirectory() as scratch:
        env = {"GIT_OBJECT_DIRECTORY": scratch}
        blob = run("-c", "core.safecrlf=false", "hash-object", "-w", "--", place, env=env).strip()
        return os.fsencode(run("cat-file", "blob", blob, env=env))
