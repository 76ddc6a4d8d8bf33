"""What every format says about a scan. It holds users' text as it is: each format escapes it."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from hibi_engine.formats import format_of
from hibi_engine.prose import one_line
from hibi_engine.text import digest

from ..phrases import count, shorten
from ..results import CommitInfo
from .annotations import SENTENCE_CHARS, Annotation, Remark, Rule

if TYPE_CHECKING:
    from ..commands.scan import ScanResult
    from ..scan.report import Candidate, Stale

_KINDS = {
    "removed": ("names something that was removed", "The text names something that the code no longer has."),
    "renamed": ("names something that was renamed", "The text uses a name that the code has replaced."),
    "name": ("names something that does not exist", "The text names something that the code does not have."),
    "parameter": (
        "has a wrong parameter",
        "The text names or passes parameters that a function does not take.",
    ),
    "value": ("gives a wrong value", "The text gives a value or default that differs from the code's."),
    "path": ("names a path that does not exist", "The text names or links to a file that does not exist."),
    "fragment": ("links to a heading that does not exist", "A link's fragment or label leads nowhere."),
    "target": ("runs a target that does not exist", "A command names a target that is not defined."),
    "list": ("has a list that differs from the code", "A list has a dead entry, or lacks one."),
    "flag": ("uses a flag that does not exist", "A command has a flag or subcommand that the program lacks."),
    "example": ("has a broken example", "An example does not parse, or is not what its source file has."),
    "version": ("differs from the manifest", "A version, extra or feature is not the manifest's."),
    "setting": (
        "names a setting that does not exist",
        "The text names a variable or key that nothing reads.",
    ),
}


def of_scan(result: "ScanResult") -> list[Annotation]:
    return [_annotation(row, result.commits) for row in result.stale]


def scan_tally(result: "ScanResult") -> str:
    total = result.summary
    holds = "1 fact holds" if total.holds == 1 else f"{total.holds:,} facts hold"
    false = (
        "1 is false" if total.stale == 1 else f"{total.stale:,} are false" if total.stale else "none is false"
    )
    parts = [holds, false, f"{total.unknown:,} unknown"]
    if total.dismissed:
        parts.append(f"{total.dismissed:,} dismissed")
    files = count(total.files, "file")
    return f"{', '.join(parts)}, in {files}" + (" of a shallow clone" if result.shallow else "")


def sentence_of(row: "Stale | Candidate") -> str:
    """On one line, without comment markers."""
    return one_line(row.text, format_of(row.doc))


def since(row: "Stale", commits: Mapping[str, CommitInfo]) -> str:
    if row.story == "unknown":
        return "since before this shallow clone begins"
    if not row.commit:
        return "not committed yet"
    by = commits[row.commit]
    start = "since it was written in" if row.commit == row.written_in else "since"
    return f"{start} {row.commit[:10]} {by.subject} ({by.author}, {by.date[:10]})"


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
        [since(row, commits)] if row.code.line else [row.evidence, since(row, commits)],
        row.proposal,
    )
