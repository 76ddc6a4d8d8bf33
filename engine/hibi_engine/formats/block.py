"""What the reader finds in a document. Offsets count characters of `Text.content`."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from msgspec import Struct

from ..model import Span

Kind = Literal[
    "heading",  # `level` from 1; `name` is its explicit id. The blocks of its section are its children.
    "paragraph",
    "code",  # `language`; `argument` is the info string; `name` is a directive's, if it is one
    "list",
    "item",  # its first paragraph; `name` is its marker. The rest of it are its children.
    "table",
    "row",
    "term",  # of a definition list, or `Args:`; `name` is the term. The definition is its children.
    "field",  # `:param x: text`, `@param x text` or `x (int): text`; `name` is `param x`, `param` or `x`
    "directive",  # also an admonition or a macro: `name`, `argument`, `options`. Its body is its children.
    "tag",  # an HTML tag or a component on lines of its own: `name`, `options`. It holds what it encloses.
    "label",  # an explicit target for links: `name`
    "link-definition",  # `name`; `argument` is the address
    "front-matter",  # `language`
    "source-comment",  # `name` is "line", "block" or "docstring". Its prose is its children.
    "markup",  # has words but is no prose: a directive's option, a line of front matter or of a program
]
SCRIPT = "<script>"  # the name of markup that is run, and not shown
_CONDITIONALS = ("only", "ifconfig")  # Sphinx's
PROSE: frozenset[Kind] = frozenset({"heading", "paragraph", "item", "row", "term", "field"})


class Block(Struct, eq=False):
    """A node of a document's tree. Its span is its own text, without its marker and its children.

    The span of a list, a table, a source comment or front matter covers all of it.
    """

    kind: Kind
    start: int
    end: int
    name: str = ""
    argument: str = ""
    language: str = ""
    level: int = 0
    defines: str = ""  # the variable whose value is its `argument`
    fence: str = ""  # of code that has one at both ends
    options: dict[str, str] = {}
    switches: tuple[str, ...] = ()  # the lines of a preprocessor that it stands under, such as `ifdef::a[]`
    parent: "Block | None" = None
    previous: "Block | None" = None  # among its parent's children
    children: "list[Block]" = []

    @property
    def span(self) -> Span:
        return self.start, self.end

    def ancestors(self) -> Iterator["Block"]:
        """From its parent outwards."""
        block = self.parent
        while block:
            yield block
            block = block.parent

    @property
    def lead_in(self) -> "Block | None":
        """What introduces a block: the paragraph just above it, or else the block that holds it.

        An item has that of its list, and a row that of its table.
        """
        block = self.parent if self.kind in ("item", "row") and self.parent else self
        above = block.previous
        while above and above.kind in ("label", "link-definition"):
            above = above.previous
        if above and above.kind in ("paragraph", "term", "field") and not above.children:
            return above
        if above and above.kind == "markup" and above.name == "title":
            return above
        return block.parent

    @property
    def is_shown(self) -> bool:
        """False in front matter, in a script, and in an element that is hidden or struck through."""
        for block in (self, *self.ancestors()):
            if block.name == SCRIPT or block.kind == "front-matter":
                return False
            if block.kind == "tag" and (
                block.name in ("del", "s", "strike") or block.options.get("hidden") == ""
            ):
                return False
        return True

    @property
    def conditions(self) -> tuple[str, ...]:
        """What must be true of a build for it to have the block."""
        around = (one for one in self.ancestors() if one.kind == "directive" and one.name in _CONDITIONALS)
        return *self.switches, *(f"{one.name}:: {' '.join(one.argument.split())}" for one in around)

    def __repr__(self) -> str:
        return f"Block({self.kind}, {self.start}, {self.end}, {self.name!r})"


class Inline(NamedTuple):
    """A piece of markup inside a block."""

    kind: Literal[
        "code",
        "role",  # `name` is `func`, `ref` or Javadoc's `link`; `target` is what it refers to
        "link",  # `target` is the address. `name` is `xref` for AsciiDoc's cross-references.
        "image",
        "reference",  # a link or, with the name `image`, an image; `target` names a link definition or label
        "anchor",  # `target` is the id that it defines
        "tag",  # `name` starts with `/` if it closes. A tag's `href`, `src` and `id` are also listed apart.
    ]
    start: int
    end: int
    text: str = ""  # what is shown; for a tag, its attributes as written
    target: str = ""
    at: int = 0  # where `target` is written, or the `text` of code
    name: str = ""


class Cell(NamedTuple):
    spans: tuple[Span, ...]  # several, when it wraps beside other cells
    text: str  # as written, on one line


class Row(NamedTuple):
    start: int
    end: int
    cells: tuple[Cell, ...]


class Table(NamedTuple):
    block: Block  # the table, or the directive or first tag that makes one
    header: Row | None
    rows: tuple[Row, ...]  # without the header
