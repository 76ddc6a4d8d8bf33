"""Every claim's state at every commit, from the claims' traces."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import compress, count
from operator import ne
from typing import Literal

from hibi_engine.demands import Claim
from hibi_engine.events import Attest
from hibi_engine.policy import Verdict, expiry
from hibi_engine.standing import Standing

from ..git.history import Commits
from ..standing.replay import Trace

State = Literal["pending", "holding", "stale", "retired"]
Outcome = Literal[State, "ungraded"]  # where a claim would hold, but for what only a resolver can tell
STATES: tuple[State, ...] = ("pending", "holding", "stale", "retired")
PENDING, HOLDING, STALE, RETIRED = range(len(STATES))
NEVER = float("inf")
Row = bytes  # an index into STATES for each claim


def attestation(claim: Claim, standing: Standing) -> Attest | None:
    """The one in force, with the demands that concurrent ones have added."""
    return claim.combined(standing.event, standing.demands) if isinstance(standing.event, Attest) else None


def state_of(claim: Claim, standing: Standing, time: float) -> State:
    if not isinstance(standing.event, Attest):
        return "retired" if standing.event else "pending"
    return "stale" if standing.broken_by or time > _deadline(claim, standing) else "holding"


def outcome(state: State, verdict: Verdict) -> Outcome:
    return "ungraded" if state == "holding" and verdict.remarks.ungraded else state


def rows(commits: Commits, traces: Mapping[Claim, Trace]) -> dict[str, Row]:
    """Commits with the same states share one row. A TTL is judged by the commit's time."""
    steps: defaultdict[str, list[tuple[int, int, float]]] = defaultdict(
        list
    )  # a claim, its state and deadline
    for number, (claim, trace) in enumerate(traces.items()):
        for commit, standing in trace.items():
            steps[commit].append(
                (number, STATES.index(state_of(claim, standing, 0)), _deadline(claim, standing))
            )
    start: tuple[Row, Mapping[int, float]] = bytes(len(traces)), {}
    timeless = {"": start}
    judged: dict[str, Row] = {}
    for commit, (time, parents) in commits.items():
        row, deadlines = timeless[parents[0] if parents else ""]
        if commit in steps:
            row = _with(row, {number: state for number, state, _ in steps[commit]})
            deadlines = {**deadlines, **{number: end for number, _, end in steps[commit]}}
            deadlines = {number: end for number, end in deadlines.items() if end < NEVER}
        timeless[commit] = row, deadlines
        judged[commit] = _with(row, {number: STALE for number, end in deadlines.items() if time > end})
    return judged


def differences(before: Row, after: Row) -> Iterator[int]:
    """The numbers of the claims whose states differ."""
    return iter(()) if before is after else compress(count(), map(ne, before, after))


def _deadline(claim: Claim, standing: Standing) -> float:
    event = attestation(claim, standing)
    return expiry(event.terms.ttl) if event and event.terms.ttl else NEVER


def _with(row: Row, states: Mapping[int, int]) -> Row:
    if not states:
        return row
    edited = bytearray(row)
    for number, state in states.items():
        edited[number] = state
    return bytes(edited)
