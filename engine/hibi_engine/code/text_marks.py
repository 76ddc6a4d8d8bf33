"""The surroundings of lines that are compared as text: from the file's tree, or else from its layout."""

import re
from collections.abc import Iterator, Sequence

from ..hints import NodeHints
from ..languages.marks import Kind, Mark
from ..model import Node, Span
from ..text import Text
from .parse import Source, parsed
from .places import Piece, Place
from .surroundings import Comparison, Hashed, compare, hash_of_words, record, stored
from .symbols import enclosing

_SECTION = re.compile(rb"(?m)^\[[^\[\]\n]+\][ \t]*$")
_SETTING = re.compile(rb"(?:export )?([\w.-]+(?=[ \t]*=)|[\w-]+\.[\w.-]+(?=[ \t]*:[ \t]))")
_COMMENTS = ((b"/*", b"*/"), (b"<!--", b"-->"), (b"--[[", b"]]"), (b"<#", b"#>"), (b"{-", b"-}"))
_EXIT = re.compile(rb"\s*+exit(?: \d+)?\s*+(?:#.*)?")
_MOST_LINES_UP = 2000
_IN_A_COMMENT = "now in the comment that starts on line {line}"


def record_lines(text: Text, span: Span) -> tuple[str, ...]:
    source = parsed(text)
    return record(source, *_in_tree(source, span)) if source else stored(None, _from_layout(text, span))


def compare_lines(text: Text, span: Span, recorded: tuple[str, ...], strict: bool) -> Comparison:
    if not recorded:
        return Comparison((), ())
    if source := parsed(text):
        place, extra = _in_tree(source, span)
        node = Node("text", "", "", "", "", aspect="span", hints=NodeHints(surroundings=recorded))
        return compare(source, place, node, extra, strict)
    found = Comparison(recorded, _from_layout(text, span))
    if not strict:
        found.forgive_reworded_labels(
            lambda: {hash_of_words(_key(line)) for line in text.derive(_encoded).split(b"\n")}
        )
    return found


def block_of_lines(source: Source, start: int, end: int) -> Span | None:
    """The bytes of the string, such as a script in YAML, that has these among its lines."""
    has_lines = source.language.has_lines
    for node in source.path_to(start, end) if has_lines else ():
        if has_lines and has_lines(node):
            first = source.data.find(b"\n", node.start_byte, start)
            return (first + 1, node.end_byte) if first >= 0 else None
    return None


def _in_a_script(data: bytes, first: int, start: int) -> Iterator[Mark]:
    """The lines from `first` on that the span is indented under, and an `exit` that comes before it."""
    end = data.rfind(b"\n", 0, start)
    depth = _indent(data[end + 1 : start + 1])
    for line in reversed(data[first:end].split(b"\n")[-_MOST_LINES_UP:]):
        at = end - len(line), end
        end = at[0] - 1
        if line.strip() and _indent(line) < depth and not line.lstrip().startswith(b"#"):
            depth = _indent(line)
            yield Mark(Kind.SWITCH, (_key(line),), at)
        elif _indent(line) == depth and _EXIT.fullmatch(line):
            yield Mark(Kind.SWITCH, (("exit",),), at, "no longer reached, after `{code}` on line {line}")


def _in_tree(source: Source, span: Span) -> tuple[Place, Sequence[Mark]]:
    """The node that the lines start, and the marks for what a side with a symbol would not need."""
    start, end = source.byte_range(span)
    path = source.path_to(start, start + 1)
    starting = (
        node for node in path[1:] if node.start_byte == start and node.type not in source.language.blocks
    )
    node = next((one for one in starting if not source.data[end : one.end_byte].strip(b" \t\n,;")), path[-1])
    symbol = enclosing(source, start, start + 1)
    marks = []
    if symbol:
        name = symbol.path.replace("{", "{{").replace("}", "}}")
        marks.append(Mark(Kind.OWNER, (("symbol", symbol.path),), note=f"now under `{name}`"))
    if block := block_of_lines(source, start, end):
        marks += _in_a_script(source.data, block[0], start)
    for comment in (one for one in path if one.type in source.language.comments and one.start_byte < start):
        marks.append(Mark(Kind.SWITCH, (("comment",),), comment.byte_range, _IN_A_COMMENT))
    return Place("span", start, end, (Piece((node,), end),), node.type, symbol), marks


def _encoded(text: Text) -> bytes:
    return text.content.encode(errors="replace")


def _from_layout(text: Text, span: Span) -> list[Hashed]:
    data = text.derive(_encoded)
    start, end = span
    if len(data) != len(text.content):
        start, end = (len(text.content[:offset].encode(errors="replace")) for offset in span)
    marks = [*_headings(data, start), *_comment(data, start, end), *_repeats(data, start, end)]
    return [(mark, frozenset(hash_of_words(map(str, key)) for key in mark.keys)) for mark in marks]


def _key(line: bytes) -> tuple[str, ...]:
    return tuple(line.decode(errors="replace").split())


def _headings(data: bytes, start: int) -> Iterator[Mark]:
    """The `[section]` above, and the lines that the span is indented under."""
    end = data.rfind(b"\n", 0, start)
    depth = _indent(data[end + 1 : start + 1])
    for _ in range(_MOST_LINES_UP):
        if end < 0:
            return
        above = data.rfind(b"\n", 0, end)
        line, at = data[above + 1 : end], (above + 1, end)
        if _SECTION.fullmatch(line):
            yield Mark(Kind.LABEL, (_key(line),), at)
            return
        if re.match(rb"\s*(?:[\w<.@\"']|[\x80-\xff])", line) and _indent(line) < depth:
            depth = _indent(line)
            yield Mark(Kind.LABEL, (_key(line),), at)
        if not depth:  # only a section can be further out
            end = data.rfind(b"]\n", 0, above + 1)
            end += 1 if end >= 0 else 0
        else:
            end = above


def _indent(line: bytes) -> int:
    return len(line) - len(line.lstrip())


def _comment(data: bytes, start: int, end: int) -> Iterator[Mark]:
    for opening, closing in _COMMENTS:
        at = data.rfind(opening, 0, start)
        starts_a_line = at >= 0 and not data[data.rfind(b"\n", 0, at) + 1 : at].strip()
        if starts_a_line and data.find(closing, at + len(opening)) >= end:
            yield Mark(Kind.SWITCH, (("comment",),), (at, at), _IN_A_COMMENT)


def _repeats(data: bytes, start: int, end: int) -> Iterator[Mark]:
    """`KEY=value` again at the margin of its section, as in `.env`, or `a.key: value` as in `.properties`."""
    setting = _SETTING.match(data, start) if data[start - 1 : start] in (b"", b"\n") else None
    if not setting:
        return
    section = _SECTION.search(data, end)
    again = re.compile(rb"\n((?:export )?%s[ \t]*(?:\+?=|:[ \t])[^\n]*)" % re.escape(setting[1]))
    for line in again.finditer(data, end, section.start() if section else len(data)):
        yield Mark(Kind.OVERRIDE, (("again", *_key(line[1])),), line.span(1), "set again on line {line}")
