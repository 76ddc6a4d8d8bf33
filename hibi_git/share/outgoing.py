"""Which events may leave this clone. Anchors quote text, and what was never committed is not public."""

from collections.abc import Collection, Iterable

from hibi_engine.events import Attest, Event, Mark, Retire, Revoke
from hibi_engine.ledger import Ledger
from hibi_engine.standing import Claim

from ..check.checker import Checker
from ..check.documents import applies
from ..project import Project


def publishable(project: Project, ledger: Ledger, ids: Collection[str], tips: Iterable[str]) -> set[str]:
    """Those of the events that are in force at some commit between their base and one of the tips."""
    events = [ledger.events[id] for id in ids if id not in ledger.revoked]
    waiting = [event for event in events if not isinstance(event, Revoke)]
    searched: list[str] = []
    for tip in tips:
        if waiting and not any(project.repo.descends(other, tip) for other in searched[:2]):
            checker = Checker(project, ledger, project.snapshots.at(tip))
            waiting = [event for event in waiting if not has_been_in_force(checker, event)]
            searched.append(tip)
    return {event.id for event in events} - {event.id for event in waiting}


def has_been_in_force(checker: Checker, event: Event) -> bool:
    if isinstance(event, Mark):
        return applies(checker, event)
    if not isinstance(event, (Attest, Retire)):
        return False
    # Later events are left out: one that replaced it in the same commit must not cost the claim its history.
    events = [other for other in checker.ledger.claims.get(event.subject, ()) if other.order <= event.order]
    claim, tip = Claim(events, checker.timeline), checker.snapshot.id
    if claim.matches(event, tip):
        return True
    if not events or claim.never_arrived(tip):
        return False
    return any(claim.at(commit).event is event for commit in claim.versions(tip))


def public_tips(project: Project, pushed: Iterable[str] = ()) -> list[str]:
    """What is being pushed, HEAD, and every remote branch."""
    repo = project.repo
    tips = (*pushed, repo.head, *repo.refs("refs/remotes/").values())
    return [tip for tip in dict.fromkeys(tips) if tip and repo.is_commit(tip)]
