"""The words around the place where a sentence was. They tell one deletion or rewrite of it from another."""

from collections.abc import Iterable, Sequence

from .banner import spans
from .model import Span
from .text import WORD, Text

CONTEXT_WORDS = 4
MOST_WORDS = 32


def gap_words(before: Text | None, sentence: Span | None, after: Text) -> str:
    """What stands in `after` between the nearest words on each side of the sentence that have survived.

    With no `before`, it is the start of the document.
    """
    new = _words(after)
    start, end = 0, len(new)
    if before and sentence:
        places = _unique_places(new)
        above = ["^"] * CONTEXT_WORDS + _visible_words(before.content[: sentence[0]])
        below = _visible_words(before.content[sentence[1] :]) + ["$"] * CONTEXT_WORDS
        start = next((places[run] for run in reversed(_runs(above)) if run in places), start)
        ends = (places[run] + CONTEXT_WORDS for run in _runs(below) if places.get(run, -1) > start)
        end = next(ends, end)
    return " ".join(new[start : min(end, start + MOST_WORDS)])


def has_words(text: Text, words: str) -> bool:
    return f" {words} " in text.derive(_line)


def without_banners(content: str) -> str:
    """`check --write` may add one at any time."""
    for start, end in reversed(list(spans(content))):
        content = content[:start] + content[end:]
    return content


def _words(text: Text) -> list[str]:
    return [*"^" * CONTEXT_WORDS, *_visible_words(text.content), *"$" * CONTEXT_WORDS]


def _visible_words(content: str) -> list[str]:
    return WORD.findall(without_banners(content))


def _line(text: Text) -> str:
    return f" {' '.join(_words(text))} "


def _runs(words: Sequence[str]) -> list[tuple[str, ...]]:
    shifted: Iterable[Sequence[str]] = (words[at:] for at in range(CONTEXT_WORDS))
    return list(zip(*shifted, strict=False))


def _unique_places(words: Sequence[str]) -> dict[tuple[str, ...], int]:
    """Where each run of words starts that occurs only once."""
    places: dict[tuple[str, ...], int] = {}
    for at, run in enumerate(_runs(words)):
        places[run] = -1 if run in places else at
    return {run: at for run, at in places.items() if at >= 0}
