"""A set of events, arranged by what they are about."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from operator import attrgetter

from .errors import HibiError
from .events import Attest, ClaimEvent, Event, Mark, Retire, Revoke
from .model import Side
from .text import digest


def document_id(path: str) -> str:
    return "doc_" + digest(path)


def identity(sentence: str, sides: Sequence[Side]) -> str:
    """The id that a claim gets when it is first recorded with these sides."""
    from .code import symbol_of

    def key(side: Side) -> str:
        pinned = symbol_of(side) or ("".join(side.quote.exact.split()) if side.quote else "")
        return digest(side.file, pinned, *side.custom)

    doc, *code = sides
    return "asrt_" + digest(doc.file, doc.inline_id, sentence, *sorted(map(key, code)))


def newest_first(events: Iterable[Event]) -> list[Event]:
    return sorted(events, key=attrgetter("seq", "id"), reverse=True)


class Ledger:
    """`claims` and `marks` hold only the events that count, newest first."""

    def __init__(self, events: Iterable[Event]) -> None:
        self.events = {event.id: event for event in events}
        revocations = [event for event in self.events.values() if isinstance(event, Revoke)]
        self.revoked = {revocation.event for revocation in revocations}
        self.purged = {revocation.event for revocation in revocations if revocation.purge}
        self.about: dict[str, list[Event]] = {}
        self.marks: list[Mark] = []
        claims: dict[str, list[ClaimEvent]] = {}
        attested = set()
        for event in newest_first(self.events.values()):
            if event.id not in self.purged:
                self.about.setdefault(event.subject, []).append(event)
            if event.id in self.revoked:
                continue
            if isinstance(event, Attest):
                attested.add(event.subject)
            if isinstance(event, (Attest, Retire)):
                claims.setdefault(event.subject, []).append(event)
            elif isinstance(event, Mark):
                self.marks.append(event)
        self.claims = {claim: events for claim, events in claims.items() if claim in attested}

    @cached_property
    def by_identity(self) -> dict[str, list[str]]:
        """For the id that some sides would be recorded under, the claims that were attested with them."""
        found: dict[str, list[str]] = {}
        for claim, events in self.claims.items():
            for id in {identity(e.text, e.sides) for e in events if isinstance(e, Attest)}:
                found.setdefault(id, []).append(claim)
        return found

    def next_seq(self, subject: str) -> int:
        return self.about[subject][0].seq + 1 if subject in self.about else 1

    def with_events(self, events: Iterable[Event]) -> "Ledger":
        return Ledger([*self.events.values(), *events])


def by_prefix(ids: Iterable[str], typed: str, kind: str, hint: str) -> str:
    """The one id that starts with what was typed, with or without its `asrt_` or `evt_`."""
    found = [id for id in ids if typed and (id.startswith(typed) or id.partition("_")[2].startswith(typed))]
    if not found:
        raise HibiError(f"no {kind} matches {typed}", hint)
    if len(found) > 1:
        raise HibiError(f"{typed} matches {len(found)} {kind}s", f"Type more of it: {', '.join(found[:4])}")
    return found[0]
