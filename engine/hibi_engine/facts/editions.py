"""Passages about a plugin or a paid edition, whose flags and settings are in some other repository."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator

from ..formats.patterns import lazy
from ..model import Span
from .model import Fact, unknown
from .page import Page, Passage
from .reasons import Reason

_EDITION = lazy(r"(?i)(?=[pec])(?<![a-z])(?:pro|enterprise|premium|commercial|paid)(?![a-z]|[- ]?tip)")
_PLUGIN = lazy(r"(?i)(?=[peat])(?<![a-z])(?:plug-?ins?|extensions?|add-?ons?|third.party)(?![a-z])")
_REACH = 600  # characters


def is_about_more(page: Page, passage: Passage) -> bool:
    """A plugin must be named in the passage or before it. An edition may also follow, or be at the top."""
    editions, plugins = page.derive(_editions), page.derive(_plugins)
    over = [one.at for one in (passage.before, *passage.headings[:2]) if one]
    nearby = [(0, _REACH), (passage.at[0] - _REACH, min(passage.at[1], passage.at[0] + _REACH) + _REACH)]
    own = [] if passage.kind == "sample" else [passage.at]
    start = max(passage.at[0] - _REACH, passage.headings[:2][-1].at[0] if passage.headings else 0)
    is_named = _any_within(editions, over + nearby) or _any_within(
        plugins, [*over, *own, (start, passage.at[0])]
    )
    return is_named or bool(_EDITION.search(page.path) or _PLUGIN.search(page.path))


def _editions(page: Page) -> list[int]:
    return [word.start() for word in _EDITION.finditer(page.text.content)]


def _plugins(page: Page) -> list[int]:
    return [word.start() for word in _PLUGIN.finditer(page.text.content)]


def _any_within(offsets: list[int], spans: list[Span]) -> bool:
    return any(bisect_left(offsets, start) < bisect_left(offsets, end) for start, end in spans)


def excused(facts: Iterable[Fact]) -> Iterator[Fact]:
    """There only a slip is false. History shows nothing, since code often leaves for a plugin."""
    for fact in facts:
        is_absent = (fact.state == "false" or fact.is_in_doubt) and not (fact.correction or fact.values)
        yield unknown(fact.subject, fact.at, Reason.OPEN) if is_absent else fact
