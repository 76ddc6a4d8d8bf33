"""What a statement is judged against: one snapshot's files, and the index of its code."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from ..text import Text

T = TypeVar("T")


class Project:
    def __init__(self, files: Mapping[str, str], text: Callable[[str], Text | None]) -> None:
        """`files` has each path's blob id. `text` gives None for a file that is absent or is not text."""
        self.files, self.text = files, text
        self._derived: dict[Callable[[Project], Any], Any] = {}

    def derive(self, make: Callable[["Project"], T]) -> T:
        """`make(self)`, computed once for this snapshot."""
        if make not in self._derived:
            self._derived[make] = make(self)
        result: T = self._derived[make]
        return result

    def parsed(self, path: str, read: Callable[[Text], T], kind: Any) -> T | None:
        """`read` of a file's text, cached by blob between runs. `kind` is its type, for msgpack."""
        text = self.text(path)
        return text.derive(read) if text else None
