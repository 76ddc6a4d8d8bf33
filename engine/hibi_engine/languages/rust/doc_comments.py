"""Rustdoc: Markdown whose links may be paths, and which lists parameters under a heading."""

import re
from collections.abc import Iterator

from ...formats.patterns import lazy
from ...model import Span
from ..doc_comments import CommentSyntax, Entry, tagged

_SECTION = lazy(r"^[ \t/]*+#+ (?:Arguments|Parameters|Args)\b.*\n((?:(?![ \t/]*+(?:#|```)).*\n?)*)", re.M)
_ITEM = lazy(r"^[ \t]*+///? ?[-*] +`(?P<name>[a-z_]\w*+)`(?: ?:| [-–—])", re.M)
_PATH = r"(?:\w++@)?((?:\w++::)*+\w++)(?:\(\))?"
_LINK = lazy(
    rf"\]\({_PATH}\)|\]: ++{_PATH}[ \t]*$|\]\[`?{_PATH}`?\]|(?<![\]\w])\[`{_PATH}`\](?![(\[:])",
    re.M,
)
_LABEL = lazy(r"\[`?([^][`\n]++)`?\]:")


def _entries(_: str, source: str) -> Iterator[Entry]:
    for section in _SECTION.finditer(source):
        shift = section.start(1)
        for entry in tagged(section[1], _ITEM, _ITEM):
            yield entry._replace(at=entry.at + shift, end=entry.end + shift)


def _links(_: str, source: str) -> Iterator[Span]:
    """A label that the comment defines is not a path, though what it is defined as may be."""
    labels = {label.lower().removesuffix("()") for label in _LABEL.findall(source)}
    for link in _LINK.finditer(source):
        group = link.lastindex or 0
        if group <= 2 or link[group].lower() not in labels:
            yield link.span(group)


COMMENTS = CommentSyntax(_entries, _links)
