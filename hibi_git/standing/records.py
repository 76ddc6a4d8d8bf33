"""The standings that earlier runs found, in the cache."""

from collections.abc import Iterator
from typing import NamedTuple

from hibi_engine.demands import Claim, Demand, Fate
from hibi_engine.standing import Standing
from hibi_engine.text import digest

from ..cache import Table
from .timeline import Timeline

KEPT_COMMITS = 4  # a branch, its merge base and the trunk are checked by turns

Packed = tuple[str, str, list[tuple[str, int, Fate, str]]]  # a Standing, with ids in place of events


class Record(NamedTuple):
    commit: str
    standing: Packed
    trace: list[tuple[str, Packed]] | None  # of all the history under the commit, if that was asked for


class Records:
    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self._table: Table[list[Record]] = timeline.top.snapshots.cache.table("standings", list[Record])
        self._shallow = digest(*sorted(timeline.repo.shallow_commits))
        self._keys: dict[Claim, str] = {}

    def key(self, claim: Claim) -> str:
        """Differs whenever the claim's standing at one and the same commit could."""
        if claim not in self._keys:
            events = (f"{event.id} {self._timeline.is_known(event.base)}" for event in claim.events)
            self._keys[claim] = digest(self._shallow, *events)
        return self._keys[claim]

    def under(self, claim: Claim, tip: str) -> Iterator[Record]:
        """Those at the tip or an ancestor of it. One at the tip comes first, and then the latest."""
        records = sorted(self._table.get(self.key(claim)) or [], key=lambda record: record.commit != tip)
        return (record for record in records if self._timeline.ancestry.reaches(tip, record.commit))

    def at(self, claim: Claim, commit: str) -> Record | None:
        return next((one for one in self._table.get(self.key(claim)) or [] if one.commit == commit), None)

    def add(self, claim: Claim, commit: str, standing: Standing, trace: dict[str, Standing] | None) -> None:
        packed = None if trace is None else [(at, _pack(one)) for at, one in trace.items()]
        others = [record for record in self._table.get(self.key(claim)) or [] if record.commit != commit]
        kept = others[: KEPT_COMMITS - 1]
        if packed is None and all(record.trace is None for record in kept):
            kept += [record for record in others if record.trace is not None][:1]  # it cost the most
        self._table.put(self.key(claim), [Record(commit, _pack(standing), packed), *kept])


def unpack(claim: Claim, packed: Packed) -> Standing:
    event, broken_by, demands = packed
    attestations = {one.id: one for one in claim.attestations} if demands else {}
    return Standing(
        next((one for one in claim.events if one.id == event), None) if event else None,
        broken_by,
        {name: Demand(seq, fate, attestations[id]) for name, seq, fate, id in demands},
    )


def _pack(standing: Standing) -> Packed:
    demands = [(name, one.seq, one.fate, one.event.id) for name, one in standing.demands.items()]
    return standing.event.id if standing.event else "", standing.broken_by, demands
