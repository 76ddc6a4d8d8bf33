"""review: changes, the sentences that rest on them, and what was decided."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from rich.text import Text

from hibi_engine.mentions import unlinked
from hibi_engine.values import occurrences

from ...phrases import count, shorten
from ...review.as_json import Group, Item
from ...review.changes import CodeChange
from .. import Output
from ..diff import code_diff, sentence_diff
from ..terminal import Terminal, plain

if TYPE_CHECKING:
    from ...commands.review import ReviewResult

DIFF_LINES = 120
GONE_LINES = 12
SENTENCE_CHARS = 1_200


def show_review(result: "ReviewResult", output: Output) -> None:
    screen = Terminal(output)
    for number, group in enumerate(result.groups or (), 1):
        rule(screen, f"Change {number} of {len(result.groups or ())}")
        _group(screen, group)
    for fix in result.fixes or ():
        screen.line(screen.sign("clean"), " ", (output.place(fix.proposal.file, fix.proposal.line), "bold"))
        rewording(screen, fix.proposal.old, fix.proposal.new)
    answers = Counter(decision.answer for decision in result.decisions)
    if isinstance(result.fixes, list):
        verb = "Would correct" if result.dry_run else "Corrected and reanchored"
        screen.line(
            f"{verb} {count(len(result.fixes), 'claim')}." if result.fixes else "No correction is certain."
        )
    elif answers:
        screen.line(
            "" if set(answers) == {"skipped"} else "Saved: ",
            ", ".join(f"{n:,} {a}" for a, n in answers.items()),
            ".",
        )
    if result.count:
        screen.line(
            screen.sign("gating"), f" {count(result.count, 'claim')} left to review in {result.snapshot}"
        )
    else:
        screen.line(
            screen.sign("clean"), f" Nothing {'left ' if answers else ''}to review in {result.snapshot}"
        )
    steps = ["commit the edited documents"] if {"edited", "fixed"} & set(answers) else []
    if any(one.event_id for one in result.decisions):
        steps.append("run `hibi sync` to share the answers")
    if steps and output.hints:
        screen.line((f"  Next, {', and '.join(steps)}.", "dim"))


def rule(screen: Terminal, title: str) -> None:
    dash = "─" if screen.unicode else "-"
    screen.line(
        (f"{dash * 2} ", "dim"),
        (title, "bold"),
        (" " + dash * (screen.console.width - len(title) - 5), "dim"),
    )


def code_change(screen: Terminal, change: CodeChange, limit: int = DIFF_LINES) -> bool:
    """Returns whether some of it was left out."""
    state = {"gone": "is gone", "ambiguous": "now fits several places", "chosen": "in its place"}
    screen.line(
        (screen.output.place(change.file, change.line), "blue"),
        f"  {change.symbol}" if change.symbol else "",
        (f"  {state.get(change.state, change.state)}", "yellow"),
    )
    limit = GONE_LINES if limit == DIFF_LINES and not change.after else limit
    rows = code_diff(change.before, change.after, screen.console.width - 2, limit, context=2)
    _rows(screen, rows, 2)
    if not rows:
        screen.excerpt(change.after, limit=limit, indent=4)
    return bool(rows) and rows[-1].plain.startswith("... ")


def sentence(screen: Terminal, was: str, now: str, mentioned: Sequence[str], indent: int = 4) -> None:
    if "\n" in was + now:
        rows = code_diff(was, now, screen.console.width - indent, DIFF_LINES, context=2)
        return _rows(screen, rows, indent) if rows else screen.excerpt(now, limit=DIFF_LINES, indent=indent)
    if was != now:
        return rewording(screen, unlinked(was), unlinked(now), indent)
    text = plain((f'"{shorten(unlinked(now), SENTENCE_CHARS)}"', "italic"))
    for term in mentioned:
        for start, end in occurrences(text.plain, term):
            text.stylize("bold underline", start, end)
    return screen.paragraph(text, indent=indent)


def rewording(screen: Terminal, was: str, now: str, indent: int = 4) -> None:
    _rows(screen, sentence_diff(was, now, screen.console.width - indent, limit=24), indent)


def _rows(screen: Terminal, rows: Iterable[Text], indent: int) -> None:
    for row in rows:
        screen.line(" " * indent, row)


def _group(screen: Terminal, group: Group) -> None:
    for change in group.changes:
        code_change(screen, change)
    for item in group.claims:
        screen.line()
        _item(screen, item)
    if group.all_true and screen.output.hints:
        screen.line()
        screen.line("  ", ("$ ", "dim"), (group.all_true, "cyan"), ("  # If all of these are true", "dim"))
    screen.line()


def _item(screen: Terminal, item: Item) -> None:
    place = screen.output.place(item.location.file, item.location.line)
    gone = "" if item.location.line else "  sentence is gone", "yellow"
    screen.line("  ", screen.sign(item.severity), " ", (place, "bold"), gone, (f"  {item.claim_id}", "dim"))
    sentence(screen, item.text, item.now or item.text, item.mentioned)
    if item.mentioned:
        screen.paragraph((f"The change touches {', '.join(item.mentioned)}.", "yellow"))
    if item.proposal:
        rewording(screen, item.proposal.old, item.proposal.new)
    commands = [(one.command, shorten(one.text, 60)) for one in item.successors or ()]
    commands += [(one.command, one.title) for one in item.answers]
    for command, title in commands if screen.output.hints else ():
        screen.line("    ", ("$ ", "dim"), (command, "cyan"), (f"  # {title}", "dim"))
