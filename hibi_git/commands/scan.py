"""`hibi scan`: stale statements and claims worth recording, in documents that have no claims."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Literal

from msgspec import UNSET, UnsetType

from hibi_engine.code import language_of
from hibi_engine.errors import HibiError
from hibi_engine.events import Attest, Enforcement
from hibi_engine.prose import is_document
from hibi_engine.scan.roles import is_generated, role_of, without_old_manuals
from hibi_engine.scan.statements import statements, wording

from ..paths import is_under
from ..results import CommitInfo, Data, Result, commit_infos
from ..scan.index import MAX_SOURCE_BYTES, Index
from ..scan.proposing import Proposer
from ..scan.report import Candidate, Stale
from ..scan.stale import Suspect, find_stale, suspects_in
from ..scan.versions import Versions, read_log
from ..snapshot import Snapshot, Unreadable
from ..workspace import Workspace

SHALLOW = (
    "this clone is shallow, so what went stale before its first commit cannot be shown."
    " Run `git fetch --unshallow`."
)


class ScanSummary(Data):
    files: int
    stale: int
    candidates: int


class ScanResult(Result, kw_only=True):
    action: Literal["scan"] = "scan"
    ref: str | None
    exit_code: int
    shallow: bool
    summary: ScanSummary
    stale: list[Stale]
    candidates: list[Candidate]
    commits: dict[str, CommitInfo]
    recorded: list[str] | UnsetType = UNSET  # the ids of the claims


Choose = Callable[[ScanResult], Sequence[Candidate]]


def scan(
    workspace: Workspace,
    docs: Sequence[str] = (),
    ref: str | None = None,
    enforcement: Enforcement = "suggested",
    choose: Choose | None = None,
) -> ScanResult:
    """`choose` says which candidates to record."""
    snapshot = workspace.snapshots.select(ref)
    files = _selected(workspace, snapshot, docs)
    index = Index(snapshot)
    proposer = Proposer(index, enforcement, _recorded(workspace) if workspace.store.exists else set())
    suspects: list[Suspect] = []
    candidates: list[Candidate] = []
    with ThreadPoolExecutor(1) as pool:
        log = pool.submit(read_log, snapshot)
        workspace.snapshots.prefetch(map(snapshot.blob, files))
        for path in workspace.console.track(files, "Reading documents"):
            try:
                text = workspace.snapshots.text(path, snapshot.blob(path))
            except Unreadable as error:
                workspace.console.warn(f"{error.message}, so it was not scanned. {error.hint}")
                continue
            if (is_document(path) or len(text.content) <= MAX_SOURCE_BYTES) and not is_generated(
                text.content
            ):
                said = [one for one in statements(text) if not one.package or index.now.is_ours(one.package)]
                suspects += suspects_in(said, index)
                candidates += proposer.candidates(text, said)
    stale = find_stale(suspects, Versions(index, log.result())) if suspects else []
    candidates = _without_stale(candidates, stale)
    if shallow := bool(workspace.repo.shallow_commits):
        workspace.console.warn(SHALLOW)
    result = ScanResult(
        ref=snapshot.commit or None,
        exit_code=2 if stale else 0,
        shallow=shallow,
        summary=ScanSummary(len(files), len(stale), len(candidates)),
        stale=stale,
        candidates=sorted(candidates, key=lambda row: -row.score),
        commits=commit_infos(workspace.repo, (row.commit for row in stale)),
    )
    if choose:
        result.recorded = _record(workspace, ref, choose(result))
    return result


def _selected(workspace: Workspace, snapshot: Snapshot, docs: Sequence[str]) -> list[str]:
    """A named file is read even where a scan would not look by itself, unless it is about the past."""
    everything = snapshot.files()
    usual = without_old_manuals([path for path in everything if role_of(path) in ("document", "code")])
    found: set[str] = set() if docs else set(usual)
    for typed in docs:
        path = workspace.path(typed)
        if path not in everything:
            if not any(is_under(file, path) for file in everything):
                raise HibiError(
                    f"{typed} is not in {snapshot.label}", "Name a file or folder that git does not ignore."
                )
            found.update(file for file in usual if is_under(file, path))
        elif role_of(path) == "past":
            workspace.console.warn(f"{typed} is about the past, so nothing in it is stale.")
        elif is_document(path) or language_of(path):
            found.add(path)
        else:
            raise HibiError(f"{typed} is neither a document nor source code", "Name one, or a folder.")
    return sorted(found)


def _recorded(workspace: Workspace) -> set[tuple[str, bytes]]:
    events = (event for events in workspace.ledger().claims.values() for event in events)
    quotes = ((e.sides[0].file, e.sides[0].quote) for e in events if isinstance(e, Attest))
    return {(file, wording(quote.exact.encode())) for file, quote in quotes if quote}


def _without_stale(candidates: list[Candidate], stale: list[Stale]) -> list[Candidate]:
    lines = {(row.doc, row.line) for row in stale}
    return [
        row
        for row in candidates
        if not any((row.doc, row.line + below) in lines for below in range(row.text.count("\n") + 1))
    ]


def _record(workspace: Workspace, ref: str | None, chosen: Sequence[Candidate]) -> list[str]:
    from ..record.writer import Writer
    from .record import record_all

    if not chosen:
        return []
    writer = Writer(workspace, ref)
    writer.pinner.read_paths_from_root()
    done = record_all(writer, [row.claim for row in chosen]).results
    return list(dict.fromkeys(one.claim_id for one in done))
