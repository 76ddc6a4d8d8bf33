"""What to type next. Commands hold only ids and fixed words, so that they are safe to paste."""

from collections.abc import Sequence
from datetime import date, timedelta

from hibi_engine.grade import is_certain
from hibi_engine.model import About, Cause, Match
from hibi_engine.policy import Verdict

from ..snapshot import Snapshot
from .proposals import misquotes
from .rows import Action, Remediation, VerdictRow

RENEWAL = timedelta(days=180)
_ACTIONS = (
    (
        "update-claim",
        "Correct the sentence, then attest it",
        "The code changed, and the sentence may now be wrong.",
        "hibi reanchor {claim}",
    ),
    (
        "reanchor",
        "If the sentence is true, attest it again",
        "Hibi found every side.",
        "hibi reanchor {claim}{at}",
    ),
    (
        "find-span",
        "Find where it went",
        "Hibi cannot tell which span to attest.",
        "hibi reanchor {claim}{at} --suggest",
    ),
    (
        "retire",
        "If the claim no longer applies, retire it",
        "It then stops gating.",
        "hibi retire {claim}{at}",
    ),
    (
        "inspect",
        "See its selectors; `hibi reanchor` takes new ones",
        "An external resolver grades this claim.",
        "hibi show {claim}",
    ),
    (
        "allow",
        "Read these programs, then run `hibi allow`",
        "A resolver grades this claim, and none may start yet.",
        "hibi allow --dry-run",
    ),
    (
        "renew",
        "Review the sentence, then renew it",
        "Its TTL has passed.",
        "hibi reanchor {claim}{at} --ttl {renewal}",
    ),
    (
        "fix",
        "Fix the code or the sentence, then verify again",
        "A verifier failed.",
        "hibi check --run-verifiers",
    ),
    (
        "ignore",
        "If the sentence is true, accept the change",
        "Code that it depends on changed.",
        "hibi ignore --claim {claim} --reason reviewed{at}",
    ),
)


def remediation(
    verdict: Verdict, row: VerdictRow, snapshot: Snapshot, unseen: Sequence[Match]
) -> Remediation | None:
    """`unseen` are the matches of code that was not graded, because its sentence has changed."""
    if verdict.status == "retired":
        return None
    actions = _actions(verdict.id, snapshot)
    chosen = [actions[id] for id in _choose(verdict, row, unseen)]
    return Remediation(chosen[0].id, chosen) if chosen else None


def _choose(verdict: Verdict, row: VerdictRow, unseen: Sequence[Match]) -> list[str]:
    """The ids of the actions that apply, the best one first."""
    found = verdict.doc, *verdict.code
    own = [one for one in found if one.holds or one.cause is not Cause.RESOLVER]
    has_selectors = any(side.custom for side in verdict.event.sides)
    if has_selectors and len(own) < len(found):
        return ["inspect", "retire"]
    if not all(map(is_certain, [*own, *unseen])) or _lacks_parameter(row):
        return ["find-span", "retire"]
    if not verdict.doc.holds:
        return ["reanchor", "retire"]
    if misquotes(verdict.event.text, verdict.event.text, row.sides or ()):
        return ["update-claim", "retire"]
    if verdict.drifted:
        return ["update-claim", "reanchor", "retire"]
    if verdict.expired:
        return ["renew", "retire"]
    if verdict.behavior == "refuted":
        return ["fix", "retire"]
    if verdict.behavior == "at-risk":
        return ["ignore", "update-claim"]
    if verdict.remarks.needs_consent:
        return ["allow"]
    return ["inspect", "retire"] if verdict.remarks.ungraded and has_selectors else []


def _actions(claim: str, snapshot: Snapshot) -> dict[str, Action]:
    # Without --at, a write reads the working tree, which is where a fix to HEAD is made.
    is_checked_out = snapshot.repo.root and snapshot.commit == snapshot.repo.head
    at = f" --at {snapshot.commit[:12]}" if snapshot.id == snapshot.commit and not is_checked_out else ""
    words = {"claim": claim, "at": at, "renewal": date.today() + RENEWAL}
    return {id: Action(id, title, why, command.format(**words)) for id, title, why, command in _ACTIONS}


def _lacks_parameter(row: VerdictRow) -> bool:
    """Its function is found for certain, but there is nothing in it to pin again."""
    changes = (change for side in row.sides or () if side.symbol.endswith(")") for change in side.changes)
    return any(
        change.about is About.PARAMETER and change.old.strip() and not change.new for change in changes
    )
