"""One version of a document as the matcher sees it: pieces, cut from its blocks only when asked for."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cache, cached_property
from itertools import accumulate
from operator import attrgetter
from typing import Literal, NamedTuple

from ..deriving import Deriving
from ..formats import Block, read
from ..formats.inline import overwrite
from ..formats.patterns import lazy
from ..model import Quote, Span
from ..text import WORD, Text
from ..thresholds import CONTEXT_CHARS
from .normal_form import backwards, forwards, prose_form
from .sentences import sentences, wrapping_tags
from .vocabulary import Vocabulary

# `markup` has words but is no prose: a tag, a directive, a line of front matter or of a program.
Kind = Literal["sentence", "heading", "list-item", "table-row", "code-block", "markup"]
_KINDS: dict[str, Kind] = {
    "paragraph": "sentence",
    "term": "sentence",
    "field": "sentence",
    "heading": "heading",
    "item": "list-item",
    "row": "table-row",
    "code": "code-block",
    "directive": "markup",
    "tag": "markup",
    "markup": "markup",
}


class Region(NamedTuple):
    kind: Kind
    span: Span


class Piece(NamedTuple):
    """The unit of comparison: a sentence, a tag, or a whole heading, row or block of code."""

    start: int
    end: int
    kind: Kind
    form: str
    block: int
    whole: Span  # what a claim on it covers: its list item, or its sentence with the tags that open it
    is_tag: bool = False


Run = tuple[Piece, ...]  # consecutive, and never empty

_KEY = lazy(r"[A-Za-z0-9]++")
_REACH = 8 * CONTEXT_CHARS  # room for padding and markers that have come since
_START, _END = attrgetter("start"), attrgetter("end")


def span_of(run: Run) -> Span:
    return run[0].start, run[-1].end


def form_of(run: Run) -> str:
    return run[0].form if len(run) == 1 else ". ".join(piece.form for piece in run)


class Page(Deriving):
    def __init__(self, text: Text) -> None:
        self.document = document = read(text)
        self.content, self.shown, self.format = text.content, document.shown, document.format
        self.banners = document.banners
        self.blocks = [block for block in document.blocks if block.kind in _KINDS and block.start < block.end]
        self._cut: dict[int, list[Piece]] = {}
        self._effort = 0
        self.backwards = cache(lambda offset: backwards(self.before(offset, _REACH), _REACH))
        self.forwards = cache(lambda offset: forwards(self.after(offset, _REACH), _REACH))

    def block_of(self, piece: Piece) -> Block:
        return self.blocks[piece.block]

    def pieces_of(self, block: int) -> list[Piece]:
        if block not in self._cut:
            self._cut[block] = [piece for piece in self._pieces(block) if piece.form]
        return self._cut[block]

    def _pieces(self, index: int) -> Iterator[Piece]:
        block = self.blocks[index]
        body, kind, shift = self.document.text(block), _KINDS[block.kind], block.start
        if kind not in ("sentence", "list-item"):
            span = shift, shift + len(body)
            yield Piece(*span, kind, self.form_of(span), index, span, block.kind == "tag")
            return
        spans, has_tags = sentences(body), "<" in body
        item = spans[0][0] + shift, spans[-1][1] + shift
        for first, last in spans:
            whole = item if kind == "list-item" else (first + shift, last + shift)
            for start, end, is_tag in (
                wrapping_tags(body, first, last) if has_tags else [(first, last, False)]
            ):
                span = start + shift, end + shift
                yield Piece(*span, kind, self.form_of(span), index, whole, is_tag)

    def form_of(self, span: Span) -> str:
        start, end = span
        if self.format.margin and self.content[start - 1 : start] in ("", "\n"):
            return prose_form("\n" + self.content[start:end], self.format)
        return prose_form(self.content[start:end], self.format)

    @cached_property
    def pieces(self) -> list[Piece]:
        return [piece for block in range(len(self.blocks)) for piece in self.pieces_of(block)]

    @cached_property
    def forms(self) -> tuple[str, ...]:
        return tuple([piece.form for piece in self.pieces])

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.forms)

    @cached_property
    def has_code(self) -> bool:
        return any(block.kind == "code" for block in self.blocks)

    @cached_property
    def unwrapped(self) -> str:
        return self.content.replace("\n", " ")

    def with_form(self, form: str) -> list[Piece]:
        """The first few searches cut only the blocks that hold the form's longest words. Later ones index."""
        if self._effort < len(self.content) // 50:
            keys = sorted(_KEY.findall(form, 0, 400), key=len)[-3:]
            pool = [piece for block in self._holding(keys) for piece in self.pieces_of(block)]
            self._effort += len(pool) + len(self.content) // 4000
            if found := [piece for piece in pool if piece.form == form]:
                return found
        return self._by_form.get(form, [])

    def overlapping(self, span: Span) -> Run:
        start, end = span
        found: list[Piece] = []
        for block in range(max(0, bisect_right(self._starts, start) - 1), bisect_left(self._starts, end)):
            pieces = self.pieces_of(block)
            found += pieces[bisect_right(pieces, start, key=_END) : bisect_left(pieces, end, key=_START)]
        return tuple(found)

    def blocks_beside(self, offset: int) -> tuple[int, ...]:
        """The last block that starts before the offset, and the next. Tags are passed over."""
        following = bisect_right(self._starts, offset)
        above = following - 1
        while above > 0 and self.blocks[above].kind == "tag":
            above -= 1
        while following < len(self.blocks) - 1 and self.blocks[following].kind == "tag":
            following += 1
        return above, following

    def whole(self, run: Run) -> Run:
        """Grown to whole list items, and to the tags that open a sentence."""
        span = run[0].whole[0], run[-1].whole[1]
        return run if span == span_of(run) else self.overlapping(span)

    def quote(self, span: Span) -> Quote:
        exact = self.content[span[0] : span[1]]
        return Quote(exact, self.before(span[0], CONTEXT_CHARS), self.after(span[1], CONTEXT_CHARS))

    def before(self, offset: int, length: int) -> str:
        """The characters up to the offset, as if there were no banners."""
        offset = self.unbannered(offset)
        return self._plain[max(0, offset - length) : offset]

    def after(self, offset: int, length: int) -> str:
        offset = self.unbannered(offset)
        return self._plain[offset : offset + length]

    def unbannered(self, offset: int) -> int:
        return offset - self._bannered[bisect_left(self.banners, (offset, 0))] if self.banners else offset

    def headings_above(self, offset: int, count: int) -> tuple[str, ...]:
        """The forms of the nearest ones."""
        starts, forms = self._headings
        at = bisect_left(starts, offset)
        return forms[max(0, at - count) : at]

    @cached_property
    def _headings(self) -> tuple[list[int], tuple[str, ...]]:
        found = [block.span for block in self.blocks if block.kind == "heading"]
        return [start for start, _ in found], tuple(map(self.form_of, found))

    @cached_property
    def _bannered(self) -> list[int]:
        return list(accumulate((end - start for start, end in self.banners), initial=0))

    @cached_property
    def _plain(self) -> str:
        return overwrite(self.content, self.banners, "")

    @cached_property
    def _starts(self) -> list[int]:
        return [block.start for block in self.blocks]

    @cached_property
    def _by_form(self) -> dict[str, list[Piece]]:
        self._effort = len(self.content)
        index: dict[str, list[Piece]] = {}
        for piece in self.pieces:
            index.setdefault(piece.form, []).append(piece)
        return index

    def _holding(self, keys: list[str]) -> list[int]:
        """The blocks that have all the words."""
        found, offset = [], 0
        while keys and self.blocks and (hit := self.shown.find(keys[-1], offset)) >= 0:
            block = max(0, bisect_right(self._starts, hit) - 1)
            start, end = self.blocks[block].span
            if start <= hit < end and all(self.shown.find(key, start, end) >= 0 for key in keys):
                found.append(block)
            offset = start if hit < start else max(end, hit + 1)
            self._effort += 1
        return found


def regions(text: Text) -> list[Region]:
    """Every sentence, heading, list item, table row and code block, in order."""
    page = text.derive(Page)
    prose = (piece for piece in page.pieces if piece.kind != "markup" and not piece.is_tag)
    firsts = {piece.whole: piece for piece in prose if WORD.search(piece.form)}
    return [Region(piece.kind, span_of(page.whole((piece,)))) for piece in firsts.values()]
