"""Each document's lifecycle in a snapshot."""

from collections.abc import Iterable

from msgspec import UNSET, UnsetType

from hibi_engine.events import Lifecycle, LifecycleEvent
from hibi_engine.ledger import document_id
from hibi_engine.policy import Verdict

from ..results import Data
from .checker import Checker


class Document(Data):
    id: str
    path: str
    lifecycle: Lifecycle
    successor: str | UnsetType = UNSET


def documents(checker: Checker, verdicts: Iterable[Verdict]) -> list[Document]:
    """Those with a claim among the verdicts, and those that have been given a lifecycle."""
    ids = {verdict.doc.file: verdict.event.document for verdict in verdicts}
    found = {path: Document(id, path, "active") for path, id in ids.items()}
    for path, event in lifecycles(checker).items():
        found[path] = Document(ids.get(path, event.subject), path, event.lifecycle, event.successor or UNSET)
    return [found[path] for path in sorted(found)]


def lifecycles(checker: Checker) -> dict[str, LifecycleEvent]:
    """The events in force, by the path that each document has now."""
    if not checker.ledger.lifecycles:
        return {}
    from .lifecycle import DocumentLife  # most ledgers need none of it

    found: dict[str, LifecycleEvent] = {}
    for lifecycle in (DocumentLife(checker.timeline, event) for event in checker.ledger.lifecycles):
        if lifecycle.applies() and (event := lifecycle.followed()):
            found.setdefault(event.path, event)
    return found


def applies(checker: Checker, event: LifecycleEvent) -> bool:
    from .lifecycle import DocumentLife

    return DocumentLife(checker.timeline, event).applies()


def id_of(checker: Checker, path: str) -> str:
    """A renamed document keeps its id, and an imported one the id that it came with."""
    events = (*lifecycles(checker).values(), *checker.ledger.lifecycles)
    return next((event.subject for event in events if event.path == path), None) or document_id(path)
