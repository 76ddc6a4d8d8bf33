"""A finding, with the text that it rests on. While that text stands, the side is not graded again."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from copy import copy
from functools import lru_cache

from hibi_engine.anchor import anchoring
from hibi_engine.model import Change, Match, Side, Span

from ..snapshot import Snapshot, Snapshots, Unreadable

SMALL_FILE_CHARS = 2_000  # every version of a smaller file is graded
LONG_SPAN_CHARS = 10_000  # such as a whole class, which nearly every version of its file touches
CONTEXT_LINES = 2
CLUES = 3
EDGE = "\0"  # around a file's content, so that a passage can say that nothing follows it
FOLLOWING = re.compile(rf"[^\n]*(?:\s*[^\n]*){{{CONTEXT_LINES}}}\n?")
UNINDENTED = re.compile(r"\n(?=\S)")

Passages = tuple[str, ...]
Tally = str | tuple[int | str, ...]  # how the passages occur; the blob id, where that would not tell


class Reading:
    """`found.span` is in `blob`, the version that was graded, and not in those that it is carried to."""

    __slots__ = ("blob", "commit", "found", "marks", "side")

    def __init__(self, side: Side, found: Match, snapshot: Snapshot) -> None:
        self.side, self.found, self.commit = side, found, snapshot.id
        self.blob = snapshot.blob(found.file) if found.span else ""
        self.marks: dict[str, tuple[Passages, Tally]] = {}

    @property
    def content(self) -> tuple[object, object]:
        """Equal for two readings of a side that have equivalent content in one file."""
        found = self.found
        return found.span and found.file, found.holds or (found.state, found.digest)


class Reader:
    def __init__(self, snapshots: Snapshots) -> None:
        self.snapshots = snapshots
        self._content = lru_cache(64)(self._read)
        self._starts = lru_cache(64)(self._find_starts)
        self._occurrences = lru_cache(4096)(lambda path, blob, text: self._content(path, blob).count(text))
        self._tally = lru_cache(100_000)(self._count)

    def mark(self, side: Side, found: Match, snapshot: Snapshot) -> Reading:
        reading = Reading(side, found, snapshot)
        paths = {side.file, found.file, *(file for file, _ in found.rivals)} if side.quote else ()
        for path in paths:
            reading.marks[path] = self._marks(reading, path, snapshot.blob(path))
        return reading

    def proof(self, reading: Reading, changes: Iterable[Change]) -> Reading:
        """A changed span stays changed, whatever else is edited in it, while one of its changes stays."""
        found, quote = reading.found, reading.side.quote
        assert found.span and quote
        content, changes = self._content(found.file, reading.blob), list(changes)
        span = found.span[0] + len(EDGE), found.span[1] + len(EDGE)
        passages = _added(content, span, quote.exact, changes)
        if not passages and len(quote.exact) > LONG_SPAN_CHARS:
            declarations = reading.marks[found.file][0][1:]
            passages = (lost := _lost(content, span, quote.exact, changes)) and lost + declarations
        if not passages:
            return reading
        proof = copy(reading)
        proof.marks = reading.marks | {
            found.file: (passages, self._tally(found.file, reading.blob, passages))
        }
        return proof

    def watch(self, reading: Reading, path: str, snapshot: Snapshot) -> None:
        """Also mind a file that the side has left, and may come back to."""
        if path not in reading.marks:
            reading.marks[path] = self._marks(reading, path, snapshot.blob(path))

    def stands(self, reading: Reading, snapshot: Snapshot) -> bool:
        for path, (passages, tally) in reading.marks.items():
            blob = snapshot.blob(path)
            if tally != (self._tally(path, blob, passages) if passages and blob else blob):
                return False
        return True

    def _marks(self, reading: Reading, path: str, blob: str) -> tuple[Passages, Tally]:
        found, content = reading.found, self._content(path, blob)
        if len(content) < SMALL_FILE_CHARS or found.rivals:
            return (), blob
        if found.span and path == found.file:
            passages = tuple(_surroundings(content, found.span, reading.side, found.renamed))
        else:
            passages = _clues(reading.side)
        return passages, self._tally(path, blob, passages) if passages else blob

    def _count(self, path: str, blob: str, passages: Passages) -> Tally:
        content = self._content(path, blob)
        if not content:
            return blob
        first, *others = passages
        at, owner = content.find(first), ""
        # What an indented passage belongs to: a class that starts above it takes it over.
        if at >= 0 and first[0] in " \t" and "\n" in first:
            starts = self._starts(path, blob)
            if index := bisect_right(starts, at):
                owner = content[starts[index - 1] : content.find("\n", starts[index - 1])]
        counts = (self._occurrences(path, blob, other) for other in others)
        return content.count(first, at) if at >= 0 else 0, owner, *counts

    def _find_starts(self, path: str, blob: str) -> list[int]:
        return [match.end() for match in UNINDENTED.finditer(self._content(path, blob))]

    def _read(self, path: str, blob: str) -> str:
        try:
            return f"{EDGE}{self.snapshots.text(path, blob).content}{EDGE}" if blob else ""
        except Unreadable:
            return ""


def _surroundings(content: str, span: Span, side: Side, renamed: str) -> Iterator[str]:
    """The span with the lines around it, and what could hide it or take its place from afar."""
    start, end = span[0] + len(EDGE), span[1] + len(EDGE)
    first = content.rfind("\n", 0, start) + 1
    for _ in range(CONTEXT_LINES):
        while first and content[first - 1].isspace():
            first -= 1
        first = content.rfind("\n", 0, first) + 1
    following = FOLLOWING.match(content, end)
    yield content[first : following.end() if following else end]
    if side.role == "doc":
        yield from ("<!--", "-->")
    names = [*(side.node.symbol if side.node else "").split("."), *renamed.split(".")]
    for name in filter(None, dict.fromkeys(names)):
        yield _declaration(content, name, start, end)


def _added(content: str, span: Span, recorded: str, changes: Iterable[Change]) -> Passages:
    """The lines of something that the span has gained."""
    recorded = "".join(recorded.split())
    for change in changes:
        pieces = change.new.removesuffix("...").split()  # it comes on one line, and may be cut short
        if "".join(pieces) not in recorded:
            places = re.compile(r"\s*".join(map(re.escape, pieces))).finditer(content, *span)
            if (place := next(places, None)) and not next(places, None):
                return (content[content.rfind("\n", 0, place.start()) + 1 : content.find("\n", place.end())],)
    return ()


def _lost(content: str, span: Span, recorded: str, changes: Iterable[Change]) -> Passages:
    """The rarest word that a change took out of the span."""
    words = {word for change in changes for word in re.findall(r"\w+", change.old)}
    lost = (word for word in words if content.count(word, *span) < recorded.count(word))
    return tuple(sorted(lost, key=lambda word: (content.count(word), word))[:1])


def _declaration(content: str, name: str, start: int, end: int) -> str:
    """How the line starts that declares the name: `class Client(`, `def send(`.

    It is the least indented line that has the name, and of those the nearest to the span.
    """
    lines, at = [], content.find(name, 0, end)
    while at >= 0:
        head = content[content.rfind("\n", 0, at) + 1 : at + len(name) + 1]
        lines.append((len(head) - len(head.lstrip()), abs(at - start), head.lstrip()))
        at = content.find(name, content.find("\n", at) % len(content), end)
    return min(lines)[2] if lines else name


@lru_cache(4096)
def _clues(side: Side) -> Passages:
    """Words without which a side cannot come back."""
    if side.node and side.node.symbol:
        return (side.node.symbol.rpartition(".")[2],)
    return tuple(sorted(anchoring(side.role).clues(side), key=lambda word: (-len(word), word))[:CLUES])
