"""The name that a heading, an entry of a list or a directive is about, and so the passages under it."""

import re
from typing import NamedTuple

from ..formats.patterns import lazy
from ..model import Span
from .page import Page, Passage

NAME = r"(?:[^\W\d]|\$)[\w$]*+"
DOTTED = rf"{NAME}(?:(?:\.|::|\#){NAME})*+"
KEYWORDS = r"(?:(?:def|class|async|await|new|fn|func|function|interface|struct|enum|type|static|pub)\s++)*+"
_SIGNATURE = rf"{KEYWORDS}[~@]?(?P<dot>[.#])?(?P<name>{DOTTED})(?:<[^<>]*+>)?(?:\((?P<parameters>(?s:.*))\))?"
_CODE = lazy(rf"{_SIGNATURE}\??(?:\s*+(?:->|=>|[:=]).*)?", re.S)
_HEADING = lazy(
    rf"(?i:the\s+|class:\s+)?(?P<mark>[`*]*+){_SIGNATURE}(?:\s*+(?:->|=>|:).*?)?[`*]*+"
    r"(?i:\s+(?:class|object|interface|struct|type|method|function|options?|module|instance))?\s*+(?:\{#.*)?"
)
_BOLD = lazy(r"\*\*(?P<name>[^\W\d][\w.-]*+):?\*\*")
_KEY = lazy(r"[^\W\d][\w.-]*+")
_DIRECTIVE = lazy(
    r"(?:py:|js:)?(?:auto)?(?:class|function|method|attribute|data|exception|decorator|property|classmethod"
    r"|staticmethod|module)|(?:py:)?currentmodule|:::"
)
_MOST_TOPICS = 4


class Topic(NamedTuple):
    name: str  # as written, without a leading dot
    at: Span
    parameters: Span | None = None  # between the parentheses of a signature
    is_member: bool = False  # it is written `.name`, or its directive is for a member
    is_code: bool = True  # otherwise it may be a plain word

    @property
    def parts(self) -> tuple[str, ...]:
        return split(self.name)


def split(dotted: str) -> tuple[str, ...]:
    return tuple(re.split(r"\.|::|#", dotted))


class Topics:
    """Get it with `page.derive(Topics)`."""

    def __init__(self, page: Page) -> None:
        self._known: dict[Passage, Topic | None] = {}
        self.modules: dict[Passage, str] = {}  # the module that a directive has made the current one
        module = ""
        for passage in page.passages:
            if (
                passage.kind == "directive"
                and passage.info.endswith("module")
                and (topic := self.of(passage))
            ):
                module = "" if topic.name == "None" else topic.name
            if module:
                self.modules[passage] = module

    def of(self, passage: Passage) -> Topic | None:
        if passage not in self._known:
            self._known[passage] = _topic(passage)
        return self._known[passage]

    def owner(self, passage: Passage) -> Passage | None:
        """What it is listed under, if it is a page's entry for a member: `.name`, or a signature."""
        topic = self.of(passage) if passage.definition is None and _opens_entry(passage) else None
        if not (topic and topic.name.isidentifier() and (topic.is_member or topic.parameters)):
            return None
        over = (one for one in (*passage.parents, *passage.headings) if one is not passage)
        return next((one for one in over if self.of(one)), None)

    def over(self, passage: Passage) -> tuple[str, ...]:
        """The names that it stands under, nearest first."""
        topics = (self.of(one) for one in (*passage.parents, *passage.headings) if one is not passage)
        return tuple(topic.name for topic in topics if topic)[:_MOST_TOPICS]


def _opens_entry(passage: Passage) -> bool:
    if passage.kind == "sentence":
        block = passage.block
        return block is not None and block.kind != "paragraph" and passage.at[0] == block.start
    return passage.kind != "cell" or not passage.parents or passage.parents[0].kind != "cell"


def _topic(passage: Passage) -> Topic | None:
    text, start = passage.text, passage.at[0]
    if passage.kind == "sample":
        return None
    if passage.kind == "directive":
        match = _CODE.fullmatch(text.rstrip()) if _DIRECTIVE.fullmatch(passage.info) else None
        is_member = passage.info.endswith(("method", "attribute", "property"))
        return _matched(match, start, is_member) if match else None
    if passage.kind == "heading" and (match := _HEADING.fullmatch(text.rstrip())):
        is_code = bool(match["mark"] or match["dot"]) or match["parameters"] is not None
        return _matched(match, start, is_code=is_code)
    first = passage.code[0] if passage.code else None
    if first and not text[: first.at[0] - start].strip("`*[ "):
        if match := _CODE.fullmatch(first.text):
            return _matched(match, first.at[0])
        return Topic(first.text, first.at) if _KEY.fullmatch(first.text) else None
    if bold := _BOLD.match(text):
        return Topic(bold["name"], (start + bold.start("name"), start + bold.end("name")), is_code=False)
    if passage.kind != "sentence" and _KEY.fullmatch(word := text.rstrip()):
        return Topic(word, (start, start + len(word)), is_code=False)
    return None


def _matched(match: re.Match[str], start: int, is_member: bool = False, is_code: bool = True) -> Topic:
    def span(group: str) -> Span:
        return start + match.start(group), start + match.end(group)

    parameters = None if match["parameters"] is None else span("parameters")
    return Topic(match["name"], span("name"), parameters, is_member or bool(match["dot"]), is_code)


class Listed(NamedTuple):
    """A parameter of a written signature, or an argument of a written call."""

    name: str
    at: Span
    value: Span | None  # what follows its `=`


_PIECE = lazy(r""""(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'|[][(){},]""")
_LISTED = lazy(rf"[\s\[\\]*+(?P<name>{NAME})\??\s*+(?::[^=]*+)?(?:=(?![=>])\s*+(?P<value>\S(?s:.*)))?")


def listed(content: str, at: Span) -> list[Listed]:
    """The plain names between two parentheses. Square brackets around a name only say that it is optional."""
    cuts, depth = [at[0] - 1], 0
    for piece in _PIECE.finditer(content, *at):
        mark = piece[0]
        is_first = not content[cuts[-1] + 1 : piece.start()].strip()
        if mark == "[" and not depth and (is_first or content.startswith(",", piece.end())):
            cuts.append(piece.start())
        elif mark in "([{":
            depth += 1
        elif mark in ")]}" and depth:
            depth -= 1
        elif mark in ",]" and not depth:
            cuts.append(piece.start())
        elif mark == ")":
            return []  # `a(b).c(d)` is no signature
    found = []
    for before, end in zip(cuts, [*cuts[1:], at[1]], strict=True):
        end = before + 1 + len(content[before + 1 : end].rstrip())
        if match := _LISTED.fullmatch(content, before + 1, end):
            found.append(
                Listed(match["name"], match.span("name"), match.span("value") if match["value"] else None)
            )
    return found
