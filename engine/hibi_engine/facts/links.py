"""The links, images, includes and cross-references of a page."""

import re
from collections.abc import Iterator

from ..formats import Block, Document, Inline
from .page import Link, LinkKind

_INCLUDE_DIRECTIVES = ("include", "literalinclude", "mdinclude")
_IMAGE_DIRECTIVES = ("image", "figure")
_ROLES: dict[str, LinkKind] = {"ref": "label", "numref": "label", "doc": "page", "download": "include"}
# Includes that are replaced before the markup is read, so also in samples: mdBook, MkDocs, VitePress.
_INCLUDES = {
    "{{#": r"(?<!\\)\{\{#(?:include|rustdoc_include|playground) +([^\s:}]++)",
    "8<-": r"""(?m)^[ \t]*+-+8<-+ +["']([^"'\n:]++)""",
    "<<< ": r"(?m)^<<< +(?:@/)?([^\s#{]++)",
    "@include:": r"<!-- ?@include: +(?:@/)?([^\s#{>]+?)(?=-->|[\s#{])",
    "{!": r"(?m)^[ \t]*+\{!>? *([^\s!]++)",
    "{% include-markdown": r"""\{% include-markdown +["']([^"'\n]++)""",
}


def of_inline(inline: Inline, document: Document) -> Link | None:
    at = inline.at, inline.at + len(inline.target)
    if inline.kind == "role":
        kind = _ROLES.get(inline.name.removeprefix("std:"))
        return Link(" ".join(inline.target.split()), at, kind) if kind else None
    if inline.kind not in ("link", "image") or not inline.target:
        return None
    if inline.name == "xref" and not re.search(r"\.a(?:scii)?doc\b|.#", inline.target):
        return Link(" ".join(document.shown[at[0] : at[1]].lstrip("#").split()), at, "xref")
    if inline.target.endswith("_") and document.format.underscore_links:  # it names another link
        return None
    return Link(inline.target, at, "image" if inline.kind == "image" else "link")


def of_block(block: Block, document: Document) -> Iterator[Link]:
    kind: LinkKind
    target = block.argument
    if block.kind == "link-definition":
        kind = "link"
        # `[//]: # (text)` is a comment, and `.. _a: b_` another name for a link.
        if target in ("", "#", "<>") or target.endswith("_") or block.name.startswith("^") or " " in target:
            return
    elif block.name == "toctree":
        for child in block.children if block.kind == "directive" else ():
            if child.kind == "paragraph":
                yield from _entries(document.text(child), child.start)
        return
    elif block.name in _INCLUDE_DIRECTIVES or block.name in _IMAGE_DIRECTIVES:
        kind = "image" if block.name in _IMAGE_DIRECTIVES else "include"
        target = target.removeprefix(f"{{{block.name}}}").strip()
    else:
        return
    start = document.content.find(
        target,
        max(0, block.start - len(target) - 2) if block.kind == "code" else block.start,
        block.end + len(target) + 200,
    )
    if target and start >= 0 and not target.startswith("<"):
        yield Link(target, (start, start + len(target)), kind)


def _entries(lines: str, offset: int) -> Iterator[Link]:
    for entry in re.finditer(r"(?m)<([^<>\n]++)>$|^[ \t]*+([^\s<>]++)$", lines):
        group = entry.lastindex or 0
        if entry[group] not in ("self", "genindex", "modindex", "search"):
            yield Link(entry[group], (offset + entry.start(group), offset + entry.end(group)), "page")


def includes(document: Document) -> Iterator[Link]:
    for clue, pattern in _INCLUDES.items():
        for found in re.finditer(pattern, document.content) if clue in document.content else ():
            # A sample of Markdown shows how to write one.
            block = document.block_at(found.start())
            is_shown = block and block.kind == "code" and block.language in ("md", "markdown", "hbs", "text")
            if not is_shown and document.content[found.start() - 1 : found.start()] != "`":
                yield Link(found[1], found.span(1), "include")
