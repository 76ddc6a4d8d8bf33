"""Anchors, and what they resolve to. Offsets count characters of `Text.content`."""

from enum import Enum
from typing import Annotated, Literal

from msgspec import Meta, Struct

from .hints import NodeHints, SideHints

Role = Literal["doc", "code"]
State = Literal["unchanged", "moved", "changed", "ambiguous", "orphaned"]
Span = tuple[int, int]
ObjectId = Annotated[str, Meta(pattern=r"^([0-9a-f]{40}|[0-9a-f]{64})?\Z")]
# The first four are parts of a definition. The rest lie inside one, or outside any.
Aspect = Literal["whole", "signature", "parameter", "exists", "span", "header", "comment"]

BUILT_IN_KINDS = ("text-quote", "text-position", "ast-node", "value", "inline-id", "coarse")


class Cause(Enum):
    """What decided the state of a match. The values are for display only; `{}` is `Match.detail`."""

    UNSTATED = "{}"
    NOTHING_PINNED = "nothing in the file is pinned"
    SAME_FILE = "the file is the same"
    FILE_GONE = "the file is gone"
    UNREADABLE = "unreadable: {}"  # the detail is why
    RESOLVER = "graded by the resolver {}"  # the detail is its name
    NOT_FOUND = "no selector resolved"
    TOO_FEW_SELECTORS = "fewer than two selectors resolved"
    VALUE_CHANGED = "a value changed under a near-exact quote"
    BAND = "confidence band"
    SURROUNDINGS = "equivalent content in other surroundings"
    NOT_EQUIVALENT = "the content is not equivalent"
    EQUIVALENT = "equivalent content in one place"
    NEW_PLACE = "equivalent content in a new place"
    SEVERAL_PLACES = "several places are equally good"
    SEVERAL_FILES = "it is now in several files"


class About(Enum):
    """What a change is about. The values are for display only; `{}` is `Change.name`."""

    CODE = "{}"  # the name is of the constant, parameter or key that it belongs to, if any
    PARAMETER = "parameter of {}"  # one was added or removed; the name is the function's
    SPACING = "spacing"
    NESTING = "nesting"
    SCOPE = "scope"
    PLACE = "place"  # what is around the span; `Change.new` says how, as a whole note


class Record(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False, rename="camel"):
    """An immutable value that can be stored."""


class Quote(Record, frozen=True):
    """The `text-quote` selector."""

    exact: str
    prefix: str = ""
    suffix: str = ""


class Node(Record, frozen=True):
    """The `ast-node` selector."""

    language: str
    node_type: str
    structural_hash: str
    semantic_hash: str
    version: str  # the grammar and normaliser that made the hashes
    symbol: str = ""  # the definition that the span is, or lies inside: `Client.send`
    aspect: Aspect = "whole"
    parameter: str = ""  # the one that is pinned, when `aspect` says so
    parts: int = 1  # how many sibling nodes, or definitions of one name, the span covers
    namesakes: int = 1  # how many definitions had the path `symbol`
    typed: tuple[int, ...] = ()  # which of the places that can have a type hint had one
    implied: str = ""  # what the lines above add to the span's meaning: `iota = 2`
    hints: NodeHints = NodeHints()


class Values(Record, frozen=True):
    """The `value` selector."""

    node_kind: str  # of the first literal
    literals: tuple[str, ...]


class Side(Record, frozen=True):
    """One end of an anchor: a file, and redundant selectors for one span of it."""

    role: Role
    file: str
    blob: ObjectId = ""  # the version of the file that was attested; empty when none is known
    line: int = 0
    quote: Quote | None = None
    position: Span | None = None
    node: Node | None = None
    values: Values | None = None
    inline_id: str = ""
    coarse: bool = False  # `file` is a path, directory or glob, and nothing in it is pinned
    custom: tuple[str, ...] = ()  # selectors for external resolvers, each as a JSON object
    hints: SideHints = SideHints()


class Target(Record, frozen=True):
    """How a user points at a span. Exactly one of the first four is set."""

    quote: str | None = None
    lines: tuple[int, int] | None = None  # from 1, inclusive
    chars: Span | None = None
    symbol: str | None = None  # `A.b`, `A.b(param)`, `A.b#signature` or `A.b#exists`
    inline_id: str = ""


class Located(Record, frozen=True):
    """The best place for a side in one text, before it is graded."""

    span: Span
    equivalent: bool  # to what was recorded
    digest: str  # equal for two places of one side when their contents are equivalent
    scores: dict[str, float]  # by selector kind, for the selectors that resolved
    rivals: tuple[Span, ...] = ()  # other places that are equally good
    renamed: str = ""  # the new symbol path, when the definition changed its name
    is_displaced: bool = False  # its own text is equivalent, and what it stands under is not


class Match(Record, frozen=True):
    """What one side resolves to."""

    state: State
    file: str
    detail: str = ""  # what the cause needs to be told in words
    line: int = 0
    span: Span | None = None
    digest: str = ""
    confidence: float = 0.0
    scores: dict[str, float] | None = None
    rivals: tuple[tuple[str, int], ...] = ()  # file and line of each other place, when ambiguous
    renamed: str = ""
    cause: Cause = Cause.UNSTATED

    @property
    def rule(self) -> str:
        """The cause in words, for display only."""
        return self.cause.value.format(self.detail)

    @property
    def holds(self) -> bool:
        return self.state == "unchanged" or self.state == "moved"


class Change(Record, frozen=True):
    """One difference between what was recorded and what is there now, in the user's terms.

    `value` is one literal for another and `name` one identifier for another; `edit` is anything else.
    Either text is empty for a pure insertion or removal.
    """

    kind: Literal["value", "name", "edit"]
    old: str
    new: str
    name: str = ""
    about: About = About.CODE

    @property
    def subject(self) -> str:
        """What it is about in words, for display only."""
        return self.about.value.format(self.name)


class Candidate(Record, frozen=True):
    """A span that a lost side may have become."""

    similarity: float
    span: Span
    symbol: str = ""
