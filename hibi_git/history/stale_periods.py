"""The stretches for which claims were stale on the line that readers saw."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from ..standing.replay import Trace
from .states import STALE, Row, differences


class Period(NamedTuple):
    claim: int
    broken_by: str  # empty when a TTL ran out
    start: str  # the commit of the line at which it was first stale
    end: str  # the first at which it no longer was; empty while it still is


def stale_periods(
    line: Collection[str], rows: Mapping[str, Row], traces: Sequence[Trace]
) -> Iterator[Period]:
    running: dict[int, Period] = {}
    before = bytes(len(traces))
    for commit in line:
        for number in differences(before, after := rows[commit]):
            if after[number] == STALE:
                standing = traces[number].get(commit)
                running[number] = Period(number, standing.broken_by if standing else "", commit, "")
            elif number in running:
                yield running.pop(number)._replace(end=commit)
        before = after
    for number, period in running.items():
        # A merge can hand over another branch's break. The report names the one that `check` names.
        latest = next((traces[number][commit] for commit in reversed(traces[number]) if commit in line), None)
        yield period._replace(broken_by=latest.broken_by) if latest else period
