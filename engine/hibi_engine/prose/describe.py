"""A doc side, and what happened to it, in words for people."""

import re

from ..model import Change, Match, Side
from ..text import Text
from .copies import Recorded
from .formats import Format
from .inline import UNSPACED
from .normal_form import code_form, nested, unmargin
from .page import Page
from .patterns import lazy

_TOKEN = (
    rf"(?<![\w.])[-+]?\d++(?:[.,_]\d++)*+(?![^\W{UNSPACED}])|[^\W{UNSPACED}]++(?:['.-][^\W{UNSPACED}]++)*+|\S"
)
_NUMBER = lazy(r"[-+]?\d[\d.,_]*+[a-zA-Z]{0,3}")
_BULLET = lazy(r"\n[ \t]*+[-+*•][ \t]")


def one_line(raw: str, form: Format) -> str:
    return " ".join(unmargin(raw, form).split())


def sentence(side: Side) -> str:
    """The recorded text on one line, without quote, comment or list markers."""
    recorded = Recorded(side)
    raw = "\n" * recorded.quote.prefix.endswith("\n") + recorded.quote.exact
    if recorded.format.name in ("markdown", "mdx"):  # elsewhere a dash may open a wrapped line
        raw = _BULLET.sub("\n", unmargin(raw, recorded.format))
    return one_line(raw, recorded.format)


def changes(side: Side, text: Text, finding: Match) -> tuple[Change, ...]:
    if finding.span is None or finding.holds:
        return ()
    page, recorded = text.derive(Page), Recorded(side)
    if any(piece.kind == "code-block" for piece in page.overlapping(finding.span)):
        before = nested(code_form(recorded.quote.exact, recorded.format))
        after = nested(code_form(text.slice(finding.span), page.format))
        # With the same words, the change is in the layout of lines.
        return _diff(" ".join(before), " ".join(after), _TOKEN) or _diff(
            "\n".join(before), "\n".join(after), ".+"
        )
    old, new = recorded.form, page.form_of(finding.span)
    return _diff(old, new, _TOKEN) or _diff(old, new, r"\S+")


def _diff(old: str, new: str, token: str) -> tuple[Change, ...]:
    before, after = list(re.finditer(token, old)), list(re.finditer(token, new))
    found = []
    for old_first, old_last, new_first, new_last in _hunks([t[0] for t in before], [t[0] for t in after]):
        was = old[before[old_first].start() : before[old_last - 1].end()] if old_last > old_first else ""
        now = new[after[new_first].start() : after[new_last - 1].end()] if new_last > new_first else ""
        found.append(
            Change("value" if _NUMBER.fullmatch(was) and _NUMBER.fullmatch(now) else "edit", was, now)
        )
    return tuple(found)


def _hunks(before: list[str], after: list[str]) -> list[list[int]]:
    from rapidfuzz.distance import Indel

    hunks: list[list[int]] = []
    old_first = new_first = 0
    for old_last, new_last, size in Indel.opcodes(before, after).as_matching_blocks():
        values = any(_NUMBER.fullmatch(token) for token in before[max(0, old_first - 2) : old_last])
        # A lone common word in a rewritten phrase is chance, but two changed values are two changes.
        if (old_first, new_first) != (old_last, new_last):
            if hunks and old_first - hunks[-1][1] == 1 and not values:
                hunks[-1][1], hunks[-1][3] = old_last, new_last
            else:
                hunks.append([old_first, old_last, new_first, new_last])
        old_first, new_first = old_last + size, new_last + size
    return hunks
