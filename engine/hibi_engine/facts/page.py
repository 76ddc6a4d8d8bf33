"""A document, or a source file's doc comments, as the kinds of fact see it.

Spans count characters of the file. The `text` of a passage is as long as its span, with comment markers and
hidden text blanked, so `passage.at[0] + i` is where `passage.text[i]` is in the file.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ..deriving import Deriving
from ..formats import Block
from ..model import Span
from ..text import Text

PassageKind = Literal["heading", "sentence", "cell", "sample", "directive"]
LinkKind = Literal["link", "image", "include", "page", "label", "xref"]  # a label may be in any page


class Code(NamedTuple):
    """Inline code, without its marks."""

    text: str
    at: Span
    role: str = (
        ""  # `func` for :py:func:, `link` for {@link}, `see` for <see cref>. Then `text` is its target.
    )
    is_linked: bool = False  # it is the text of a link, which says what it means


class Link(NamedTuple):
    target: str
    at: Span  # of the target
    kind: LinkKind


@dataclass(slots=True, eq=False)
class Passage:
    """A heading, a sentence, a table's cell, a code sample, or a directive's argument."""

    kind: PassageKind
    at: Span
    text: str
    code: tuple[Code, ...] = ()
    headings: tuple["Passage", ...] = ()  # those over it, nearest first
    # What it stands under, nearest first: the start of its list item, row, term or directive, and outwards.
    parents: tuple["Passage", ...] = ()
    before: "Passage | None" = None  # the last sentence before it in its section, which introduces a sample
    paragraph: Span = (0, 0)  # of the block that it is part of
    level: int = 0  # of a heading
    language: str = ""  # of a sample, in lower case, as the page spells it
    info: str = ""  # a sample's whole info string and options, or a directive's name
    definition: str | None = None  # the symbol that a doc comment documents; "" for its module
    block: Block | None = None  # as the markup reader has it
    is_past: bool = False  # for information: what is false here is silenced for every kind


@dataclass(slots=True, eq=False)
class Table:
    header: list[Passage]  # empty if it has none
    rows: list[list[Passage]]
    before: Passage | None


@dataclass(slots=True, eq=False)
class Items:
    """One level of a list, or a run of definition terms. An item is its passages, without inner lists."""

    items: list[list[Passage]]
    before: Passage | None


@dataclass(slots=True, eq=False)
class DocComment:
    definition: str  # its symbol in this file; "" for the module
    at: Span
    text: str  # as long as the span
    passages: list[Passage]


@dataclass(eq=False)
class Page(Deriving):
    text: Text
    passages: list[Passage] = field(default_factory=list)  # all of them, in order
    tables: list[Table] = field(default_factory=list)
    lists: list[Items] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    doc_comments: list[DocComment] = field(default_factory=list)

    @property
    def path(self) -> str:
        return self.text.path

    def of_kind(self, *kinds: PassageKind) -> Iterator[Passage]:
        return (passage for passage in self.passages if passage.kind in kinds)
