"""What the chart and the tables of `history` hold, whatever draws them."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ...commands.history import ClaimSeries, HistoryResult, StaleSpell
from ...phrases import count
from .canvas import duration


class Figure(NamedTuple):
    value: str
    label: str
    color: str


def charted(result: HistoryResult) -> list[int]:
    """The points from the first claim on. Side branches would make the chart jump back and forth."""
    points = [(n, p) for n, p in enumerate(result.points) if p.first_parent or result.by == "tag"]
    start = next((number for number, point in points if point.holding or point.stale), len(result.points))
    return [number for number, _ in points if number >= start]


def columns(result: HistoryResult, most: int) -> list[int]:
    """At most so many points. Where one stands for several it is their worst, but the last is itself."""
    points = charted(result)
    if len(points) <= most:
        return points
    groups = pairwise(len(points) * column // most for column in range(most))
    return [max(points[a:b][::-1], key=lambda n: result.points[n].stale) for a, b in groups] + points[-1:]


def ticks(result: HistoryResult, points: Sequence[int], room: int) -> Iterator[tuple[int, str]]:
    """Columns and their labels, for an axis that is `room` characters long."""
    shown = [result.points[number] for number in points]
    labels = [point.label for point in shown]
    if result.by != "tag":
        cuts = ([point.date[:length] for point in shown] for length in (4, 7, 10))
        labels = next((cut for cut in cuts if len(set(cut)) > 3), labels)
    starts = [column for column, label in enumerate(labels) if not column or label != labels[column - 1]]
    free = 0.0
    for column, following in pairwise([*starts, 0]):
        at, length = column * room / len(labels), len(labels[column]) + 2
        crowds = not column and 0 < following * room / len(labels) < length and result.by != "tag"
        if free <= at <= room - length + 2 and not crowds:
            free = at + length
            yield column, labels[column]


def subtitle(result: HistoryResult) -> str:
    points = charted(result)
    documents = count(len(result.documents), "document")
    parts = [f"{count(len(result.claims), 'claim')} in {documents}"]
    if points:
        parts += [" to ".join(dict.fromkeys(result.points[points[end]].date[:10] for end in (0, -1)))]
    return ", ".join([*parts, f"by {result.by}"])


def figures(result: HistoryResult) -> list[Figure]:
    last, median = result.points[-1], result.median_repair_seconds
    when = f" at {last.label}" if result.by == "tag" else ""
    return [
        Figure(f"{last.holding:,}", f"holding{when}", "green"),
        Figure(f"{last.stale:,}", f"stale{when}", "red" if last.stale else "dim"),
        Figure(f"{result.repairs:,}", "repair" if result.repairs == 1 else "repairs", ""),
        *([] if median is None else [Figure(duration(median), "median time to repair", "")]),
    ]


def stale_longest(result: HistoryResult) -> list[tuple[StaleSpell, ClaimSeries]]:
    """Each claim once, with its longest spell."""
    claims = {claim.assertion_id: claim for claim in result.claims}
    return [(one, claims.pop(one.assertion_id)) for one in result.spells if one.assertion_id in claims]


def advice(result: HistoryResult) -> str:
    """Why there is little or nothing to chart."""
    if not result.claims:
        none = "There are no claims here yet. `hibi scan` finds sentences worth anchoring."
        return "" if result.left_out else none
    if len(charted(result)) > 1 or result.by != "commit":
        return "" if charted(result) else "No claim was in force in this range."
    return (
        "The chart starts where claims come into force. `hibi log ID` looks further back, "
        "and `hibi record --at REV` starts a claim at an old release."
    )
