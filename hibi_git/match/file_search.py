"""Finding the files of a snapshot by their words and by the ends of their paths."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache, cached_property

from hibi_engine.thresholds import COMMON_WORD_FILES
from hibi_engine.word_index import WordIndex, names_in

from ..snapshot import Snapshots, Unreadable


class Words:
    """Reads files into a word index, each name whole and in the parts between its underscores."""

    def __init__(self, snapshots: Snapshots) -> None:
        self.snapshots, self.index = snapshots, WordIndex()

    def of(self, path: str, blob: str) -> set[str]:
        try:
            names = names_in(self.snapshots.data(path, blob))
        except Unreadable:
            return set()
        return names.union(" ".join(names).replace("_", " ").split())

    def add(self, paths_by_blob: dict[str, list[str]]) -> None:
        unread = paths_by_blob.keys() - self.index.blobs
        self.snapshots.prefetch(unread)
        for blob in unread:
            self.index.add(blob, self.of(paths_by_blob[blob][0], blob))


class Listing:
    """Some files of a snapshot. Those that pass `is_searched` can be found by word and by path."""

    def __init__(self, words: Words, files: dict[str, str], is_searched: Callable[[str], bool]) -> None:
        self.files, self._words = files, words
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
        self._words.add(paths)
        return paths, set(paths)

    def _having(self, word: str) -> set[str]:
        paths, blobs = self._searched
        return {path for blob in self._words.index.having(word) & blobs for path in paths[blob]}


def tails(path: str) -> list[str]:
    """`a/b/c`, `b/c` and `c`."""
    parts = path.split("/")
    return ["/".join(parts[first:]) for first in range(len(parts))]


def _grouped(pairs: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for key, member in pairs:
        groups.setdefault(key, []).append(member)
    return groups
