"""What a side recorded, and its copies: the places in a page that have just those words."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from ..formats import Block, format_of
from ..formats.patterns import lazy
from ..formats.tags import TAGS
from ..model import Quote, Side
from ..similarity import occurrences
from ..text import Text, digest
from ..thresholds import CONTEXT_CHARS, MAX_QUOTE_CHARS
from .normal_form import code_form, nested, prose_form, unmargin
from .page import Page, Run, span_of

# What may lie between two pieces of one quote: a stop, then the markers of lists, headings and tables.
_BETWEEN = lazy(r"[.:。]{0,2}+(?:(?: ?(?<![^ .:。])(?:[^\w ]++|(\d{1,9}[.)]))(?= ))*+ )?")
_ITEM_MARKER = lazy(r"(?:\A|\n)[ \t>]*+(?:[-+*•]|\d++[.)])[ \t]++\Z")
_MOST_RUNS = 200


class Recorded:
    """What a side's quote said."""

    def __init__(self, side: Side) -> None:
        self.side = side
        self.quote = side.quote or Quote("")
        self.format = format_of(side.file)
        self.start = side.position[0] if side.position else 0
        opens_line = self.format.margin and self.quote.prefix[-1:] in ("", "\n")
        self.raw = "\n" + self.quote.exact if opens_line else self.quote.exact
        if (
            not side.hints.section
            and self.raw.lstrip().startswith("<")
            and TAGS.fullmatch(self.raw.lstrip() + ">")
        ):
            self.raw += ">"  # hibi 0.1 took a `>` on a line of its own for a block quote
        self.form = prose_form(self.raw, self.format)

    @property
    def is_list_item(self) -> bool:
        return bool(_ITEM_MARKER.search(unmargin(self.quote.prefix, self.format)))

    @cached_property
    def excerpt(self) -> Page:
        """The quote and the text around it, as a page. Its first line may be cut off."""
        return Page(Text(self.side.file, self.quote.prefix + self.quote.exact + self.quote.suffix))

    @cached_property
    def run(self) -> Run:
        """The quote in the excerpt. It is empty if too little is there to read it as text."""
        start = len(self.quote.prefix)
        return self.excerpt.overlapping((start, start + len(self.quote.exact)))

    def is_cut(self, block: Block | None) -> bool:
        """Whether a block of the excerpt may have begun before it."""
        prefix = self.quote.prefix
        return len(prefix) >= CONTEXT_CHARS and (not block or "\n\n" not in prefix[: block.start])

    def copies(self, page: Page) -> list[Run]:
        runs: list[Run] = [(piece,) for piece in page.with_form(self.form)]
        if not runs and page.format != self.format:
            # Formats differ in what they take for markup, but a block of code is the same in all.
            respelled = page.with_form(prose_form(self.quote.exact, page.format))
            runs = [(piece,) for piece in respelled if piece.kind == "code-block"]
        if not runs and self.form:
            runs = sorted({*self._verbatim(page), *self._spread(page)})
        if page.has_code:
            runs = [run for run in runs if self._same_code(page, run)]
        return runs if runs or self.side.hints.section else self._untouched(page)

    def is_copy(self, page: Page, run: Run) -> bool:
        return page.form_of(span_of(run)) == self.form and self._same_code(page, run)

    def _untouched(self, page: Page) -> list[Run]:
        """Where the quote stands among the very same text. An earlier hibi cut some blocks elsewhere."""
        spans = occurrences(page.content, self.quote.exact)
        runs = (
            page.overlapping(span) for span in islice(spans, _MOST_RUNS) if page.quote(span) == self.quote
        )
        return [run for run in runs if run and self.side.blob]

    def _verbatim(self, page: Page) -> Iterator[Run]:
        for span in occurrences(page.content, self.quote.exact):
            if (run := page.overlapping(span)) and span_of(run) == span:
                yield run

    def _spread(self, page: Page) -> Iterator[Run]:
        """Runs of several pieces that make up the quote between them."""
        if not self.form.startswith(page.forms):
            return
        firsts = [index for index, form in enumerate(page.forms) if self.form.startswith(form)]
        firsts.sort(key=lambda index: abs(page.pieces[index].start - self.start))
        for first in firsts[: min(_MOST_RUNS, 1 + MAX_QUOTE_CHARS // len(self.form))]:
            done = len(page.forms[first])
            for last in range(first + 1, len(page.forms)):
                piece = page.pieces[last]
                found = self.form.find(piece.form, done, done + len(piece.form) + 1000)
                between = _BETWEEN.fullmatch(self.form, done, found) if found >= 0 else None
                if not between and piece.is_tag:
                    continue  # a wrapper that has come since, or one that the form leaves out
                if not between or (between[1] and piece.kind != "list-item"):
                    break
                done = found + len(piece.form)
                if done == len(self.form):
                    yield tuple(page.pieces[first : last + 1])

    def _same_code(self, page: Page, run: Run) -> bool:
        """Prose forms drop what looks like markup. In code it counts, and so do lines and their nesting."""
        code = [page.content[piece.start : piece.end] for piece in run if piece.kind == "code-block"]
        if not code:
            return True
        if page.content[run[0].start : run[-1].end] == self.quote.exact:
            return True
        recorded = code_form(self.quote.exact, self.format)
        if len(code) == len(run):
            current = code_form(page.content[run[0].start : run[-1].end], page.format)
            return nested(recorded) == nested(current)
        return all(_holds(recorded, code_form(block, page.format)) for block in code)


def digest_of(page: Page, run: Run) -> str:
    def parts() -> Iterator[str]:
        for piece in run:
            if piece.kind == "code-block":
                yield from nested(code_form(page.content[piece.start : piece.end], page.format))
            else:
                yield from piece.form.split()

    return digest(*parts())


def _holds(lines: list[tuple[int, str]], block: list[tuple[int, str]]) -> bool:
    wanted = nested(block)
    starts = [index for index, line in enumerate(lines) if block and line[1] == block[0][1]]
    return any(nested(lines[start : start + len(block)]) == wanted for start in starts[:_MOST_RUNS])
