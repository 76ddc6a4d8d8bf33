"""The sentences and examples of a document, or of doc comments, with what they stand under."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..prose import is_document
from ..prose.blocks import Block, Kind
from ..prose.page import Page
from ..prose.sentences import sentences
from ..text import Text
from .docstrings import documented

_PAST_WORDS = (
    r"removed|removal|deprecat\w*|renamed|no longer|formerly|previously|obsolete|supersede[sd]|dropped"
    r"|(?<!\bbe )(?<!\bis )(?<!\bare )used to be|replaced (?:by|with)|in favou?r of|legacy|historical\w*"
    r"|existed"
    r"|(?:older|earlier|previous|prior|old|past) (?:\w+ )?(?:versions?|releases?|names?|api|behaviou?r)"
    r"|(?:before|prior to|until|up to|as of|since) (?:\w+ )?v?\d+\.[\dx]|version(?:added|changed|removed)"
    r"|(?:was|were) (?:called|named|known|moved|changed)|has become|pre-\w*-?\d+\.\d"
    r"|(?:has|have) (?:been )?moved|the old|backwards? compat\w*"
    r"|(?:is|are) now (?:called|named|known|gone)|(?:is|are) gone|any ?more"
    # Nor is a sentence stale that says itself that the thing is not here.
    r"|(?:not|n't) (?:yet |been )*(?:implemented|supported|exist)|there is no"
    r"|(?:separate|another|external) (?:repo|repository|project|package|library|crate)"
)
_PAST = re.compile(rf"\b(?:{_PAST_WORDS})(?![\w(`])", re.I)
_PAST_TITLE = re.compile(
    r"\b(?:change ?log|changes|release notes|history$|migrat(?:ing|ion) (?:from|to|guide)"
    r"|migrat(?:ing|ions?)$|upgrad(?:e|ing)|what'?s new|breaking|roadmap|the previous\b)"
    r"|^\W*(?:version |release |v)?\d+\.[\dx]+\.[\dx]|^\W*(?:version |release |v)\d+\b|^(?:before|old)\W*$",
    re.I,
)
_PAST_COLUMN = re.compile(
    r"(?i)\b(?:old|previous|former|before|replace(?:ment|d? with)|instead|new (?:name|setting|option|api))\b"
)
_PAST_EXAMPLE = re.compile(r"(?:#|//) *(?:before|old|v\d)\b|^ *(?:@@|--- a/)", re.I | re.M)
_FENCE = re.compile(r"(?:```|~~~|(?:code|code-block|sourcecode)::)[ {.]*([\w+-]*)[^\n]*\s*(?::\w.*\s*)*\Z")
_INDENT = re.compile(r"[ \t]*")
_LONGEST_TERM = 100


class Passage(NamedTuple):
    start: int
    end: int
    kind: Kind
    shown: str  # as long as the span, without comment markers and hidden text
    above: tuple[str, ...]  # the start of its block, then the items, terms and headings over it
    subject: str  # the symbol that a doc comment documents
    past: bool
    language: str = ""  # of an example
    lead: int = 0  # how much of its paragraph comes before it


class _Scope(NamedTuple):
    depth: int  # negative for a heading
    text: str
    past: bool


def passages(text: Text) -> Iterator[Passage]:
    page = text.derive(Page)
    if is_document(text.path):
        yield from _Reader(page, "").read(page.blocks)
    else:
        for subject, blocks in documented(text, page.blocks):
            yield from _Reader(page, subject).read(blocks)


def is_past(sentence: str) -> bool:
    return bool(_PAST.search(" ".join(sentence.split())))


def _maps_old_names(header: str) -> bool:
    """A first row with code in it is an entry, in a table that has no header."""
    return bool(_PAST_COLUMN.search(header)) and "`" not in header


class _Reader:
    def __init__(self, page: Page, subject: str) -> None:
        self.shown, self.subject = page.shown, subject
        self.scopes: list[_Scope] = []
        self.underlines: list[str] = []
        self.lead_is_past = False  # of the sentence that leads into a list or an example

    def read(self, blocks: list[Block]) -> Iterator[Passage]:
        header = ""  # of the table that is being read
        for start, end, kind in self._joined(blocks):
            body = self.shown[start:end].rstrip(" \t\n\0")
            kind = "code-block" if self._is_preformatted(blocks[0][0], start) else kind
            line = self.shown.rfind("\n", 0, start) + 1
            depth = self._level(line, end) - 100 if kind == "heading" else self._indent(line, start, kind)
            while self.scopes and self.scopes[-1].depth >= depth:
                self.scopes.pop()
            above = tuple(scope.text for scope in reversed(self.scopes))
            past = any(scope.past for scope in self.scopes)
            past = past or (self.lead_is_past and kind in ("code-block", "list-item", "table-row"))
            header = (header or body) if kind == "table-row" else ""
            past = past or _maps_old_names(header)
            if kind == "code-block":
                fence = _FENCE.search(self.shown, max(0, start - 200), start)
                language = fence[1].lower() if fence else ""
                past = past or language == "diff" or is_past(body) or bool(_PAST_EXAMPLE.search(body))
                yield Passage(start, start + len(body), kind, body, above, self.subject, past, language)
                continue
            own = is_past(body) or (kind == "heading" and bool(_PAST_TITLE.search(body)))
            for first, last in sentences(body) if kind == "sentence" else [(0, len(body))]:
                over = (body[: min(first, _LONGEST_TERM)], *above) if first else above
                sentence = body[first:last]
                # A paragraph that has turned to the past stays there.
                behind = past or (own and (kind != "sentence" or is_past(body[:last])))
                yield Passage(
                    start + first, start + last, kind, sentence, over, self.subject, behind, lead=first
                )
            if kind in ("sentence", "heading"):
                self.lead_is_past = own
            if kind != "table-row":
                is_term = kind != "sentence" or len(body) < _LONGEST_TERM
                self.scopes.append(_Scope(depth, body if is_term else "", own))

    def _joined(self, blocks: list[Block]) -> list[Block]:
        """A directive's signature can go on over several lines."""
        found: list[Block] = []
        for start, end, kind in blocks:
            first, last, before = found[-1] if found else (0, 0, "")
            is_open = before == "markup" and self.shown.count("(", first, last) > self.shown.count(
                ")", first, last
            )
            if is_open and self.shown.count("\n", last, start) == 1:
                found[-1] = first, end, "markup"
            else:
                found.append((start, end, kind))
        return found

    def _is_preformatted(self, first: int, start: int) -> bool:
        """Javadoc sets its examples in `<pre>`."""
        if not self.subject:
            return False
        return self.shown.rfind("<pre", first, start + 4) > self.shown.rfind("</pre", first, start)

    def _indent(self, line: int, start: int, kind: Kind) -> int:
        indent = _INDENT.match(self.shown, line)
        return (len(indent[0]) if indent else 0) + (kind == "code-block")

    def _level(self, line: int, end: int) -> int:
        opening = self.shown[line : line + 12].lstrip()
        if opening[:1] in ("#", "="):
            return len(opening) - len(opening.lstrip(opening[0]))
        underline = self.shown[end : end + 200].lstrip()[:1]
        if underline not in self.underlines:
            self.underlines.append(underline)
        return self.underlines.index(underline) + 1
