"""A document with a gutter. On a narrow sheet, what the gutter has no room for goes under the sentence."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from rich.text import Text

from ...commands.blame import Blamed, BlameResult
from ...console import printable
from ...history.checking import NO_RESOLVER
from ...phrases import shorten
from ..terminal import Part, plain
from ..wording import headline
from .canvas import COLORS, Sheet, duration

WIDE = 120
COLUMNS = {"state": 8, "commit": 8, "author": 15, "age": 10}
NOTES = 2
REWRAPPED_SHARE = 0.03
URGENCY = ("stale", "ungraded", "pending", "holding")


def draw(sheet: Sheet, result: BlameResult) -> None:
    _heading(sheet, result)
    covering: defaultdict[int, list[Blamed]] = defaultdict(list)
    for claim in sorted(result.claims, key=lambda claim: URGENCY.index(claim.state)):
        for number in range(claim.extent.line, claim.extent.end_line + 1) if claim.extent else ():
            covering[number].append(claim)
    digits, bar = len(str(len(result.lines))), (sheet.glyph("│|"), "dim")
    slim = sheet.width < WIDE and _would_rewrap(result.lines, sheet.width - 2, digits + 3)
    for number, line in enumerate(result.lines, 1):
        claims = covering.get(number, [])
        edge = (sheet.glyph("┃|"), COLORS[claims[0].state]) if claims else bar
        lead = _gutter(sheet, claims, number)
        if not slim:
            lead = plain(lead, (f"{number:>{digits}} ", "dim"), edge, " ")
        elif lead.plain.isspace():
            lead = plain(edge, " ")
        margin = " " * (lead.cell_len - 2)
        sheet.paragraph(_highlighted(line, number, claims), lead=lead, rest=plain(margin, edge, " "))
        for claim in claims:
            if claim.extent and claim.extent.end_line == number and claim.verdict.severity != "clean":
                _explain(sheet, claim, result, plain(margin, bar, " "), f"line {claim.extent.line}: " * slim)
    if gone := [claim for claim in result.claims if not claim.extent]:
        sheet.line()
        sheet.line(("No longer in the document", "bold"))
        for claim in gone:
            sentence = (f'"{shorten(claim.verdict.text, 300)}"', "italic")
            sheet.paragraph(sentence, lead=plain(sheet.sign(claim.state), " "), rest="  ")
            _explain(sheet, claim, result, plain("  "))


def _would_rewrap(lines: Sequence[str], room: int, numbers: int) -> bool:
    """Whether line numbers would cost a document that is wrapped to the terminal its line breaks."""
    return sum(room - numbers < len(line) <= room for line in lines) > len(lines) * REWRAPPED_SHARE


def _heading(sheet: Sheet, result: BlameResult) -> None:
    states = Counter(claim.state for claim in result.claims)
    shown = sorted(states, key=[*COLORS].index)
    tally = [plain("  ", sheet.sign(s), (f" {states[s]:,} {s}", COLORS[s])) for s in shown]
    title = (sheet.place(result.doc, None), "bold"), (f" in {result.snapshot}", "dim")
    sheet.paragraph(
        *title, *(tally or [plain("  has no claims. `hibi scan` finds sentences worth anchoring.")])
    )
    sheet.line()


def _gutter(sheet: Sheet, claims: Sequence[Blamed], number: int) -> Text:
    starting = [claim for claim in claims if claim.extent and claim.extent.line == number]
    columns = COLUMNS if sheet.width >= WIDE else {}
    if not starting:
        return Text(" " * (2 + sum(columns.values()) + len(columns)))
    claim = starting[0]
    cells: dict[str, Part] = {
        "state": (claim.state, COLORS[claim.state]),
        "commit": ((claim.broken_by or "")[:8], "yellow"),
        "author": (claim.author or "", "cyan"),
        "age": "" if claim.age_seconds is None else duration(claim.age_seconds),
    }
    return plain(sheet.sign(claim.state), " ", *(sheet.cell(cells[n], w) + " " for n, w in columns.items()))


def _highlighted(line: str, number: int, claims: Sequence[Blamed]) -> Text:
    def shown(column: int) -> int:
        return len(printable(line[:column].expandtabs(4)))

    text = Text(printable(line.expandtabs(4)))
    for claim in reversed(claims):
        if extent := claim.extent:
            start = extent.column if extent.line == number else len(line) - len(line.lstrip())
            end = extent.end_column if extent.end_line == number else len(line)
            style = "italic" if claim.state == "pending" else f"bold {COLORS[claim.state]}"
            text.stylize(style, shown(start), shown(end))
    return text


def _explain(sheet: Sheet, claim: Blamed, result: BlameResult, margin: Text, line: str = "") -> None:
    verdict, commit = claim.verdict, result.commits.get(claim.broken_by or "")
    lead, rest = plain(margin, (sheet.glyph("╰`") + sheet.glyph("─-") + " ", "dim")), plain(margin, "   ")
    cause = (headline(verdict), COLORS[claim.state] if claim.state != "pending" else "yellow")
    sheet.paragraph((line, "dim"), cause, "  ", (claim.assertion_id, "dim"), lead=lead, rest=rest)
    if claim.broken_by:
        age = "" if claim.age_seconds is None else f", {duration(claim.age_seconds)} ago"
        who = (claim.broken_by[:8], "yellow"), " ", (claim.author or "", "cyan"), age
        sheet.line(rest, *who, (f"  {commit.subject}" if commit else "", "dim"))
    elif claim.state == "stale" and not verdict.expired:
        sheet.line(rest, ("not committed yet", "yellow"))
    notes = (
        [note for side in verdict.sides or () for note in side.notes] if verdict.ungraded else verdict.notes
    )
    for note in notes[:NOTES]:
        sheet.line(rest, (note, "dim"))
    if verdict.ungraded:
        sheet.paragraph((NO_RESOLVER, "dim"), lead=rest)
