"""A set of events, arranged by what they are about."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from operator import attrgetter
from typing import Any, TypeVar

from msgspec import Struct

from .demands import Claim, fingerprint
from .errors import HibiError
from .events import LATEST_FORMAT, Attest, ClaimEvent, Event, Format, LifecycleEvent, Revoke
from .model import Side
from .text import digest

E = TypeVar("E", bound=Event, covariant=True)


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


def wording(sentence: str) -> str:
    """What a claim keeps when its files are renamed."""
    return digest(sentence)


class Heading(Struct, array_like=True, gc=False):
    """What it takes to arrange an event. Most events of an old ledger are never read further."""

    id: str
    subject: str
    seq: int
    base: str
    kind: str
    identity: str  # of an attestation
    wording: str  # of an attestation
    demands: str  # of an attestation: equal for two that certainly ask the same
    has_custom_selector: bool
    revokes: str
    purges: bool
    format: Format


def heading_of(event: Event) -> Heading:
    return Heading(
        event.id,
        event.subject,
        event.seq,
        event.base,
        type(event).__name__,
        identity(event.text, event.sides) if isinstance(event, Attest) else "",
        wording(event.text) if isinstance(event, Attest) else "",
        fingerprint(event) if isinstance(event, Attest) else "",
        isinstance(event, Attest) and any(side.custom for side in event.sides),
        event.event if isinstance(event, Revoke) else "",
        isinstance(event, Revoke) and event.purge,
        event.format,
    )


def format_of(headings: Iterable[Heading]) -> Format:
    """The format in which a ledger is written to: the highest of its events, or the latest if it has none."""
    return max((one.format for one in headings), default=LATEST_FORMAT)


class Events(Sequence[E]):
    """Each is read when it is first asked for."""

    __slots__ = ("_read", "ids")

    def __init__(self, ids: list[str], read: Callable[[str], Any]) -> None:
        self.ids, self._read = ids, read

    def __len__(self) -> int:
        return len(self.ids)

    def __iter__(self) -> Iterator[E]:
        return map(self._read, self.ids)

    def __getitem__(self, at: Any) -> Any:
        return Events(self.ids[at], self._read) if isinstance(at, slice) else self._read(self.ids[at])


class Ledger:
    """`claims` and `lifecycles` hold only the events that count. All lists have the newest first."""

    def __init__(self, headings: Mapping[str, Heading], read: Callable[[str], Event]) -> None:
        self.headings, self.event = headings, cache(read)
        revocations = [one for one in headings.values() if one.revokes]
        self.revoked = {one.revokes for one in revocations}
        self.purged = {one.revokes for one in revocations if one.purges}
        self._ordered = sorted(headings.values(), key=attrgetter("seq", "id"), reverse=True)
        self._counting = [one for one in self._ordered if one.id not in self.revoked]
        attested = {one.subject for one in self._counting if one.identity}
        self.claims: dict[str, Events[ClaimEvent]] = self._by_subject(
            one for one in self._counting if one.subject in attested and one.kind in ("Attest", "Retire")
        )
        self._claims: dict[str, Claim] = {}
        self.lifecycles: Events[LifecycleEvent] = Events(
            [one.id for one in self._counting if one.kind == "LifecycleEvent"], self.event
        )

    @classmethod
    def of(cls, events: Iterable[Event]) -> "Ledger":
        by_id = {event.id: event for event in events}
        return cls({id: heading_of(event) for id, event in by_id.items()}, by_id.__getitem__)

    @cached_property
    def about(self) -> dict[str, Events[Event]]:
        return self._by_subject(one for one in self._ordered if one.id not in self.purged)

    @cached_property
    def format(self) -> Format:
        return format_of(self._ordered)

    @cached_property
    def bases(self) -> set[str]:
        return {one.base for one in self._ordered}

    @cached_property
    def has_custom_selectors(self) -> bool:
        return any(one.has_custom_selector for one in self._counting)

    @cached_property
    def by_identity(self) -> dict[str, list[str]]:
        """For the id that some sides would be recorded under, the claims that were attested with them."""
        found: dict[str, list[str]] = {}
        for id, claim in dict.fromkeys((one.identity, one.subject) for one in self._counting if one.identity):
            found.setdefault(id, []).append(claim)
        return found

    @cached_property
    def by_wording(self) -> dict[str, Events[Attest]]:
        ids: dict[str, list[str]] = {}
        for one in self._counting:
            if one.wording:
                ids.setdefault(one.wording, []).append(one.id)
        return {key: Events(its, self.event) for key, its in ids.items()}

    def claim(self, id: str) -> Claim:
        """It has no events if the ledger has no such claim."""
        if id not in self._claims:
            events = self.claims.get(id) or Events([], self.event)
            kinds = {self.headings[one].demands for one in events.ids} - {""}
            self._claims[id] = Claim(id, events, is_plain=len(kinds) < 2)
        return self._claims[id]

    def next_seq(self, subject: str) -> int:
        return self.about[subject][0].seq + 1 if subject in self.about else 1

    def with_events(self, events: Iterable[Event]) -> "Ledger":
        more = Ledger.of(events)
        return Ledger(
            {**more.headings, **self.headings}, lambda id: (self if id in self.headings else more).event(id)
        )

    def part(self, ids: Iterable[str]) -> "Ledger":
        """A ledger of only these events."""
        return Ledger({id: self.headings[id] for id in ids}, self.event)

    def _by_subject(self, headings: Iterable[Heading]) -> dict[str, Events[Any]]:
        ids: dict[str, list[str]] = {}
        for one in headings:
            ids.setdefault(one.subject, []).append(one.id)
        return {subject: Events(its, self.event) for subject, its in ids.items()}


def by_prefix(ids: Iterable[str], typed: str, kind: str, hint: str) -> str:
    """The one id that starts with what was typed, with or without its `asrt_` or `evt_`."""
    found = [id for id in ids if typed and (id.startswith(typed) or id.partition("_")[2].startswith(typed))]
    if not found:
        raise HibiError(f"no {kind} matches {typed}", hint)
    if len(found) > 1:
        raise HibiError(f"{typed} matches {len(found)} {kind}s", f"Type more of it: {', '.join(found[:4])}")
    return found[0]
