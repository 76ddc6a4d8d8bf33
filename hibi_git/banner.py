"""`check --write`: a banner in each document that readers should not trust, and in no other."""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from hibi_engine.banner import with_banner, without_banner
from hibi_engine.errors import HibiError
from hibi_engine.model import Finding
from hibi_engine.policy import Case, severity
from hibi_engine.text import digest

from . import config, files
from .check.documents import Document
from .check.lineage import needs_history
from .check.report import shorten
from .check.verdict import BannerChange
from .console import warn
from .git import run
from .git.process import GitFailed
from .paths import is_under, matches_glob
from .project import Project
from .snapshot import Snapshot, Unreadable

MAX_SENTENCES = 20
SENTENCE_CHARS = 200
FIRST_NONCE = "00000000"  # of a repository with no commit yet


def write_banners(
    project: Project, snapshot: Snapshot, cases: Sequence[Case], documents: Iterable[Document], under: str
) -> list[BannerChange]:
    """Every file is prepared before the first is written."""
    root = project.repo.root
    assert root
    settings, notices = config.settings(root), _notices(cases, documents)
    chosen = [
        path
        for path in sorted({*notices, *_with_banners()})
        if is_under(path, under) and not any(matches_glob(glob, path) for glob in settings.pristine)
    ]
    nonce = (settings.nonce or _own_nonce(project)) if chosen else ""
    changes: list[tuple[BannerChange, str]] = []
    for path in chosen:
        if (old := _content(root, snapshot, path)) is None:
            continue
        bare = without_banner(path, without_banner(path, old, FIRST_NONCE), nonce)
        new = with_banner(path, bare, nonce, notices.get(path, []))
        if new == bare and path in notices:
            warn(f"{path} got no banner: its format has no place for one")
        if new != old and not os.access(root / path, os.W_OK):
            raise HibiError(
                f"{path} is read-only", f"Make it writable, or list it as pristine in {config.CONFIG}."
            )
        if new != old:
            changes.append(
                (BannerChange(path, "removed" if new == bare else "added" if old == bare else "updated"), new)
            )
    for change, content in changes:
        files.write_bytes(root, change.path, content.encode())
    return [change for change, _ in changes]


def relocated(project: Project, case: Case, snapshot: Snapshot) -> Case:
    """The same verdict, at the lines that its sides have now that banners have come and gone."""

    def shifted(index: int, found: Finding) -> Finding:
        now = project.grader.find(case.event, index, snapshot)
        return (
            replace(found, line=now.line, span=now.span, rivals=now.rivals)
            if found.span and now.span
            else found
        )

    doc, *code = (shifted(index, found) for index, found in enumerate((case.doc, *case.code)))
    return replace(case, doc=doc, code=tuple(code))


def _notices(cases: Sequence[Case], documents: Iterable[Document]) -> dict[str, list[str]]:
    """They hold no line number or date, so that writing again changes nothing."""
    sentences: dict[str, dict[str, None]] = {}
    for case in sorted(cases, key=lambda case: (case.doc.span or (-1, 0), case.id)):
        if severity(case) == "gating":
            notice = f'"{shorten(case.event.text, SENTENCE_CHARS)}" ({_cause(case)})'
            sentences.setdefault(case.doc.file, {})[notice] = None
    notices = {path: [*listed][:MAX_SENTENCES] for path, listed in sentences.items()}
    for path, listed in sentences.items():
        notices[path] += [f"and {len(listed) - MAX_SENTENCES:,} more"] * (len(listed) > MAX_SENTENCES)
    for document in documents:
        if document.lifecycle != "active":
            instead = f" Read {document.successor} instead." if document.successor else ""
            notices.setdefault(document.path, []).insert(
                0, f"This document is {document.lifecycle}.{instead}"
            )
    return notices


def _cause(case: Case) -> str:
    if not case.doc.holds:
        return "changed or removed since it was checked"
    if case.drifted:
        return "the code it describes has changed"
    return "its verifier fails" if case.behavior == "refuted" else "due for review"


def _with_banners() -> list[str]:
    """Also those that were renamed, or whose claims are long gone."""
    try:
        search = "grep", "--no-recurse-submodules", "--untracked", "--no-color", "--full-name", "-alzF"
        return run(*search, "HIBI:END v1 ", "--", ":/").split("\0")[:-1]
    except GitFailed as error:
        if "fatal:" in error.output:
            raise
        return []


def _own_nonce(project: Project) -> str:
    """From the first commit, so that every clone agrees without a file to share."""
    repo = project.repo
    if not repo.head:
        return FIRST_NONCE
    first = run("rev-list", "--first-parent", "--max-parents=0", repo.head).strip()
    if repo.had_parents(first):
        raise needs_history("banners are marked with the repository's first commit")
    return digest(first)[:8]


def _content(root: Path, snapshot: Snapshot, path: str) -> str | None:
    """With its BOM and line ends. A snapshot has no text for what is, or lies behind, a symbolic link."""
    with suppress(Unreadable, FileNotFoundError):
        try:
            return (root / path).read_bytes().decode() if snapshot.text(path) else None
        except UnicodeError:
            warn(f"{path} got no banner: in the working tree it is not UTF-8")
    return None
