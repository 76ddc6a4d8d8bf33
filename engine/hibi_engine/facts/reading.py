"""Make a page of what the markup reader finds."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from .. import formats
from ..formats import PROSE, Block, Cell, Inline, is_document
from ..model import Span
from ..prose.sentences import sentences
from ..text import Text
from . import links, past
from .documented import doc_comments, documented
from .page import Code, DocComment, Items, Page, Passage, PassageKind, Table

_CODE_DIRECTIVES = ("", "code", "code-block", "code-cell", "sourcecode", "doctest", "testcode")
_PAST_DIRECTIVES = (
    "deprecated",
    "versionadded",
    "versionchanged",
    "versionremoved",
    "version-changed",
    "todo",
)
_PROSE_ROLES = r"ref|doc|term|issue|pr|pep|rfc|mimetype|header|guilabel|kbd|math|pypi|ticket|download|user"


class _Context(NamedTuple):
    """What a block stands under."""

    headings: tuple[Passage, ...] = ()
    parents: tuple[Passage, ...] = ()
    is_past: bool = False


def read_page(text: Text) -> Page:
    if is_document(text.path):
        reader = _Reader(text)
        reader.read(reader.document.blocks, None)
        reader.page.links += links.includes(reader.document)
        reader.page.links.sort(key=lambda link: link.at)
        return reader.page
    if not (docs := doc_comments(text)):
        return Page(text)
    reader = _Reader(text)
    for definition, comment, blocks in documented(docs, reader.document):
        passages = reader.read(blocks, definition)
        shown = reader.document.shown[comment.start : comment.end]
        reader.page.doc_comments.append(DocComment(definition, comment.span, shown, passages))
    return reader.page


class _Reader:
    def __init__(self, text: Text) -> None:
        self.page, self.document = Page(text), formats.read(text)
        self._tables = {id(table.block): table for table in self.document.tables}
        self._inside: dict[int, _Context] = {}  # for the children of each block
        self._own: dict[int, list[Passage]] = {}
        self._used: set[int] = set()  # link definitions
        self._definition: str | None = None
        self._before: Passage | None = None

    def read(self, blocks: Sequence[Block], definition: str | None) -> list[Passage]:
        self._definition, self._before = definition, None
        first, table_end = len(self.page.passages), 0
        for block in blocks:
            context = self._context(block)
            self._inside[id(block)] = context
            if table := self._tables.get(id(block)):
                table_end = self._table(table, context)
            elif block.start >= table_end or block.kind == "code":
                self._block(block, context)
        self._lists(blocks)
        return self.page.passages[first:]

    def _context(self, block: Block) -> _Context:
        context = self._inside.get(id(block.parent), _Context())
        if block.kind in ("list", "table", "code") and (lead := self._own.get(id(block.lead_in))):
            return context._replace(is_past=context.is_past or lead[-1].is_past)
        return context

    def _block(self, block: Block, context: _Context) -> None:
        text, made = self.document.text(block), []
        if block.kind in PROSE:
            made = self._prose(block, text, context)
        elif block.kind == "code" and (block.name in _CODE_DIRECTIVES or block.name.startswith("test")):
            sample = self._add("sample", block, block.start, text, context)
            sample.language = block.language.lower()
            sample.info = " ".join(
                [block.argument, *(f":{k}: {v}" for k, v in block.options.items())]
            ).strip()
            sample.is_past = context.is_past or past.is_past_sample(text, sample.language)
        elif block.kind == "tag":
            self._links(self.document.inlines(block))
        elif block.kind in ("directive", "code"):
            self.page.links += links.of_block(block, self.document)
            if block.kind == "directive":
                context = context._replace(is_past=context.is_past or block.name in _PAST_DIRECTIVES)
                self._inside[id(block)] = context
                made = self._directive(block, context)
        if made:
            self._own[id(block)] = made
            is_past = made[-1].is_past
            if block.kind == "heading":
                self._inside[id(block)] = _Context((made[0], *context.headings), (), is_past)
            else:
                self._inside[id(block)] = _Context(context.headings, (made[0], *context.parents[:8]), is_past)

    def _prose(self, block: Block, text: str, context: _Context) -> list[Passage]:
        if block.parent and block.parent.name == "toctree":
            return []
        inlines = self.document.inlines(block)
        self._links(inlines)
        code = _code(inlines)
        if block.kind == "heading":
            self._before = None
            heading = self._add("heading", block, block.start, text, context, code)
            heading.level, heading.is_past = block.level, context.is_past or past.is_past_title(text)
            return [heading]
        made: list[Passage] = []
        turns_to_past = not context.is_past and past.is_past(text)
        for start, end in sentences(text) if text else ():
            sentence = self._add("sentence", block, block.start + start, text[start:end], context, code)
            if turns_to_past and not context.is_past and past.is_past(sentence.text):
                context = context._replace(is_past=True)  # and the rest of the paragraph stays there
                sentence.is_past = True
            if not made and block.kind != "paragraph":
                context = context._replace(parents=(sentence, *context.parents))
            made.append(sentence)
            self._before = sentence
        return made

    def _directive(self, block: Block, context: _Context) -> list[Passage]:
        """Its argument, which may go on over several lines."""
        words = block.argument.split()
        more = [child for child in block.children if child.kind == "markup" and not child.name]
        end = max([block.end, *(child.end for child in more)])
        opening = self.document.shown.find(block.name, block.start, block.end) + len(block.name)
        start = self.document.shown.find(words[0], max(opening, block.start), end) if words else -1
        if start < 0:
            return []
        passage = self._add("directive", block, start, self.document.shown[start:end].rstrip(), context)
        passage.info = block.name
        return [passage]

    def _table(self, table: formats.Table, context: _Context) -> int:
        """Returns where it ends."""
        header = table.header.cells if table.header else ()
        if past.maps_old_names(" | ".join(cell.text for cell in header)):
            context = context._replace(is_past=True)
        rows = []
        for row in filter(None, (table.header, *table.rows)):
            is_past = context.is_past or past.is_past(" | ".join(cell.text for cell in row.cells))
            within, cells = context._replace(is_past=is_past), list[Passage]()
            for cell in row.cells:
                cells.append(self._cell(cell, (row.start, row.end), table.block, within))
                within = within._replace(parents=(cells[0], *context.parents))
            rows.append(cells)
        self.page.tables.append(Table(rows.pop(0) if table.header else [], rows, self._before))
        return max((row.end for row in table.rows), default=table.block.end)

    def _cell(self, cell: Cell, row: Span, block: Block, context: _Context) -> Passage:
        """A cell that wraps has spaces for the cells beside it."""
        start = end = cell.spans[0][0] if cell.spans else row[0]
        parts = []
        for first, last in cell.spans:
            parts += [" " * (first - end), self.document.shown[first:last]]
            end = last
        inlines = self.document.inlines(cell)
        self._links(inlines)
        passage = self._add("cell", block, start, "".join(parts), context, _code(inlines))
        passage.paragraph = row
        return passage

    def _lists(self, blocks: Iterable[Block]) -> None:
        """Terms, or fields, that follow one another are a list too."""
        runs: dict[int, Items] = {}
        for block in blocks:
            if block.kind not in ("item", "term", "field") or not (own := self._own.get(id(block))):
                continue
            is_next = block.previous is not None and block.previous.kind == block.kind
            items = runs.get(id(block.previous)) if is_next else None
            if items is None:
                items = Items([], own[0].before)
                self.page.lists.append(items)
            inner = (self._own.get(id(child), []) for child in block.children if child.kind == "paragraph")
            items.items.append(own + [passage for passages in inner for passage in passages])
            runs[id(block)] = items

    def _links(self, inlines: Sequence[Inline]) -> None:
        """A link definition counts once something uses it. No reader can follow one that is unused."""
        for inline in inlines:
            definition = self.document.definition(inline.target) if inline.kind == "reference" else None
            if definition and id(definition) not in self._used:
                self._used.add(id(definition))
                self.page.links += links.of_block(definition, self.document)
        self.page.links += filter(None, (links.of_inline(inline, self.document) for inline in inlines))

    def _add(
        self,
        kind: PassageKind,
        block: Block,
        start: int,
        text: str,
        context: _Context,
        code: Sequence[Code] = (),
    ) -> Passage:
        end = start + len(text)
        if code:
            first, last = (bisect_left(code, at, key=lambda one: one.at[0]) for at in (start, end))
            code = code[first:last]
        passage = Passage(
            kind, (start, end), text, tuple(code), context.headings, context.parents, self._before
        )
        passage.paragraph, passage.block = block.span, block
        passage.definition, passage.is_past = self._definition, context.is_past
        self.page.passages.append(passage)
        return passage


def _code(inlines: Iterable[Inline]) -> list[Code]:
    found, link_end = [], 0
    for inline in inlines:
        if inline.kind in ("link", "image") or (inline.kind == "reference" and not _is_shortcut(inline)):
            link_end = inline.end
        elif inline.kind == "code":
            at = inline.at, inline.at + len(inline.text)
            found.append(Code(inline.text, at, "", inline.start < link_end))
        elif inline.kind == "role" and not re.fullmatch(_PROSE_ROLES, role := inline.name.rpartition(":")[2]):
            found.append(Code(inline.target, (inline.at, inline.at + len(inline.target)), role))
    return found


def _is_shortcut(reference: Inline) -> bool:
    """Rustdoc and mkdocstrings resolve [`name`] in the code."""
    return reference.text == reference.target
