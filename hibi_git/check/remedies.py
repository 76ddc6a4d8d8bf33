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


def remediation(
    verdict: Verdict, row: VerdictRow, snapshot: Snapshot, unseen: Sequence[Match]
) -> Remediation | None:
    # Without --at, a write reads the working tree, which is where a fix to HEAD is made.
    away = snapshot.id == snapshot.commit and not (
        snapshot.repo.root and snapshot.commit == snapshot.repo.head
    )
    at = f" --at {snapshot.commit[:12]}" if away else ""
    reanchor = f"hibi reanchor {verdict.id}{at}"
    update = Action(
        "update-claim",
        "Correct the sentence, then attest it",
        "The code changed, and the sentence may now be wrong.",
        f"hibi reanchor {verdict.id}",
    )
    confirm = Action(
        "reanchor", "If the sentence is true, attest it again", "Hibi found every side.", reanchor
    )
    find = Action(
        "find-span", "Find where it went", "Hibi cannot tell which span to attest.", f"{reanchor} --suggest"
    )
    retire = Action(
        "retire",
        "If the claim no longer applies, retire it",
        "It then stops gating.",
        f"hibi retire {verdict.id}{at}",
    )
    own = [
        found for found in (verdict.doc, *verdict.code) if found.holds or found.cause is not Cause.RESOLVER
    ]
    actions: list[Action]
    if verdict.status == "retired":
        actions = []
    elif verdict.remarks.ungraded or (
        len(own) <= len(verdict.code) and any(s.custom for s in verdict.event.sides)
    ):
        title, command = "See its selectors; `hibi reanchor` takes new ones", f"hibi show {verdict.id}"
        actions = [Action("inspect", title, "An external resolver grades this claim.", command), retire]
    elif not all(map(is_certain, [*own, *unseen])) or _lacks_parameter(row):
        actions = [find, retire]
    elif verdict.drifted:
        if not verdict.doc.holds:
            actions = [confirm, retire]
        elif misquotes(verdict.event.text, verdict.event.text, row.sides or ()):
            actions = [update, retire]
        else:
            actions = [update, confirm, retire]
    elif verdict.expired:
        command = f"{reanchor} --ttl {date.today() + RENEWAL}"
        actions = [
            Action("renew", "Review the sentence, then renew it", "Its TTL has passed.", command),
            retire,
        ]
    elif verdict.behavior == "refuted":
        title, command = "Fix the code or the sentence, then verify again", "hibi check --run-verifiers"
        actions = [Action("fix", title, "A verifier failed.", command), retire]
    elif verdict.behavior == "at-risk":
        title, command = (
            "If the sentence is true, accept the change",
            f"hibi ignore --claim {verdict.id} --reason reviewed",
        )
        actions = [Action("ignore", title, "Code that it depends on changed.", command + at), update]
    else:
        actions = []
    return Remediation(actions[0].id, actions) if actions else None


def _lacks_parameter(row: VerdictRow) -> bool:
    """Its function is found for certain, but there is nothing in it to pin again."""
    changes = (change for side in row.sides or () if side.symbol.endswith(")") for change in side.changes)
    return any(
        change.about is About.PARAMETER and change.old.strip() and not change.new for change in changes
    )
