"""The prose of a source file: its comments and docstrings."""

import re
from collections.abc import Iterator
from functools import cache

from .blocks import Block, blocks, markup_lines
from .formats import Format

_STRING = r""""(?:[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.){0,200}+'(?!\w)"""
_DOCSTRING = r"(?P<quotes>\"{3}|'{3})(?:(?!(?P=quotes))[^\\]|\\(?s:.))*+(?P<closer>(?P=quotes))?"
_BLOCK = r"/\*(?s:.*?)(?:\*/|\Z)"
_NESTING_BLOCK = rf"/\*(?:{_BLOCK}|[^*]|\*(?!/))*+(?:\*/)?"
_LONGEST_MARGIN = 200


def comment_blocks(text: str, form: Format) -> tuple[str, list[Block]]:
    """The text with spaces for its comment markers, and its blocks. Each line of code is one of `markup`."""
    parts: list[str] = []
    found: list[Block] = []
    position = 0
    for start, prose in _comments(text, form):
        found += markup_lines(text, position, start)
        # The first line is indented as in the file, so that it lines up with the rest.
        column = _column(text, start)
        shift = start - column
        inner = blocks(" " * column + prose, form)
        found += [(max(first + shift, start), last + shift, kind) for first, last, kind in inner]
        parts += [text[position:start], prose]
        position = start + len(prose)
    return "".join(parts) + text[position:], found + markup_lines(text, position, len(text))


def _comments(text: str, form: Format) -> Iterator[tuple[int, str]]:
    tokens, margin = _patterns(form)
    position = 0
    while token := tokens.search(text, position):
        start, position = token.span()
        if token.lastgroup == "line":
            column = _column(text, start)
            trailing = bool(text[start - column : start].strip())
            while more := margin.match(text, position + 1):
                if not more[0].lstrip().startswith(form.comment):
                    break
                if trailing and more[0].index(form.comment) != column:
                    break
                position = end if (end := text.find("\n", position + 1)) >= 0 else len(text)
            yield start, margin.sub(_spaces, text[start:position])
        elif token.lastgroup == "block":
            yield start, re.sub(r"\A/\*[*!]*+|\*?\*/\Z|(?m:^[ \t]*+\*(?!\S))", _spaces, token[0])
        elif token.lastgroup == "docstring":
            closer = "   " if token["closer"] else ""
            body = token[0][3 : len(token[0]) - len(closer)]
            yield start + 3, body + closer


def _column(text: str, offset: int) -> int:
    earliest = max(0, offset - _LONGEST_MARGIN)
    return offset - max(earliest, text.rfind("\n", earliest, offset) + 1)


def _spaces(marker: re.Match[str]) -> str:
    return re.sub(r"\S", " ", marker[0])


@cache
def _patterns(form: Format) -> tuple[re.Pattern[str], re.Pattern[str]]:
    # `$#`, `a#b` and `http://` open no comment.
    after = r"(?<![:\\])" if form.block else r"(?<![^\s\0])"
    tokens = [
        form.docstrings and f"(?P<docstring>{_DOCSTRING})",
        form.block and f"(?P<block>{_NESTING_BLOCK if form.nests else _BLOCK})|`[^`]*+`",
        form.comment and rf"(?P<line>{after}{re.escape(form.comment)}(?!!/).*+)",
        _STRING,
    ]
    either = "|".join(token for token in tokens if token)
    return re.compile(rf"(?=[\"'`/#;%-])(?:{either})"), re.compile(f"^{form.margin}", re.MULTILINE)
