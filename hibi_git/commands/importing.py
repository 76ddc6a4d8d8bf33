"""`hibi import`: bring in a store of the TypeScript hibi."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from hibi_engine.errors import HibiError

from ..console import track
from ..project import Project
from ..results import Result
from ..share.setup import adopt_remote_ledger
from ..write.importing import Importer
from ..write.original import read_store
from ..write.writer import Writer

STORE = ".claims"


class ImportResult(Result, kw_only=True):
    action: Literal["import"] = "import"
    store_version: str
    imported: int
    unchanged: int  # in the ledger already
    drifted: list[str]  # imported claims whose stored quote no longer matches
    pristine: list[str]  # documents that the store kept free of banners, for `pristine` in config.json
    dry_run: bool


def import_store(project: Project, typed: str | None, at: str | None, dry_run: bool) -> ImportResult:
    folder = Path(typed) if typed is not None else (project.repo.root or Path()) / STORE
    folder = folder / STORE if (folder / STORE).is_dir() else folder
    store = read_store(folder)
    if not project.store.exists and not dry_run:
        adopt_remote_ledger(project)
    writer = Writer(project, at, everywhere=True)
    writer.reread(*(assertion.id for assertion in store.assertions), *store.documents)
    importer, known = Importer(writer, _root_of(project, folder)), writer.ledger.about

    new = {assertion.id: assertion for assertion in store.assertions if assertion.id not in known}
    drifted = []
    for assertion in track(list(new.values()), "Importing claims"):
        with _naming(assertion.id):
            event = importer.attest(assertion, store.trust.get(assertion.proposition_id, "inferred"))
        drifted += [assertion.id] * event.drifted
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


def _root_of(project: Project, folder: Path) -> str:
    """A `.claims` folder inside the repository describes the files beside it."""
    folder, root = folder.resolve(), project.repo.root
    is_inside = folder.name == STORE and root and folder.parent.is_relative_to(root)
    return project.path(str(folder.parent)) if is_inside else ""


@contextmanager
def _naming(id: str) -> Iterator[None]:
    try:
        yield
    except HibiError as error:
        hint = f"Correct or remove {id}.json in the store. Nothing was imported."
        raise HibiError(f"cannot import {id}: {error.message}", hint) from None
