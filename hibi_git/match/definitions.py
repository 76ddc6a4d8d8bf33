"""The evidence on where a named definition went, besides its text: imports, successors and namesakes."""

import re
from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from hibi_engine.code import successors
from hibi_engine.grade import grade
from hibi_engine.index import Import, Reason, SourceFiles
from hibi_engine.index.outline import EVERYTHING
from hibi_engine.languages import family
from hibi_engine.model import Located, Match, Side
from hibi_engine.text import Text

from ..cache import Table
from ..index import Indexes
from ..snapshot import Snapshot, Snapshots, Unreadable

_LEADS_OUTSIDE = (Reason.FOREIGN, Reason.UNRESOLVED_IMPORT)


class Lead(NamedTuple):
    """Where an import that has taken a definition's place leads."""

    files: tuple[str, ...]  # none, if that is not in the repository
    module: str  # as it is written

    def may_mean(self, path: str) -> bool:
        """A build can give a folder a name that the index does not know, such as `@/lib`."""
        if self.files:
            return path in self.files
        words = re.findall(r"[\w-]+", self.module)
        return len(words) > 1 and words[-1] in re.findall(r"[\w-]+", path)[-3:-1]


class Definitions:
    """`key` names the side from one run to the next. Each answer is kept for the blobs that gave it."""

    def __init__(self, snapshots: Snapshots) -> None:
        self.snapshots = snapshots
        self._matches: Table[Match] = snapshots.cache.table("successors", Match)
        self._lines: Table[int] = snapshots.cache.table("namesakes", int)

    @cached_property
    def _indexes(self) -> Indexes:
        return Indexes(self.snapshots)

    def lead(self, symbol: str, old: str, home: str, snapshot: Snapshot) -> Lead | None:
        """`home` is the file that had the definition, and `old` its blob at that time."""
        name, *members = symbol.split(".")
        imports = [one for one in self._imports(home, snapshot.blob(home)) if one.name in (name, EVERYTHING)]
        had = {(one.name, one.module) for one in self._imports(home, old)} if imports else set()
        for one in (one for one in imports if (one.name, one.module) not in had):
            index = self._indexes.of(snapshot)
            chain = (*one.names, name) if one.name == EVERYTHING else one.names
            if one.module:
                answer = index.imported(family(home), one.module, (*chain, *members), home)
            else:  # a path that starts in the file itself, as `use limits::MAX` after `mod limits`
                answer = index.lookup(home, (*chain, *members))
            if answer.entities:
                return Lead(tuple(entity.path for entity in answer.entities), one.module)
            if one.name == name and (not one.module or answer.reason in _LEADS_OUTSIDE):
                return Lead((), one.module)
        return None

    def successor(self, key: str, side: Side, old: str, home: str, blob: str) -> Match | None:
        def read(text: Text) -> Located | None:
            return successors.successor(side, self.snapshots.text(side.file, old), text)

        return self._graded(f"{key} {old}", side, home, blob, read)

    def rebound(self, key: str, side: Side, old: str, home: str, blob: str) -> Match | None:
        def read(text: Text) -> Located | None:
            return successors.rebound(side, self.snapshots.text(side.file, old), text)

        return self._graded(f"{key} {old} rebound", side, home, blob, read)

    def renamed_in(self, key: str, side: Side, path: str, blob: str) -> Match | None:
        return self._graded(key, side, path, blob, lambda text: successors.renamed_in(side, text))

    def namesake_line(self, key: str, side: Side, path: str, blob: str) -> int:
        line = self._lines.get(f"{key} {blob}")
        if line is None:
            text = self._indexes.text(path, blob)
            line = self._lines.put(f"{key} {blob}", successors.namesake_line(side, text) if text else 0)
        return line

    def _imports(self, path: str, blob: str) -> list[Import]:
        imports = SourceFiles({path: blob}, self._indexes).outline(path).imports
        return [one for one in imports if not one.scope]

    def _graded(
        self, key: str, side: Side, path: str, blob: str, read: Callable[[Text], Located | None]
    ) -> Match | None:
        key = f"{key} {blob} {path}"
        found = self._matches.get(key)
        if not found:
            try:
                text = self.snapshots.text(path, blob)
                found = self._matches.put(key, grade(side, text, read(text)))
            except Unreadable:
                return None
        return found if found.state != "orphaned" else None
