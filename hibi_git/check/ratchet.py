"""What got worse: the rule behind `check --since` and the gate."""

from collections.abc import Sequence

from msgspec.structs import replace

from hibi_engine.errors import HibiError
from hibi_engine.policy import STATES, Case, severity

from ..git import Repository
from ..snapshot import Snapshot, Squash
from .checker import Checker
from .lineage import needs_history


def worsened(now: Checker, before: Sequence[Checker], cases: Sequence[Case]) -> list[Case]:
    """The cases with a cause to gate or warn that none of the earlier snapshots had."""
    suspects = (case for case in cases if severity(case) != "clean")
    return [
        c for c in suspects if _causes(now, c).difference(*(_causes(old, old.case(c.id)) for old in before))
    ]


def fork_points(repo: Repository, revision: str, snapshot: Snapshot) -> list[str]:
    """The merge base with the revision, and the other parents of a merge that is being made on it."""
    if not snapshot.tips and revision == "HEAD":
        return []
    base = repo.merge_base(repo.resolve(revision), *snapshot.tips)
    if base is None and repo.shallow_commits:
        raise needs_history(f"its merge base with {revision} was left out")
    if base is None:
        raise HibiError(
            f"{snapshot.label} shares no history with {revision}", "Name the branch that it left."
        )
    return list(snapshot.tips) if base == snapshot.tips[0] else [base]


def as_squashed(now: Checker, fork: str, cases: Sequence[Case]) -> list[Case]:
    """The cases, each replaced by the one that a squash onto the fork point would have, where that gates."""
    if fork in now.snapshot.tips:
        return list(cases)
    squash = Checker(now.project, now.ledger, Squash(now.snapshot, fork))

    def worse(case: Case) -> Case:
        if severity(case) == "gating" or severity(squashed := squash.case(case.id)) != "gating":
            return case
        head, sides = now.snapshot.snapshots.at(now.snapshot.commit), squashed.event.sides
        is_committed = all(head.blob(side.file) == now.snapshot.blob(side.file) for side in sides)
        return replace(squashed, broken_by=case.broken_by or (head.id if is_committed else ""))

    return [worse(case) for case in cases]


def _causes(checker: Checker, case: Case) -> set[tuple[object, ...]]:
    """A TTL that ran out is nobody's doing, so it is no cause."""
    level = severity(case)
    causes: list[tuple[object, ...]] = [(case.behavior,)] if case.behavior in ("at-risk", "refuted") else []
    for index, side in enumerate(case.event.sides if level != "clean" else ()):
        # Also under a broken sentence: mending the sentence must not expose old drift as new.
        state = checker.timeline.find(case.event, index, checker.snapshot.id).state
        if case.remarks.graded_by and index <= len(case.code):
            state = (case.doc, *case.code)[index].state
        pinned = side.file, side.quote and side.quote.exact
        causes += [(*pinned, lesser) for lesser in STATES[STATES.index("changed") : STATES.index(state) + 1]]
    return {(*cause, lesser) for cause in causes for lesser in {level, "warning"}}
