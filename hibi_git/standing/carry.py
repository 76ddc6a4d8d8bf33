"""A match, with the text that it rests on. While that text stands, the side is not graded again.

Text further off can change a match too, so what is carried this way is only a guess until it is confirmed.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import lru_cache

from hibi_engine.anchor import anchoring
from hibi_engine.events import Pin
from hibi_engine.model import About, Change, Match, Side, Span

from ..match.grader import Grader
from ..snapshot import Snapshot, Unreadable

SMALL_FILE_CHARS = 2_000  # every version of a smaller file is graded
LONG_SPAN_CHARS = 10_000  # such as a whole class, which nearly every version of its file touches
CONTEXT_LINES = 2
CLUES = 3
EDGE = "\0"  # around a file's content, so that a passage can say that nothing follows it
FOLLOWING = re.compile(rf"[^\n]*(?:\s*[^\n]*){{{CONTEXT_LINES}}}\n?")
UNINDENTED = re.compile(r"\n(?=\S)")

Passages = tuple[str, ...]
Tally = tuple[int | str, ...]  # how the passages occur in a file
Marks = tuple[Passages, Tally]  # no passages where only the same blob will do


class Reading:
    """A match at one commit. `found.span` is in `blob`, and not in the versions that it is carried to."""

    __slots__ = ("blob", "blobs", "commit", "found", "marks", "pin", "proof")

    def __init__(self, pin: Pin, found: Match, snapshot: Snapshot, watched: Iterable[str] = ()) -> None:
        """`watched` are other files that the side has been in, and may come back to."""
        self.pin, self.found, self.commit = pin, found, snapshot.id
        self.blob = snapshot.blob(found.file) if found.span else ""
        paths = {pin.side.file, found.file, *(file for file, _ in found.rivals), *watched}
        self.blobs = {path: snapshot.blob(path) for path in paths if pin.side.quote}
        # These two are worked out when a file first differs.
        self.marks: dict[str, Marks] = {}
        self.proof: Marks | None = None

    @property
    def side(self) -> Side:
        return self.pin.side

    @property
    def content(self) -> tuple[object, object]:
        """Equal for two readings of a side that have equivalent content in one file."""
        found = self.found
        return found.span and found.file, found.holds or (found.state, found.digest)


class Carrier:
    def __init__(self, grader: Grader) -> None:
        self.grader, self.snapshots = grader, grader.snapshots
        self._content = lru_cache(64)(self._read)
        self._starts = lru_cache(64)(self._find_starts)
        self._occurrences = lru_cache(4096)(lambda path, blob, text: self._content(path, blob).count(text))
        self._tally = lru_cache(100_000)(self._count)
        self._clues = lru_cache(4096)(_clues)

    def stands(self, reading: Reading, snapshot: Snapshot, loosely: bool = False) -> bool:
        """Whether the side is as it was read. `loosely` asks only whether it still fails to hold."""
        for path, blob in reading.blobs.items():
            now = snapshot.blob(path)
            if now != blob and not (now and self._stands_in(reading, path, now, loosely)):
                return False
        return True

    def _stands_in(self, reading: Reading, path: str, blob: str, loosely: bool) -> bool:
        def agree(marks: Marks) -> bool:
            return bool(marks[0]) and marks[1] == self._tally(path, blob, marks[0])

        can_prove = loosely and reading.found.state == "changed" and path == reading.found.file
        if can_prove and reading.proof and agree(reading.proof):
            return True
        if path not in reading.marks:
            reading.marks[path] = self._with_tally(reading, path, self._passages(reading, path))
        if agree(reading.marks[path]):
            return True
        if can_prove and not reading.proof:
            reading.proof = self._with_tally(reading, path, self._proof(reading))
            return agree(reading.proof)
        return False

    def _with_tally(self, reading: Reading, path: str, passages: Passages) -> Marks:
        return passages, self._tally(path, reading.blobs[path], passages) if passages else ()

    def _passages(self, reading: Reading, path: str) -> Passages:
        found, side, content = reading.found, reading.side, self._content(path, reading.blobs[path])
        if len(content) < SMALL_FILE_CHARS or found.rivals:
            return ()
        if found.span and path == found.file:
            return tuple(_surroundings(content, found.span, side, found.renamed))
        passages = self._clues(side)
        if side.node and passages and passages[0] in content:
            # A member can return with no new mention of its name, when its owner is declared another way.
            for owner in side.node.symbol.split(".")[:-1]:
                passages += (owner, *re.findall(rf"\n(?=\S).*?\b{re.escape(owner)}\b.?", content))
        return passages

    def _proof(self, reading: Reading) -> Passages:
        """A changed span stays changed, whatever else is edited in it, while one of its changes stays."""
        found, quote = reading.found, reading.side.quote
        assert found.span and quote
        changes, _ = self.grader.difference(reading.pin, found, self.snapshots.at(reading.commit))
        changes = tuple(one for one in changes if one.about is not About.PLACE)
        content = self._content(found.file, reading.blob)
        span = found.span[0] + len(EDGE), found.span[1] + len(EDGE)
        passages = _added(content, span, quote.exact, changes)
        if passages or len(quote.exact) <= LONG_SPAN_CHARS:
            return passages
        declarations = reading.marks[found.file][0][1:]
        return (lost := _lost(content, span, quote.exact, changes)) and lost + declarations

    def _count(self, path: str, blob: str, passages: Passages) -> Tally:
        content = self._content(path, blob)
        if not content:
            return ()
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


def _clues(side: Side) -> Passages:
    """Words without which a side cannot come back."""
    if side.node and side.node.symbol:
        return (side.node.symbol.rpartition(".")[2],)
    return tuple(sorted(anchoring(side.role).clues(side), key=lambda word: (-len(word), word))[:CLUES])
