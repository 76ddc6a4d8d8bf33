"""Refusing to attest a sentence that quotes a value which its code no longer has."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hibi_engine.errors import HibiError
from hibi_engine.events import Attest
from hibi_engine.mentions import misquoted
from hibi_engine.model import Change, Match, Side

from ..check.proposals import corrected_line, is_one_literal
from ..check.rows import Proposal
from ..phrases import count, shorten
from .writer import Writer

SHOWN_CLAIMS = 5


class Misquote(NamedTuple):
    claim: str
    place: str  # FILE:LINE
    said: str
    change: Change
    proposal: Proposal | None

    def __str__(self) -> str:
        now = shorten(self.change.new)
        return f"{self.place} says {shorten(self.said)}, but {self.change.name or 'the code'} is now {now}"


class Misquoted(HibiError):
    """The attestation is refused only for want of `--force`."""

    def __init__(self, misquotes: Sequence[Misquote]) -> None:
        self.misquotes, shown = misquotes, misquotes[:SHOWN_CLAIMS]
        message = "; ".join(f"{one} ({one.claim})" for one in shown)
        if len(misquotes) > len(shown):
            message += f"; and {count(len(misquotes) - len(shown), 'more sentence')}"
        if len(misquotes) > 1:
            advice = "Nothing was attested. Correct the sentences, as `hibi review` proposes."
        elif proposal := misquotes[0].proposal:
            advice = f'Correct the line to "{shorten(proposal.new, 300)}", and run this again.'
        else:
            advice = "Correct the sentence, and run this again."
        super().__init__(message, f"{advice} To attest what is true as it stands, add --force.")


def refuse_misquotes(writer: Writer) -> None:
    """Raises `Misquoted` if an attestation that the writer is about to publish quotes an old value."""
    renewals = (e for e in writer.events if isinstance(e, Attest) and e.subject in writer.ledger.claims)
    if found := [one for event in renewals if (one := _misquote(writer, event))]:
        raise Misquoted(found)


def _misquote(writer: Writer, new: Attest) -> Misquote | None:
    old, doc = writer.checker.verdict(new.subject).event, new.sides[0]
    for change in _changes(writer, old, new):
        if said := misquoted(old.text, new.text, change):
            text = writer.pinner.text(doc.file)
            proposal = corrected_line(text, doc.position, [change]) if doc.position else None
            place = f"{writer.workspace.shown(doc.file)}:{proposal.line if proposal else doc.line}"
            return Misquote(new.subject, place, said, change, proposal)
    return None


def _changes(writer: Writer, old: Attest, new: Attest) -> Iterator[Change]:
    """From the code that was attested to the code that is about to be."""
    for index, found in enumerate(writer.checker.matches(old)):
        if index == 0 or not old.sides[index].quote:
            continue
        if any(_overlaps(side, found) for side in new.sides[1:]):
            if found.state == "changed":
                yield from writer.workspace.grader.changes(old, index, found, writer.snapshot)[0]
        elif len(old.sides) == len(new.sides):  # the side is pointed elsewhere
            was, now = _only_literal(old.sides[index]), _only_literal(new.sides[index])
            if was and now and was != now:
                yield Change("value", was, now)


def _overlaps(side: Side, found: Match) -> bool:
    if not (side.position and found.span and side.file == found.file):
        return False
    return side.position[0] < found.span[1] and found.span[0] < side.position[1]


def _only_literal(side: Side) -> str:
    return side.values.literals[0] if side.values and is_one_literal(side) else ""
