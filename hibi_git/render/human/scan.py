"""What a scan found, and its questions."""

from collections.abc import Mapping

from hibi_engine.index.files import grouped

from ...commands.scan import ScanResult
from ...console import printable
from ...phrases import count, shorten
from ...results import CommitInfo
from ...scan.report import Candidate, Silent, Stale
from .. import Output
from ..findings import scan_tally, sentence_of, since
from ..keys import read_key
from ..terminal import Terminal, plain

SENTENCE_CHARS = 300
SHOWN_CANDIDATES = 5
ANSWERS = "[y] record  [n] skip  [a] record all the rest  [q] finish"


def show_scan(result: ScanResult, output: Output) -> None:
    screen = Terminal(output)
    for rows in grouped((row.cause, row) for row in result.stale).values():
        _finding(screen, rows, result.commits)
    _silent(screen, result.dismissed or [])
    _silent(screen, result.unknown or [])
    if not isinstance(result.recorded, list) and (output.explain or not result.stale):
        _candidates(screen, result.candidates)
    _fixes(screen, result)
    screen.line(screen.sign("gating" if result.stale else "clean"), " ", (scan_tally(result), "bold"))
    if isinstance(result.recorded, list):
        screen.line(
            f"Recorded {count(len(result.recorded), 'claim')}.",
            " `hibi check` grades them." if result.recorded else "",
        )
    elif output.hints and (hint := _hint(result)):
        screen.paragraph((hint, "dim"), indent=0)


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


def _hint(result: ScanResult) -> str:
    if certain := sum(1 for row in result.stale if row.proposal and row.proposal.certain):
        return f"`hibi scan --fix` corrects {certain:,} of them."
    if result.stale:
        return "If one is meant, put a comment above it that says `hibi-dismiss: REASON`."
    return (
        "Add --interactive to choose which candidates to record, or --record for all."
        if result.candidates
        else ""
    )


def _finding(screen: Terminal, rows: list[Stale], commits: Mapping[str, CommitInfo]) -> None:
    """One cause, with every place that it makes false."""
    place, first = screen.output.place, rows[0]
    screen.line(screen.sign("gating"), " ", (first.evidence, "bold red"))
    for row in rows:
        screen.line("  ", (place(row.doc, row.line), "bold"))
        if row.evidence != first.evidence:
            screen.paragraph((row.evidence, "red"))
        _sentence(screen, row)
        if row.proposal:
            label = "correction: " if row.proposal.certain else "proposed: "
            screen.paragraph((label, "dim"), (shorten(row.proposal.new, SENTENCE_CHARS), "green"))
        if screen.output.explain and row.written_in:
            screen.paragraph((f"written in {row.written_in[:10]}", "dim"))
    if first.code.line:
        screen.line("  ", ("see ", "dim"), (place(first.code.file, first.code.line), "blue"))
    oldest = min(rows, key=lambda row: commits[row.commit].date if row.commit else "~")
    screen.paragraph((since(oldest, commits), "dim"), indent=2)
    screen.line()


def _silent(screen: Terminal, rows: list[Silent]) -> None:
    for title, same in sorted(grouped((f"{row.rule}: {row.reason}", row) for row in rows).items()):
        screen.line((title, "bold"), f" ({len(same):,})")
        for row in same:
            screen.line(
                "  ", (screen.output.place(row.doc, row.line), "blue"), f"  {row.fact} {shorten(row.name)}"
            )
        screen.line()


def _candidates(screen: Terminal, candidates: list[Candidate]) -> None:
    shown = candidates if screen.output.explain else candidates[:SHOWN_CANDIDATES]
    if not shown:
        return
    screen.line(("Candidates for claims, best first", "bold"))
    for candidate in shown:
        _candidate(screen, candidate)
    if len(candidates) > len(shown):
        screen.line("  ", (f"and {len(candidates) - len(shown):,} more, which --explain lists", "dim"))
    screen.line()


def _fixes(screen: Terminal, result: ScanResult) -> None:
    for line in (result.patch or "").split("\n")[:-1]:
        print("\t".join(map(printable, line.split("\t"))))
    for fixed in result.fixed or ():
        screen.line("Corrected ", (screen.output.place(fixed.file, fixed.line), "bold"))
        screen.paragraph((shorten(fixed.new, SENTENCE_CHARS), "green"))
    if result.patch == "" or result.fixed == []:
        screen.line("No correction is certain, so nothing is written.")


def _candidate(screen: Terminal, row: Candidate) -> None:
    place = screen.output.place
    anchor = f"{place(row.code.file, row.code.line)}  {row.symbol}"
    screen.line("  ", (place(row.doc, row.line), "bold"), "  ", (anchor, "blue"))
    _sentence(screen, row)


def _sentence(screen: Terminal, row: Stale | Candidate) -> None:
    sentence = plain((shorten(sentence_of(row), SENTENCE_CHARS), "italic"))
    sentence.highlight_words([row.name], "bold underline")
    screen.paragraph(sentence)
