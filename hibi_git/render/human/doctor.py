"""The result of `hibi doctor`, for a person."""

from typing import TYPE_CHECKING

from .. import Output
from ..terminal import Terminal

if TYPE_CHECKING:
    from ...commands.doctor import DoctorResult


def show_doctor(result: "DoctorResult", output: Output) -> None:
    screen = Terminal(output)
    for one in result.checks:
        level = {"ok": "clean", "repaired": "clean", "warning": "warning", "error": "gating"}[one.status]
        screen.line(
            screen.sign(level),
            " ",
            (one.name, "bold"),
            f": {one.message}",
            (" (repaired)" if one.status == "repaired" else "", "green"),
        )
        if one.command and one.status != "repaired" and output.hints:
            screen.line("    ", ("$ ", "dim"), (one.command, "cyan"))
