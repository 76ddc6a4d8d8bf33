"""Which words differ between two versions of a text. Every diff that hibi shows is made here.

diff-match-patch finds the shortest one, or rapidfuzz where much differs. The cost grows with the square
of the number of differences, so a long text is first cut at the words that both versions have just once.
"""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .model import Span

_WINDOW = 200  # the most tokens of each version that are compared at once
_FEW_TOKENS = 60  # more are compared by rapidfuzz, which is compiled
_MOST_WINDOWS = 16  # in a stretch with no word to cut at. What is left of it is one hunk.


class Hunk(NamedTuple):
    """`old[old_start:old_end]` became `new[new_start:new_end]`. Either may be empty."""

    old_start: int
    old_end: int
    new_start: int
    new_end: int


def hunks(old: Sequence[str], new: Sequence[str]) -> list[Hunk]:
    """The stretches of tokens (words, lines) that differ, in order. No two of them touch."""
    whole = _trimmed(old, new, Hunk(0, len(old), 0, len(new)))
    found: list[Hunk] = []
    for stretch in _cut(old, new, whole):
        for hunk in _compare(old, new, stretch):
            if found and (found[-1].old_end, found[-1].new_end) == (hunk.old_start, hunk.new_start):
                hunk = joined(found.pop(), hunk)
            found.append(hunk)
    return found


def joined(first: Hunk, last: Hunk) -> Hunk:
    """One hunk from the start of the first to the end of the last."""
    return Hunk(first.old_start, last.old_end, first.new_start, last.new_end)


class WordDiff:
    """Two texts, cut into words by a pattern, and the hunks between them."""

    def __init__(self, old: str, new: str, word: re.Pattern[str]) -> None:
        self.old, self.new = list(word.finditer(old)), list(word.finditer(new))
        self.hunks = hunks([one[0] for one in self.old], [one[0] for one in self.new])

    def spans(self, hunk: Hunk) -> tuple[Span, Span]:
        """The characters of the old text and of the new that a hunk covers."""
        return _span(self.old, hunk.old_start, hunk.old_end), _span(self.new, hunk.new_start, hunk.new_end)

    @property
    def kept(self) -> float:
        """The share of all words that are in no hunk."""
        same = len(self.old) - sum(hunk.old_end - hunk.old_start for hunk in self.hunks)
        return 2 * same / (len(self.old) + len(self.new) or 1)


def _span(words: list[re.Match[str]], first: int, last: int) -> Span:
    if first < last:
        return words[first].start(), words[last - 1].end()
    at = words[first - 1].end() if first else 0
    return at, at


def _trimmed(old: Sequence[str], new: Sequence[str], stretch: Hunk) -> Hunk:
    """Without the tokens that both versions start and end with."""
    old_start, old_end, new_start, new_end = stretch
    while old_start < old_end and new_start < new_end and old[old_start] == new[new_start]:
        old_start, new_start = old_start + 1, new_start + 1
    while old_start < old_end and new_start < new_end and old[old_end - 1] == new[new_end - 1]:
        old_end, new_end = old_end - 1, new_end - 1
    return Hunk(old_start, old_end, new_start, new_end)


def _cut(old: Sequence[str], new: Sequence[str], whole: Hunk) -> Iterator[Hunk]:
    """The stretches between the tokens that each version has once, as many as are in the same order."""
    old_at, old_end, new_at, new_end = whole
    if max(old_end - old_at, new_end - new_at) > _WINDOW:
        once = Counter(old[old_at:old_end]), Counter(new[new_at:new_end])
        place = {new[at]: at for at in range(new_at, new_end) if once[0][new[at]] == once[1][new[at]] == 1}
        pairs = [(at, place[old[at]]) for at in range(old_at, old_end) if old[at] in place]
        for in_old, in_new in _rising(pairs):
            yield Hunk(old_at, in_old, new_at, in_new)
            old_at, new_at = in_old + 1, in_new + 1
    yield Hunk(old_at, old_end, new_at, new_end)


def _rising(pairs: list[Span]) -> list[Span]:
    """The longest run of pairs in which the second numbers rise."""
    ends: list[int] = []  # for each length, the pair that ends a run of that length lowest
    before: list[int] = []
    for index, (_, value) in enumerate(pairs):
        length = bisect_left(ends, value, key=lambda end: pairs[end][1])
        before.append(ends[length - 1] if length else -1)
        ends[length : length + 1] = [index]
    run, index = [], ends[-1] if ends else -1
    while index >= 0:
        run.append(pairs[index])
        index = before[index]
    return run[::-1]


def _compare(old: Sequence[str], new: Sequence[str], stretch: Hunk) -> Iterator[Hunk]:
    """A window at a time. Its last hunk may be cut short by its edge, so the next starts there."""
    for _ in range(_MOST_WINDOWS):
        old_at, old_end, new_at, new_end = stretch = _trimmed(old, new, stretch)
        if old_at == old_end or new_at == new_end:
            break
        window = Hunk(old_at, min(old_end, old_at + _WINDOW), new_at, min(new_end, new_at + _WINDOW))
        found = _shortest(old, new, window)
        if window == stretch:
            yield from found
            return
        if len(found) > 1:
            last = found.pop()
            stretch = Hunk(last.old_start, old_end, last.new_start, new_end)
        else:
            stretch = Hunk(found[0].old_end, old_end, found[0].new_end, new_end)
        yield from found
    if stretch.old_start < stretch.old_end or stretch.new_start < stretch.new_end:
        yield stretch


def _shortest(old: Sequence[str], new: Sequence[str], window: Hunk) -> list[Hunk]:
    """The stretches between the tokens that both versions keep."""
    old_at, old_end, new_at, new_end = window
    found = []
    for in_old, in_new in [*_kept(old, new, window), (old_end, new_end)]:
        if (in_old, in_new) != (old_at, new_at):
            found.append(Hunk(old_at, in_old, new_at, in_new))
        old_at, new_at = in_old + 1, in_new + 1
    return found


def _kept(old: Sequence[str], new: Sequence[str], window: Hunk) -> Iterator[Span]:
    """Where each token of a longest common run is in both. One that the other lacks is not compared."""
    shared = set(old[window.old_start : window.old_end]).intersection(new[window.new_start : window.new_end])
    in_old = [at for at in range(window.old_start, window.old_end) if old[at] in shared]
    in_new = [at for at in range(window.new_start, window.new_end) if new[at] in shared]
    letters = {token: chr(number) for number, token in enumerate(shared)}  # the library compares characters
    before, after = "".join(letters[old[at]] for at in in_old), "".join(letters[new[at]] for at in in_new)
    if max(len(before), len(after)) > _FEW_TOKENS:
        from rapidfuzz.distance import LCSseq

        for at, other_at, size in LCSseq.editops(before, after).as_matching_blocks():
            yield from zip(in_old[at : at + size], in_new[other_at:], strict=False)
        return
    from diff_match_patch import diff_match_patch

    differ = diff_match_patch()
    differ.Diff_Timeout = 0  # with a deadline, the result would depend on the machine
    old_at = new_at = 0
    for step, run in differ.diff_main(before, after, False):
        if step == differ.DIFF_EQUAL:
            yield from zip(in_old[old_at : old_at + len(run)], in_new[new_at:], strict=False)
        old_at += 0 if step == differ.DIFF_INSERT else len(run)
        new_at += 0 if step == differ.DIFF_DELETE else len(run)
