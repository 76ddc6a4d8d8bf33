"""Which events may leave this clone. Anchors quote text, and what was never committed is not public."""

from collections.abc import Collection, Iterable

from hibi_engine.events import Attest, Event, LifecycleEvent, Retire, Revoke, Upgrade
from hibi_engine.ledger import Ledger
from hibi_engine.text import digest

from ..check.checker import Checker
from ..check.documents import applies
from ..workspace import Workspace

REMEMBERED_TIPS = 8


def publishable(
    workspace: Workspace, ledger: Ledger, ids: Collection[str], tips: Iterable[str]
) -> dict[str, str]:
    """The events that are in force between their base and one of the tips, each with such a commit."""
    events = [ledger.event(id) for id in ids if id not in ledger.revoked]
    going = {event.id: "" for event in events if isinstance(event, (Revoke, Upgrade))}
    searched: list[str] = []
    for tip in tips:
        if len(going) < len(events) and not any(
            workspace.repo.descends(other, tip) for other in searched[:2]
        ):
            checker = Checker(workspace, ledger, workspace.snapshots.at(tip))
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
    if isinstance(event, LifecycleEvent):
        return tip if applies(checker, event) else None
    if not isinstance(event, (Attest, Retire)) or event.subject not in checker.ledger.claims:
        return None
    claim = checker.claim(event.subject)
    # A match is enough: an event that another replaced in the same commit is part of the claim's history.
    if _is_as_in_base(checker, event):
        return event.base
    # Abandoned events pile up. One stays abandoned for as long as its files are untouched.
    key, memo = digest(event.id, *checker.ledger.claims[event.subject].ids), checker.workspace.abandoned
    if tip in (cleared := memo.get(key) or []):
        return None
    if claim.matches(event, tip):
        return tip
    paths, timeline = {side.file for side in event.sides}, checker.timeline
    earlier = next((one for one in cleared if timeline.lineage.reaches(tip, one)), "")
    if not earlier or timeline.last_change(tip, paths, {event.base}, earlier) != earlier:
        commits = [] if claim.never_arrived(tip) else list(claim.milestones(tip))
        if match := next((commit for commit in commits if claim.matches(event, commit)), None):
            return match
        if arrival := next((commit for commit in reversed(commits) if claim.at(commit).event is event), None):
            return None if _awaits_a_commit(checker.workspace, event) else arrival
    memo.put(key, [tip, *cleared[: REMEMBERED_TIPS - 1]])
    return None


def _is_as_in_base(checker: Checker, event: Attest | Retire) -> bool:
    timeline = checker.timeline
    is_same = all(timeline.is_in_base(event, side) for side in event.sides if side.quote)
    return isinstance(event, Attest) and is_same and timeline.contains(checker.snapshot.id, event.base)


def _awaits_a_commit(workspace: Workspace, event: Attest | Retire) -> bool:
    """Whether its sentence was committed, and the code that it quotes is only in the working tree so far."""
    draft = workspace.snapshots.select()
    return all(workspace.grader.saw(event, index, draft) for index in range(len(event.sides)))


def public_tips(workspace: Workspace, pushed: Iterable[str] = ()) -> list[str]:
    """What is being pushed, HEAD, and every remote branch."""
    repo = workspace.repo
    tips = (*pushed, repo.head, *repo.refs("refs/remotes/").values())
    return [tip for tip in dict.fromkeys(tips) if tip and repo.is_commit(tip)]
