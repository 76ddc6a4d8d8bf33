"""Which comments of a source file are documentation, and of which definition."""

from bisect import bisect_left
from collections.abc import Iterator

from ..formats import Block, Document
from ..index.reading import read_outline
from ..languages import is_program
from ..model import Span
from ..text import Text


def doc_comments(text: Text) -> dict[Span, str]:
    """The symbol that each documents. That of a module is empty."""
    if not is_program(text.path):
        return {}
    outline = text.derive(read_outline)
    docs = {one.doc: one.symbol for one in reversed(outline.definitions) if one.doc and not one.is_local}
    return docs | {outline.doc: ""} if outline.doc else docs


def documented(docs: dict[Span, str], document: Document) -> Iterator[tuple[str, Block, list[Block]]]:
    """The symbol, comment and blocks of each."""
    spans, blocks = sorted(docs), document.blocks
    comments = [index for index, block in enumerate(blocks) if block.kind == "source-comment"]
    for index in comments:
        comment = blocks[index]
        before = bisect_left(spans, (comment.end,))
        if before and comment.start < spans[before - 1][1]:
            end = index + 1
            while end < len(blocks) and blocks[end].parent:
                end += 1
            yield docs[spans[before - 1]], comment, blocks[index:end]
