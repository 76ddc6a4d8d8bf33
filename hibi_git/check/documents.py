"""Each document's lifecycle in a snapshot."""

from collections.abc import Iterable

from msgspec import UNSET, UnsetType

from hibi_engine.events import Lifecycle, Mark
from hibi_engine.ledger import document_id
from hibi_engine.policy import Case
from hibi_engine.text import digest

from ..results import Data
from ..snapshot import Snapshot, Unreadable
from .checker import Checker


class Document(Data):
    id: str
    path: str
    lifecycle: Lifecycle
    successor: str | UnsetType = UNSET


def documents(checker: Checker, cases: Iterable[Case]) -> list[Document]:
    """Those with a claim among the cases, and those that have been given a lifecycle."""
    ids = {case.doc.file: case.event.document for case in cases}
    found = {path: Document(id, path, "active") for path, id in ids.items()}
    for path, mark in marks_in_force(checker).items():
        found[path] = Document(ids.get(path, mark.subject), path, mark.lifecycle, mark.successor or UNSET)
    return [found[path] for path in sorted(found)]


def marks_in_force(checker: Checker) -> dict[str, Mark]:
    found: dict[str, Mark] = {}
    for mark in checker.ledger.marks:
        if mark.path not in found and applies(checker, mark):
            found[mark.path] = mark
    return found


def applies(checker: Checker, mark: Mark) -> bool:
    """From the commit that holds the documents as the mark's author saw them."""
    timeline, top = checker.timeline, checker.snapshot
    if any(timeline.precedes(tip, mark.base) for tip in top.tips):
        return False
    base = top.snapshots.at(mark.base if timeline.lineage.is_known(mark.base) else "")
    edited = {path: seen for path, seen in mark.saw if seen != words_digest(base, path)}

    def arrived(snapshot: Snapshot, path: str) -> bool:
        is_new = not base.blob(path) and snapshot.blob(path) and snapshot.time >= mark.time
        return bool(is_new) or words_digest(snapshot, path) == edited[path]

    commits = timeline.versions(top.id, frozenset(edited), frozenset({mark.base}))
    return any(all(arrived(timeline.snapshot(commit), path) for path in edited) for commit in commits)


def words_digest(snapshot: Snapshot, path: str) -> str:
    """Of a document without its banners, which `check --write` may add before the commit is made."""
    from hibi_engine.banner import spans

    try:
        text = snapshot.text(path)
    except Unreadable:
        return snapshot.blob(path)
    if text is None:
        return ""
    content = text.content
    for start, end in reversed(list(spans(content))):
        content = content[:start] + content[end:]
    return digest(*content.split())


def id_of(checker: Checker, path: str) -> str:
    """An imported document keeps the id that it came with."""
    marked = (mark.subject for mark in checker.ledger.marks if mark.path == path)
    return next(marked, None) or document_id(path)
