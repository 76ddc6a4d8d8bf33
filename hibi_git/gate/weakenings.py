"""The claims that a push weakens on a gated ref, or breaks after they were weakened."""

from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec.structs import asdict

from hibi_engine.ledger import Ledger

from ..check.checker import Checker
from ..check.purges import purged_ahead
from ..check.report import Reporter
from ..check.rows import Weakened
from ..check.since import has_sentence
from ..check.weakening import spared, weakened
from ..workspace import Workspace
from .judge import gated_tips
from .push import Update
from .settings import Settings

WATCHED_REFS = 20  # of those that the push does not move, unless weakening is denied


class WeakenedOnRef(Weakened):
    ref: str
    takes_effect: bool  # with this push. Otherwise it came ahead, and the push profits from it.


def weakenings(
    workspace: Workspace, old: Ledger, new: Ledger, updates: Sequence[Update], settings: Settings
) -> list[WeakenedOnRef]:
    """Each claim once, at the first ref where its weakening takes effect, or else where it is of use."""
    found: dict[str, WeakenedOnRef] = {}
    for ref, before, after in _moves(workspace, updates, settings, old is not new):
        tip = workspace.snapshots.at(after)
        was = Checker(workspace, old, workspace.snapshots.at(before), blame=False)
        now = Checker(workspace, new, tip, blame=False)
        brought = [one for one in weakened(was, now) if has_sentence(one)]
        ahead = spared(now, [Checker(workspace, new, was.snapshot, blame=False)]) if before != after else []
        reporter = Reporter(workspace, tip, hints=False)
        for takes_effect, group in ((True, brought), (False, ahead)):
            for one in group:
                if one.claim not in found or (takes_effect and not found[one.claim].takes_effect):
                    row = asdict(reporter.weakened(one))
                    found[one.claim] = WeakenedOnRef(**row, ref=ref, takes_effect=takes_effect)
        for purged in purged_ahead(now, was.snapshot) if before != after else ():
            found.setdefault(
                purged.assertion_id, WeakenedOnRef(**asdict(purged), ref=ref, takes_effect=False)
            )
    return list(found.values())


def _moves(
    workspace: Workspace, updates: Sequence[Update], settings: Settings, has_new_events: bool
) -> Iterator[tuple[str, str, str]]:
    """Each gated ref that the push can affect, with its commit before and after."""
    repo = workspace.repo
    for ref, old, new in updates:
        after = repo.peel(new) if new and settings.gates(ref) else None
        before = repo.peel(old) if old else None
        if after and not before and repo.head:  # a new ref is compared with where it left the default branch
            before = repo.merge_base(after, repo.head)
        if after:
            yield ref, before or after, after
    if has_new_events:
        pushed = {update.ref for update in updates}
        others = ((ref, tip, tip) for ref, tip in gated_tips(repo, settings).items() if ref not in pushed)
        yield from islice(others, None if settings.denies_weakening else WATCHED_REFS)
