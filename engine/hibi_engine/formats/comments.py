"""The prose of a source file: its comments and docstrings."""

import re
from collections.abc import Iterator
from functools import cache, partial
from typing import NamedTuple

from . import plain
from .block import Block, Kind
from .format import LINE, Format, Scan, markup_lines
from .lines import Line
from .patterns import lazy
from .plain import LooseScanner
from .rst_tables import tables

_STRING = r""""(?:[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.){0,200}+'(?!\w)"""
_DOCSTRING = r"(?P<quotes>\"{3}|'{3})(?:(?!(?P=quotes))[^\\]|\\(?s:.))*+(?P<closer>(?P=quotes))?"
_BLOCK = r"/\*(?s:.*?)(?:\*/|\Z)"
_NESTING_BLOCK = rf"/\*(?:{_BLOCK}|[^*]|\*(?!/))*+(?:\*/)?"
_BLOCK_MARKERS = lazy(r"\A/\*[*!]*+|\*?\*/\Z|(?m:^[ \t]*+\*(?!\S))")
_HEAD = (
    rf"(?:<\?php{LINE}|@charset{LINE}"
    rf"|#(?=[^\r\n]{{0,80}}(?:coding[:=]|syntax=|escape=|frozen_string)){LINE})*+"
)
_LONGEST_MARGIN = 200


class _Style(NamedTuple):
    margin: str  # a pattern for the markers that open each line
    line: str = ""  # what opens a line comment
    block: str = ""  # a pattern for a block comment
    docstrings: bool = False


class _CommentScanner(LooseScanner):
    def ends_without_opener(self, block: Block, line: Line) -> bool:
        """Under `Args:`, each `name: text` is a block."""
        if line.indent == self.column and self.entry_at(block.start):
            return bool(self.entry_at(line.start))
        return super().ends_without_opener(block, line)

    def paragraph(self, line: Line, kind: Kind = "paragraph", name: str = "") -> int:
        if kind == "paragraph" and (entry := self.entry_at(line.start)):
            kind, name = "field", entry
        return super().paragraph(line, kind, name)


def _scan(style: _Style, text: str, start: int) -> Scan:
    """Each comment holds the blocks of its prose. Each line of code between them is `markup`."""
    parts: list[str] = []
    blocks: list[Block] = []
    position = 0
    for name, first, prose in _comments(text, style):
        blocks += markup_lines(text, position, first)
        blocks += _blocks_of(
            Block("source-comment", first, first + len(prose), name), prose, _column(text, first)
        )
        parts += [text[position:first], prose]
        position = first + len(prose)
    return Scan("".join(parts) + text[position:], blocks + markup_lines(text, position, len(text)), [])


def _blocks_of(comment: Block, prose: str, column: int) -> list[Block]:
    # The first line is indented as in the file, so that it lines up with the rest.
    inner, shift = _CommentScanner(" " * column + prose).scan(), comment.start - column
    for block in inner:
        block.start, block.end = max(block.start + shift, comment.start), block.end + shift
        if not block.parent:
            block.parent = comment
            comment.children.append(block)
    return [comment, *inner]


def _comments(text: str, style: _Style) -> Iterator[tuple[str, int, str]]:
    """The kind, start and text of each, with spaces for its markers. Line comments in a row are one."""
    tokens, margin = _patterns(style)
    position = 0
    while token := tokens.search(text, position):
        start, position = token.span()
        if token.lastgroup == "line":
            column = _column(text, start)
            trailing = bool(text[start - column : start].strip())
            while more := margin.match(text, position + 1):
                if not more[0].lstrip().startswith(style.line):
                    break
                if trailing and more[0].index(style.line) != column:
                    break
                end = text.find("\n", position + 1)
                position = len(text) if end < 0 else end
            yield "line", start, margin.sub(_spaces, text[start:position])
        elif token.lastgroup == "block":
            yield "block", start, _BLOCK_MARKERS.sub(_spaces, token[0])
        elif token.lastgroup == "docstring":
            closer = "   " if token["closer"] else ""
            yield "docstring", start + 3, token[0][3 : len(token[0]) - len(closer)] + closer


def _column(text: str, offset: int) -> int:
    earliest = max(0, offset - _LONGEST_MARGIN)
    return offset - max(earliest, text.rfind("\n", earliest, offset) + 1)


def _spaces(marker: re.Match[str]) -> str:
    return re.sub(r"\S", " ", marker[0])


@cache
def _patterns(style: _Style) -> tuple[re.Pattern[str], re.Pattern[str]]:
    # `$#`, `a#b` and `http://` open no comment.
    after = r"(?<![:\\])" if style.block else r"(?<![^\s\0])"
    tokens = [
        style.docstrings and f"(?P<docstring>{_DOCSTRING})",
        style.block and f"(?P<block>{style.block})|`[^`]*+`",
        style.line and rf"(?P<line>{after}{re.escape(style.line)}(?!!/).*+)",
        _STRING,
    ]
    either = "|".join(token for token in tokens if token)
    return re.compile(rf"(?=[\"'`/#;%-])(?:{either})"), re.compile(f"^{style.margin}", re.MULTILINE)


def _source(suffixes: str, style: _Style) -> Format:
    return Format(
        "source",
        suffixes,
        partial(_scan, style),
        plain.inlines,
        tables,
        plain.warning,
        plain.escape_comment,
        comment=(style.line, "") if style.line else ("/*", "*/"),
        margin=style.margin,
        head=_HEAD,
        is_document=False,
        is_source=True,
        bare_ids=True,
    )


_SLASHES = _Style(r"[ \t]*+(?://[/!]*+|\*(?!\S))", "//", _BLOCK)
_HASH = _Style(r"[ \t]*+#++[:']?", "#")
SOURCES = (
    _source(
        "c h cc cpp cxx hh hpp hxx cs go gradle groovy java js cjs mjs jsx jsonc json5"
        " less m mm php proto scss sol ts cts mts tsx zig",
        _SLASHES,
    ),
    _source("dart kt kts rs scala swift", _SLASHES._replace(block=_NESTING_BLOCK)),
    _source("css", _SLASHES._replace(line="")),
    _source(
        "bash cfg cmake conf dockerfile fish gemspec makefile mk nix pl pm ps1 r rake rb sh"
        " tf toml yaml yml zsh",
        _HASH,
    ),
    _source("py pyi pyw pyx bzl ex exs jl", _HASH._replace(docstrings=True)),
    _source("elm hs lua sql", _Style(r"[ \t]*+--++", "--")),
    _source("clj el ini lisp scm", _Style(r"[ \t]*+;++", ";")),
    _source("erl", _Style(r"[ \t]*+%++", "%")),
)
# For a piece of prose whose file is unknown.
ANY = _source("", _Style(r"[ \t]*+(?://[/!]*+|#++:?|(?:\*|--++|;++)(?!\S))?(?:[ \t]*+>(?!\S))*+"))
