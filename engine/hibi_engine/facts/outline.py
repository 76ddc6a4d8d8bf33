"""What other pages can link to in a page."""

import re

from msgspec import Struct

from ..formats import read
from ..text import Text
from .project import Project
from .reading import read_page

# Markup that makes headings, or ids, which the page's own text does not show.
_GENERATES = (
    r"(?m)^[ \t]*+(?:::: (?!tip|warning|info|danger|details|note)[\w.-]+$|\.\. auto\w+::|```\{(?:eval-rst|auto)"
    r"|-+8<-+|<!-- ?@include|\{\{(?![%<])|\{!|#.*\{\{)|\{[{%][%<-]? *(?:include|import|read_?file|for )"
)
# A component or a shortcode may do so too, but few do.
_COMPONENT = r"(?m)^[ \t]*+(?:<[A-Z]\w*[\s/>]|\{\{[%<]|\{%)"
_ID = r"""(?:\b(?:id|name)=["']?|\{:? ?#)([^\s"'<>{}]{1,200})"""


class Outline(Struct, frozen=True, array_like=True, gc=False):
    headings: list[str]  # as plain text
    anchors: list[str]  # ids and labels that it sets itself
    includes: list[str]
    front_matter: str
    is_open: bool  # its publisher adds to it
    has_components: bool


def read_outline(text: Text) -> Outline:
    page, document = text.derive(read_page), read(text)
    includes = [link.target for link in page.links if link.kind == "include"]
    prose, start = [], 0
    for sample in page.of_kind("sample"):
        prose.append(text.content[start : sample.at[0]])
        start = sample.at[1]
    outside = re.sub(r"`[^`\n]++`", "", "".join([*prose, text.content[start:]]))
    return Outline(
        [document.plain(block) for block in document.blocks if block.kind == "heading"],
        list(dict.fromkeys([*document.anchors, *re.findall(_ID, outside)])),
        includes,
        text.slice(document.front_matter.span) if document.front_matter else "",
        bool(re.search(_GENERATES, outside)) or any(map(_is_page, includes)),
        bool(re.search(_COMPONENT, outside)),
    )


def outline_of(path: str, project: Project) -> Outline | None:
    return project.parsed(path, read_outline, Outline)


def _is_page(include: str) -> bool:
    return bool(re.search(r"\.(?:mdx?|rst|adoc|asciidoc|txt|inc|html)\b", include))
