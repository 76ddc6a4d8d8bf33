"""Notes in decoded form. Checking CBOR from other people is slow, so each event is checked once."""

from collections.abc import Collection, Iterable, Mapping
from functools import cached_property

import msgspec
from msgspec.structs import astuple

from hibi_engine.events import Event
from hibi_engine.ledger import Heading, Ledger, heading_of

from ..cache import Cache
from ..git import Repository
from .notes import read_note


class Entry(Heading):
    packed: msgspec.Raw


_pack = msgspec.msgpack.Encoder().encode
_unpack = msgspec.msgpack.Decoder(Event).decode


def entry_of(event: Event) -> Entry:
    return Entry(*astuple(heading_of(event)), msgspec.Raw(_pack(event)))  # type: ignore[call-arg]


def ledger_of(entries: Mapping[str, Entry]) -> Ledger:
    return Ledger(entries, lambda id: _unpack(entries[id].packed))


class Index:
    def __init__(self, repo: Repository, cache: Cache) -> None:
        self._repo, self._cache = repo, cache
        self._notes: dict[str, list[Entry]] = cache.read("notes", dict[str, list[Entry]]) or {}
        self._unsaved = 0

    def fetch(self, blobs: Iterable[str]) -> None:
        self._repo.fetch_missing(blob for blob in blobs if blob not in self._notes)

    def entries(self, blob: str) -> list[Entry]:
        """Raises the codec's errors for a note that cannot be read."""
        if blob not in self._notes:
            self.add(blob, read_note(self._repo, blob))
        return self._notes[blob]

    def add(self, blob: str, encoded: Collection[bytes]) -> None:
        from .codec import decode_event, event_id

        self._notes[blob] = [self._known.get(event_id(one)) or entry_of(decode_event(one)) for one in encoded]
        self._unsaved += len(encoded)

    def learn(self, events: Iterable[Event]) -> None:
        """Events that were made here need no decoding."""
        self._known.update({event.id: entry_of(event) for event in events})

    def save(self, blobs: Iterable[str]) -> None:
        """Rewriting a large index costs more than decoding a few notes again, so it waits for more."""
        kept = {blob: self._notes[blob] for blob in blobs if blob in self._notes}
        total = sum(map(len, kept.values()))
        if self._unsaved > total // 50:
            self._cache.write("notes", kept)
            self._unsaved = 0

    @cached_property
    def _known(self) -> dict[str, Entry]:
        return {entry.id: entry for entries in self._notes.values() for entry in entries}
