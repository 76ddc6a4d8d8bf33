"""`check --write`: a banner in each document that readers should not trust, and in no other."""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from hibi_engine.banner import (
    IsOwn,
    Why,
    found_in,
    lifecycle_notice,
    more_notice,
    nonces_quoting,
    sentence_notice,
    with_banner,
    without_banner,
)
from hibi_engine.errors import HibiError
from hibi_engine.events import Attest
from hibi_engine.model import Match
from hibi_engine.policy import Verdict, severity
from hibi_engine.text import digest

from . import config, files
from .check.documents import Document
from .check.rows import BannerChange
from .git import history, worktree
from .git.history import needs_history
from .paths import is_under, matches_glob
from .phrases import shorten
from .snapshot import Snapshot, Unreadable
from .workspace import Workspace

MAX_SENTENCES = 20
SENTENCE_CHARS = 200
FIRST_NONCE = "00000000"  # of a repository with no commit yet


def write_banners(
    workspace: Workspace,
    snapshot: Snapshot,
    verdicts: Sequence[Verdict],
    documents: Iterable[Document],
    under: str,
) -> list[BannerChange]:
    """Every file is prepared before the first is written."""
    root = workspace.repo.root
    assert root
    settings = config.settings(root)
    marked = {
        path: content
        for path in worktree.files_with(workspace.repo, "HIBI:END v1 ")
        if is_under(path, under) and (content := _content(root, snapshot, path))
    }
    notices = _notices(verdicts, documents, marked)
    sentences: dict[str, list[str]] = {}
    for verdict in verdicts:
        sentences.setdefault(verdict.doc.file, []).append(_quoted(verdict))
    chosen = [
        path
        for path in sorted({*notices, *marked})
        if is_under(path, under) and not any(matches_glob(glob, path) for glob in settings.pristine)
    ]
    nonce = (settings.nonce or _own_nonce(workspace)) if chosen else ""
    changes: list[tuple[BannerChange, str]] = []
    for path in chosen:
        old = marked.get(path) or _content(root, snapshot, path)
        if old is None:
            continue
        # A banner that lists one of the file's claims is ours, though the nonce has changed since.
        bare, quoted = old, sentences.get(path, [])
        for ours in sorted({FIRST_NONCE, nonce, *nonces_quoting(path, old, quoted)}):
            is_own = _own_sentences(workspace, [*quoted, without_banner(path, bare, ours)])
            bare = without_banner(path, bare, ours, is_own)
        new = with_banner(path, bare, nonce, notices.get(path, []))
        if new == bare and path in notices:
            snapshot.snapshots.console.warn(f"{path} got no banner: its format has no place for one")
        if new != old and not os.access(root / path, os.W_OK):
            raise HibiError(
                f"{path} is read-only", f"Make it writable, or list it as pristine in {config.CONFIG}."
            )
        if new == old:
            continue
        if new == bare:
            changes.append((BannerChange(path, "removed"), new))
        else:
            changes.append((BannerChange(path, "added" if old == bare else "updated"), new))
    for change, content in changes:
        files.write_bytes(root, change.path, content.encode())
    return [change for change, _ in changes]


def relocated(workspace: Workspace, verdict: Verdict, snapshot: Snapshot) -> Verdict:
    """The same verdict, at the lines that its sides have now that banners have come and gone."""

    def shifted(index: int, found: Match) -> Match:
        now = workspace.grader.find(verdict.event, index, snapshot)
        return (
            replace(found, line=now.line, span=now.span, rivals=now.rivals)
            if found.span and now.span
            else found
        )

    doc, *code = (shifted(index, found) for index, found in enumerate((verdict.doc, *verdict.code)))
    return replace(verdict, doc=doc, code=tuple(code))


def _notices(
    verdicts: Sequence[Verdict], documents: Iterable[Document], marked: dict[str, str]
) -> dict[str, list[str]]:
    """What each file's banner lists. There is no line number or date, so writing again changes nothing."""
    sentences: dict[str, dict[str, None]] = {}
    for verdict in sorted(verdicts, key=lambda verdict: (verdict.doc.span or (-1, 0), verdict.id)):
        if why := _why(verdict, marked.get(verdict.doc.file, "")):
            sentences.setdefault(verdict.doc.file, {})[sentence_notice(_quoted(verdict), why)] = None
    notices = {path: [*listed][:MAX_SENTENCES] for path, listed in sentences.items()}
    for path, listed in sentences.items():
        if len(listed) > MAX_SENTENCES:
            notices[path].append(more_notice(len(listed) - MAX_SENTENCES))
    for document in documents:
        if document.lifecycle != "active":
            notice = lifecycle_notice(document.lifecycle, document.successor or "")
            notices.setdefault(document.path, []).insert(0, notice)
    return notices


def _own_sentences(workspace: Workspace, current: Sequence[str]) -> IsOwn:
    """Those that the current texts or the ledger have too. The ledger is read only for an earlier wording."""
    is_current = found_in(current)

    @cache
    def earlier() -> IsOwn:
        ledger = workspace.ledger()
        wordings = {one.wording: one.id for one in ledger.headings.values() if one.wording}
        events = (event for event in map(ledger.event, wordings.values()) if isinstance(event, Attest))
        return found_in(event.text for event in events)

    return lambda listed: is_current(listed) or earlier()(listed)


def _quoted(verdict: Verdict) -> str:
    return shorten(verdict.event.text, SENTENCE_CHARS)


def _why(verdict: Verdict, content: str) -> Why | None:
    if severity(verdict) != "gating":
        # Only a run of its verifiers can clear a claim that they refuted.
        untried = verdict.event.terms.verifiers and verdict.behavior not in ("supported", "refuted")
        if untried and severity(replace(verdict, behavior="refuted")) == "gating":
            listed = nonces_quoting(verdict.doc.file, content, [_quoted(verdict)], Why.VERIFIER)
            return Why.VERIFIER if listed else None
        return None
    if not verdict.doc.holds:
        return Why.DOC
    if verdict.drifted:
        return Why.CODE
    return Why.VERIFIER if verdict.behavior == "refuted" else Why.DUE


def _own_nonce(workspace: Workspace) -> str:
    """From the first commit, so that every clone agrees without a file to share."""
    repo = workspace.repo
    if not repo.head:
        return FIRST_NONCE
    first = history.first_commit(repo, repo.head)
    if repo.had_parents(first):
        raise needs_history("banners are marked with the repository's first commit")
    return digest(first)[:8]


def _content(root: Path, snapshot: Snapshot, path: str) -> str | None:
    """With its BOM and line ends. A snapshot has no text for what is, or lies behind, a symbolic link."""
    with suppress(Unreadable, FileNotFoundError):
        try:
            return (root / path).read_bytes().decode() if snapshot.text(path) else None
        except UnicodeError:
            snapshot.snapshots.console.warn(f"{path} got no banner: in the working tree it is not UTF-8")
    return None
