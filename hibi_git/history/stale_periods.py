"""The stretches for which claims were stale on the line that readers saw."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from ..standing.replay import Trace
from .states import STALE, Row, differences


class Spell(NamedTuple):
    claim: int
    broken_by: str  # empty when a TTL ran out
    start: str  # the commit of the line at which it was first stale
    end: str  # the first at which it no longer was; empty while it still is


def spells(line: Collection[str], rows: Mapping[str, Row], traces: Sequence[Trace]) -> Iterator[Spell]:
    running: dict[int, Spell] = {}
    before = bytes(len(traces))
    for commit in line:
        for number in differences(before, after := rows[commit]):
            if after[number] == STALE:
                standing = traces[number].get(commit)
                running[number] = Spell(number, standing.broken_by if standing else "", commit, "")
            elif number in running:
                yield running.pop(number)._replace(end=commit)
        before = after
    for number, spell in running.items():
        # A merge can hand over another branch's break. The report names the one that `check` names.
        latest = next((traces[number][commit] for commit in reversed(traces[number]) if commit in line), None)
        yield spell._replace(broken_by=latest.broken_by) if latest else spell
