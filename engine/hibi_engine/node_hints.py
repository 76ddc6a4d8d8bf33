"""The hints of the code matcher."""

from msgspec import field

from .hints import Hints


class NodeHints(Hints, frozen=True):
    body_hash: str = ""  # of the symbol without its name, to know it under another one
    lookalikes: tuple[str, ...] = ()  # definitions that already resembled the symbol; `*` for many
    # Of the equivalent spans under its symbol: its index, their number, and the others' best context fit.
    duplicates: tuple[int, int, int] = field(default=(0, 1, 0), name="copies")
    variables: tuple[tuple[str, str], ...] = ()  # the locals that a span uses, each with a hash of its uses
    repeated: bool = False  # the same text stood elsewhere in the file, in whatever definition
    # The hash and context fit of other spans that stood among the same text.
    lookalike_spans: tuple[tuple[str, int], ...] = field(default=(), name="mimics")
    misread: bool = False  # the grammar found an error in the span
    surroundings: tuple[str, ...] = ()  # hashes of its owners, guards and overrides; see `code.surroundings`
    peers: int = 1  # how many of the equivalent spans, with this one, stood in the same surroundings
    siblings: int = 0  # how many spans of its kind its definition had; 0 if that is not known

    @property
    def source_text(self) -> tuple[str, ...]:
        """The names that these hints quote from the side's file. All else in them is hashes and numbers."""
        return *self.lookalikes, *(name for name, _ in self.variables)
