"""What a claim demands, and how its attestations change that, so that concurrent ones can combine.

A demand is a code side or a term, and has a name that lasts. Besides its own demands, an attestation
lists when each was last added or dropped on its author's line of history. For each name, the newest
change that has arrived counts.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from enum import IntEnum
from functools import cached_property
from typing import Any, NamedTuple

from msgspec.structs import asdict, replace

from .events import Attest, ClaimEvent, Pin, Terms
from .model import Side
from .policy import expiry
from .text import digest


class Fate(IntEnum):
    """Of two changes with one sequence number, the higher wins."""

    DROPPED = 0
    KEPT = 1
    REVERTED = 2  # a commit undid the change that added it


class Demand(NamedTuple):
    seq: int  # of the event that last added or dropped it; 0 if none has
    fate: Fate
    event: Attest  # the last that said so, which has the side or the term's value

    @property
    def rank(self) -> tuple[int, Fate]:
        return self.seq, self.fate


Demands = Mapping[str, Demand]


class Combined(Attest, frozen=True, kw_only=True):
    """An attestation, with the sides and terms that concurrent ones have added. It is never stored."""

    added: tuple[Pin, ...]  # the last of its sides

    def pin(self, index: int) -> Pin:
        own = len(self.sides) - len(self.added)
        return Attest.pin(self, index) if index < own else self.added[index - own]


class Claim:
    """One claim's events, newest first. It is plain if all its attestations demand the same."""

    def __init__(self, id: str, events: Sequence[ClaimEvent], is_plain: bool) -> None:
        self.id, self.events, self.is_plain = id, events, is_plain

    @cached_property
    def attestations(self) -> list[Attest]:
        return [event for event in self.events if isinstance(event, Attest)]

    def side_names(self, event: Attest) -> tuple[str, ...]:
        return event.side_names if isinstance(event, Combined) else self._read[event.id][0]

    def demands(self, event: Attest) -> Demands:
        """Those that the event has, and those that it knows were dropped."""
        return self._read[event.id][1]

    def side_index(self, event: Attest, name: str) -> int | None:
        """None if the event has no side of that name."""
        names = self.side_names(event)
        return names.index(name) + 1 if name in names else None

    def author_of(self, name: str, seq: int) -> Attest | None:
        """The attestation that added or dropped the demand at that sequence number."""
        for event in self.attestations:
            if event.seq == seq and (own := self.demands(event).get(name)) and own.seq == seq:
                return event
        return None

    def combined(self, event: Attest, demands: Demands) -> Attest:
        """The event, with the demands that it lacks."""
        own = kept(self.demands(event)) if demands else set()
        lacking = sorted(kept(demands) - own, key=lambda name: (demands[name].seq, name))
        if not lacking:
            return event
        pins, names, terms = [], [], event.terms
        for name in lacking:
            source = demands[name].event
            if index := self.side_index(source, name):
                pins.append(source.pin(index))
                names.append(name)
            else:
                terms = _with_term(terms, name, source.terms)
        sides = (*event.sides, *(pin.side for pin in pins))
        fields: dict[str, Any] = {
            "sides": sides,
            "terms": terms,
            "side_names": (*self.side_names(event), *names),
        }
        return Combined(**asdict(event) | fields, added=tuple(pins))

    @cached_property
    def _read(self) -> dict[str, tuple[tuple[str, ...], Demands]]:
        read: dict[str, tuple[tuple[str, ...], Demands]] = {}
        for at, event in reversed(list(enumerate(self.attestations))):
            names, changes = event.side_names, event.changes
            if len(names) != len(event.code) or event.format == 1:
                names, changes = _infer(event, self.attestations[at + 1 :], read)
            own, seqs = {*names, *term_names(event.terms)}, dict(changes)
            read[event.id] = (
                names,
                {
                    name: Demand(seqs.get(name, 0), Fate.KEPT if name in own else Fate.DROPPED, event)
                    for name in sorted(own | seqs.keys())
                },
            )
        return read


def kept(demands: Demands) -> set[str]:
    return {name for name, demand in demands.items() if demand.fate is Fate.KEPT}


def changes_from(before: Demands, names: Collection[str], seq: int) -> tuple[tuple[str, int], ...]:
    """`Attest.changes`, for an event with these demands whose author had those `before`."""
    if not before:
        return ()
    changed = kept(before).symmetric_difference(names)
    changed.update(name for name, demand in before.items() if demand.fate is Fate.REVERTED)
    earlier = {name: demand.seq for name, demand in before.items() if demand.seq}
    return tuple(sorted((earlier | dict.fromkeys(changed, seq)).items()))


def name_sides(
    new: Sequence[Side], old: Mapping[str, Side], same: Mapping[int, str], lost: Collection[str]
) -> tuple[str, ...]:
    """Names for an event's code sides, given the `old` ones by name.

    A side keeps the name of the old one that is in the `same` place, or pins the same thing. Those that are
    left succeed, in order, the old ones that are `lost`, and the rest are new.
    """
    names = dict(same)
    for index, side in enumerate(new):
        alike = (name for name, one in old.items() if side_key(one) == side_key(side))
        if index not in names and (name := next((n for n in alike if n not in names.values()), "")):
            names[index] = name
    unnamed = [index for index in range(len(new)) if index not in names]
    orphans = [name for name in old if name in lost and name not in names.values()]
    names.update(zip(unnamed, orphans, strict=False))
    for index in unnamed[len(orphans) :]:
        name = side_key(new[index])
        while name in old or name in names.values():
            name = _name(name)
        names[index] = name
    return tuple(names[index] for index in range(len(new)))


def side_key(side: Side) -> str:
    """Equal for two sides that pin the same definition, or else the same text, in one file."""
    node = side.node
    if node and node.symbol and node.aspect in ("whole", "signature", "parameter", "exists"):
        return _name(side.file, node.symbol, node.aspect, node.parameter)
    return _name(side.file, "".join(side.quote.exact.split()) if side.quote else "", *side.custom)


def term_names(terms: Terms) -> Iterator[str]:
    """Trust and the reference are about one attestation, so they are no demands."""
    if terms.enforcement == "enforced":
        yield "enforced"
    if terms.behavior:
        yield "behavior"
    if terms.ttl:
        yield _name("ttl", terms.ttl)
    if terms.owner:
        yield _name("owner", terms.owner)
    for verifier in terms.verifiers:
        yield _name("verifier", verifier.kind, verifier.ref)


def fingerprint(event: Attest) -> str:
    """Equal for two attestations that have the same demands, and know of the same changes."""
    names = event.side_names if event.format > 1 and event.side_names else map(side_key, event.code)
    return _name(*sorted(names), *sorted(term_names(event.terms)), str(event.changes))


def _name(*parts: str) -> str:
    return digest(*parts)[:12]


def _with_term(terms: Terms, name: str, source: Terms) -> Terms:
    """The terms, with the one of that name from the source. Of two TTLs, the earlier counts."""
    if name == "enforced":
        return replace(terms, enforcement="enforced")
    if name == "behavior":
        return replace(terms, behavior=source.behavior)
    if name == _name("owner", source.owner):
        return replace(terms, owner=source.owner)
    if name == _name("ttl", source.ttl):
        return replace(terms, ttl=min(terms.ttl or source.ttl, source.ttl, key=expiry))
    verifiers = tuple(one for one in source.verifiers if _name("verifier", one.kind, one.ref) == name)
    return replace(terms, verifiers=terms.verifiers + verifiers)


def _infer(
    event: Attest, older: Sequence[Attest], read: Mapping[str, tuple[tuple[str, ...], Demands]]
) -> tuple[tuple[str, ...], tuple[tuple[str, int], ...]]:
    """Format 1 does not say what an event changes. That shows beside the event that it followed."""
    replaced = set(event.replaces)
    # An event replaces all that the one before it did, and that one too if it still matched.
    candidates = [one for one in older if one.seq < event.seq and replaced.issuperset(one.replaces)]
    if not candidates:
        return name_sides(event.code, {}, {}, ()), ()
    matched = replaced.difference(*(one.replaces for one in candidates))
    followed = next((one for one in candidates if one.id in matched), candidates[0])
    old_names, before = read[followed.id]
    old = dict(zip(old_names, followed.code, strict=True))
    # Where all the old sides held, only one with the same content is an old one in a new place.
    contents = set(map(_content, event.code))
    moved = {name for name, side in old.items() if side.quote and _content(side) in contents}
    names = name_sides(event.code, old, {}, moved if followed.id in replaced else old)
    own = {*names, *term_names(event.terms)}
    changes = dict(changes_from(before, own, event.seq))
    for one in older:
        if one.id in replaced:
            had = read[one.id][1]
            changes |= {name: event.seq for name in kept(had) - own if had[name].seq >= changes.get(name, 0)}
    return names, tuple(sorted(changes.items()))


def _content(side: Side) -> str:
    if side.node and side.node.semantic_hash:
        return side.node.semantic_hash
    return side.quote.exact if side.quote else ""
