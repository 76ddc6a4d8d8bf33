"""Keeping drafts at home.

An event that was made on uncommitted files may quote neighbours and comments that were never committed.
Before it first leaves this clone, it is replaced by one that quotes what was.
"""

from collections.abc import Mapping
from contextlib import suppress
from functools import cache

from msgspec.structs import replace

from hibi_engine.anchor import find
from hibi_engine.errors import HibiError
from hibi_engine.events import Attest, ClaimEvent, Retire
from hibi_engine.ledger import Ledger
from hibi_engine.model import Quote, Side

from ..check.checker import Checker
from ..codec import encode_event, identified
from ..project import Project
from ..snapshot import Snapshot, Unreadable
from ..store import refs
from ..write.pinning import Pinner


def replace_drafts(project: Project, ledger: Ledger, going: Mapping[str, str]) -> bool:
    """`going` gives, for the events that are about to leave, a commit where each is in force."""
    fetched = (*project.repo.refs(refs.TRACKING).values(), *project.repo.refs(refs.FORKS).values())
    shared = project.store.union(fetched).ids
    checker_at = cache(lambda commit: Checker(project, ledger, project.snapshots.at(commit)))
    successors: dict[str, str] = {}
    notes: dict[str, list[bytes]] = {}
    for events in ledger.claims.values():
        public: dict[Side, Side] = {}
        for old in reversed(events):
            if old.id in shared:
                public |= {side: side for side in old.sides}
                continue
            if commit := going.get(old.id):
                sides = [
                    one for one in (*old.sides, *_seen(old)) if isinstance(one, Side) and one not in public
                ]
                public |= {side: _as_committed(checker_at(commit), old, side) for side in sides}
            if (new := _with(old, public, successors)) != old:
                successors[old.id] = (new := identified(new)).id
                notes.setdefault(new.sides[0].blob or project.repo.blob_id(b""), []).append(encode_event(new))
    if successors:
        project.store.write("Quote only what was committed", notes, purging=successors)
    return bool(successors)


def _seen(event: ClaimEvent) -> tuple[Side | bool, ...]:
    return event.saw if isinstance(event, Retire) else ()


def _with(event: ClaimEvent, sides: Mapping[Side, Side], ids: Mapping[str, str]) -> ClaimEvent:
    replaces = tuple(sorted(ids.get(id, id) for id in event.replaces))
    new = replace(event, sides=tuple(sides.get(side, side) for side in event.sides), replaces=replaces)
    if isinstance(new, Retire):
        return replace(
            new, saw=tuple(sides.get(one, one) if isinstance(one, Side) else one for one in new.saw)
        )
    if new.sides[0] != event.sides[0]:
        from hibi_engine.prose import sentence

        return replace(new, text=sentence(new.sides[0]))
    return new


def _as_committed(checker: Checker, event: ClaimEvent, side: Side) -> Side:
    project, snapshot = checker.project, checker.snapshot
    if not side.quote or (isinstance(event, Attest) and event.drifted):
        return side  # an imported quote comes from a tracked store
    versions = checker.timeline.versions(snapshot.id, frozenset({side.file}), frozenset({event.base}))
    if any(_is_in(side, project.snapshots.at(commit)) for commit in versions):
        return side
    # What a retirement saw in a side's place is graded as that side was.
    index = next(i for i, one in enumerate(event.sides) if side in (one, *_seen(event)[i : i + 1]))
    found = project.grader.find(event, index, snapshot)
    if not (found.span and (text := snapshot.text(found.file))):
        return replace(side, quote=Quote(side.quote.exact))
    if (same := found if side == event.sides[index] else find(side, text)).holds:
        with suppress(HibiError):
            return Pinner(project, snapshot, event.base).again(side, same, event.subject)
    return replace(side, quote=replace(text.quote(found.span), exact=side.quote.exact))


def _is_in(side: Side, snapshot: Snapshot) -> bool:
    assert side.quote
    if side.blob and snapshot.blob(side.file) == side.blob:
        return True
    try:
        text = snapshot.text(side.file)
    except Unreadable:
        return False
    return text is not None and side.quote.prefix + side.quote.exact + side.quote.suffix in text.content
