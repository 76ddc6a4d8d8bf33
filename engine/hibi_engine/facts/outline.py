"""What other pages can link to in a page."""

import re

from msgspec import Struct

from ..formats import read
from ..text import Text
from . import links
from .project import Project

# Markup that makes headings, or ids, which the page's own text does not show.
_GENERATES = (
    r"(?m)^[ \t]*+(?:::: (?!tip|warning|info|danger|details|note)[\w.-]+$|\.\. auto\w+::"
    r"|```\{(?:eval-rst|auto)|-+8<-+|<!-- ?@include|\{\{(?![%<])|\{!|#.*\{\{)"
    r"|\{[{%][%<-]? *(?:include|import|read_?file|for )"
)
# A component or a shortcode may do so too, but few do.
_COMPONENT = r"(?m)^[ \t]*+(?:<[A-Z]\w*[\s/>]|\{\{[%<]|\{%)"
_ID = (
    r"""(?:id=|name=|\{:? ?#|\[\[\[?|\[#|anchor:)(?:"([^"\n]{1,200})"|'?([^\s"'<>{}\[\],]{1,200}))"""
    r"|_`([^`\n]{1,200})`"
)
_HEADING_TAG = r"(?s)<h[1-6]\b[^<>]*+>(.{1,500}?)</h[1-6]>"
_LABEL = r"(?m)^(?:\.\. _(.+):|\((.+)\)=|\[[\[#]([^\],\n]+).*\]|={2,6} (.+))[ \t]*+$"


class Outline(Struct, frozen=True, array_like=True, gc=False):
    headings: list[str]  # as plain text
    anchors: list[str]  # ids and labels that it sets itself
    includes: list[str]
    front_matter: str
    is_open: bool  # its publisher adds to it
    has_components: bool


def read_outline(text: Text) -> Outline:
    """It reads no inline markup, since history asks for the outlines of many versions."""
    document = read(text)
    headings, prose, start = [], [], 0
    anchors, includes = [], [link.target for link in links.includes(document)]
    for block in document.blocks:
        if block.kind == "heading":
            plain, tag = document.plain(block), re.search(r" \[([^\[\]]*+)\]$", document.text(block))
            headings.append(plain.removesuffix(f" {tag[1]}") + tag[0] if tag else plain)
        if block.kind in ("heading", "label") and block.name:
            anchors.append(block.name)
        elif block.kind in ("directive", "code") and block.name:
            anchors += filter(None, map(block.options.get, ("name", "label")))
            includes += (link.target for link in links.of_block(block, document) if link.kind == "include")
        if block.kind == "code":
            prose.append(text.content[start : block.start])
            start = block.end
    outside = "".join([*prose, text.content[start:]])
    headings += (re.sub(r"<[^<>]*+>", "", tagged).strip() for tagged in re.findall(_HEADING_TAG, outside))
    anchors += ("".join(groups) for groups in re.findall(_ID, outside))
    outside = re.sub(r"`[^`\n]++`", "", outside)
    return Outline(
        headings,
        list(dict.fromkeys(anchors)),
        includes,
        text.slice(document.front_matter.span) if document.front_matter else "",
        bool(re.search(_GENERATES, outside)) or any(map(_is_page, includes)),
        bool(re.search(_COMPONENT, outside)),
    )


def read_labels(text: Text) -> list[str]:
    """The labels and AsciiDoc titles that have a line each. It is quick, and no open block can hide one."""
    return ["".join(groups) for groups in re.findall(_LABEL, text.content)]


def outline_of(path: str, project: Project) -> Outline | None:
    return project.parsed(path, read_outline, Outline)


def _is_page(include: str) -> bool:
    return bool(re.search(r"\.(?:mdx?|rst|adoc|asciidoc|txt|inc|html)\b", include))
