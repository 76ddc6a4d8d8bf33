"""Keeping drafts at home.

An event that was made on uncommitted files may quote neighbours and comments that were never committed.
Before it first leaves this clone, it is replaced by one that quotes what was.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache

from msgspec.structs import replace

from hibi_engine.errors import HibiError
from hibi_engine.events import Attest, Behavior, ClaimEvent, Retire
from hibi_engine.ledger import Ledger
from hibi_engine.model import Quote, Side
from hibi_engine.text import WORD

from ..check.checker import Checker
from ..ledger import refs
from ..ledger.codec import encode_event, identified
from ..record.pinning import Pinner
from ..record.retiring import as_seen
from ..snapshot import Snapshot
from ..workspace import Workspace

WITHHELD = "(removed before it was committed)"


def replace_drafts(workspace: Workspace, ledger: Ledger, going: Mapping[str, str]) -> bool:
    """`going` gives, for the events that are about to leave, a commit where each is in force."""
    fetched = (*workspace.repo.refs(refs.TRACKING).values(), *workspace.repo.refs(refs.FORKS).values())
    shared = workspace.store.union(fetched).ids
    checker_at = cache(lambda commit: Checker(workspace, ledger, workspace.snapshots.at(commit)))
    successors: dict[str, str] = {}
    notes: dict[str, list[bytes]] = {}
    for events in ledger.claims.values():
        public: list[Attest] = []
        for old in reversed(events):
            new = old
            if old.id not in shared:
                if commit := going.get(old.id):
                    checker = checker_at(commit)
                    new = (
                        _attested(checker, old) if isinstance(old, Attest) else _retired(checker, old, public)
                    )
                new = replace(new, replaces=tuple(sorted(successors.get(id, id) for id in old.replaces)))
            if new != old:
                successors[old.id] = (new := identified(new)).id
                notes.setdefault(new.sides[0].blob or workspace.repo.blob_id(b""), []).append(
                    encode_event(new)
                )
            if isinstance(new, Attest) and (old.id in shared or old.id in going):
                public.append(new)
    if successors:
        workspace.store.write("Quote only what was committed", notes, purging=successors)
    return bool(successors)


def _attested(checker: Checker, event: Attest) -> Attest:
    if event.drifted:
        return event  # it quotes the store that it was imported from
    sides = tuple(
        side if _was_committed(checker, event, side) else _as_committed(checker, event, index)
        for index, side in enumerate(event.sides)
    )
    if behavior := event.terms.behavior:
        event = replace(event, terms=replace(event.terms, behavior=_evidence(checker, event, behavior)))
    if sides[0] == event.sides[0]:
        return replace(event, sides=sides)
    from hibi_engine.prose import sentence

    return replace(event, sides=sides, text=sentence(sides[0]))


def _evidence(checker: Checker, event: Attest, behavior: Behavior) -> Behavior:
    """Without the files and definitions that no commit has. The hashes of the others stay as attested."""

    def was_committed(path: str, symbol: str = "") -> bool:
        name = Quote(max(WORD.findall(symbol), key=len, default=""))
        return _was_committed(checker, event, Side("code", path, blobs.get(path, ""), quote=name))

    blobs = dict(behavior.blobs)
    entries = tuple(entry for entry in behavior.evidence_baseline if was_committed(*entry[:2]))
    kept = tuple(pair for pair in behavior.blobs if not pair[1] or was_committed(pair[0]))
    return replace(behavior, evidence_baseline=entries, blobs=kept)


def _retired(checker: Checker, event: Retire, public: Sequence[Attest]) -> Retire:
    """It quotes the attestation that it ends, which may stay here. Then it ends one that is public."""
    ends_a_public_one = any(one.sides[: len(event.sides)] == event.sides for one in public)
    seen = (side for side in event.saw if isinstance(side, Side))
    if not public or (ends_a_public_one and all(_was_committed(checker, event, side) for side in seen)):
        return event
    verdict = Checker(checker.workspace, Ledger.of(public), checker.snapshot).verdict(event.subject)
    sides, saw = as_seen(verdict, checker.snapshot)
    return replace(event, sides=sides, saw=saw)


def _as_committed(checker: Checker, event: Attest, index: int) -> Side:
    workspace, snapshot, side = checker.workspace, checker.snapshot, event.sides[index]
    assert side.quote
    found = workspace.grader.find(event, index, snapshot)
    if not (found.span and (text := snapshot.text(found.file))):
        return replace(side, quote=Quote(WITHHELD), values=None, blob="")
    if found.holds:
        with suppress(HibiError):
            return Pinner(workspace, snapshot, event.base).again(side, found, event.subject)
    return replace(side, quote=replace(text.quote(found.span), exact=side.quote.exact))


def _was_committed(checker: Checker, event: ClaimEvent, side: Side) -> bool:
    if _is_in(side, checker.snapshot):
        return True
    versions = checker.timeline.versions(checker.snapshot.id, frozenset({side.file}), frozenset({event.base}))
    return any(_is_in(side, checker.timeline.snapshot(commit)) for commit in versions)


def _is_in(side: Side, snapshot: Snapshot) -> bool:
    if not side.quote or (side.blob and snapshot.blob(side.file) == side.blob):
        return True
    text = snapshot.readable(side.file)
    return text is not None and side.quote.prefix + side.quote.exact + side.quote.suffix in text.content
