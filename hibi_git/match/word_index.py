"""Which files have which words. Each version of a file is read once, when it is first searched."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from functools import cache, cached_property

from hibi_engine.thresholds import COMMON_WORD_FILES

from ..snapshot import Snapshots, Unreadable

_NAME = re.compile(r"\w+")
SIGNS_TO_SPACES = bytes(code if code > 127 or _NAME.match(chr(code)) else 32 for code in range(256))


class WordIndex:
    def __init__(self, snapshots: Snapshots) -> None:
        self.snapshots = snapshots
        self._read: set[str] = set()
        # Lists are the smaller by far, so only the words that are asked for get a set.
        self._unasked: dict[str, list[str]] = defaultdict(list)
        self._asked: dict[str, set[str]] = defaultdict(set)

    def words(self, path: str, blob: str) -> set[str]:
        """Each name in a file, whole and in the parts between its underscores."""
        try:
            data = self.snapshots.data(path, blob)
        except Unreadable:
            return set()
        distinct = b" ".join(set(data.translate(SIGNS_TO_SPACES).split())).decode(errors="replace")
        names = distinct if distinct.isascii() else " ".join(_NAME.findall(distinct))
        return {*names.split(), *names.replace("_", " ").split()}

    def add(self, paths_by_blob: dict[str, list[str]]) -> None:
        unread, postings = paths_by_blob.keys() - self._read, self._unasked
        self.snapshots.prefetch(unread)
        self._read |= unread
        for blob in unread:
            for word in self.words(paths_by_blob[blob][0], blob):
                postings[word].append(blob)

    def having(self, word: str) -> set[str]:
        """Blobs."""
        self._asked[word].update(self._unasked.pop(word, ()))
        return self._asked[word]


class Listing:
    """Some files of a snapshot. Those that pass `is_searched` can be found by word and by path."""

    def __init__(
        self, word_index: WordIndex, files: dict[str, str], is_searched: Callable[[str], bool]
    ) -> None:
        self.files, self._word_index = files, word_index
        self._paths = [*filter(is_searched, files)]
        self.by_blob = _grouped((blob, path) for path, blob in files.items())
        self.having = cache(self._having)

    def lacking(self, clues: frozenset[str], most: int) -> dict[str, int]:
        """The files that lack at most so many of the clues, and how many."""
        holders = sorted(map(self.having, clues), key=len)
        while most and len(holders[most]) > COMMON_WORD_FILES:  # a file with only common words is no lead
            most -= 1
        candidates = set[str]().union(*holders[: most + 1]) if clues else set(self._paths)
        counts = Counter(path for paths in holders for path in paths & candidates)
        return {path: missing for path in candidates if (missing := len(clues) - counts[path]) <= most}

    def ending_in(self, tail: str) -> list[str]:
        """`tail` is a file's name, with or without some of its folders."""
        return self._by_tail.get(tail, [])

    @cached_property
    def _by_tail(self) -> dict[str, list[str]]:
        return _grouped((tail, path) for path in self._paths for tail in tails(path))

    @cached_property
    def _searched(self) -> tuple[dict[str, list[str]], set[str]]:
        paths = _grouped((self.files[path], path) for path in self._paths)
        self._word_index.add(paths)
        return paths, set(paths)

    def _having(self, word: str) -> set[str]:
        paths, blobs = self._searched
        return {path for blob in self._word_index.having(word) & blobs for path in paths[blob]}


def tails(path: str) -> list[str]:
    """`a/b/c`, `b/c` and `c`."""
    parts = path.split("/")
    return ["/".join(parts[first:]) for first in range(len(parts))]


def _grouped(pairs: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for key, member in pairs:
        groups.setdefault(key, []).append(member)
    return groups
