"""What would be committed next: the index, or the working tree as git would store it."""

import os
import stat
import sys
from functools import cached_property
from pathlib import Path

from hibi_engine.errors import HibiError
from hibi_engine.standing import DRAFT
from hibi_engine.thresholds import MAX_FILE_BYTES

from ..git import worktree
from .commits import OVERSIZED, Snapshot, Snapshots


class Draft(Snapshot):
    def __init__(self, snapshots: Snapshots, label: str) -> None:
        super().__init__(snapshots, snapshots.repo.head or "")
        self.id, self.label = DRAFT, label
        self.tips += tuple(self.repo.merge_heads())
        self.time = sys.maxsize  # no event is later than a commit that is still to be made


class Index(Draft):
    def __init__(self, snapshots: Snapshots) -> None:
        super().__init__(snapshots, "the index")

    @cached_property
    def edited(self) -> dict[str, str]:
        staged = {}
        for path, blob in worktree.staged(self.repo, self.commit):
            if blob is None:
                raise _conflicted(path)
            staged[path] = blob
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
        return worktree.unmerged(self.repo)

    @cached_property
    def edited(self) -> set[str]:
        return worktree.edited(self.repo)

    @cached_property
    def _index(self) -> dict[str, str]:
        return worktree.tracked(self.repo)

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
            data = worktree.as_stored(self.repo, path)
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
