"""Facts, the statements that they are judged from, and what a kind of fact consists of."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Generic, Literal, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from ..model import Span
from .reasons import Reason

if TYPE_CHECKING:
    from .page import Page
    from .project import Project

State = Literal["holds", "false", "unknown"]


class Statement(Struct, frozen=True, array_like=True, gc=False):
    """What a passage says, as plain data. Each kind has a subclass, which msgpack must be able to hold."""

    doc: str
    at: Span


class Evidence(Struct, frozen=True, array_like=True, gc=False):
    """The code that settles a fact."""

    file: str
    line: int = 0  # 0 for a whole file, or one that is gone
    symbol: str = ""  # as `--code FILE::SYMBOL` takes it


class Correction(Struct, frozen=True, array_like=True, gc=False):
    """Text to put in place of a span of the document. `scan --fix` writes only what is certain."""

    at: Span
    text: str
    is_certain: bool = False


class Fact(Struct, frozen=True, array_like=True, gc=False):
    """One judged thing at one place. Make it with `holds`, `false`, `unknown` or `in_doubt`."""

    state: State
    subject: str  # as the page has it, and the same against any snapshot
    at: Span
    evidence: Evidence | None = None
    message: str = ""  # what is wrong, in a few words: "Client has no parameter app"
    cause: str = ""  # facts of one kind and cause are one finding
    correction: Correction | None = None
    values: tuple[str, str] | None = None  # what the page says, and what the code has
    reason: Reason | None = None
    # Set on a fact in doubt, which is false if it held when its passage was written.
    is_in_doubt: bool = False
    word: str = ""  # what some source file must have had then; it saves reading snapshots


def holds(subject: str, at: Span, evidence: Evidence) -> Fact:
    return Fact("holds", subject, at, evidence)


def unknown(subject: str, at: Span, reason: Reason) -> Fact:
    return Fact("unknown", subject, at, reason=reason)


def false(
    subject: str,
    at: Span,
    message: str,
    evidence: Evidence | None = None,
    *,
    cause: str = "",
    correction: Correction | None = None,
    values: tuple[str, str] | None = None,
) -> Fact:
    """The cause is the message, unless places that have one cause word it differently."""
    return Fact("false", subject, at, evidence, message, cause or message, correction, values)


def in_doubt(fact: Fact, reason: Reason = Reason.NOT_OURS, word: str = "") -> Fact:
    """A false fact that needs history: it stays unknown, for `reason`, unless it held when it was written.

    To find out, its statement is judged against that commit, and must give a fact that holds with the same
    span and subject. If it gives none with that subject, one that holds at the statement's own span will do.
    `word` is one that the source must have lost since.
    """
    return replace(fact, state="unknown", reason=reason, is_in_doubt=True, word=word)


S = TypeVar("S", bound=Statement)


class Kind(NamedTuple, Generic[S]):
    """A module in `kinds/` has one of these, called `KIND`."""

    name: str
    statement: type[S]
    read: Callable[["Page"], Iterable[S]]  # sees nothing but the page
    judge: Callable[[S, "Project"], Iterable[Fact]]
    is_timeless: bool = False  # true also where the passage speaks of the past, as a link is
    reads_pages: bool = False  # `judge` reads other documents, so an edit to any of them can change its facts
