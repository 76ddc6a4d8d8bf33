"""The ledger in this clone: the union of its local and fetched notes."""

from collections.abc import Collection, Iterable, Mapping
from functools import cached_property

from hibi_engine.errors import HibiError

from ..cache import Cache
from ..git import Repository
from . import refs
from .decoded import Index
from .union import Union

WRITE_PATIENCE_SECONDS = 60


class Store:
    def __init__(self, repo: Repository, cache: Cache) -> None:
        self.repo, self._cache = repo, cache
        self._unions: dict[tuple[str, ...], Union] = {}

    @cached_property
    def index(self) -> Index:
        return Index(self.repo, self._cache)

    @property
    def exists(self) -> bool:
        return bool(refs.ledger_tips(self.repo))

    def union(self, tips: Iterable[str | None]) -> Union:
        """None stands for a ref that does not exist."""
        key = tuple(sorted(set(filter(None, tips))))
        if key not in self._unions:
            self._unions[key] = Union(self.repo, self.index, key)
        return self._unions[key]

    def current(self) -> Union:
        """What is here now, which may be nothing."""
        return self.union(refs.ledger_tips(self.repo))

    def read(self) -> Union:
        """Fails closed: a clone that has not fetched the ledger must not pass as one with no claims."""
        if (union := self.current()).listings:
            return union
        fetch = "`hibi sync --fetch-only` to fetch it, or " if self.repo.remotes() else ""
        raise HibiError(f"this clone has no ledger ({refs.NOTES})", f"Run {fetch}`hibi init` to start one.")

    def write(
        self,
        message: str,
        added: Mapping[str, Collection[bytes]] | None = None,
        merged: Iterable[str] = (),
        purging: Collection[str] = (),
        repairing: bool = False,
    ) -> str:
        """Publish one commit with all that this clone knows, the added events, and the merged commits."""
        from .commits import commit, united_tree

        for _ in refs.attempts(WRITE_PATIENCE_SECONDS):
            expected = {name: self.repo.ref(name) for name in (refs.NOTES, refs.KEPT)}
            union = self.union([*refs.ledger_tips(self.repo), *merged])
            if not repairing:
                union.require_whole()
            purged = {*purging, *union.purged}
            # History is pushed with a ref, so a commit that holds a purged event is nobody's parent.
            tainted = union.holders(purged)
            parents = [tip for tip, notes in union.listings.items() if tainted.isdisjoint(notes.values())]
            new = commit(self.repo, united_tree(union, added or {}, purged), parents, message)
            if set(expected.values()) == {new} or refs.swap(self.repo, expected, new):
                return new
        raise HibiError("other writers kept moving the ledger", "Try again. Nothing was written.")

    def save(self) -> None:
        if self._unions:
            unions = (self.current(), next(reversed(self._unions.values())))
            self.index.save(
                blob for union in unions for notes in union.listings.values() for blob in notes.values()
            )
