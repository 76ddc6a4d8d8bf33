"""A claim's life as a line of commits, newest first."""

from typing import TYPE_CHECKING

from ...commands.log import CommitEntry, EventEntry, LogResult
from ...history.checking import NO_RESOLVER
from ...history.states import State
from ...phrases import shorten
from ..diff import code_diff, sentence_diff
from ..terminal import Part, plain
from ..wording import headline
from .canvas import COLORS, Sheet

if TYPE_CHECKING:
    from ...history.edits import SpanEdit

SENTENCE_CHARS = 600
TURNS = {
    "broke": "broke it",
    "repaired": "holds again",
    "retired": "retired from here",
    "revived": "in force again",
}
ACTIONS = {"record": "recorded", "reanchor": "reanchored", "retire": "retired", "revoke": "event revoked"}
ACTIONS |= {"ignore": "risk accepted", "supersede": "superseded", "import": "imported"}
CHANGES = {"added": "appears", "removed": "is gone", "ambiguous": "is now in several places"}


def draw(sheet: Sheet, result: LogResult) -> None:
    verdict, doc = result.verdict, result.verdict.locations.doc
    state = (headline(verdict), f"bold {COLORS[result.state]}")
    sheet.paragraph(
        *((sheet.place(doc.file, doc.line), "bold"), "  ", state, "  ", (result.claim_id, "dim")),
        lead=plain(sheet.sign(result.state), " "),
        rest="  ",
    )
    sheet.paragraph((f'"{shorten(verdict.text, SENTENCE_CHARS)}"', "italic"), lead="  ")
    for code in verdict.locations.code:
        sheet.paragraph((sheet.place(code.file, code.line), "blue"), lead="  ")
    if verdict.ungraded:
        sheet.paragraph((NO_RESOLVER, "yellow"), lead="  ")
    sheet.line()
    for entry, earlier in zip(result.entries, _states_before(result), strict=True):
        rail = plain((sheet.glyph("┃!" if earlier == "stale" else "│|"), COLORS[earlier]), " ")
        if isinstance(entry, CommitEntry):
            _commit(sheet, entry, rail)
        else:
            _event(sheet, entry, rail)
        if entry is not result.entries[-1]:
            sheet.paragraph(lead=rail)


def _states_before(result: LogResult) -> list[State]:
    """The rail under an entry has the state that led up to it."""
    states: list[State] = ["pending"]
    for entry in reversed(result.entries[1:]):
        if isinstance(entry, CommitEntry):
            states.append(entry.state)
        elif entry.in_force_from:
            states.append("retired" if entry.event.action == "retire" else "holding")
        else:
            states.append(states[-1])
    return states[::-1]


def _commit(sheet: Sheet, entry: CommitEntry, rail: Part) -> None:
    color = COLORS[entry.state]
    sign = sheet.sign(entry.state) if entry.turn else (sheet.glyph("○o" if color == "dim" else "●*"), color)
    quiet = {"stale": "still stale", "holding": "holds", "pending": "", "retired": "retired"}
    outcome = (TURNS[entry.turn], f"bold {color}") if entry.turn else (quiet[entry.state], "dim")
    who: list[Part] = [("not committed yet", "yellow")]
    if entry.commit and entry.date:
        who = [(entry.commit[:10], "yellow"), f"  {entry.date[:10]}  ", (entry.author or "", "cyan")]
    sheet.paragraph(*who, "  ", outcome, lead=plain(sign, " "), rest=rail)
    if entry.subject:
        sheet.line(rail, (entry.subject, "bold"))
    for edit in entry.edits:
        _edit(sheet, edit, rail)


def _edit(sheet: Sheet, edit: "SpanEdit", rail: Part) -> None:
    name = "the sentence" if edit.role == "doc" else edit.symbol or "the code"
    what = [CHANGES.get(edit.change, edit.change)] if edit.change != "moved" else []
    what += [f"moved from {sheet.place(edit.from_file, None)}"] if edit.from_file else []
    place = (sheet.place(edit.file, edit.line), "blue")
    sheet.paragraph(place, f"  {name} ", (", ".join(what), "dim"), lead=rail)
    if edit.change in ("moved", "ambiguous"):
        return
    limit = 16 if edit.change == "changed" else 4
    diff = sentence_diff if edit.role == "doc" else code_diff
    sheet.rows += [plain(rail, "  ", row) for row in diff(edit.before, edit.after, sheet.width - 4, limit)]


def _event(sheet: Sheet, entry: EventEntry, rail: Part) -> None:
    event = entry.event
    note = f"in force from {entry.in_force_from[:10]}" if entry.in_force_from else ""
    action = (ACTIONS.get(event.action, event.action).ljust(10), "bold magenta")
    author = (event.author.partition(" <")[0], "cyan")
    sheet.paragraph(
        *(action, f"  {event.date[:10]}  ", author, "  ", ("revoked" if event.revoked else note, "dim")),
        lead=plain((sheet.glyph("◆@"), "magenta"), " "),
        rest=rail,
    )
    for name, value in (("reason", event.reason), ("due for review by", event.terms and event.terms.ttl)):
        if value:
            sheet.paragraph((f"{name}: ", "dim"), str(value), lead=rail)
