"""Evidence baselines: made when a behavioral claim is attested, and compared when it is checked.

The evidence is the definitions that the claim's code reaches through the index, and the files in its scope.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from msgspec.structs import replace

from hibi_engine.code import symbol_of
from hibi_engine.events import Attest, Behavior, Terms
from hibi_engine.evidence import Entry, Gathered, changed, differences
from hibi_engine.model import Match, Side
from hibi_engine.policy import Verdict
from hibi_engine.remarks import ChangedEvidence
from hibi_engine.text import digest

from ..cache import Table
from ..snapshot import Snapshot, Snapshots
from .scope import Scopes

if TYPE_CHECKING:
    from .gathering import Gatherer

# A baseline that was made again, and the files outside it on which that rests.
Remade = tuple[list[Entry], list[tuple[str, str]]]


class Evidence:
    def __init__(self, snapshots: Snapshots) -> None:
        self.snapshots = snapshots
        self.scopes = Scopes()
        self._was = lru_cache(16)(_Was)

    def baseline(self, sides: Sequence[Side], terms: Terms, snapshot: Snapshot) -> Behavior:
        """`sides` were made from the snapshot."""
        assert terms.behavior
        self.scopes.require_bounded(sides, terms, snapshot)
        now = self._gatherer.gather(sides, _as_attested(sides), terms, snapshot)
        return replace(terms.behavior, evidence_baseline=now.entries, blobs=now.blobs, version=now.version)

    def judge(self, verdict: Verdict, matching: Iterable[Attest], snapshot: Snapshot) -> Verdict:
        """Evidence is clean when it equals that of any attestation that matches here."""
        event = verdict.event
        if not (verdict.visible and verdict.doc.holds) or (
            not verdict.drifted and self._is_untouched(event, snapshot)
        ):
            return replace(verdict, behavior="unverified")
        found = [
            changed(
                place.file, symbol_of(side), "missing" if place.state == "orphaned" else "changed", place.line
            )
            for side, place in zip(event.sides[1:], verdict.code, strict=True)
            if not place.holds
        ]
        if all(place.holds or place.span for place in verdict.code):
            now = self._gatherer.gather(event.sides, (verdict.doc, *verdict.code), event.terms, snapshot)
            own = self._differences(event, now, snapshot)
            if own and all(
                self._differences(other, now, snapshot) for other in matching if other is not event
            ):
                found += own
        remarks = replace(verdict.remarks, changed_evidence=tuple(found))
        return replace(verdict, behavior="at-risk" if found else "unverified", remarks=remarks)

    @cached_property
    def _gatherer(self) -> "Gatherer":
        from .gathering import Gatherer

        return Gatherer(self.snapshots, self.scopes)

    def _is_untouched(self, event: Attest, snapshot: Snapshot) -> bool:
        behavior = event.terms.behavior
        if not behavior or not behavior.version:
            return False
        for path, blob in behavior.blobs:
            if snapshot.blob(path) != blob:
                return False
        whole = self.scopes.globbed(event.sides, event.terms, snapshot)
        return not whole or whole <= {path for path, symbol, _ in behavior.evidence_baseline if not symbol}

    def _differences(self, event: Attest, now: Gathered, snapshot: Snapshot) -> list[ChangedEvidence]:
        behavior = event.terms.behavior or Behavior()
        found = differences(behavior.evidence_baseline, now)
        if not found or behavior.version in ("", now.version):
            return found
        entries = self._remade(event, behavior, snapshot)
        return found if entries is None else differences(entries, now)

    def _remade(self, event: Attest, behavior: Behavior, snapshot: Snapshot) -> list[Entry] | None:
        """A baseline of another release, made again from the attested files. None if they are gone."""
        blobs = {**dict(behavior.blobs), **{side.file: side.blob for side in event.sides[1:] if side.quote}}
        changed_since = frozenset((path, blob) for path, blob in blobs.items() if snapshot.blob(path) != blob)
        if not all(snapshot.repo.has(blob) for _, blob in changed_since):
            return None
        table: Table[Remade] = self.snapshots.cache.table("remade-baselines", Remade)
        key = digest(repr((event.sides, event.terms)))
        remade = table.get(key)
        if not remade or any(snapshot.blob(path) != blob for path, blob in remade[1]):
            was = self._was(snapshot, changed_since)
            again = self._gatherer.gather(event.sides, _as_attested(event.sides), event.terms, was)
            # A definition that the other release did not reach is taken as it is now. A new file is new.
            entries = [entry for entry in again.entries if entry[1] or entry[0] in blobs]
            remade = table.put(key, (entries, [file for file in again.blobs if file[0] not in blobs]))
        return remade[0]


class _Was(Snapshot):
    """A snapshot, with some of its files as they once were."""

    def __init__(self, now: Snapshot, blobs: frozenset[tuple[str, str]]) -> None:
        super().__init__(now.snapshots, now.commit)
        self._now, self._old = now, dict(blobs)

    @property
    def edited(self) -> set[str]:
        return {*self._now.edited, *self._old}

    def _find(self, path: str) -> str:
        return self._old.get(path) or self._now.blob(path)


def _as_attested(sides: Sequence[Side]) -> list[Match]:
    return [Match("unchanged", side.file, "", span=side.position) for side in sides]
