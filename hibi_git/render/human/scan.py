"""What a scan found, and its questions."""

from collections.abc import Mapping

from ...check.report import shorten
from ...commands.scan import ScanResult
from ...results import CommitInfo
from ...scan.report import Candidate, Stale
from .. import Output
from ..findings import scan_tally, sentence_of, since
from ..keys import read_key
from ..terminal import Terminal, count, plain

SENTENCE_CHARS = 300
SHOWN_CANDIDATES = 5
ANSWERS = "[y] record  [n] skip  [a] record all the rest  [q] finish"


def show_scan(result: ScanResult, output: Output) -> None:
    screen = Terminal(output)
    for row in result.stale:
        _stale(screen, row, result.commits)
        screen.line()
    shown = result.candidates[: None if output.explain else SHOWN_CANDIDATES]
    if shown and not isinstance(result.recorded, list):
        screen.line(("Candidates, best first", "bold"))
        for candidate in shown:
            _candidate(screen, candidate)
        if more := len(result.candidates) - len(shown):
            screen.line("  ", (f"and {more:,} more, which --explain lists", "dim"))
        screen.line()
    screen.line(screen.sign("gating" if result.stale else "clean"), " ", (scan_tally(result), "bold"))
    if isinstance(result.recorded, list):
        screen.line(
            f"Recorded {count(len(result.recorded), 'claim')}.",
            " `hibi check` grades them." * bool(result.recorded),
        )
    elif result.candidates and output.hints:
        screen.line(("Add --interactive to choose which candidates to record, or --record for all.", "dim"))


def ask(result: ScanResult, output: Output) -> list[Candidate]:
    screen, chosen = Terminal(output), []
    for done, candidate in enumerate(result.candidates):
        screen.line((f"{done + 1} of {len(result.candidates):,}", "dim"))
        _candidate(screen, candidate)
        screen.line("  ", (ANSWERS, "cyan"))
        while (key := read_key().lower()) not in ("y", "n", "a", "q", "escape", ""):
            pass
        screen.line()
        chosen += result.candidates[done:] if key == "a" else [candidate] * (key == "y")
        if key not in ("y", "n"):
            break
    return chosen


def _stale(screen: Terminal, row: Stale, commits: Mapping[str, CommitInfo]) -> None:
    place = screen.output.place
    screen.line(screen.sign("gating"), " ", (place(row.doc, row.line), "bold"), "  ", (row.evidence, "red"))
    _sentence(screen, row)
    if row.code.line:
        screen.line("    ", (place(row.code.file, row.code.line), "blue"))
    screen.paragraph((since(row, commits), "dim"))
    if screen.output.explain:
        screen.paragraph((f"written in {row.written_in[:10]}, when {row.name} meant {row.symbol}", "dim"))


def _candidate(screen: Terminal, row: Candidate) -> None:
    place = screen.output.place
    anchor = f"{place(row.code.file, row.code.line)}  {row.symbol}"
    screen.line("  ", (place(row.doc, row.line), "bold"), "  ", (anchor, "blue"))
    _sentence(screen, row)


def _sentence(screen: Terminal, row: Stale | Candidate) -> None:
    sentence = plain((shorten(sentence_of(row), SENTENCE_CHARS), "italic"))
    sentence.highlight_words([row.name], "bold underline")
    screen.paragraph(sentence)
