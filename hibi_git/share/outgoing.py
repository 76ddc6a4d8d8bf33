"""Which events may leave this clone. Anchors quote text, and what was never committed is not public."""

from collections.abc import Collection, Iterable

from hibi_engine.events import Attest, Event, Mark, Retire, Revoke
from hibi_engine.ledger import Ledger

from ..check.checker import Checker
from ..check.documents import applies
from ..project import Project


def publishable(
    project: Project, ledger: Ledger, ids: Collection[str], tips: Iterable[str]
) -> dict[str, str]:
    """The events that are in force between their base and one of the tips, each with such a commit."""
    events = [ledger.event(id) for id in ids if id not in ledger.revoked]
    going = {event.id: "" for event in events if isinstance(event, Revoke)}
    searched: list[str] = []
    for tip in tips:
        if len(going) < len(events) and not any(project.repo.descends(other, tip) for other in searched[:2]):
            checker = Checker(project, ledger, project.snapshots.at(tip))
            going |= {e.id: at for e in events if e.id not in going and (at := _in_force_at(checker, e))}
            searched.append(tip)

    def is_public(claim: str) -> bool:
        attestations = (event.id for event in ledger.claims[claim] if isinstance(event, Attest))
        return any(id in going or id not in ids for id in attestations)

    # A retirement matches where its sentence is absent, and quotes that sentence all the same.
    private = (e.id for e in events if isinstance(e, Retire) and e.id in going and not is_public(e.subject))
    return {id: going[id] for id in going.keys() - private}


def _in_force_at(checker: Checker, event: Event) -> str | None:
    tip = checker.snapshot.id
    if isinstance(event, Mark):
        return tip if applies(checker, event) else None
    if not isinstance(event, (Attest, Retire)) or event.subject not in checker.ledger.claims:
        return None
    claim = checker.claim(event.subject)
    # A match is enough: an event that another replaced in the same commit is part of the claim's history.
    if claim.matches(event, tip):
        return tip
    commits = [] if claim.never_arrived(tip) else list(claim.milestones(tip))
    if match := next((commit for commit in commits if claim.matches(event, commit)), None):
        return match
    arrival = next((commit for commit in reversed(commits) if claim.at(commit).event is event), None)
    return arrival if arrival and not _awaits_a_commit(checker.project, event) else None


def _awaits_a_commit(project: Project, event: Attest | Retire) -> bool:
    """Whether its sentence was committed, and the code that it quotes is only in the working tree so far."""
    draft = project.snapshots.select()
    return all(project.grader.saw(event, index, draft) for index in range(len(event.sides)))


def public_tips(project: Project, pushed: Iterable[str] = ()) -> list[str]:
    """What is being pushed, HEAD, and every remote branch."""
    repo = project.repo
    tips = (*pushed, repo.head, *repo.refs("refs/remotes/").values())
    return [tip for tip in dict.fromkeys(tips) if tip and repo.is_commit(tip)]
