"""What to type next. Commands hold only ids and fixed words, so that they are safe to paste."""

from collections.abc import Sequence
from datetime import date, timedelta

from hibi_engine.grade import is_certain
from hibi_engine.model import Finding
from hibi_engine.policy import Case
from hibi_engine.remarks import RESOLVED

from ..snapshot import Snapshot
from .verdict import Action, Remediation, Verdict

RENEWAL = timedelta(days=180)


def remediation(
    case: Case, verdict: Verdict, snapshot: Snapshot, unseen: Sequence[Finding]
) -> Remediation | None:
    # Without --at, a write reads the working tree, which is where a fix to HEAD is made.
    away = snapshot.id == snapshot.commit and not (
        snapshot.repo.root and snapshot.commit == snapshot.repo.head
    )
    at = f" --at {snapshot.commit[:12]}" if away else ""
    reanchor = f"hibi reanchor {case.id}{at}"
    update = Action(
        "update-claim",
        "Correct the sentence, then attest it",
        "The code changed, and the sentence may now be wrong.",
        f"hibi reanchor {case.id}",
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
        f"hibi retire {case.id}{at}",
    )
    own = [found for found in (case.doc, *case.code) if found.holds or not found.rule.startswith(RESOLVED)]
    actions: list[Action]
    if case.status == "retired":
        actions = []
    elif case.remarks.ungraded or (len(own) <= len(case.code) and any(s.custom for s in case.event.sides)):
        title, command = "See its selectors; `hibi reanchor` takes new ones", f"hibi show {case.id}"
        actions = [Action("inspect", title, "An external resolver grades this claim.", command), retire]
    elif not all(map(is_certain, [*own, *unseen])) or _lacks_parameter(verdict):
        actions = [find, retire]
    elif case.drifted:
        actions = [confirm, retire] if not case.doc.holds else [update, confirm, retire]
    elif case.expired:
        command = f"{reanchor} --ttl {date.today() + RENEWAL}"
        actions = [
            Action("renew", "Review the sentence, then renew it", "Its TTL has passed.", command),
            retire,
        ]
    elif case.behavior == "refuted":
        title, command = "Fix the code or the sentence, then verify again", "hibi check --run-verifiers"
        actions = [Action("fix", title, "A verifier failed.", command), retire]
    elif case.behavior == "at-risk":
        title, command = (
            "If the sentence is true, accept the change",
            f"hibi ignore --claim {case.id} --reason reviewed",
        )
        actions = [Action("ignore", title, "Code that it depends on changed.", command + at), update]
    else:
        actions = []
    return Remediation(actions[0].id, actions) if actions else None


def _lacks_parameter(verdict: Verdict) -> bool:
    """Its function is found for certain, but there is nothing in it to pin again."""
    changes = (change for side in verdict.sides or () if side.symbol.endswith(")") for change in side.changes)
    return any(
        change.subject.startswith("parameter of") and change.old.strip() and not change.new
        for change in changes
    )
