"""What every format says about a scan. It holds users' text as it is: each format escapes it."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from hibi_engine.prose.describe import one_line
from hibi_engine.prose.formats import format_of
from hibi_engine.text import digest

from ..check.report import shorten
from ..results import CommitInfo
from .annotations import SENTENCE_CHARS, Annotation, Remark, Rule

if TYPE_CHECKING:
    from ..commands.scan import ScanResult
    from ..scan.report import Candidate, Stale

_KINDS = {
    "removed": ("names something that was removed", "The text names something that the code no longer has."),
    "renamed": ("names something that was renamed", "The text uses a name that the code has replaced."),
    "parameter": ("names a parameter that is gone", "The text names a parameter that is no longer taken."),
    "value": ("quotes a value that has changed", "The text quotes a value or default that is now different."),
    "path": ("names a path that is gone", "The text names a file or folder that no longer exists."),
}


def of_scan(result: "ScanResult") -> list[Annotation]:
    return [_annotation(row, result.commits) for row in result.stale]


def scan_tally(result: "ScanResult") -> str:
    stale, candidates, files = result.summary.stale, result.summary.candidates, result.summary.files
    verdict = (f"{stale:,} stale" if stale else "nothing stale") + " in this shallow clone" * result.shallow
    offered = f"{candidates:,} candidate{'s' * (candidates != 1)}"
    return f"{verdict}, {offered}, {files:,} file{'s' * (files != 1)} read"


def sentence_of(row: "Stale | Candidate") -> str:
    """On one line, without comment markers."""
    return one_line(row.text, format_of(row.doc))


def since(row: "Stale", commits: Mapping[str, CommitInfo]) -> str:
    if not row.commit:
        return "not committed yet"
    by = commits[row.commit]
    return f"since {row.commit[:10]} {by.subject} ({by.author}, {by.date[:10]})"


def _annotation(row: "Stale", commits: Mapping[str, CommitInfo]) -> Annotation:
    title, description = _KINDS[row.kind]
    sentence = sentence_of(row)
    return Annotation(
        Rule(f"stale-{row.kind}", description),
        "error",
        title,
        row.doc,
        row.line,
        shorten(sentence, SENTENCE_CHARS),
        digest(row.doc, sentence, row.symbol),
        [Remark(row.code.file, row.code.line, row.evidence)] if row.code.line else [],
        [row.evidence] * (not row.code.line) + [since(row, commits)],
    )
