"""Events about one snapshot, gathered and then published in one notes commit."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from hibi_engine.errors import HibiError
from hibi_engine.events import (
    LATEST_FORMAT,
    Attest,
    ClaimEvent,
    Event,
    Format,
    Lifecycle,
    LifecycleEvent,
    Retire,
    Revoke,
    Terms,
    Upgrade,
    Verifier,
)
from hibi_engine.ledger import Ledger, document_id, format_of
from hibi_engine.model import Side
from hibi_engine.past import matches
from hibi_engine.prose import sentence, words
from hibi_engine.text import digest

from ..check.checker import Checker, Resolvers
from ..check.documents import id_of
from ..check.lifecycle import as_seen as lifecycle_seen
from ..git.settings import Author, author
from ..git.trunk import base_of, on_trunk
from ..ledger.codec import E, with_bytes
from ..workspace import Workspace
from .changes import dropping, outcome, with_changes
from .confining import Confinement
from .pinning import Pinner
from .retiring import as_seen

LEDGER_ITSELF = document_id("")  # the subject of an event that is about no claim or document


def proposition_id(text: str) -> str:
    return "prop_" + digest(*words(text))


class Writer:
    def __init__(
        self,
        workspace: Workspace,
        at: str | None = None,
        everywhere: bool = False,
        resolvers: Resolvers | None = None,
    ) -> None:
        self.workspace, self.everywhere, self.resolvers = workspace, everywhere, resolvers
        self.snapshot = workspace.snapshot(at)
        self.base = base_of(workspace.repo, self.snapshot.tips)
        self.pinner = Pinner(workspace, self.snapshot, self.base)
        self.events: list[Event] = []
        self._allowed: list[Verifier] = []
        self._wanted: set[str] = set()
        self._notes: dict[str, list[bytes]] = {}
        self.relocated: dict[str, dict[str, list[str]]] = {}  # `attesting` keeps it for the current ledger

    def afresh(self, everywhere: bool) -> "Writer":
        """A writer with no events yet, for the same snapshot and the ledger as it is now."""
        writer = Writer(self.workspace, None, everywhere, self.resolvers)
        writer.snapshot, writer.base, writer.pinner = self.snapshot, self.base, self.pinner
        if self._wanted:
            writer.reread(*self._wanted)
        return writer

    @cached_property
    def ledger(self) -> Ledger:
        return self.workspace.ledger()

    def reread(self, *claims: str) -> None:
        """Read only these claims and those named so far, which in a large ledger is much quicker."""
        self._wanted.update(claims)
        self._use(self.workspace.store.current().about(self._wanted))

    def include_own_events(self) -> None:
        """So that the next events can build on those gathered so far."""
        self._use(self.ledger.with_events(self.events))

    def _use(self, ledger: Ledger) -> None:
        self.ledger, self.relocated = ledger, {}
        for name in ("checker", "_confinement"):
            vars(self).pop(name, None)

    @cached_property
    def checker(self) -> Checker:
        return Checker(self.workspace, self.ledger, self.snapshot, self.resolvers)

    def attest(
        self, claim: str, sides: Sequence[Side], terms: Terms, old: Attest | None, **fields: Any
    ) -> Attest:
        """`old` is the claim's attestation so far. Ids that were imported with it last while they fit."""
        # Neither of these means that someone has looked at the evidence as it is now.
        if terms.behavior and fields["action"] != "supersede" and not fields.get("drifted"):
            terms = replace(terms, behavior=self.workspace.evidence.baseline(sides, terms, self.snapshot))
        text = sentence(sides[0])
        proposition = proposition_id(text)
        fields.setdefault(
            "proposition", old.proposition if old and proposition_id(old.text) == proposition else proposition
        )
        same_file = old and old.doc.file == sides[0].file
        fields.setdefault("document", old.document if old and same_file else document_id(sides[0].file))
        event = Attest(
            **self._header(claim) | fields,
            text=text,
            sides=tuple(sides),
            terms=terms,
            replaces=self._replaced(claim),
        )
        event = with_changes(self.checker, event)
        if claim in self.ledger.claims and not self.ledger.claim(claim).is_plain:
            event, _ = self._encoded(event)
            event = dropping(event, *outcome(self.checker, event)) or event
        return self._add(event.doc.blob or self._key(event.doc.file), event)

    def retire(self, claim: str, reason: str = "") -> Retire:
        verdict = self.checker.verdict(claim, blame=False)
        seen = as_seen(self.checker, verdict, self.pinner)
        everything = tuple(sorted(self.ledger.claims[claim].ids))
        replaces = everything if verdict.doc.holds else self._replaced(claim)
        event = Retire(**self._header(claim), **seen._asdict(), reason=reason, replaces=replaces)
        return self._add(self._key(verdict.doc.file, event.doc.blob), event)

    def mark(self, path: str, lifecycle: Lifecycle, successor: str = "", subject: str = "") -> LifecycleEvent:
        paths = filter(None, (path, successor))
        saw = tuple(
            (one, lifecycle_seen(self.checker.timeline, self.base, one, self._on_trunk)) for one in paths
        )
        header = self._header(subject or id_of(self.checker, path))
        return self._add(
            self._key(path),
            LifecycleEvent(**header, lifecycle=lifecycle, path=path, successor=successor, saw=saw),
        )

    def revoke(self, event: Event, purge: bool = False, reason: str = "") -> Revoke:
        sides = event.sides if purge and isinstance(event, Attest) else ()
        files = tuple(sorted({digest(side.file) for side in sides}))
        revocation = Revoke(
            **self._header(event.subject), event=event.id, purge=purge, files=files, reason=reason
        )
        return self._add(self._key(""), revocation)

    def confine_revocations(self) -> None:
        """Fail if the revocations so far would weaken a claim of the trunk from a branch."""
        if self._confinement:
            self._confinement.require_all([one for one in self.events if isinstance(one, Revoke)])

    def upgrade(self) -> Upgrade:
        """Raise the ledger to the latest format, which older versions of hibi cannot read."""
        self._format = LATEST_FORMAT
        return self._add(self._key(""), Upgrade(**self._header(LEDGER_ITSELF)))

    def allow(self, verifiers: Iterable[Verifier]) -> None:
        """Only for those that the user typed. One that came in a note or an import stays unlisted."""
        self._allowed += verifiers

    def publish(self, message: str) -> None:
        if self._allowed:
            from ..config import allow

            allow(self.workspace.repo, self._allowed, self.workspace.console)
        if self.events:
            purged = [event.event for event in self.events if isinstance(event, Revoke) and event.purge]
            self.workspace.store.index.learn(self.events)
            self.workspace.store.write(message, self._notes, purging=purged)
            if purged:
                self.workspace.cache.erase()

    @cached_property
    def _author(self) -> Author:
        return author(self.workspace.repo)

    @cached_property
    def _format(self) -> Format:
        """Of the whole ledger, of which `reread` keeps only a part."""
        return format_of(self.workspace.store.current().entries.values())

    def _header(self, subject: str) -> dict[str, Any]:
        name, time = self._author
        return {
            "subject": subject,
            "seq": self.ledger.next_seq(subject),
            "author": name,
            "time": time,
            "base": self.base,
            "format": self._format,
        }

    def _key(self, path: str, otherwise: str = "") -> str:
        """A note hangs on its document's blob. For want of a document, it hangs on the empty one."""
        blob = self.snapshot.blob(path) if path else ""
        return blob if len(blob) >= 40 else otherwise or self.workspace.repo.blob_id(b"")

    def _replaced(self, claim: str) -> tuple[str, ...]:
        """The events that still match, and those that the one in force has replaced."""
        if claim not in self.ledger.claims:
            return ()
        timeline, current = self.checker.timeline, self.checker.standing(claim).event
        matching = (one.id for one in self.ledger.claims[claim] if matches(one, self.snapshot.id, timeline))
        return tuple(sorted({*matching, *(current.replaces if current else ())}))

    def _encoded(self, event: E) -> tuple[E, bytes]:
        try:
            return with_bytes(event)
        except UnicodeError:
            raise HibiError("an argument is not valid UTF-8", "Check the terminal's encoding.") from None

    def _add(self, key: str, event: E) -> E:
        event, encoded = self._encoded(event)
        if isinstance(event, (Attest, Retire)) and event.subject in self.ledger.claims:
            self._require_effect(event)
            if self._confinement:
                self._confinement.require(event)
        self.events.append(event)
        self._notes.setdefault(key, []).append(encoded)
        return event

    def _require_effect(self, event: ClaimEvent) -> None:
        """Straight after a write, the claim is retired or holds."""
        if isinstance(event, Attest) and event.drifted:
            return
        _, standing = outcome(self.checker, event)
        if standing.event != event or standing.broken_by:
            result = "retired" if isinstance(event, Retire) else "holding"
            raise HibiError(
                f"this would not leave {event.subject} {result} in {self.snapshot.label}",
                f"Nothing was written. Run `hibi show {event.subject}`, and give it new spans first.",
            )

    @cached_property
    def _confinement(self) -> Confinement | None:
        """None where events may act on every branch."""
        is_free = self.everywhere or not self.base or self._on_trunk
        return None if is_free else Confinement(self.checker, self.base)

    @cached_property
    def _on_trunk(self) -> bool:
        return on_trunk(self.workspace.repo)
