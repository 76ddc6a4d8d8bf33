"""What got worse: the rule behind `check --since` and the gate."""

from collections.abc import Sequence

from msgspec.structs import replace

from hibi_engine.errors import HibiError
from hibi_engine.policy import STATES, Verdict, severity

from ..git import Repository
from ..git.history import needs_history
from ..snapshot import Snapshot, Squash
from .checker import Checker
from .weakening import Weakening


def worsened(now: Checker, before: Sequence[Checker], verdicts: Sequence[Verdict]) -> list[Verdict]:
    """The verdicts with a cause to gate or warn that none of the earlier snapshots had."""
    suspects = [verdict for verdict in verdicts if severity(verdict) != "clean"]
    for old in before:
        old.find(verdict.id for verdict in suspects)

    def is_new(verdict: Verdict) -> bool:
        return bool(
            _causes(now, verdict).difference(*(_causes(old, old.verdict(verdict.id)) for old in before))
        )

    # Of a claim that was not graded, nobody knows whether it got worse.
    return [verdict for verdict in suspects if verdict.remarks.ungraded or is_new(verdict)]


def blamed(now: Checker, verdicts: Sequence[Verdict]) -> list[Verdict]:
    """The verdicts, with the commits that broke them. Only these few are worth the search."""
    own = now.verdicts((verdict.id for verdict in verdicts), blame=True)
    return [
        replace(verdict, broken_by=full.broken_by or verdict.broken_by)
        for verdict, full in zip(verdicts, own, strict=True)
    ]


def has_sentence(weakening: Weakening) -> bool:
    """An edited sentence counts, or one new word would hide any weakening."""
    return weakening.verdict.doc.state != "orphaned"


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


def as_squashed(now: Checker, fork: str, verdicts: Sequence[Verdict]) -> list[Verdict]:
    """The verdicts, each replaced by that of a squash onto the fork point, where that one gates."""
    if fork in now.snapshot.tips:
        return list(verdicts)
    squash = Checker(now.workspace, now.ledger, Squash(now.snapshot, fork), now.resolvers, blame=False)
    squash.find(verdict.id for verdict in verdicts if severity(verdict) != "gating")

    def worse(verdict: Verdict) -> Verdict:
        if severity(verdict) == "gating" or severity(squashed := squash.verdict(verdict.id)) != "gating":
            return verdict
        head, sides = now.snapshot.snapshots.at(now.snapshot.commit), squashed.event.sides
        is_committed = all(head.blob(side.file) == now.snapshot.blob(side.file) for side in sides)
        return replace(squashed, broken_by=verdict.broken_by or (head.id if is_committed else ""))

    return [worse(verdict) for verdict in verdicts]


def _causes(checker: Checker, verdict: Verdict) -> set[tuple[object, ...]]:
    """A TTL that ran out is nobody's doing, so it is no cause."""
    level = severity(verdict)
    causes: list[tuple[object, ...]] = (
        [(verdict.behavior,)] if verdict.behavior in ("at-risk", "refuted") else []
    )
    for index, side in enumerate(verdict.event.sides if level != "clean" else ()):
        # Also under a broken sentence: mending the sentence must not expose old drift as new.
        state = checker.timeline.find(verdict.event, index, checker.snapshot.id).state
        if verdict.remarks.graded_by and index <= len(verdict.code):
            state = (verdict.doc, *verdict.code)[index].state
        pinned = side.file, side.quote and side.quote.exact
        causes += [(*pinned, lesser) for lesser in STATES[STATES.index("changed") : STATES.index(state) + 1]]
    return {(*cause, lesser) for cause in causes for lesser in {level, "warning"}}
