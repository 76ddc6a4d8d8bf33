"""Which versions of files have which words. Each is read once, when it is first added."""

import re
from collections import defaultdict
from collections.abc import Iterable

_NAME = re.compile(r"\w+")
_SIGNS_TO_SPACES = bytes(code if code > 127 or _NAME.match(chr(code)) else 32 for code in range(256))


def names_in(data: bytes) -> set[str]:
    """Each run of letters, digits and underscores."""
    distinct = b" ".join(set(data.translate(_SIGNS_TO_SPACES).split())).decode(errors="replace")
    return set(distinct.split() if distinct.isascii() else _NAME.findall(distinct))


class WordIndex:
    def __init__(self) -> None:
        self.blobs: set[str] = set()  # those that have been added
        # Lists are the smaller by far, so only the words that are asked for get a set.
        self._unasked: dict[str, list[str]] = defaultdict(list)
        self._asked: dict[str, set[str]] = defaultdict(set)

    def add(self, blob: str, words: Iterable[str]) -> None:
        self.blobs.add(blob)
        postings = self._unasked
        for word in words:
            postings[word].append(blob)

    def having(self, word: str) -> set[str]:
        """The blobs that have the word."""
        self._asked[word].update(self._unasked.pop(word, ()))
        return self._asked[word]
