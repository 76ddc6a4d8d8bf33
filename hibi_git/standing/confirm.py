"""Checking a replay's guesses. A change far from a span can still break it: a class split in two, a comment
opened above it, a move in two commits.

So the grader confirms what was carried to the tip, and to both sides of every change of standing. Where it
finds a wrong match, a bisection finds the commit that the replay passed over, and the claim is replayed.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import count

from hibi_engine.demands import Claim

from ..console import Console
from .carry import Reading
from .replay import Replay


def run_confirmed(replay: Replay, claims: Sequence[Claim], console: Console) -> None:
    ages = dict(zip(reversed(replay.graph.parents), count()))
    while claims:
        replay.run(claims)
        doubts = [(commit, claim) for claim in claims for commit in _turns(replay, claim) if commit in ages]
        doubts.sort(key=lambda doubt: ages[doubt[0]])  # the newest files are still parsed
        again = {}
        for commit, claim in console.track(doubts, "Confirming"):
            for missed in _missed(replay, claim, commit):
                replay.afresh[missed].add(claim.id)
                again[claim.id] = claim
        claims = list(again.values())


def _turns(replay: Replay, claim: Claim) -> list[str]:
    """The tip, and each commit whose standing is its own, with its parents."""
    commits = [replay.graph.tip]
    for commit, standing in replay.trace(claim).items():
        parents = replay.graph.parents[commit]
        if all(replay.cell(claim, parent).standing != standing for parent in parents[1:]):
            commits += [commit, *parents]
    return list(dict.fromkeys(commits))


def _missed(replay: Replay, claim: Claim, commit: str) -> Iterator[str]:
    """For each match that was wrongly carried to the commit, where it went wrong."""
    cell = replay.cell(claim, commit)
    for key, reading in cell.readings.items():
        is_exact = key in (cell.exact or ())

        def is_wrong(at: str, reading: Reading = reading, is_exact: bool = is_exact) -> bool:
            found, carried = replay.grading.grade(reading.pin, at), reading.found
            is_back = bool(found.span) and not (carried.span and found.file in reading.blobs)
            return (
                found.holds != carried.holds
                or is_back
                or (is_exact and not found.holds and found.state != carried.state)
            )

        if is_wrong(commit):
            path = _carriers(replay, claim, key, reading, commit)
            yield path[bisect_left(path, True, key=is_wrong)]


def _carriers(replay: Replay, claim: Claim, key: str, reading: Reading, commit: str) -> list[str]:
    """The commits through which a reading came down to this one, oldest first."""
    path = []
    while commit in replay.graph.parents:
        path.append(commit)
        parents = replay.graph.parents[commit]
        if commit in replay.cells[claim.id]:
            parents = [one for one in parents if replay.cell(claim, one).readings.get(key) is reading]
        commit = "" if commit == reading.commit else next(iter(parents), "")
    return path[::-1]
