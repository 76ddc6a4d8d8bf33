"""Each document's lifecycle in a snapshot."""

from collections.abc import Iterable

from msgspec import UNSET, UnsetType

from hibi_engine.events import Lifecycle, LifecycleEvent
from hibi_engine.ledger import document_id
from hibi_engine.policy import Verdict

from ..cache import Table
from ..results import Data
from .checker import Checker


class Document(Data):
    id: str
    path: str
    lifecycle: Lifecycle
    successor: str | UnsetType = UNSET


def documents(checker: Checker, verdicts: Iterable[Verdict]) -> list[Document]:
    """Those with a claim among the cases, and those that have been given a lifecycle."""
    ids = {verdict.doc.file: verdict.event.document for verdict in verdicts}
    found = {path: Document(id, path, "active") for path, id in ids.items()}
    for path, mark in marks_in_force(checker).items():
        found[path] = Document(ids.get(path, mark.subject), path, mark.lifecycle, mark.successor or UNSET)
    return [found[path] for path in sorted(found)]


def marks_in_force(checker: Checker) -> dict[str, LifecycleEvent]:
    """By the path that each document has now."""
    if not checker.ledger.marks:
        return {}
    from .editions import Trail
    from .marks import Marking

    found: dict[str, LifecycleEvent] = {}
    trails: Table[Trail] = checker.workspace.cache.table("trails", Trail)
    for marking in (Marking(checker, mark) for mark in checker.ledger.marks):
        if marking.applies() and (mark := marking.followed(trails)):
            found.setdefault(mark.path, mark)
    return found


def applies(checker: Checker, mark: LifecycleEvent) -> bool:
    from .marks import Marking

    return Marking(checker, mark).applies()


def id_of(checker: Checker, path: str) -> str:
    """A renamed document keeps its id, and an imported one the id that it came with."""
    marks = (*marks_in_force(checker).values(), *checker.ledger.marks)
    return next((mark.subject for mark in marks if mark.path == path), None) or document_id(path)
