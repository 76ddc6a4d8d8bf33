"""Which events may leave this clone. Anchors quote text, and what was never committed is not public."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from hibi_engine.events import Attest, ClaimEvent, Event, LifecycleEvent, Retire, Revoke, Upgrade
from hibi_engine.ledger import Ledger
from hibi_engine.past import matches, pins
from hibi_engine.standing import Standing

from ..check.checker import Checker
from ..check.documents import applies
from ..standing.timeline import is_in
from ..workspace import Workspace


def publishable(
    workspace: Workspace, ledger: Ledger, ids: Collection[str], tips: Iterable[str]
) -> dict[str, str]:
    """The events that are in force between their base and one of the tips, each with such a commit."""
    events = [ledger.event(id) for id in ids if id not in ledger.revoked]
    going = {event.id: "" for event in events if isinstance(event, (Revoke, Upgrade))}
    searched: list[str] = []
    for tip in tips:
        rest = [event for event in events if event.id not in going]
        if rest and not any(workspace.repo.descends(other, tip) for other in searched[:2]):
            going.update(_in_force_under(Checker(workspace, ledger, workspace.snapshots.at(tip)), rest))
            searched.append(tip)

    def is_public(claim: str) -> bool:
        return any(event.id in going or event.id not in ids for event in ledger.claim(claim).attestations)

    # A retirement matches where its sentence is absent, and quotes that sentence all the same.
    private = (e.id for e in events if isinstance(e, Retire) and e.id in going and not is_public(e.subject))
    return {id: going[id] for id in going.keys() - private}


def public_tips(workspace: Workspace, pushed: Iterable[str] = ()) -> list[str]:
    """What is being pushed, HEAD, and every remote branch."""
    repo = workspace.repo
    tips = (*pushed, repo.head, *repo.refs("refs/remotes/").values())
    return [tip for tip in dict.fromkeys(tips) if tip and repo.is_commit(tip)]


def _in_force_under(checker: Checker, events: Sequence[Event]) -> Iterator[tuple[str, str]]:
    """The ids of the events that are or have been, each with a commit. A match is enough."""
    tip, ledger = checker.snapshot.id, checker.ledger
    earlier: list[ClaimEvent] = []
    for event in events:
        if isinstance(event, LifecycleEvent) and applies(checker, event):
            yield event.id, tip
        elif isinstance(event, (Attest, Retire)) and event.subject in ledger.claims:
            if _is_as_in_base(checker, event):
                yield event.id, event.base
            elif matches(event, tip, checker.timeline):
                yield event.id, tip
            elif not checker.timeline.precedes(tip, event.base):
                earlier.append(event)

    # A claim that is pending has never been in force, so only the others' histories are read.
    checker.find(event.subject for event in earlier)
    earlier = [event for event in earlier if checker.standing(event.subject).event]
    claims = list(dict.fromkeys(ledger.claim(event.subject) for event in earlier))
    traces = checker.standings.traces(tip, claims) if claims else {}
    for event in earlier:
        if commit := _in_trace(checker, event, traces[ledger.claim(event.subject)]):
            yield event.id, commit


def _in_trace(checker: Checker, event: ClaimEvent, trace: dict[str, Standing]) -> str | None:
    def counts(standing: Standing) -> bool:
        return standing.event is event or any(one.event is event for one in standing.demands.values())

    commits = [commit for commit, standing in trace.items() if counts(standing)]
    # One that another replaced in the same commit is part of the claim's history too.
    replaced = [commit for commit, one in trace.items() if one.event and event.id in one.event.replaces]
    if match := next((one for one in (*commits, *replaced) if matches(event, one, checker.timeline)), None):
        return match
    return commits[0] if commits and not _awaits_a_commit(checker.workspace, event) else None


def _is_as_in_base(checker: Checker, event: ClaimEvent) -> bool:
    if not isinstance(event, Attest) or not checker.timeline.contains(checker.snapshot.id, event.base):
        return False
    base = checker.workspace.snapshots.at(event.base)
    return all(is_in(side, base) for side in event.sides if side.quote)


def _awaits_a_commit(workspace: Workspace, event: ClaimEvent) -> bool:
    """Whether its sentence was committed, and the code that it quotes is only in the working tree so far."""
    draft = workspace.snapshot()
    return all(workspace.grader.match(pin, draft).holds for pin in pins(event))
