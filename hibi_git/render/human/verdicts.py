"""A verdict, as a block of lines."""

from collections.abc import Mapping

from ...check.report import verifier_note
from ...check.rows import SideReport, VerdictRow
from ...phrases import shorten
from ...results import CommitInfo
from ..terminal import STYLES, Part, Terminal, plain
from ..wording import blame, headline

SENTENCE_CHARS = 400


def verdict_block(screen: Terminal, verdict: VerdictRow, commits: Mapping[str, CommitInfo]) -> None:
    doc, place = verdict.locations.doc, screen.output.place
    screen.line(
        "  ",
        screen.sign(verdict.severity),
        " ",
        (place(doc.file, doc.line), "bold"),
        "  ",
        (headline(verdict), STYLES[verdict.severity]),
        "  ",
        (verdict.assertion_id, "dim"),
    )
    sentence = plain((f'"{shorten(verdict.text, SENTENCE_CHARS)}"', "italic"))
    sentence.highlight_words(verdict.mentioned or (), "bold underline")
    screen.paragraph(sentence)
    said = set()
    for side in verdict.sides or ():
        _side(screen, side)
        said.update(side.notes)
    outputs = {verifier_note(run): run.output for run in verdict.verifiers or ()}
    for note in verdict.notes:
        if note not in said:
            screen.paragraph((note, "yellow"))
        for row in outputs.get(note, "").splitlines():
            screen.line("      ", ("| ", "dim"), row.expandtabs(4))
    for advisory in verdict.advisories or ():
        model = f" ({advisory.provenance.model})" if advisory.provenance else ""
        screen.paragraph((f"{advisory.resolver}{model}: ", "magenta"), advisory.message)
    if verdict.proposal:
        screen.paragraph(("proposed ", "dim"), (shorten(verdict.proposal.new, SENTENCE_CHARS), "green"))
    if cause := blame(verdict, commits):
        screen.paragraph((cause, "dim"))
    if verdict.remediation:
        titles: dict[str, str] = {}
        for action in verdict.remediation.actions:
            titles.setdefault(action.command, action.title)
        width = max(map(len, titles))
        for command, title in titles.items():
            screen.line("    ", ("$ ", "dim"), (command.ljust(width), "cyan"), (f"  # {title}", "dim"))


def _side(screen: Terminal, side: SideReport) -> None:
    if (side.role == "code" and side.state != "skipped") or side.rule:
        state: Part = (side.state, "green" if side.state in ("unchanged", "moved") else "red")
        symbol = f"  {side.symbol}" if side.symbol else ""
        screen.line("    ", (screen.output.place(side.file, side.line), "blue"), symbol, "  ", state)
    if side.now:
        screen.paragraph(("now ", "dim"), (f'"{shorten(side.now, SENTENCE_CHARS)}"', "italic"))
    for note in side.notes:
        before, arrow, after = note.partition(" -> ")
        parts: list[Part] = [(before, "red"), arrow, (after, "green")] if arrow else [note]
        screen.paragraph(*parts, indent=6)
    if side.rule:
        scores = "".join(f", {kind} {score:.2f}" for kind, score in (side.scores or {}).items())
        screen.paragraph((f"{side.rule}; confidence {side.confidence:.2f}{scores}", "dim"), indent=6)
