"""Passages about a plugin or a paid edition, whose flags and settings are in some other repository."""

from collections.abc import Iterable, Iterator

from ..formats.patterns import lazy
from .model import Fact, in_doubt
from .page import Page, Passage
from .reasons import Reason

_EDITION = lazy(r"(?i)(?<![a-z])(?:pro|enterprise|premium|commercial|paid)(?![a-z]|[- ]?tip)")
_PLUGIN = lazy(r"(?i)(?<![a-z])(?:plug-?ins?|extensions?|add-?ons?|third.party)(?![a-z])")
_REACH = 600  # characters


def is_about_more(page: Page, passage: Passage) -> bool:
    near = [
        page.path,
        passage.before.text if passage.before else "",
        *(one.text for one in passage.headings[:2]),
    ]
    near += [passage.text] if passage.kind != "sample" else []
    content, start = page.text.content, passage.at[0]
    around = content[:_REACH], content[max(0, start - _REACH) : min(passage.at[1], start + _REACH) + _REACH]
    near = [text[:_REACH] for text in near]
    return any(map(_PLUGIN.search, near)) or any(map(_EDITION.search, [*near, *around]))


def doubted(facts: Iterable[Fact]) -> Iterator[Fact]:
    """There, only a slip or history shows that a name was meant to be the project's."""
    for fact in facts:
        is_absent = fact.state == "false" and not (fact.correction or fact.values)
        yield in_doubt(fact, Reason.OPEN) if is_absent else fact
