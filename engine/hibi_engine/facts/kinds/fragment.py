"""A link's `#fragment` names a heading or an anchor of the page that it leads to."""

import re
from collections.abc import Iterator

from ..anchors import Anchors, letters
from ..destinations import Address, Destinations, address_of
from ..model import Correction, Evidence, Fact, Kind, Statement, false, holds, in_doubt, unknown
from ..neighbours import slip_of
from ..outline import outline_of
from ..page import Page
from ..project import Project
from ..publishers import FORGE, SOME_SITE, SPHINX, Publisher, github_slug
from ..reasons import Reason
from ..translations import is_translation

# What browsers, forges and doc tools answer by themselves.
_BUILT_IN = (
    r"(?i)_?top|readme|L\d+(?:-L?\d+)?|fn(?:ref)?[:-]?\d.*|[/!:].*|.*=.*|(?:method|struct|variant|impl)[.-].*"
)
_MARKUP = r"[<>\[\]{}]|[:&]\w+[:;]"  # publishers differ on what a heading's tags, emoji and entities become
MOST_COMPARED = 500  # headings of a page, among which a slip is looked for


class Fragment(Statement, frozen=True):
    address: Address

    @property
    def name(self) -> str:
        return self.address.fragment.removeprefix("user-content-").lower()


def read(page: Page) -> Iterator[Fragment]:
    for link in page.links:
        address = address_of(link, page) if link.kind == "link" else None
        if address and address.fragment and not re.fullmatch(_BUILT_IN, address.fragment):
            yield Fragment(page.path, link.at, address)


def judge(link: Fragment, project: Project) -> Iterator[Fact]:
    places, address = project.derive(Destinations), link.address
    if address.repository and not places.is_own(address.repository):
        return
    found = places.find(link.doc, address)
    page = places.page_at(found) if found is not None else None
    if not page or not (outline := outline_of(page, project)):
        return
    subject = f"{address.path}#{address.fragment}"
    publisher = FORGE if address.repository else places.site(link.doc).publisher
    anchors = project.derive(Anchors)
    if _leads_somewhere(link, page, publisher, anchors):
        yield holds(subject, link.at, Evidence(page))
    elif is_translation(link.doc, project.files):  # translators change headings, and tools keep the links
        yield unknown(subject, link.at, Reason.TRANSLATION)
    elif outline.is_open or any(letters(link.name) in anchors.loosely(host) for host in places.hosts(page)):
        yield unknown(subject, link.at, Reason.OPEN)
    else:
        known = anchors.of(page, publisher.slug or github_slug)
        meant = slip_of(link.name, known) if len(known) <= MOST_COMPARED else ""
        message = f"{page} has no heading #{address.fragment}"
        fact = false(subject, link.at, message, Evidence(page), correction=_correction(link, meant))
        is_open = (
            publisher.name in (SOME_SITE.name, SPHINX.name) or outline.has_components or address.repository
        )
        yield in_doubt(fact, Reason.PUBLISHER) if is_open and not meant else fact


def _leads_somewhere(link: Fragment, page: str, publisher: Publisher, anchors: Anchors) -> bool:
    """Pages of a site are read on the forge too, so its spelling always counts."""
    if any(link.name in anchors.of(page, slug) for slug in (github_slug, publisher.slug) if slug):
        return True
    if heading := anchors.loosely(page).get(letters(link.name)):
        is_plain = page.endswith((".md", ".mdx")) and heading.isascii() and not re.search(_MARKUP, heading)
        return not (publisher.slug and is_plain)
    return publisher.name == SPHINX.name and not link.address.path and bool(anchors.page_with(link.name))


def _correction(link: Fragment, meant: str) -> Correction | None:
    written = link.address.fragment
    is_verbatim = link.at[1] - link.at[0] > len(written) and written.isascii() and " " not in written
    return Correction((link.at[1] - len(written), link.at[1]), meant) if meant and is_verbatim else None


KIND = Kind("fragment", Fragment, read, judge, is_timeless=True, reads_pages=True)
