"""The result of `hibi check`, for a person."""

from collections.abc import Sequence

from ...check.rows import Since, VerdictRow
from ...commands.check import CheckResult, DocumentSummary
from ...phrases import count, shorten
from .. import Output
from ..terminal import STYLES, Terminal, plain
from ..wording import tally
from .sides import side_changes
from .verdicts import verdict_block


def show_check(result: CheckResult, output: Output) -> None:
    screen, summary = Terminal(output), result.summary
    if result.overview:
        _overview(screen, result.overview)
    else:
        _by_document(screen, result)
    if result.since or result.unread_fork:
        _notices(screen, result)
    if result.since:
        _since(screen, result.since)
    for banner in result.banners or ():
        screen.line((f"Banner {banner.change}: ", "dim"), output.place(banner.path))
    level = "gating" if summary.gating else "warning" if summary.warning else "clean"
    screen.line(
        screen.sign(level), " ", (tally(summary, result.since), STYLES[level]), f" in {result.snapshot}"
    )
    if output.hints and summary.gating > 1:
        screen.line(("  To go through them one change at a time: ", "dim"), ("hibi review", "cyan"))
    elif output.hints and not (summary.total or summary.pending or summary.retired or result.since):
        screen.line(("  To find sentences worth anchoring: ", "dim"), ("hibi scan", "cyan"))


def _by_document(screen: Terminal, result: CheckResult) -> None:
    groups: dict[str, list[VerdictRow]] = {}
    for verdict in result.verdicts:
        if verdict.severity != "clean" or verdict.advisories or screen.output.explain:
            groups.setdefault(verdict.locations.doc.file, []).append(verdict)
    lifecycles = {doc.path: f"  {doc.lifecycle}" for doc in result.documents if doc.lifecycle != "active"}
    for path, verdicts in groups.items():
        screen.line((screen.output.place(path), "bold underline"), (lifecycles.get(path, ""), "yellow"))
        for verdict in verdicts:
            verdict_block(screen, verdict, result.commits)
            screen.line()


def _overview(screen: Terminal, rows: Sequence[DocumentSummary]) -> None:
    from rich.table import Table

    table = Table(box=None, header_style="bold", pad_edge=False)
    table.add_column("Document", overflow="fold")
    for name in ("Gating", "Warning", "Clean", "Pending", "Retired"):
        table.add_column(name, justify="right")
    table.add_column("Lifecycle")
    for row in rows:
        s = row.summary
        cells = zip(
            (s.gating, s.warning, s.clean, s.pending, s.retired), (*STYLES.values(), "", ""), strict=True
        )
        numbers = (plain((str(number), style if number else "dim")) for number, style in cells)
        table.add_row(plain(screen.output.place(row.path)), *numbers, row.lifecycle)
    screen.console.print(table)
    screen.line()


def _notices(screen: Terminal, result: CheckResult) -> None:
    from ..since import of_since

    for one in of_since(result):
        place = screen.output.place(one.file, one.line)
        screen.line(screen.sign("warning"), " ", (place, "bold"), "  ", (one.title, STYLES["warning"]))
        for row in one.lines():
            screen.paragraph(row)
        screen.line()


def _since(screen: Terminal, since: Since) -> None:
    if since.changes:
        screen.line(("Changes to the ledger", "bold underline"))
    for change in since.changes:
        before, after = change.before, change.after
        screen.line("  ", (change.change, "bold"), f" by {after.author}  ", (change.assertion_id, "dim"))
        if after.sides:
            side_changes(screen, (before and before.sides) or [], after.sides)
        elif before and before.text:
            screen.paragraph((f'"{shorten(before.text, 400)}"', "italic"))
        if after.reason:
            screen.paragraph(f"reason: {after.reason}")
        screen.line()
    if since.preexisting:
        screen.line((f"Left out: {count(since.preexisting, 'claim')} that needed attention before.", "dim"))
