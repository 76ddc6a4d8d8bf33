"""Cut a paragraph into sentences, in the same places however it is wrapped."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache

from ..formats.inline import LINK_TARGET, emphasis, without_code
from ..formats.patterns import lazy
from ..formats.tags import STYLE_TAGS, TAGS, VOID, is_block_name
from ..model import Span

_CLOSERS = r"(?:[\"'”’»)\]*_」』）]|</\w{1,8}>|\[\^[\w-]{1,40}+\]|footnote:[\w-]*+\[[^\[\]]*+\])*+"
_GAP = r"(?:\n[ \t>]*+|[\s\0])"
_TOKEN = lazy(
    r"(?=[\[\].!?…؟۔।॥։።。．！？｡])"
    rf"(?:\[[^\[\]]*+\]{LINK_TARGET}|\]{LINK_TARGET}"
    rf"|(?P<stop>[.!?…؟۔।॥։።]++)(?P<closers>{_CLOSERS})(?P<gap>{_GAP}*+)"
    rf"|(?:[。！？｡]|．(?!\d))++{_CLOSERS}(?P<wide_gap>{_GAP}*+))"
)
_TEXT = lazy(r"[^\s>]")
_COMPONENT_END = lazy(r"(?:(?<=[.!?])</[A-Z][\w.]*+>|</[A-Z][\w.]*+>(?=\s*+<[A-Z]))([ \t]*+\n[ \t>]*+)")
_LAST_WORD = lazy(r"[^\s(\[\"'“‘*_]*+\Z")
_DOTTED = lazy(r"(?:[^\W\d]\.)+[^\W\d]")
# These lead on to more of the sentence. The second kind may also end one, before a capital.
_LEADS_ON = frozenset(re.split(" ", "e.g i.e eg ie cf vs viz mr mrs dr prof st z.b d.h bzw vgl p.ex т.е"))
_ABBREVIATIONS = frozenset(
    re.split(
        " ",
        "etc al approx ca incl excl resp esp max min avg sec secs msec ms hr hrs no nos fig"
        " eq ch sect vol p pp"
        " v ver rev ref inc ltd co corp jr sr dept est misc def opt req ext temp usw ggf jan feb mar apr jun"
        " jul aug sep sept oct nov dec",
    )
)


@lru_cache(maxsize=1 << 13)
def sentences(paragraph: str) -> list[Span]:
    found, start = [], 0
    for end, following in _boundaries(paragraph):
        found.append((start, end))
        start = following
    found.append((start, len(paragraph)))
    if len(found) > 1 and ("*" in paragraph or "_" in paragraph):
        return _inside_emphasis(paragraph, found)
    return found


def wrapping_tags(paragraph: str, start: int, end: int) -> Iterator[tuple[int, int, bool]]:
    """The parts of a sentence, and which are tags: those that would have a line each if it were reflowed."""
    while start < end:
        tag = TAGS.match(paragraph, start, end) if paragraph[start] == "<" else None
        if tag and _wraps(tag, paragraph):
            yield start, tag.end(), True
            text = _TEXT.search(paragraph, tag.end(), end)
            start = text.start() if text else end
            continue
        following = _COMPONENT_END.search(paragraph, start, end)
        yield start, following.start(1) if following else end, False
        start = following.end() if following else end


def _wraps(tag: re.Match[str], paragraph: str) -> bool:
    name = tag["tag"]
    is_element = is_block_name(name) or paragraph.endswith(f"</{name}>")
    return is_element and name[0] != "/" and not tag["empty"] and name not in VOID | STYLE_TAGS


def _boundaries(paragraph: str) -> Iterator[Span]:
    start = 0
    for token in _TOKEN.finditer(without_code(paragraph)):
        if token.end() == len(paragraph):
            return
        if token["wide_gap"] is not None:
            start = token.end()
            yield token.span("wide_gap")
        elif token["gap"] and _ends_sentence(paragraph, token, start):
            start = token.end()
            yield token.span("gap")


def _ends_sentence(paragraph: str, token: re.Match[str], start: int) -> bool:
    stop, following = token["stop"], paragraph[token.end() : token.end() + 8].lstrip("*_[(\"'“‘")[:1]
    before = _LAST_WORD.search(paragraph[max(0, token.start() - 9) : token.start()])
    word = before[0] if before else ""
    is_aside = paragraph[start] == "(" and token["closers"] == ")"  # a whole sentence in brackets
    if stop != "." or (token["closers"].strip("*_") and not is_aside):
        return not following.islower() and not paragraph[token.start() - 1].isspace()
    if word.lower() in _LEADS_ON:
        return False
    if word.lower() in _ABBREVIATIONS or _DOTTED.fullmatch(word):
        return following.isupper()
    return token.start() > 0 and not paragraph[token.start() - 1].isspace()


def _inside_emphasis(paragraph: str, found: list[Span]) -> list[Span]:
    """Leave out of each sentence the half of a pair of emphasis marks that it shares with another."""
    starts, ends = [start for start, _ in found], [end for _, end in found]
    for opener, closer in reversed(list(emphasis(paragraph))):
        first, last = (bisect_right(found, (mark[0], len(paragraph))) - 1 for mark in (opener, closer))
        if first != last and starts[first] == opener[0]:
            starts[first] = opener[1]
        if first != last and ends[last] == closer[1]:
            ends[last] = closer[0]
    return list(zip(starts, ends, strict=True))
