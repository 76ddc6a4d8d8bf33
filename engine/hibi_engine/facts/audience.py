"""Whether a passage is for those who work in this repository, or for users, who have files of their own."""

from ..formats.patterns import lazy
from ..path_kinds import PathKind, kind_of
from .page import Page, Passage

_CONTRIBUTORS_PAGE = lazy(
    r"(?:^|/)(?:contribut\w*|hacking|development|architecture|maintain\w*|releasing)\.\w+$"
)
_CONTRIBUTORS_HEADING = lazy(
    r"^\W*(?:contribut\w+|(?:local )?development|hacking|running (?:the )?tests|build\w* from source)\W*$"
)
_READERS_OWN = lazy(
    r"\b(?:your?|creat\w+|generat\w+|e\.g|example|such as|like|say|suppose|assum\w+|imagine|new|if"
    r"|named|called|writ\w+|output\w*|produc\w+|sav\w+|add|will|would|optional\w*"
    r"|not|never|no|don't)\b"
)


def is_for_contributors(passage: Passage, page: Page) -> bool:
    if page.derive(_is_contributors_page):
        return True
    is_top = "/" not in page.path
    return is_top and any(_CONTRIBUTORS_HEADING.search(heading.text.lower()) for heading in passage.headings)


def may_be_imagined(passage: Passage) -> bool:
    """Whether it may speak of something that the reader has, makes or must avoid."""
    said = (passage.before if passage.kind == "sample" else passage, *passage.parents[:1])
    return any(_READERS_OWN.search(one.text.lower()) for one in said if one)


def _is_contributors_page(page: Page) -> bool:
    # A skill is often shipped for use in other repositories.
    is_agents = kind_of(page.path) is PathKind.AGENT and "skill" not in page.path.lower()
    return is_agents or bool(_CONTRIBUTORS_PAGE.search(page.path.lower()))
