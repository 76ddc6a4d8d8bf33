"""A terminal. Users' text reaches it only through `plain`, which takes no markup and no control codes."""

import locale
import os
import sys
import textwrap
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.text import Text

from ..console import printable
from ..phrases import count
from .output import Output
from .wording import inert

Part = str | tuple[str, str] | Text  # text, or text and its style
STYLES = {"gating": "bold red", "warning": "bold yellow", "clean": "green"}
PIPED_WIDTH = 100


def make_console(output: Output, stderr: bool = False) -> Console:
    stream = sys.stderr if stderr else sys.stdout
    is_wanted = stream.isatty() or os.environ.get("FORCE_COLOR", "0") not in ("", "0")
    colored = output.color == "always" or (
        output.color == "auto" and is_wanted and not os.environ.get("NO_COLOR")
    )
    return Console(
        file=stream,
        force_terminal=colored or stream.isatty(),
        color_system=("auto" if stream.isatty() and output.color == "auto" else "standard")
        if colored
        else None,
        no_color=False,
        width=None if stream.isatty() or "COLUMNS" in os.environ else PIPED_WIDTH,
        markup=False,
        emoji=False,
        highlight=False,
    )


def plain(*parts: Part) -> Text:
    def safe(part: Part) -> Part:
        return (
            printable(part)
            if isinstance(part, str)
            else part
            if isinstance(part, Text)
            else (printable(part[0]), part[1])
        )

    return Text.assemble(*map(safe, parts))


class Terminal:
    def __init__(self, output: Output) -> None:
        self.output = output
        self.console = make_console(output)
        # Python writes UTF-8 even in the C locale, where the terminal may not read it.
        encodings = [sys.stdout.encoding or "", *([] if os.name == "nt" else [locale.getencoding()])]
        self.unicode = not output.ascii and all("utf" in encoding.lower() for encoding in encodings)

    def sign(self, severity: str) -> tuple[str, str]:
        signs = {"gating": "✗x", "warning": "!!", "clean": "✓+"}[severity]
        return signs[not self.unicode], STYLES[severity]

    def line(self, *parts: Part) -> None:
        """One line, which only the terminal wraps: a command stays whole when it is copied."""
        self._write(plain(*parts))

    def paragraph(self, *parts: Part, indent: int = 4) -> None:
        text, width = plain(*parts), max(20, self.console.width - indent)
        for row in [text] if text.cell_len <= width else text.wrap(self.console, width):
            row.rstrip()
            self._write(Text(" " * indent) + row)

    def excerpt(self, text: str, prefix: Part = "", limit: int = 8, indent: int = 6) -> None:
        """The first lines of a span."""
        rows = textwrap.dedent(text.expandtabs(4)).split("\n")
        for row in rows[:limit]:
            shown = plain(" " * indent, prefix, row[: self.console.width])
            shown.truncate(self.console.width, overflow="crop")
            self._write(shown)
        if len(rows) > limit:
            self.line(" " * indent, (f"... {count(len(rows) - limit, 'more line')}", "dim"))

    def _write(self, text: Text) -> None:
        if self.console.color_system is None:
            row = text.plain
        else:  # what `console.print` does, less the layout, which is most of its cost
            row = "".join(s.style.render(s.text) if s.style else s.text for s in text.render(self.console))
        # With colours, the escaped line is written plain.
        escaped = inert(text.plain)
        sys.stdout.write((row if escaped == text.plain else escaped) + "\n")


@contextmanager
def progress_bar(output: Output, description: str, total: int) -> Iterator[Callable[[int], None]]:
    from rich.progress import Progress

    with Progress(
        console=make_console(output, stderr=True), transient=True, redirect_stdout=False
    ) as progress:
        task = progress.add_task(description, total=total)
        yield lambda done: progress.update(task, completed=done)


def dry_run_note(screen: Terminal, dry_run: bool) -> None:
    if dry_run:
        screen.line(("Dry run: nothing was written.", "yellow"))
