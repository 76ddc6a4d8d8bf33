"""Evidence baselines: made when a behavioral claim is attested, and compared when it is checked."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec.structs import replace

from hibi_engine.code import symbol_of
from hibi_engine.events import Attest, Behavior, Terms
from hibi_engine.evidence import changed, differences
from hibi_engine.model import Match, Side
from hibi_engine.policy import Verdict

from ..snapshot import Snapshot, Snapshots
from .scope import Scopes

if TYPE_CHECKING:
    from .gathering import Gatherer


class Evidence:
    def __init__(self, snapshots: Snapshots) -> None:
        self.snapshots = snapshots
        self.scopes = Scopes()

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
            own = differences(self._entries(event, now.version, snapshot), now)
            others = (self._entries(other, now.version, snapshot) for other in matching if other is not event)
            if own and all(differences(entries, now) for entries in others):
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

    def _entries(self, event: Attest, version: str, snapshot: Snapshot) -> Sequence[tuple[str, str, str]]:
        """The baseline, made again from the attested files if another release of hibi hashed it."""
        behavior = event.terms.behavior or Behavior()
        if behavior.version in ("", version):
            return behavior.evidence_baseline
        blobs = {**dict(behavior.blobs), **{side.file: side.blob for side in event.sides[1:] if side.quote}}
        if not all(snapshot.blob(path) == blob or snapshot.repo.has(blob) for path, blob in blobs.items()):
            return behavior.evidence_baseline
        again = self._gatherer.gather(
            event.sides, _as_attested(event.sides), event.terms, _Was(snapshot, blobs)
        )
        # A definition that the other release did not reach is taken as it is now. A new file is still new.
        return [(path, symbol, hashed) for path, symbol, hashed in again.entries if symbol or path in blobs]


class _Was(Snapshot):
    """A snapshot, with some of its files as they once were."""

    def __init__(self, now: Snapshot, blobs: dict[str, str]) -> None:
        super().__init__(now.snapshots, now.commit)
        self._now, self._old = now, blobs

    @property
    def edited(self) -> set[str]:
        return {*self._now.edited, *self._old}

    def _find(self, path: str) -> str:
        return self._old.get(path) or self._now.blob(path)


def _as_attested(sides: Sequence[Side]) -> list[Match]:
    return [Match("unchanged", side.file, "", span=side.position) for side in sides]
