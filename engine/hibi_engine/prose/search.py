"""Find the words that a user quotes, however the page wraps or marks them up."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

from ..formats import ANY
from ..formats.patterns import lazy
from ..similarity import occurrences
from ..text import Text, unify_newlines
from .normal_form import prose_form, unmargin
from .page import Page, Run, span_of

_STOPS = lazy(r"[.:|]++(?= |\Z)|[。！？]")
_LINE_MARKER = lazy(r"\n[ \t]*+(?:[-+*•]|\d{1,9}[.)]|#{1,6}|={1,6})[ \t]")
_WORD_EDGE = lazy(r"[0-9A-Za-z_]{2}|\d[.,]\d")


def search(text: Text, quote: str, whole_words: bool = True) -> list[Run]:
    """The pieces that each occurrence touches, in order."""
    page, quote = text.derive(Page), unify_newlines(quote).strip()
    found = {*_as_words(text, quote, whole_words), *_as_typed(page, quote, whole_words)}
    if not found:
        bare = _LINE_MARKER.sub("\n", unmargin("\n" + quote, ANY))
        found = set(_as_words(text, bare, whole_words))
    # The two ways may see one occurrence with different ends.
    runs: list[Run] = []
    for run in sorted(found, key=lambda run: (run[0].start, -run[-1].end)):
        if not runs or run[-1].end > runs[-1][-1].end:
            runs.append(run)
    return runs


def _as_typed(page: Page, quote: str, whole_words: bool) -> Iterator[Run]:
    for start, end in occurrences(page.content, quote):
        hidden = page.shown[start] == "\0" and page.shown[end - 1] == "\0"
        if hidden or (whole_words and _cuts_word(page.content, start, end)):
            continue
        if run := page.overlapping((start, end)):
            yield run


def _as_words(text: Text, quote: str, whole_words: bool) -> Iterator[Run]:
    page = text.derive(Page)
    flat, starts = text.derive(_flatten)
    needle = _loose(prose_form(quote, page.format))
    for start, end in occurrences(flat, needle):
        run = tuple(page.pieces[bisect_right(starts, start) - 1 : bisect_right(starts, end - 1)])
        lacks_cells = "|" in quote and "|" not in text.slice(span_of(run))
        if not lacks_cells and not (whole_words and _cuts_word(flat, start, end)):
            yield run


def _flatten(text: Text) -> tuple[str, list[int]]:
    forms = [_loose(form) for form in text.derive(Page).forms]
    return " ".join(forms), list(accumulate((len(form) + 1 for form in forms), initial=0))


def _loose(form: str) -> str:
    """Without the signs that come and go at the ends of pieces."""
    return " ".join(_STOPS.sub(" ", form).split())


def _cuts_word(text: str, start: int, end: int) -> bool:
    return any(edge > 0 and _WORD_EDGE.match(text, edge - 1) for edge in (start, end))
