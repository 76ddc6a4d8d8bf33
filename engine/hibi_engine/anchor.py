"""What the rest of hibi asks of a side, whether it is prose or code."""

from importlib import import_module
from typing import Protocol, cast

from .grade import grade
from .model import Candidate, Change, Located, Match, Role, Side, Target
from .text import Text


class Anchoring(Protocol):
    """The functions that `hibi_engine.prose` and `hibi_engine.code.anchoring` each export."""

    def pin(self, text: Text, target: Target) -> Side:
        """Make a side that locates in `text` at once, uniquely. Raises HibiError when none can."""

    def repin(self, side: Side, text: Text, finding: Match) -> Side:
        """The same kind of side, on the span where `side` was found."""

    def restore(self, side: Side, text: Text) -> Side:
        """Complete a side that has only a quote and a position. Its recorded content stays the baseline."""

    def locate(self, side: Side, text: Text, elsewhere: bool = False) -> Located | None:
        """`elsewhere` says that `text` is not the side's file or its rename, so more proof is needed."""

    def clues(self, side: Side) -> frozenset[str]:
        """Words, or names with underscores, most of which any file that holds the side contains."""

    def changes(self, side: Side, text: Text, finding: Match) -> tuple[Change, ...]:
        """How the span that was found differs from the recorded one."""

    def candidates(self, side: Side, text: Text) -> list[Candidate]:
        """A few spans that resemble the side, best first, however weakly they would locate."""

    def family(self, path: str) -> str:
        """A side can move only between files of one family."""


def anchoring(role: Role) -> Anchoring:
    # Imported on use: a check that finds every blob unchanged needs neither.
    return cast(Anchoring, import_module(".prose" if role == "doc" else ".code.anchoring", __package__))


def find(side: Side, text: Text, elsewhere: bool = False) -> Match:
    return grade(side, text, anchoring(side.role).locate(side, text, elsewhere))
