"""Which claims a report is about."""

from collections.abc import Iterable

from hibi_engine.events import Attest
from hibi_engine.model import Side

from ..check.checker import Checker
from ..check.select import require_path
from ..paths import is_under, matches_glob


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
            for event in checker.ledger.claim(id).attestations
            for index, side in enumerate(event.sides[:1] if docs_only else event.sides)
        )
    ]
    require_path(checker, path, found)
    return found


def needs_resolver(event: Attest) -> bool:
    return any(side.custom for side in event.sides)


def warn_if_shallow(checker: Checker) -> None:
    if checker.workspace.repo.shallow_commits:
        checker.workspace.console.warn(
            "this clone is shallow, so the report starts late. Run `git fetch --unshallow` for the rest."
        )
