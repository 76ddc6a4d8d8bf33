"""One plain line for each claim that needs attention, for editors and logs."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from ..check.rows import VerdictRow
from ..commands.check import CheckResult
from ..console import printable
from ..phrases import shorten
from . import Output
from .findings import scan_tally, sentence_of, since
from .since import show_compact as show_since
from .wording import headline, inert, tally

if TYPE_CHECKING:
    from ..commands.listing import ListResult
    from ..commands.scan import ScanResult


def show_check(result: CheckResult, output: Output) -> None:
    _rows((verdict for verdict in result.verdicts if verdict.severity != "clean"), output)
    if result.since:
        show_since(result, output)
    print(tally(result.summary))


def show_list(result: "ListResult", output: Output) -> None:
    if isinstance(result.claims, list):
        _rows(result.claims, output)
    else:
        print("".join(f"{id}\n" for id in result.ids), end="")


def show_scan(result: "ScanResult", output: Output) -> None:
    for row in result.stale:
        place, sentence = output.place(row.doc, row.line), shorten(sentence_of(row))
        said = f'stale: {row.evidence}: "{sentence}" ({since(row, result.commits)})'
        if row.proposal:
            said += f' proposed: "{shorten(row.proposal.new)}"'
        print(inert(f"{place}: {printable(said)}"))
    print(scan_tally(result))


def _rows(verdicts: Iterable[VerdictRow], output: Output) -> None:
    for verdict in verdicts:
        doc = verdict.locations.doc
        code = (output.place(place.file, place.line) for place in verdict.locations.code)
        notes = f" ({'; '.join(verdict.notes)})" if verdict.notes else ""
        row = f'{verdict.severity}: {headline(verdict)}: "{shorten(verdict.text)}" {" ".join(code)}{notes}'
        place = output.place(doc.file, doc.line or 1)
        print(inert(f"{place}: {printable(row)} {verdict.assertion_id}"))
