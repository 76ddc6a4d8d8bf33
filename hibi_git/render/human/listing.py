"""The result of `hibi list`, for a person."""

from typing import TYPE_CHECKING

from ...phrases import count, shorten
from .. import Output
from ..terminal import STYLES, Terminal, plain
from ..wording import headline

if TYPE_CHECKING:
    from ...commands.listing import ListResult


def show_list(result: "ListResult", output: Output) -> None:
    if not isinstance(result.claims, list):
        return print("".join(f"{id}\n" for id in result.ids), end="")
    screen = Terminal(output)
    for verdict in result.claims:
        doc, state = verdict.locations.doc, headline(verdict)
        row = plain(
            screen.sign(verdict.severity),
            " ",
            (verdict.assertion_id, "dim"),
            "  ",
            output.place(doc.file, doc.line),
            "  ",
        )
        row += plain((state + "  ", STYLES[verdict.severity])) if state != "holds" else plain()
        screen.line(row, (shorten(verdict.text, max(24, screen.console.width - row.cell_len)), "italic"))
    return screen.line((count(result.count, "claim"), "dim"))
