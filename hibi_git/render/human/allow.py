"""The result of `hibi allow`, for a person."""

import shlex
from typing import TYPE_CHECKING

from ...phrases import count
from .. import Output
from ..terminal import Terminal

if TYPE_CHECKING:
    from ...commands.allow import AllowResult

SHOWN_FILES = 20


def show_allow(result: "AllowResult", output: Output) -> None:
    screen = Terminal(output)
    for program in result.programs:
        screen.line(
            (program.name, "bold"), ("  may overrule hibi's verdicts" if program.override else "", "yellow")
        )
        screen.line("  ", ("$ ", "dim"), (shlex.join(program.command), "cyan"))
        for path in program.files[:SHOWN_FILES]:
            screen.line("  ", (output.place(path), "blue"))
        if more := len(program.files[SHOWN_FILES:]):
            screen.line((f"  and {count(more, 'more file')}", "dim"))
        if not program.files:
            screen.paragraph(
                ("It names no file here, so hibi cannot tell when it changes.", "yellow"), indent=2
            )
    if result.changed:
        screen.paragraph(f"Changed since you last allowed them: {', '.join(result.changed)}", indent=0)
    resolvers = count(len(result.programs), "resolver")
    if result.outcome == "unchanged":
        screen.line(screen.sign("clean"), " Allowed already.")
    elif result.dry_run:
        would = "take back all consent" if result.outcome == "revoked" else f"allow {resolvers}"
        screen.line((f"Dry run: this would {would}.", "yellow"))
    elif result.outcome == "revoked":
        screen.line(screen.sign("clean"), " No resolver will start in this clone.")
    else:
        screen.line(screen.sign("clean"), f" Allowed {resolvers} in this clone.")
        if output.hints:
            screen.line(("  To take it back: ", "dim"), ("hibi allow --revoke", "cyan"))
