"""What the matchers note down to help themselves. A reader may ignore all of it, and still gate."""

from msgspec import Struct, field

HINTS_VERSION = 1
"""Raised when a hint changes its meaning. A new hint needs only a default, which older claims get."""


class Hints(Struct, frozen=True, omit_defaults=True, gc=False, rename="camel"):
    """Unlike the rest of an event, it may have keys that this hibi does not know."""


class NodeHints(Hints, frozen=True):
    """Those of the code matcher."""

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


class SideHints(Hints, frozen=True):
    """Those of the prose matcher, and of the search for a side in other files."""

    twins: tuple[str, ...] = ()  # files that already held a look-alike, though the base did not
    copies: tuple[int, ...] = ()  # for each duplicate of a sentence in its file, the % of context they shared
    lookalikes: tuple[str, ...] = ()  # fingerprints of similar sentences, duplicates' neighbours and sections
    section: str = ""  # fingerprints of the headings over a sentence. Without it, none below was recorded.
    columns: tuple[str, ...] = ()  # the headers over a table row
    lead_ins: tuple[str, ...] = ()  # what introduces an item or a row, innermost first, each after a sign
    siblings: tuple[str, ...] = ()  # fingerprints of the items or rows beside it
    other_lead_ins: tuple[str, ...] = ()  # fingerprints of what introduced the lists nearby
    insertions: tuple[tuple[str, str], ...] = ()  # the variables and images that it names, and fingerprints
    unshown: bool = False  # it was in front matter, a script or a hidden element
    attributes: bool = False  # the quote was aimed at the attributes of a tag that only styles its text
    conditions: tuple[str, ...] = ()  # the conditionals that it stood under, such as `ifdef::a[]`
    is_sentence: bool = False  # it was prose with a full stop or the like, and so no bare command
