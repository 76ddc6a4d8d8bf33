"""Read pages and judge their facts against any snapshot, with no history."""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from msgspec import Struct

from hibi_engine.facts import outline
from hibi_engine.facts.judging import Judged, judge_page
from hibi_engine.facts.kinds import all_kinds
from hibi_engine.facts.model import Fact
from hibi_engine.facts.project import Project, table_of
from hibi_engine.facts.summary import Summary, summarise
from hibi_engine.facts.translations import is_translation
from hibi_engine.formats import is_document
from hibi_engine.index import Outline
from hibi_engine.index.files import OUTLINES
from hibi_engine.index.reading import read_outline
from hibi_engine.text import Text, digest

from .. import parallel
from ..cache import Table
from ..console import printable
from ..git import MissingObject
from ..git.trees import SUBMODULE, SYMLINK
from ..index import Indexes
from ..snapshot import Snapshot, Snapshots, Unreadable

MOST_SOURCE_CHARS = 1 << 20
KEPT_PROJECTS = 8


class _File(NamedTuple):
    path: str
    blob: str
    is_translation: bool


class _Read(Struct, array_like=True):
    """What one parse of a file gives."""

    summary: Summary
    page: outline.Outline | None = None
    code: Outline | None = None
    problem: str = ""


class _Facts(Struct, array_like=True):
    """A page's facts, as they last were."""

    state: str  # of the page and the code
    facts: dict[int, list[Fact]]


class Scanner:
    def __init__(self, snapshots: Snapshots) -> None:
        self.snapshots, self.kinds = snapshots, all_kinds()
        self._indexes = Indexes(snapshots)
        self._summaries: Table[Summary] = snapshots.cache.table("pages", Summary)
        self._facts: Table[_Facts] = snapshots.cache.table("facts", _Facts)
        self.project = lru_cache(KEPT_PROJECTS)(self._project)
        self.probe = lru_cache(KEPT_PROJECTS)(self._probe)

    def _project(self, snapshot: Snapshot) -> Project:
        return Project(self._indexes.of(snapshot), partial(_is_opaque, snapshot))

    def _probe(self, snapshot: Snapshot) -> Project:
        return Project(self._indexes.of(snapshot), partial(_is_opaque, snapshot), is_probe=True)

    def read(self, project: Project, paths: Sequence[str]) -> dict[str, Summary]:
        """By path. A file that is not text is left out, with a warning."""
        files = [_File(path, project.files[path], is_translation(path, project.files)) for path in paths]
        keys = {file.path: f"{file.blob} {file.is_translation:d} {file.path}" for file in files}
        unread = [file for file in files if self._summaries.get(keys[file.path]) is None]
        self.snapshots.prefetch(file.blob for file in unread)
        console = self.snapshots.console
        for (path, blob, _), read in parallel.each(self._read, unread, _Read, console, "Reading documents"):
            if read.problem:
                console.warn(read.problem)
                continue
            self._summaries.put(keys[path], read.summary)
            if read.page:
                self._indexes.keep(table_of(outline.read_outline), outline.Outline, path, blob, read.page)
            if read.code:
                self._indexes.keep(OUTLINES, Outline, path, blob, read.code)
        return {path: summary for path in paths if (summary := self._summaries.get(keys[path]))}

    def _read(self, file: _File) -> _Read:
        path, blob, is_translated = file
        if any("\ud800" <= char <= "\udfff" for char in path):  # how Python keeps undecodable bytes
            return _Read(Summary(), problem=f"{printable(path)} was not scanned, as its name is not UTF-8.")
        try:
            # A copy, so that its syntax tree goes when it has been read.
            text = Text(path, self.snapshots.text(path, blob).content, blob)
        except (Unreadable, MissingObject) as error:
            return _Read(Summary(), problem=f"{error.message}, so it was not scanned. {error.hint}")
        if is_document(path):
            return _Read(summarise(text, self.kinds, is_translated), text.derive(outline.read_outline))
        if len(text.content) > MOST_SOURCE_CHARS or (summary := summarise(text, self.kinds)).is_generated:
            return _Read(Summary())
        return _Read(summary, code=text.derive(read_outline))

    def judge(self, project: Project, summaries: dict[str, Summary]) -> list[Judged]:
        """While only documents are edited, the other pages keep their facts."""
        code = digest(*(path if is_document(path) else path + blob for path, blob in project.files.items()))
        found: list[Judged] = []
        for path, summary in self.snapshots.console.track(summaries.items(), "Judging facts"):
            if summary.statements:
                state, stored = code + project.files[path], self._facts.get(path)
                known = stored.facts if stored and stored.state == state else {}
                found += judge_page(summary, self.kinds, project, known)
                if not stored or stored.state != state:
                    self._facts.put(path, _Facts(state, known))
        return found


def _is_opaque(snapshot: Snapshot, path: str) -> bool:
    parts = path.split("/")
    above = ("/".join(parts[:count]) for count in range(1, len(parts) + 1))
    return any(snapshot.snapshots.trees.entry(snapshot.tree, one)[0] in (SYMLINK, SUBMODULE) for one in above)
