"""A Sphinx or AsciiDoc cross-reference names a label of some page."""

import re
from collections.abc import Iterator

from ...formats import is_document
from ..anchors import Anchors, letters
from ..model import Evidence, Fact, Kind, Statement, false, holds, in_doubt, unknown
from ..outline import outline_of
from ..page import Page
from ..project import Project
from ..reasons import Reason

_BUILT_IN = ("genindex", "modindex", "search", "py-modindex")


class CrossReference(Statement, frozen=True):
    label: str
    is_closed: bool  # no other manual can have it


def read(page: Page) -> Iterator[CrossReference]:
    for link in page.links:
        if (
            link.kind in ("label", "xref")
            and link.target not in _BUILT_IN
            and not re.search(r"[{}]", link.target)
        ):
            yield CrossReference(page.path, link.at, link.target, link.kind == "xref")


def judge(reference: CrossReference, project: Project) -> Iterator[Fact]:
    label, at, anchors = reference.label, reference.at, project.derive(Anchors)
    outline = (
        outline_of(reference.doc, project) if reference.is_closed and is_document(reference.doc) else None
    )
    if outline and letters(label) in anchors.loosely(reference.doc):
        yield holds(label, at, Evidence(reference.doc))
    # A label may start with its page's path, or with the name of another project's manual.
    elif page := anchors.page_with(label) or anchors.page_with(label.rpartition(":")[2]):
        yield holds(label, at, Evidence(page))
    elif any(f"_{label}:" in text.content for text in project.sources_with(label)):
        yield unknown(label, at, Reason.IN_SOURCE)
    else:
        fact = false(label, at, f"no page has the label {label}")
        # Sphinx also looks in other projects' manuals, and its extensions make labels.
        yield fact if outline and not outline.is_open else in_doubt(fact, Reason.PUBLISHER)


KIND = Kind("fragment", CrossReference, read, judge, is_timeless=True, reads_pages=True)
