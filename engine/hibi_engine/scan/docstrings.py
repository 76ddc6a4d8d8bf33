"""Which comments of a source file are documentation, and of which definition."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import groupby

from tree_sitter import Node

from ..code.parse import Source, parsed
from ..code.symbols import enclosing, outline
from ..prose.blocks import Block
from ..text import Text

_OPENERS = (b"/**", b"///", b"//!", b"/*!", b"#:")
_INNER = (b"//!", b"/*!")


def documented(text: Text, blocks: list[Block]) -> Iterator[tuple[str, list[Block]]]:
    """Each doc comment's subject and blocks. That of a module has no subject."""
    if not (source := parsed(text)):
        return
    symbols = sorted(outline(source, False), key=lambda symbol: symbol.start)
    starts = [symbol.start for symbol in symbols]

    def subject(block: Block) -> tuple[int, str] | None:
        if block[2] == "markup" and not text.content.startswith(".. ", block[0]):
            return None
        at = source.byte_range((block[1] - 1, block[1]))[0]
        if not (node := remark_at(source, at)):
            return None
        around = enclosing(source, at, at)
        if node.type == "string":
            return node.start_byte, around.path if around else ""
        if around and around.declared.kind == "function":
            return None
        if source.language.name != "go" and not source.data.startswith(_OPENERS, node.start_byte):
            return None
        if source.data[source.data.rfind(b"\n", 0, at) + 1 : node.start_byte].strip():  # after a definition
            own = bisect_left(starts, node.start_byte) - 1
            return (starts[own], symbols[own].path) if own >= 0 else None
        following = bisect_left(starts, node.end_byte)
        # Past the first definition, a Go comment that documents none is a remark, or old code.
        loose = None if source.language.name == "go" and following else (-1, "")
        if following == len(symbols) or source.data.startswith(_INNER, node.start_byte):
            return loose
        rest = source.data[node.end_byte : starts[following]].split(b"\n")
        attached = all(line.strip().startswith((b"/", b"#")) for line in rest[1:-1])
        return (starts[following], symbols[following].path) if attached else loose

    prose = ((key, block) for block in blocks if (key := subject(block)))
    for (_, symbol), group in groupby(prose, key=lambda pair: pair[0]):
        yield symbol, [block for _, block in group]


def remark_at(source: Source, byte: int) -> Node | None:
    """The comment or docstring that holds the byte."""
    node = source.root.descendant_for_byte_range(byte, byte + 1)
    if not node or node.type.endswith("identifier"):
        return None
    if node.type in ("doc_comment", "string_content", "escape_sequence", "string_end"):
        node = node.parent
        node = node.parent if node and node.type == "string_content" else node
    if node and node.type == "string" and source.language.is_docstring and (parent := node.parent):
        alone = parent.type == "expression_statement" and parent.child_count == 1
        return node if alone or parent.type in source.language.blocks else None
    return node if node and "comment" in node.type else None
