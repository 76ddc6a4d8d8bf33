"""One exchange with a remote: fetch, unite, push."""

from collections.abc import Sequence

from hibi_engine.errors import HibiError

from ..ledger import refs
from ..ledger.commits import commit, encoded_events, united_tree
from ..results import Data
from ..workspace import Workspace
from .drafts import replace_drafts
from .outgoing import public_tips, publishable
from .remote import Remote

PUSH_PATIENCE_SECONDS = 120
LOST_RACE = (
    "fetch first",
    "non-fast-forward",
    "cannot lock ref",
    "failed to update ref",
    "incorrect old value",
)


class Exchange(Data):
    fetched: int = 0  # events that were new here
    pushed: int = 0
    kept_back: int = 0  # events that are in force at no commit yet
    restored: int = 0  # of those pushed, how many the remote had lost
    rewound: bool = False
    purge_pending: bool = False  # the remote still holds an event that was purged


def exchange(
    workspace: Workspace, remote: Remote, fetch_only: bool = False, tips: Sequence[str] | None = None
) -> Exchange:
    """`tips` are the commits whose events may go. By default: HEAD and the remote branches."""
    repo, store, report = workspace.repo, workspace.store, Exchange()
    # What the remote once had. A fetch may overwrite the tracking ref, and a rewind must lose nothing.
    once = [tip for tip in (repo.ref(remote.synced), repo.ref(remote.tracking)) if tip]
    known = set(store.union([*refs.ledger_tips(repo), *once]).ids)
    tip, failure = remote.fetch(), None
    remote.add_refspec()
    if not (tip or once or store.exists):  # to start one here would make every check pass
        hint = "If this is a fork or a mirror, sync with the upstream's URL. To start one, run `hibi init`."
        raise HibiError(f"neither this clone nor {remote.label} has a ledger", hint)
    lost = store.union(once).ids - store.union([tip]).ids
    report.rewound = bool(lost - store.union([tip, *refs.ledger_tips(repo)]).purged)

    for _ in () if fetch_only else refs.attempts(PUSH_PATIENCE_SECONDS):
        if failure:
            tried, tip = tip, remote.fetch()
            if tip == tried and not any(sign in failure.output for sign in LOST_RACE):
                break
        outgoing = _outgoing(workspace, tip, once, tips, report)
        known |= store.current().ids - store.union([tip]).ids  # a draft's successor is not news
        if outgoing == tip or not (failure := remote.push(outgoing)):
            tip, failure = outgoing, None
            break
    if failure:
        store.write("Merge ledgers", merged=once)
        raise remote.refusal(failure)

    if tip and not (fetch_only and report.rewound):
        repo.update_refs([(remote.synced, tip, None), (remote.tracking, tip, None)])
    if tip or once:
        store.write("Merge ledgers", merged=[*once, *_listed(tip)])
    report.fetched = len(store.read().ids - known)
    report.purge_pending = bool(store.union([tip]).ids & store.read().purged)
    return report


def _outgoing(
    workspace: Workspace, tip: str | None, once: list[str], tips: Sequence[str] | None, report: Exchange
) -> str:
    """A commit on the remote's ledger, so that none of the local history goes with it."""
    repo, store = workspace.repo, workspace.store
    theirs = store.union([tip])
    for is_first_look in (True, False):
        ours = store.union([*refs.ledger_tips(repo), *once])
        unsent = ours.entries.keys() - theirs.ids - ours.purged
        going = public = unsent & store.union(once).ids
        if not (candidates := unsent - public):
            break
        ledger = ours.about({ours.entries[id].subject for id in candidates})
        ready = publishable(workspace, ledger, candidates, public_tips(workspace) if tips is None else tips)
        going, report.kept_back = public | ready.keys(), len(candidates - ready.keys() - ledger.revoked)
        if not (is_first_look and replace_drafts(workspace, ledger, ready)):
            break
    report.pushed, report.restored = len(going), len(public)
    if tip and not going and not theirs.damaged:
        return tip
    return commit(repo, united_tree(theirs, encoded_events(ours, going)), _listed(tip), "Publish claims")


def _listed(tip: str | None) -> list[str]:
    return [tip] if tip else []
