"""Which file a file has become. Two versions are alike by the pairs of words that they share."""

from functools import lru_cache
from itertools import pairwise

from hibi_engine.anchor import anchoring
from hibi_engine.banner import spans
from hibi_engine.model import Role
from hibi_engine.thresholds import RENAME_SIMILARITY

from ..cache import Table
from ..snapshot import Snapshot, Snapshots, Unreadable

_SIGNS_TO_SPACES = bytes(code if code > 127 or chr(code).isalnum() else 32 for code in range(256))


class Renames:
    """Pairs of words outlive rewrapping and reformatting, which lines do not."""

    def __init__(self, snapshots: Snapshots) -> None:
        self.snapshots = snapshots
        self._likeness: Table[float] = snapshots.cache.table("likeness", float)
        self._phrases = lru_cache(512)(self._read_phrases)

    def likeness(self, old: str, new: str) -> float:
        """Of two blobs, from 0 to 1. It is 0 if either is missing."""
        if not old or not new:
            return 0.0
        if old == new:
            return 1.0
        known = self._likeness.get(old + new)
        if known is None:
            before, after = self._phrases(old), self._phrases(new)
            known = self._likeness.put(old + new, 2 * len(before & after) / max(len(before) + len(after), 1))
        return known

    def is_like(self, old: str, new: str) -> bool:
        """Whether two blobs can be versions of one file."""
        return self.likeness(old, new) >= RENAME_SIMILARITY

    def new_path(
        self, before: Snapshot, after: Snapshot, path: str, role: Role = "doc", barred: str = ""
    ) -> str:
        """The added file that `path` has become, if its own is gone or holds another text; or else ""."""
        old, family = before.blob(path), anchoring(role).family
        if not old or self.is_like(old, after.blob(path)):
            return ""
        changes = after.changes_since(before.commit).items()
        added = {one: now for one, (was, now) in changes if not was and one != barred}
        files = [one for one in added if family(one) == family(path)]
        files = [one for one in files if added[one] == old] or files
        self.snapshots.prefetch(added[one] for one in files)
        name = path.rpartition("/")[2]
        ranked = ((self.likeness(old, added[one]), one.rpartition("/")[2] == name, one) for one in files)
        likeness, _, best = max(ranked, default=(0.0, False, ""))
        return best if likeness >= RENAME_SIMILARITY else ""

    def _read_phrases(self, blob: str) -> frozenset[int]:
        try:
            data = self.snapshots.data("", blob)
        except Unreadable:
            return frozenset()
        if b"hibi" in data or b"HIBI" in data:  # `check --write` may add a banner at any time
            content = data.decode(errors="replace").replace("\r\n", "\n")
            for start, end in reversed(list(spans(content))):
                content = content[:start] + content[end:]
            data = content.encode()
        words = data.removeprefix(b"\xef\xbb\xbf").translate(_SIGNS_TO_SPACES).split()
        return frozenset(map(hash, pairwise([b"", *words])))
