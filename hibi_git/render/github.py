"""GitHub Actions workflow commands, which put a note on a line of a pull request."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..commands.check import CheckResult
from ..console import printable
from . import Output
from .annotations import Annotation, of_check, place, print_in_utf8
from .findings import of_scan, scan_tally
from .since import of_since
from .wording import tally

if TYPE_CHECKING:
    from ..commands.scan import ScanResult

SENTENCES_AT_CODE = 10
_IN_MESSAGE = str.maketrans({"%": "%25", "\n": "%0A"})
_IN_PROPERTY = str.maketrans({"%": "%25", ":": "%3A", ",": "%2C"})


def show_check(result: CheckResult, output: Output) -> None:
    write(of_check(result) + of_since(result), tally(result.summary, result.since))


def show_scan(result: "ScanResult", output: Output) -> None:
    write(of_scan(result), scan_tally(result))


def write(annotations: Sequence[Annotation], summary: str) -> None:
    """One at each sentence, and one at each piece of code, which is the line that a diff shows."""
    print_in_utf8()
    stranded: dict[tuple[str, int | None], list[Annotation]] = {}
    for one in annotations:
        for remark in one.code:
            stranded.setdefault((remark.file, remark.line), []).append(one)
    for one in annotations:
        # The log shows only the message, so that names the place too.
        heading = f"{place(one.file, one.line)}: {one.title}"
        _command(one.level, one.file, one.line, one.title, [heading, *one.lines()])
        for remark in one.code:
            if sentences := stranded.pop((remark.file, remark.line), None):
                rows = [f"{place(remark.file, remark.line)}: {remark.text}", *_described_by(sentences)]
                _command(one.level, remark.file, remark.line, "the docs describe this code", rows)
    print("hibi:", printable(summary))


def _described_by(sentences: Sequence[Annotation]) -> list[str]:
    rows = [f'{place(one.file, one.line)} says "{one.sentence}"' for one in sentences[:SENTENCES_AT_CODE]]
    if more := len(sentences) - len(rows):
        rows.append(f"and {more:,} more")
    return rows


def _command(level: str, file: str, line: int | None, title: str, rows: Sequence[str]) -> None:
    properties = {"file": file, "line": str(line or 1), "title": f"hibi: {title}"}
    listed = ",".join(f"{key}={printable(text).translate(_IN_PROPERTY)}" for key, text in properties.items())
    message = "\n".join(map(printable, rows)).translate(_IN_MESSAGE)
    print(f"::{level} {listed}::{message}")
