"""One question of a review, and the keys that answer it."""

from collections.abc import Mapping, Sequence

from hibi_engine.mentions import unlinked

from ...phrases import shorten
from ...record import narrowing
from ...record.revising import Moves
from ...record.suggestions import Successor
from ...review.question import Question
from ..terminal import Part, Terminal, plain
from ..wording import headline
from .attested import comparison, times
from .review import rewording, sentence

HELP = {
    "y": "The sentence is true. It is attested again, and keeps its trust.",
    "a": "So are the rest on this change, but for those that need a look of their own.",
    "f": "Correct the sentence as proposed, and attest it.",
    "e": "Edit the sentence in $EDITOR. It is attested when you have changed it.",
    "n": "It is true, and needs only a narrower anchor.",
    "1-3": "Take that span in place of the one that is lost.",
    "x": "Drop the lost span, and keep the claim's other code.",
    "p": "Point the claim at another span.",
    "r": "Retire the claim: it stops gating.",
    "s": "Leave it for now.",
    "u": "Undo the last answer, edits included.",
    "d": "Show the change again, in full.",
    "q": "Quit. Every answer so far is saved.",
}


def place_of(screen: Terminal, question: Question) -> str:
    return screen.output.place(question.document, question.line)


def statement(screen: Terminal, question: Question, label: Part) -> None:
    row, aside = question.row, "" if question.moves else headline(question.row)
    screen.line(
        label,
        (place_of(screen, question), "bold"),
        ("" if aside in ("", "code changed") else f"  {aside}", "yellow"),
    )
    sentence(screen, *question.wording, row.mentioned or ())


def options(screen: Terminal, question: Question) -> None:
    """What hibi knows about the question, and what it proposes."""
    row = question.row
    # A diff has said what happened to the sides that hibi grades itself.
    said = {note for side in row.sides or () for note in side.notes if question.can_confirm or question.lost}
    for note in (note for note in row.notes if note not in said):
        screen.paragraph((note[:1].upper() + note[1:], "yellow"))
    if question.proposal:
        screen.line(_key("f"), "Proposed:")
        rewording(screen, question.proposal.old, question.proposal.new, indent=6)
    if question.lost:
        what = "code" if question.focus else "sentence"
        found = f"The {what} may have become:" if question.successors else f"Nothing resembles the {what}."
        screen.paragraph((found, "yellow"))
        candidates(screen, question.successors, is_code=bool(question.focus))
    elif question.narrower and question.can_confirm:
        again = narrowing.reanchors(question.writer, question.event)
        tiresome = f"Reanchored {times(again)} with this sentence. " if again >= narrowing.TIRESOME else ""
        narrower(screen, question, "n", question.narrower, tiresome)


def narrower(screen: Terminal, question: Question, key: str, moves: Moves, preface: str = "") -> None:
    sides = narrowing.shown(question.snapshot, moves)
    names = ", ".join(side.symbol or f"`{shorten(side.text, 48)}`" for side in sides)
    (cost,) = narrowing.costs(question.writer, [(question.event.sides, moves)])
    screen.paragraph(_key(key, 0), (preface, "yellow"), "Narrow to ", (names, "blue"))
    if cost:
        screen.paragraph((comparison(cost), "dim"), indent=6)


def candidates(screen: Terminal, successors: Sequence[Successor], is_code: bool) -> None:
    for number, one in enumerate(successors, 1):
        place = screen.output.place(one.spot.file, one.line)
        screen.line(
            _key(str(number)),
            (place, "blue"),
            f"  {one.spot.symbol}" if one.spot.symbol else "",
            (f"  {one.similarity:.0%} alike", "dim"),
        )
        if is_code:
            screen.excerpt(one.text.partition("\n")[0], limit=1)
        else:
            screen.paragraph((f'"{shorten(unlinked(one.text), 600)}"', "italic"), indent=6)


def menu(screen: Terminal, labels: Mapping[str, str]) -> None:
    """It wraps between choices."""
    row = plain()
    for key, label in labels.items():
        choice = plain("  ", (key, "bold cyan"), f" {label}")
        if row.cell_len + choice.cell_len >= screen.console.width:
            screen.line(row)
            row = plain()
        row += choice
    screen.line(row)


def explain(screen: Terminal) -> None:
    for key, meaning in HELP.items():
        screen.line((f"  {key:>3}  ", "bold cyan"), meaning)


def _key(key: str, indent: int = 4) -> Part:
    return (f"{' ' * indent}{key} ", "bold cyan")
