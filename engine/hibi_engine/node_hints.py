"""The hints of the code matcher."""

from .hints import Hints


class NodeHints(Hints, frozen=True):
    body_hash: str = ""  # of the symbol without its name, to know it under another one
    lookalikes: tuple[str, ...] = ()  # definitions that already resembled the symbol; `*` for many
    copies: tuple[int, int, int] = (0, 1, 0)  # this one's index, their number, the others' best context fit
    variables: tuple[tuple[str, str], ...] = ()  # the locals that a span uses, each with a hash of its uses
    repeated: bool = False  # the same text stood elsewhere in the file, in whatever definition
    mimics: tuple[tuple[str, int], ...] = ()  # the hash and context fit of other spans among the same text
    misread: bool = False  # the grammar found an error in the span
