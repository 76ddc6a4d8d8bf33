"""Making events fit to leave: they quote only public text, and are in a format that the remote reads.

An event that has never left this clone is replaced, under a new id, by one that is fit. One that another
repository already has cannot change, so it goes as it is or not at all.
"""

from collections.abc import Mapping, Sequence
from functools import cache

from msgspec.structs import replace

from hibi_engine.errors import HibiError
from hibi_engine.events import Attest, ClaimEvent, Event, Format, Retire, Revoke, Upgrade
from hibi_engine.ledger import Ledger
from hibi_engine.model import Side

from ..check.checker import Checker
from ..ledger import refs
from ..ledger.codec import encode_event, identified
from ..record.pinning import Pinner
from ..record.retiring import as_seen
from ..workspace import Workspace
from .quoting import PublicText


class Preparer:
    def __init__(self, workspace: Workspace, ledger: Ledger, there: set[str], format: Format) -> None:
        """`there` are the events that the remote has, and `format` is the highest that it takes."""
        self.workspace, self.ledger, self.there, self.format = workspace, ledger, there, format
        repo = workspace.repo
        fetched = [*repo.refs(refs.TRACKING).values(), *repo.refs(refs.FORKS).values()]
        self._shared = workspace.store.union(fetched).ids
        self._public = cache(lambda commit: PublicText(workspace, commit))
        self._successors: dict[str, Event] = {}  # by the id of the event that each replaces
        self.going: set[str] = set()
        self.settled: set[str] = set()  # the old ids of the events whose text may go
        self.too_new = 0  # how many are kept back for their format

    def prepare(self, in_force: Mapping[str, str]) -> None:
        """`in_force` gives, for each event that may go, a public commit where it is in force."""
        for events in self.ledger.claims.values():
            public: list[Attest] = []
            for old in reversed(events):
                new = self._claim_event(old, in_force.get(old.id), public)
                if isinstance(new, Attest) and (new.id in self.there or new.id in self.going):
                    public.append(new)
        subjects = {self.ledger.headings[id].subject for id in self.there & self.ledger.headings.keys()}
        for event in map(self.ledger.event, in_force):
            # A revocation's reason may speak of a claim that the remote knows nothing of.
            is_private = isinstance(event, Revoke) and not event.purge and event.subject not in subjects
            if isinstance(event, Upgrade):
                self.going |= {event.id} if event.format <= self.format else set()
            elif not isinstance(event, (Attest, Retire)) and not is_private:
                self._send(event, event)
        self._store_successors()

    def _claim_event(self, old: ClaimEvent, commit: str | None, public: Sequence[Attest]) -> Event:
        new = old
        if old.id not in self._shared:
            renamed = (self._successors[id].id if id in self._successors else id for id in old.replaces)
            new = replace(old, replaces=tuple(sorted(renamed)))
        if commit is None or (isinstance(new, Retire) and not public):
            return self._succeed(old, new)
        text = self._public(commit)
        if isinstance(new, Retire):
            return self._send(old, self._retirement(new, text, public))
        return self._send(old, self._attestation(new, text))

    def _attestation(self, event: Attest, text: PublicText) -> Attest:
        from hibi_engine.prose import sentence

        if event.terms.behavior:
            event = replace(event, terms=replace(event.terms, behavior=text.evidence(event.terms.behavior)))
        if event.id in self._shared and all(map(text.has, event.sides)):
            return event
        sides = tuple(text.side(event, index) for index in range(len(event.sides)))
        return replace(event, sides=sides, text=event.text if sides[0] == event.doc else sentence(sides[0]))

    def _retirement(self, event: Retire, text: PublicText, public: Sequence[Attest]) -> Retire:
        """It quotes the attestation that it ends, which may stay here. Then it ends one that is public."""
        published = {side for one in public for side in one.sides}
        quoted = (side for side in (*event.sides, *event.saw) if isinstance(side, Side))
        if all(side in published or text.has(side) for side in quoted):
            return event  # its gap is public too, since it matches in that commit
        checker = Checker(self.workspace, Ledger.of(public), text.snapshot, blame=False)
        pinner = Pinner(self.workspace, text.snapshot, event.base)
        return replace(event, **as_seen(checker, checker.verdict(event.subject), pinner)._asdict())

    def _send(self, old: Event, new: Event) -> Event:
        """Returns the event that the ledger has from now on."""
        if old.id in self._shared and new != old:
            return old
        self.settled.add(old.id)
        if new.format > self.format:
            if old.id in self._shared or not (lowered := _lowered(new, self.format)):
                self.too_new += 1
                return old
            new = lowered
        new = self._succeed(old, new)
        self.going.add(new.id)
        return new

    def _succeed(self, old: Event, new: Event) -> Event:
        return old if new == old else self._successors.setdefault(old.id, identified(new))

    def _store_successors(self) -> None:
        notes: dict[str, list[bytes]] = {}
        for event in self._successors.values():
            blob = event.doc.blob if isinstance(event, (Attest, Retire)) else ""
            notes.setdefault(blob or self.workspace.repo.blob_id(b""), []).append(encode_event(event))
        if notes:
            self.workspace.store.write("Prepare claims for publishing", notes, purging=self._successors)


def _lowered(event: Event, format: Format) -> Event | None:
    try:
        return identified(replace(event, format=format))
    except HibiError:  # it says something that the older format cannot
        return None
