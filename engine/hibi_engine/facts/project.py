"""What a statement is judged against: one snapshot's files, and the index of its code."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from ..deriving import Deriving
from ..index import CodeIndex
from ..text import Text

T = TypeVar("T")


class Project(Deriving):
    def __init__(
        self, index: CodeIndex, is_opaque: Callable[[str], bool] = lambda path: False, is_probe: bool = False
    ) -> None:
        """`is_opaque` tells whether a path is, or goes through, a symbolic link or a submodule.

        A probe of history asks what held there. A kind may then skip a costly search for a reason to say
        unknown in place of false.
        """
        self.index, self.is_opaque, self.is_probe = index, is_opaque, is_probe
        self.files = index.files.blobs  # each path's blob id
        self.text = index.files.text  # None for a file that is absent or is not text
        self._parsed: dict[tuple[str, Callable[[Text], Any]], Any] = {}

    def parsed(self, path: str, read: Callable[[Text], T], kind: Any) -> T | None:
        """`read` of a file's text, cached by blob between runs. `kind` is its type, for msgpack."""
        if (path, read) not in self._parsed:
            self._parsed[path, read] = self.index.files.derive([path], table_of(read), read, kind).get(path)
        result: T | None = self._parsed[path, read]
        return result

    def sources_with(self, needle: str) -> Iterator[Text]:
        """The product's source files that have the text."""
        return filter(None, map(self.text, () if self.is_probe else self.index.files.containing(needle)))


def table_of(read: Callable[[Text], object]) -> str:
    return f"{read.__module__.rpartition('.')[2]}.{read.__name__}"
