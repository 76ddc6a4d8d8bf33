"""What the reader of doc comments needs to know of a language. Each row is in its `doc_comments.py`."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from importlib import import_module
from typing import Literal, NamedTuple

from ..model import Span

_FAMILIES = ("python", "script", "go", "rust", "java", "csharp")

Section = Literal["parameter", "keyword", "attribute"]


class Entry(NamedTuple):
    """What a comment says of one parameter. Offsets are the comment's."""

    name: str
    at: int
    end: int  # of its description
    section: Section = "parameter"
    default: Span | None = None  # where the style has a place for one


class CommentSyntax(NamedTuple):
    """The functions take a comment without its markers, and its source, which has the same offsets."""

    entries: Callable[[str, str], Iterable[Entry]] | None = None
    links: Callable[[str, str], Iterable[Span]] | None = None  # targets that the language's doc tool resolves
    types: Callable[[str, str], Iterable[Span]] | None = None  # the types that it gives, as plain text
    opens_with_name: bool = False  # by convention, its first word is the name of what it documents
    allows_extra_arguments: bool = False  # a call may give more than the function declares
    has_bare_names: bool = False  # code is not set off from the prose


@cache
def comment_syntax(family: str) -> CommentSyntax:
    if family not in _FAMILIES:
        return CommentSyntax()
    syntax: CommentSyntax = import_module(f".{family}.doc_comments", __package__).COMMENTS
    return syntax


def tagged(text: str, tag: re.Pattern[str], ending: re.Pattern[str]) -> Iterator[Entry]:
    """An entry for each match, up to the next ending. The tag has a group `name`, and perhaps `default`."""
    for match in tag.finditer(text):
        following = ending.search(text, match.end())
        default = match.span("default") if match.groupdict().get("default") else None
        end = following.start() if following else len(text)
        yield Entry(match["name"], match.start("name"), end, default=default)


def spans(pattern: re.Pattern[str], text: str) -> Iterator[Span]:
    """Of the last group that took part in each match."""
    return (match.span(match.lastindex) for match in pattern.finditer(text) if match.lastindex)
