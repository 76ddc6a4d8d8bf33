"""The ledger that some notes commits hold between them."""

from collections.abc import Collection, Iterable
from functools import cached_property

from hibi_engine.errors import HibiError
from hibi_engine.ledger import Ledger

from ..errors import Damaged, NewerFormat
from ..git import Repository
from .decoded import Entry, Index, ledger_of
from .notes import Listing, describe_damage, is_key, listing


class Union:
    def __init__(self, repo: Repository, index: Index, tips: Iterable[str]) -> None:
        self.repo, self.index = repo, index
        self.listings: dict[str, Listing] = {tip: listing(repo, tip) for tip in dict.fromkeys(tips)}

    @cached_property
    def damaged(self) -> dict[tuple[str, str], str]:
        """Why each bad version of a note is bad, by its key and blob."""
        versions = {version for notes in self.listings.values() for version in notes.items()}
        self.index.fetch(blob for _, blob in versions)
        causes = {}
        for key, blob in sorted(versions):
            try:
                if not is_key(key):
                    raise Damaged("not where a note belongs; a rewrite of history may have moved it")
                self.index.entries(blob)
            except Damaged as error:
                causes[key, blob] = str(error)
            except NewerFormat as error:
                message = f"the note for {key} is in {error}, which this hibi cannot read"
                raise HibiError(message, "Upgrade hibi.") from None
        return causes

    @cached_property
    def readable(self) -> dict[str, set[str]]:
        """The good versions of each note."""
        versions: dict[str, set[str]] = {}
        for notes in self.listings.values():
            for key, blob in notes.items():
                if (key, blob) not in self.damaged:
                    versions.setdefault(key, set()).add(blob)
        return versions

    @cached_property
    def unrepaired(self) -> dict[tuple[str, str], str]:
        def repaired(tip: str, key: str, blob: str) -> bool:
            later = (other for other, notes in self.listings.items() if notes.get(key) != blob)
            return any(self.repo.descends(other, tip) for other in later)

        return {
            (key, blob): cause
            for (key, blob), cause in self.damaged.items()
            if not all(
                repaired(tip, key, blob) for tip, notes in self.listings.items() if notes.get(key) == blob
            )
        }

    def require_whole(self) -> None:
        for (key, _), cause in self.unrepaired.items():
            raise HibiError(describe_damage(key, cause), "Run `hibi doctor --repair`.")

    @property
    def entries(self) -> dict[str, Entry]:
        self.require_whole()
        return self.readable_entries

    @cached_property
    def ids(self) -> set[str]:
        """Of the events that can be read, whatever else is damaged."""
        return set(self.readable_entries)

    @cached_property
    def purged(self) -> set[str]:
        return {entry.revokes for entry in self.readable_entries.values() if entry.purges}

    @cached_property
    def ledger(self) -> Ledger:
        return ledger_of(self.entries)

    def about(self, claims: Collection[str]) -> Ledger:
        """The part of the ledger on these claims, and on any other with such an identity or wording."""
        entries = self.entries.values()
        alike = (entry.subject for entry in entries if entry.identity in claims or entry.wording in claims)
        subjects = {*claims, *alike}
        return ledger_of({entry.id: entry for entry in entries if entry.subject in subjects})

    def holders(self, events: Collection[str]) -> set[str]:
        """The versions of notes that hold any of the events."""
        blobs = (blob for versions in self.readable.values() for blob in versions if events)
        return {blob for blob in blobs if any(entry.id in events for entry in self.index.entries(blob))}

    @cached_property
    def readable_entries(self) -> dict[str, Entry]:
        blobs = (blob for versions in self.readable.values() for blob in versions)
        return {entry.id: entry for blob in blobs for entry in self.index.entries(blob)}
