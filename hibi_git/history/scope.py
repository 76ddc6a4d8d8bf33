"""Which claims a report is about, and where they stand in its snapshot."""

from collections.abc import Iterable, Sequence

from hibi_engine.events import Attest
from hibi_engine.model import Side
from hibi_engine.standing import PENDING, Standing

from ..check.checker import Checker
from ..check.select import require_path
from ..console import warn
from ..paths import is_under, matches_glob
from .traces import Trace, traces


def claims_at(checker: Checker, ids: Iterable[str], path: str, docs_only: bool) -> list[str]:
    """Those with a side that was recorded, or now is, in a file or under a folder."""

    def is_there(event: Attest, index: int, side: Side) -> bool:
        if is_under(side.file, path) or (side.coarse and matches_glob(side.file, path)):
            return True
        return is_under(checker.timeline.find(event, index, checker.snapshot.id).file, path)

    found = [
        id
        for id in ids
        if any(
            is_there(event, index, side)
            for event in attestations(checker, id)
            for index, side in enumerate(event.sides[:1] if docs_only else event.sides)
        )
    ]
    require_path(checker, path, found)
    return found


def attestations(checker: Checker, id: str) -> list[Attest]:
    """Newest first."""
    return [event for event in checker.ledger.claims[id] if isinstance(event, Attest)]


def standings(checker: Checker, ids: Sequence[str]) -> dict[str, Standing]:
    """As `Checker.standing`, from one replay for all the claims that need history."""
    snapshot = checker.snapshot
    evident = {id: standing for id in ids if (standing := checker.claim(id).evident(snapshot.id))}
    doubtful = [id for id in ids if id not in evident]
    traced = {tip: traces(checker, tip, doubtful) for tip in snapshot.tips}
    return evident | {
        id: on_top(checker, id, [standing_at(checker, traced[tip][id], tip) for tip in traced])
        for id in doubtful
    }


def standing_at(checker: Checker, trace: Trace, commit: str) -> Standing:
    while trace and commit and commit not in trace:
        commit = next(iter(checker.project.repo.commit(commit).parents), "")
    return trace.get(commit, PENDING)


def on_top(checker: Checker, id: str, at_tips: Sequence[Standing]) -> Standing:
    """The standing in the snapshot, given those at the commits that it is or builds on."""
    claim = checker.claim(id)
    claim.known.update(zip(checker.snapshot.tips, at_tips, strict=True))
    return claim.at(checker.snapshot.id)


def warn_if_shallow(checker: Checker) -> None:
    if checker.project.repo.shallow_commits:
        warn("this clone is shallow, so the report starts late. Run `git fetch --unshallow` for the rest.")
