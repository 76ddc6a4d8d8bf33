"""One version of a file, read as markup."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property

from ..model import Span
from .block import PROSE, Block, Cell, Inline, Table
from .format import EOL, Format, markup_lines
from .inline import overwrite, plain_text, without_code
from .patterns import lazy

_FRONT_MATTER = lazy(rf"(---|\+\+\+)[ \t]*+{EOL}(?=\S)((?:[^\r\n]*+{EOL})*?)(?:\1|\.\.\.)[ \t]*+(?={EOL}|\Z)")
_BARE_ID = lazy(r"hibi:claim[ \t]++id=(?:[\w.-]*\w|\"[\w.-]++\")")
_IMAGE_DIRECTIVES = ("image", "figure")


class Document:
    """`blocks` has every block in order, each before its children.

    `shown` is the content with NUL for all that a reader does not see (comments, struck words and
    banners) and spaces for the markers of source comments. Offsets are the same in both.
    """

    def __init__(self, content: str, form: Format, banners: Iterable[Span] = ()) -> None:
        self.content, self.format = content, form
        self.banners = list(banners)
        # A banner keeps its last line end, so that the line after it still starts one.
        text = overwrite(content, ((start, end - (content[end - 1] == "\n")) for start, end in self.banners))
        if form.bare_ids and "hibi:claim" in text:
            text = overwrite(text, (marker.span() for marker in _BARE_ID.finditer(text)))
        front = None if form.is_source else front_matter(text)
        self.front_matter = _front_block(front) if front else None
        text, self.blocks, self.comments = form.scan(text, front.end() if front else 0)
        if self.front_matter:
            self.blocks[:0] = [self.front_matter, *self.front_matter.children]
        self.shown = overwrite(text, self.comments)
        if form.aside and re.search(form.aside, self.shown):
            self._hide_asides()

    def text(self, block: Block) -> str:
        """The block's own text as it is shown. It is as long as its span, less any space at the end."""
        return self.shown[block.start : block.end].rstrip(" \t\n\0")

    def plain(self, block: Block) -> str:
        """The block's own text without markup, on one line. Sites make a heading's id from this."""
        return " ".join(plain_text(self.text(block).replace("\0", ""), self.format.inlines).split())

    def code(self, block: Block) -> str:
        """The lines of a code block, without the quote markers and the indent that all of them have."""
        text = self.text(block).replace("\0", " ")
        if self.format.margin and not self.format.is_source and self._is_quoted(block):
            text = re.sub(rf"(?m)^{self.format.margin}", "", text)
        lines = text.split("\n")
        indent = min((len(line) - len(line.lstrip()) for line in lines if line.strip()), default=0)
        return "\n".join(line[indent:] for line in lines)

    def inlines(self, part: Block | Cell | Span) -> list[Inline]:
        """The code spans, roles, links, images, anchors and tags of a block's own text, in order."""
        if isinstance(part, Block):
            spans = [part.span] if part.kind in PROSE or part.kind == "tag" else []
        else:
            spans = list(part.spans) if isinstance(part, Cell) else [part]
        return [
            Inline(kind, start + shift, end + shift, text, target, at + shift, name)
            for shift, last in spans
            for kind, start, end, text, target, at, name in self.format.inlines(self.shown[shift:last])
        ]

    def links(self) -> Iterator[tuple[Block, Inline]]:
        """Every link, image and reference, with its block. Link definitions and image directives too."""
        for block in self.blocks:
            is_image = block.kind == "directive" and block.name in _IMAGE_DIRECTIVES
            if is_image or block.kind == "link-definition":
                at = max(block.start, self.content.rfind(block.argument, block.start, block.end))
                yield block, Inline("image" if is_image else "link", *block.span, "", block.argument, at)
            for inline in self.inlines(block):
                if inline.kind in ("link", "image", "reference"):
                    yield block, inline

    @cached_property
    def anchors(self) -> dict[str, Block]:
        """The explicit ids and labels. Those that a site derives from headings are not among them."""
        found = {}
        for block in self.blocks:
            if block.kind in ("label", "heading") and block.name:
                found[block.name] = block
            elif block.kind == "directive" and "name" in block.options:
                found[block.options["name"]] = block
            found |= {inline.target: block for inline in self.inlines(block) if inline.kind == "anchor"}
        return found

    @cached_property
    def _definitions(self) -> dict[str, Block]:
        blocks = (block for block in reversed(self.blocks) if block.kind == "link-definition")
        return {_label(block.name): block for block in blocks}

    def definition(self, label: str) -> Block | None:
        """The link definition that a reference names, whatever its case and spacing."""
        return self._definitions.get(_label(label))

    def insertions(self, span: Span) -> dict[str, str]:
        """What the page puts into a span from elsewhere: variables' values and remote images' addresses."""
        text, found = self.shown[span[0] : span[1]], {}
        for use in re.finditer(self.format.variable, text) if self.format.variable else ():
            block = self._variables.get(use[1])
            if block and (block.name not in _IMAGE_DIRECTIVES or "//" in block.argument):
                found[use[0]] = block.argument
        for inline in self.inlines(span) if "![" in text else ():
            block = self.definition(inline.target) if inline.kind == "reference" else None
            if block and inline.name == "image" and "//" in block.argument:
                found[f"[{inline.target}]"] = block.argument
        return found

    @cached_property
    def _variables(self) -> dict[str, Block]:
        return {block.defines: block for block in self.blocks if block.defines}

    @cached_property
    def tables(self) -> list[Table]:
        """In order, however they are written: with bars or rules, as a `list-table`, or in HTML."""
        return sorted(self.format.tables(self.shown, self.blocks), key=lambda table: table.block.start)

    def block_at(self, offset: int) -> Block | None:
        """The last block that starts at or before the offset."""
        index = bisect_right(self.blocks, offset, key=lambda block: block.start)
        return self.blocks[index - 1] if index else None

    def _is_quoted(self, block: Block) -> bool:
        """Whether the block's fence, or else its first line, is in a block quote."""
        end = block.start - 1 if block.fence else block.start + 1
        line = self.shown.rfind("\n", 0, end) + 1
        return self.shown[line : line + 80].lstrip("-+*0123456789. \t").startswith(">") and (
            bool(block.fence) or self.shown[line] == ">"
        )

    def _hide_asides(self) -> None:
        """Hide the comments and struck words inside blocks. In code they are neither."""
        aside, hidden = re.compile(self.format.aside), []
        for block in self.blocks:
            if block.kind not in PROSE or not aside.search(self.shown, block.start, block.end):
                continue
            shift = block.start
            for found in aside.finditer(without_code(self.shown[block.start : block.end])):
                start, end = found.start() + shift, found.end() + shift
                if self.shown[start - 1 : start] == "\\":
                    continue
                hidden.append((start, end))
                if found["comment"]:
                    self.comments.append((start, end))
                if block.kind == "paragraph" and start == block.start:
                    block.start = end
                    while block.start < block.end and self.shown[block.start].isspace():
                        block.start += 1
        self.comments.sort()
        self.shown = overwrite(self.shown, hidden)


def front_matter(text: str, start: int = 0) -> re.Match[str] | None:
    """Its first group is the fence, and its second the content."""
    return _FRONT_MATTER.match(text, start)


def _front_block(front: re.Match[str]) -> Block:
    block = Block("front-matter", *front.span(2), language="yaml" if front[1] == "---" else "toml")
    block.children = markup_lines(front.string, *block.span)
    for line in block.children:
        line.parent = block
    return block


def _label(written: str) -> str:
    return " ".join(written.split()).casefold()
