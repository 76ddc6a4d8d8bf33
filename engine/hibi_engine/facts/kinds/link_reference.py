"""The label of a reference link, `[text][label]`, is defined in its page."""

import re
from collections.abc import Iterator

from ...formats import is_document, read
from ..destinations import Destinations
from ..model import Evidence, Fact, Kind, Statement, false, holds, unknown
from ..outline import outline_of
from ..page import Page
from ..project import Project
from ..reasons import Reason

# `rows[0][1]` and `[a][b]` in a usage line are no links. Doc tools resolve a label that is a dotted name.
_REFERENCE = r"(?<![\w\]\\)])\[([^\[\]]{2,200})\]\[([\w][\w '/-]{0,80})\](?![(\[])"


class Reference(Statement, frozen=True):
    label: str
    is_defined: bool


def read_references(page: Page) -> Iterator[Reference]:
    """A page that defines no link may not be using them at all."""
    if not is_document(page.path) or "][" not in page.text.content:
        return
    document = read(page.text)
    if not any(block.kind == "link-definition" for block in document.blocks):
        return
    # The address may be on the next line, or the definition in a quote or a list.
    defined = {label.casefold() for label in re.findall(r"\[([^\[\]\n]{1,100})\]:", page.text.content)}
    for passage in page.of_kind("sentence", "cell"):
        for inline in document.inlines(passage.at) if "][" in passage.text else ():
            found = (
                re.compile(_REFERENCE).match(document.shown, inline.start)
                if inline.kind == "reference"
                else None
            )
            if found:
                yield Reference(page.path, found.span(2), found[2], found[2].casefold() in defined)


def judge(reference: Reference, project: Project) -> Iterator[Fact]:
    label, places = reference.label, project.derive(Destinations)
    if reference.is_defined:
        yield holds(label, reference.at, Evidence(reference.doc))
        return
    outline, publisher = outline_of(reference.doc, project), places.site(reference.doc).publisher
    is_shared = not outline or outline.is_open or outline.includes or places.hosts(reference.doc)
    # A site may append definitions to every page, and rustdoc links a README's labels to the code.
    if is_shared or publisher.adds_labels or (label[0].isupper() and project.index.files.has_word(label)):
        yield unknown(label, reference.at, Reason.PUBLISHER)
    else:
        yield false(
            label,
            reference.at,
            f"{reference.doc} does not define the link [{label}]",
            Evidence(reference.doc),
        )


KIND = Kind("link", Reference, read_references, judge, is_timeless=True, reads_pages=True)
