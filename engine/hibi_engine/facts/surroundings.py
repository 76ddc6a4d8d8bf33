"""Where a passage stands, and what that says of the names in it."""

from typing import NamedTuple

from ..formats.patterns import lazy
from .page import Page, Passage
from .samples.scope import Samples
from .topics import Topics

_CONTRAST = lazy(
    r"\b(?:unlike|whereas|instead of|rather than|similar(?:ly)? to|equivalent|analogous|differ\w+ (?:to|from)"
    r"|(?:not|n't|never) (?:\w+ )?(?:support|accept|have|take|provide|offer|expose|work|compile)"
    r"|has no|no such"
    r"|third.party|hypothetical|imagin\w+|suppose)"
)
_WRONG = lazy(r"compile_fail|@ts-expect-error|AttributeError|TypeError|ImportError|❌")
_MOST_WILDCARDS = 16
_PACKAGE = r"(?:package|library|crate|plugin|extension|project|repository)"
_ADD_ON = lazy(rf"(?:separate|third.party|external|companion|standalone) (?:\S+ )?\[?{_PACKAGE}")
_NAMED_PACKAGE = lazy(r"\w`+\s(?:library|package|crate)\b")
_LINKED_PACKAGE = lazy(rf"(?:\]|\)|`_+) {_PACKAGE}\b")


class Setting(NamedTuple):
    definition: str | None = None  # that its doc comment documents
    topics: tuple[str, ...] = ()  # the names that it stands under, nearest first
    module: str = ""  # that a directive has made the current one
    wildcards: tuple[str, ...] = ()  # the modules whose names the page's samples import all of
    is_contrast: bool = False  # it speaks of what is not there, or of how others do it
    is_of_add_on: bool = False  # it, or its section, is about another package


def setting_of(passage: Passage, page: Page) -> Setting:
    topics, (sections, trees) = page.derive(Topics), page.derive(_add_on_sections)
    nearest = passage if passage.kind == "heading" else next(iter(passage.headings), None)
    is_of_add_on = nearest in sections or not trees.isdisjoint((nearest, *passage.headings))
    is_of_add_on = is_of_add_on or (passage.kind == "sentence" and bool(_NAMED_PACKAGE.search(passage.text)))
    return Setting(
        passage.definition,
        topics.over(passage),
        topics.modules.get(passage, ""),
        tuple(one for one in page.derive(Samples).wildcards[:_MOST_WILDCARDS] if not one.startswith(".")),
        is_contrast(passage),
        is_of_add_on,
    )


def is_contrast(passage: Passage) -> bool:
    said = passage.before if passage.kind == "sample" else passage
    if passage.kind == "sample" and _WRONG.search(passage.info + passage.text):
        return True
    return said is not None and bool(_CONTRAST.search(said.text.lower()))


def _add_on_sections(page: Page) -> tuple[set[Passage], set[Passage]]:
    """The headings of sections that link to another package, and of those that are about one."""
    sections, trees = set(), set()
    for passage in page.of_kind("sentence"):
        text = passage.text.lower() if passage.headings else ""
        if _LINKED_PACKAGE.search(text):
            sections.add(passage.headings[0])
        if _ADD_ON.search(text):
            trees.add(passage.headings[0])
    return sections, trees
