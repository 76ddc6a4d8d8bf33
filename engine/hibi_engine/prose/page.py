"""One version of a document, cut into sentences only as far as the questions asked of it need."""

from bisect import bisect_left, bisect_right
from functools import cache, cached_property
from itertools import accumulate
from operator import attrgetter
from typing import NamedTuple

from ..model import Quote, Span
from ..text import WORD, Text
from ..thresholds import CONTEXT_CHARS
from . import banners, context
from .blocks import Kind, blocks
from .comments import comment_blocks
from .formats import format_of
from .hidden import bare_inline_ids, blank, hidden_spans
from .normal_form import prose_form
from .patterns import lazy
from .sentences import sentences
from .vocabulary import Vocabulary


class Region(NamedTuple):
    kind: Kind
    span: Span


class Piece(NamedTuple):
    """The unit of comparison: a sentence, also one of a list item's, or a whole block of another kind."""

    start: int
    end: int
    kind: Kind
    form: str
    block: int


_KEY = lazy(r"[A-Za-z0-9]++")
_REACH = 8 * CONTEXT_CHARS  # room for padding and markers that have come since
_START, _END = attrgetter("start"), attrgetter("end")
Run = tuple[Piece, ...]  # consecutive, and never empty


def span_of(run: Run) -> Span:
    return run[0].start, run[-1].end


class Page:
    def __init__(self, text: Text) -> None:
        self.content = text.content
        self.format = format_of(text.path)
        self.banners = list(banners.spans(text.content, path=text.path))
        # A banner keeps its last line end, so that the line after it still starts one.
        shown = blank(text.content, ((a, b - (text.content[b - 1] == "\n")) for a, b in self.banners))
        if self.format.name in ("source", "text"):
            shown = blank(shown, bare_inline_ids(shown))
        if self.format.name == "source":
            self.shown, self.blocks = comment_blocks(shown, self.format)
        else:
            self.shown = blank(shown, hidden_spans(shown, self.format))
            self.blocks = blocks(self.shown, self.format)
        self._cut: dict[int, list[Piece]] = {}
        self._effort = 0
        self.backwards = cache(lambda offset: context.backwards(self.before(offset, _REACH), _REACH))
        self.forwards = cache(lambda offset: context.forwards(self.after(offset, _REACH), _REACH))

    def pieces_of(self, block: int) -> list[Piece]:
        if block not in self._cut:
            offset, end, kind = self.blocks[block]
            body = self.shown[offset:end].rstrip(" \t\n\0")
            spans = sentences(body) if kind in ("sentence", "list-item") else [(0, len(body))]
            self._cut[block] = [
                Piece(offset + first, offset + last, kind, form, block)
                for first, last in spans
                if (form := self.form_of((offset + first, offset + last)))
            ]
        return self._cut[block]

    def form_of(self, span: Span) -> str:
        start, end = span
        opens_line = self.format.margin and self.content[start - 1 : start] in ("", "\n")
        return prose_form("\n" * bool(opens_line) + self.content[start:end], self.format)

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
        return any(kind == "code-block" for _, _, kind in self.blocks)

    @cached_property
    def unwrapped(self) -> str:
        return self.content.replace("\n", " ")

    def with_form(self, form: str) -> list[Piece]:
        """A few searches cut only the blocks that hold the longest words; many make an index pay."""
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
        """The last block that starts before the offset, and the next."""
        following = bisect_right(self._starts, offset)
        return following - 1, following

    def whole(self, run: Run) -> Run:
        """Grown to whole list items."""
        if "list-item" not in (run[0].kind, run[-1].kind):
            return run
        first = self.pieces_of(run[0].block)[0] if run[0].kind == "list-item" else run[0]
        last = self.pieces_of(run[-1].block)[-1] if run[-1].kind == "list-item" else run[-1]
        return self.overlapping((first.start, last.end))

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
        found = [(start, end) for start, end, kind in self.blocks if kind == "heading"]
        return [start for start, _ in found], tuple(map(self.form_of, found))

    @cached_property
    def _bannered(self) -> list[int]:
        return list(accumulate((end - start for start, end in self.banners), initial=0))

    @cached_property
    def _plain(self) -> str:
        return blank(self.content, self.banners).replace("\0", "") if self.banners else self.content

    @cached_property
    def _starts(self) -> list[int]:
        return [start for start, _, _ in self.blocks]

    @cached_property
    def _by_form(self) -> dict[str, list[Piece]]:
        self._effort = len(self.content)
        index: dict[str, list[Piece]] = {}
        for piece in self.pieces:
            index.setdefault(piece.form, []).append(piece)
        return index

    def _holding(self, keys: list[str]) -> list[int]:
        found, offset = [], 0
        while keys and self.blocks and (hit := self.shown.find(keys[-1], offset)) >= 0:
            block = max(0, bisect_right(self._starts, hit) - 1)
            start, end, _ = self.blocks[block]
            if start <= hit < end and all(self.shown.find(key, start, end) >= 0 for key in keys):
                found.append(block)
            offset = start if hit < start else max(end, hit + 1)
            self._effort += 1
        return found


def regions(text: Text) -> list[Region]:
    """Every sentence, heading, list item, table row and code block, in order."""
    page, found = text.derive(Page), []
    for block, (_, _, kind) in enumerate(page.blocks):
        pieces = page.pieces_of(block) if kind != "markup" else []
        for run in [tuple(pieces)] if kind == "list-item" else [(piece,) for piece in pieces]:
            if any(WORD.search(piece.form) for piece in run):
                found.append(Region(kind, span_of(run)))
    return found
