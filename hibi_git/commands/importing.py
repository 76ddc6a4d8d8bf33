"""`hibi import`: bring in a store of the TypeScript hibi."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from hibi_engine.errors import HibiError

from ..legacy.convert import Importer
from ..legacy.store import read_store
from ..record.writer import Writer
from ..results import Result
from ..sync.setup import adopt_remote_ledger
from ..workspace import Workspace

STORE = ".claims"


class ImportResult(Result, kw_only=True):
    action: Literal["import"] = "import"
    store_version: str
    imported: int
    unchanged: int  # in the ledger already
    drifted: list[str]  # imported claims whose stored quote no longer matches
    pristine: list[str]  # documents that the store kept free of banners, for `pristine` in config.json
    dry_run: bool


def import_store(workspace: Workspace, typed: str | None, at: str | None, dry_run: bool) -> ImportResult:
    folder = (
        workspace.repo.start / typed
        if typed is not None
        else (workspace.repo.root or workspace.repo.start) / STORE
    )
    folder = folder / STORE if (folder / STORE).is_dir() else folder
    store = read_store(folder)
    if not workspace.store.exists and not dry_run:
        adopt_remote_ledger(workspace)
    writer = Writer(workspace, at, everywhere=True)
    writer.reread(*(assertion.id for assertion in store.assertions), *store.documents)
    importer, known = Importer(writer, _root_of(workspace, folder)), writer.ledger.about

    new = {assertion.id: assertion for assertion in store.assertions if assertion.id not in known}
    drifted = []
    for assertion in workspace.console.track(list(new.values()), "Importing claims"):
        with _naming(assertion.id):
            event = importer.attest(assertion, store.trust.get(assertion.proposition_id, "inferred"))
        if event.drifted:
            drifted.append(assertion.id)
    writer.include_own_events()
    for assertion in new.values():
        if assertion.enforcement == "retired":
            writer.retire(assertion.id, "It was retired in the imported store.")
    for document in store.documents.values():
        if document.lifecycle != "active" and document.id not in known:
            with _naming(document.id):
                importer.mark(document, store.documents)

    pristine = sorted(importer.path(one.path) for one in store.documents.values() if one.pristine)
    if not dry_run:
        writer.publish("Import claims")
    return ImportResult(
        store_version=store.version,
        imported=len(new),
        unchanged=len(store.assertions) - len(new),
        drifted=drifted,
        pristine=pristine,
        dry_run=dry_run,
    )


def _root_of(workspace: Workspace, folder: Path) -> str:
    """A `.claims` folder inside the repository describes the files beside it."""
    folder, root = folder.resolve(), workspace.repo.root
    is_inside = folder.name == STORE and root and folder.parent.is_relative_to(root)
    return workspace.path(str(folder.parent)) if is_inside else ""


@contextmanager
def _naming(id: str) -> Iterator[None]:
    try:
        yield
    except HibiError as error:
        hint = f"Correct or remove {id}.json in the store. Nothing was imported."
        raise HibiError(f"cannot import {id}: {error.message}", hint) from None
