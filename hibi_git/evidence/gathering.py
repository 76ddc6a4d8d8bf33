"""A claim's evidence in a snapshot. What is read from a version of a file is remembered between runs."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache

from hibi_engine.events import Terms
from hibi_engine.evidence import Body, Gathered, Piece
from hibi_engine.evidence.reach import Reach
from hibi_engine.languages import language_of
from hibi_engine.model import Match, Side
from hibi_engine.text import Text, digest

from ..cache import Table
from ..git import worktree
from ..index import Indexes
from ..snapshot import OVERSIZED, Snapshot, Snapshots
from .scope import Scopes, is_excluded, is_storable, named_by_verifiers

METHOD = "2"  # raise it whenever the same files would give other evidence


class Gatherer:
    def __init__(self, snapshots: Snapshots, scopes: Scopes) -> None:
        self.scopes = scopes
        self.indexes = Indexes(snapshots)
        self.bodies: Table[Body] = snapshots.cache.table("bodies", Body)
        self._sources = lru_cache(4)(lambda snapshot: Sources(self, snapshot))

    def gather(
        self, sides: Sequence[Side], places: Sequence[Match], terms: Terms, snapshot: Snapshot
    ) -> Gathered:
        assert terms.behavior
        sources, depth, exclude = self._sources(snapshot), terms.behavior.depth, terms.behavior.exclude
        pinned = [(side, place) for side, place in zip(sides[1:], places[1:], strict=True) if side.quote]
        roots = [(place.file, sources.anchored(side, place)) for side, place in pinned] if depth else []
        sources.files.trail.clear()
        reached = sources.reach.of(roots, depth, lambda path: not is_excluded(path, exclude))
        for path in named_by_verifiers(terms, snapshot):
            if not is_excluded(path, exclude):
                reached.setdefault(Piece(path), True)  # one that appears later may be the verifier's output
        whole = set(self.scopes.globbed(sides, terms, snapshot))
        # In a file with no grammar, no use can be followed.
        whole.update(path for path, _ in roots if not language_of(path) and path != places[0].file)
        reached.update((Piece(path), False) for path in whole if not is_excluded(path, exclude))
        for side, place in pinned:
            if side.node and side.node.aspect in ("signature", "exists"):  # its behavior is in its body
                reached[Piece(place.file, side.node.symbol)] = False

        hashes: dict[tuple[str, str], list[str]] = {}
        for found in reached:
            hashes.setdefault((found.path, found.symbol), []).append(sources.reach.hash(found))
        read = {*(path for path, _ in hashes), *(place.file for _, place in pinned)}
        versions = {sources.files.outline(path).version for path in read}
        read |= {path for path in sources.files.trail if is_storable(path)}
        return Gathered(
            tuple(
                sorted(
                    (*key, digest(*sorted(parts)) if parts[1:] else parts[0]) for key, parts in hashes.items()
                )
            ),
            {(found.path, found.symbol) for found, guess in reached.items() if guess},
            tuple((path, sources.blob(path)) for path in sorted(read)),
            " ".join([METHOD, *sorted(filter(None, versions))]),
            sources.body,
        )


class Sources:
    """The bodies of one snapshot's definitions."""

    def __init__(self, gatherer: Gatherer, snapshot: Snapshot) -> None:
        index = gatherer.indexes.of(snapshot)
        self.bodies, self.snapshot, self.files = gatherer.bodies, snapshot, index.files
        self.reach = Reach(index, self.body)
        self.blob = cache(self._blob)

    def _blob(self, path: str) -> str:
        """Also of a working file that is too large for hibi to read."""
        blob = self.snapshot.blob(path)
        return worktree.hash_file(self.snapshot.repo, path) if blob == OVERSIZED else blob

    def body(self, path: str, symbol: str) -> Body:
        def read(text: Text) -> Body:
            # What the cache answers needs no grammar.
            from hibi_engine.evidence.reading import file_body, symbol_body

            return symbol_body(text, symbol) if symbol else file_body(text)

        return self._read(path, symbol, read) or Body(self.blob(path))

    def anchored(self, side: Side, place: Match) -> Body:
        node, span = side.node, place.span
        named = node and node.aspect in ("whole", "signature", "exists") and (place.renamed or node.symbol)

        def read(text: Text) -> Body:
            from hibi_engine.evidence.reading import span_body, symbol_body

            return symbol_body(text, named, in_full=True) if named else span_body(text, span or (0, 0))

        return self._read(place.file, f"anchored {named or span}", read) or Body()

    def _read(self, path: str, topic: str, read: Callable[[Text], Body]) -> Body | None:
        """None for a file that is not text."""
        key = f"{self.snapshot.blob(path)} {path.rpartition('.')[2]} {topic}"
        if known := self.bodies.get(key):
            return known
        text = self.snapshot.readable(path)
        return self.bodies.put(key, read(text)) if text else None
