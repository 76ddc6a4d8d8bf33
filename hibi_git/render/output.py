"""How the user asked for results to be written."""

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Literal, get_args

from .. import console, paths

if TYPE_CHECKING:
    from ..git import Repository

Format = Literal["human", "compact", "json", "json-pretty", "markdown", "github", "sarif"]
FORMATS: tuple[Format, ...] = get_args(Format)


class Output:
    def __init__(self) -> None:
        self.format: Format | None = None
        self.color: Literal["auto", "always", "never"] = "auto"
        self.explain = False
        self.hints = True
        self.ascii = False
        self.repo: Repository | None = None
        self.read: Callable[[str], str] = lambda path: ""  # a file of the snapshot that the command read

    @property
    def chosen(self) -> Format:
        return self.format or ("human" if sys.stdout.isatty() else "json")

    def place(self, file: str, line: int | None = None) -> str:
        """FILE:LINE, from the current directory."""
        shown = paths.shown(self.repo.root, self.repo.start, file) if self.repo else file
        return console.printable(shown) + (f":{line}" if line else "")
