"""A link's fragment, or a cross-reference's label, names a heading or an anchor."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cached_property

from ...formats import is_document
from ..destinations import Address, Destinations, address_of
from ..model import Correction, Evidence, Fact, Kind, Statement, false, holds, in_doubt, unknown
from ..neighbours import slip_of
from ..outline import Outline, outline_of, read_labels
from ..page import Page
from ..project import Project, table_of
from ..publishers import FORGE, SOME_SITE, SPHINX, github_slug
from ..reasons import Reason
from ..translations import is_translation

# What browsers, forges and doc tools answer by themselves.
_BUILT_IN = (
    r"(?i)_?top|readme|L\d+(?:-L?\d+)?|fn(?:ref)?[:-]?\d.*|[/!:].*|.*=.*|(?:method|struct|variant|impl)[.-].*"
)
_TAGS = r":\w+:|<[^<>]*>|\{[^{}]*\}|\[[^\[\]]*\]$"  # what a site may leave out of a heading's fragment
MOST_COMPARED = 500  # headings of a page, among which a slip is looked for
_SPHINX_LABELS = ("genindex", "modindex", "search", "py-modindex")


class Fragment(Statement, frozen=True):
    address: Address
    is_label: bool = False  # it is looked for in every page
    is_closed: bool = False  # no other manual can have it


def read(page: Page) -> Iterator[Fragment]:
    for link in page.links:
        if link.kind == "label":
            if link.target not in _SPHINX_LABELS and not re.search(r"[{}]", link.target):
                yield Fragment(page.path, link.at, Address("", link.target), True)
        elif link.kind == "xref":
            yield Fragment(page.path, link.at, Address("", link.target), True, True)
        elif link.kind == "link":
            address = address_of(link, page)
            if address and address.fragment and not re.fullmatch(_BUILT_IN, address.fragment):
                yield Fragment(page.path, link.at, address)


def judge(link: Fragment, project: Project) -> Iterator[Fact]:
    places, anchors = project.derive(Destinations), project.derive(_Anchors)
    if link.is_label:
        yield _judge_label(link, project)
        return
    if link.address.repository and not places.is_own(link.address.repository):
        return
    found = places.find(link.doc, link.address)
    page = places.page_at(found) if found is not None else None
    if not page or not (outline := outline_of(page, project)):
        return
    subject = f"{link.address.path}#{link.address.fragment}"
    fragment = link.address.fragment.removeprefix("user-content-").lower()
    publisher = FORGE if link.address.repository else places.site(link.doc).publisher
    known = anchors.of(page, publisher.slug or github_slug)
    if (
        fragment in known
        or fragment in anchors.of(page, github_slug)
        or (
            (like := anchors.loosely(page).get(_letters(fragment)))
            and _is_spelled_freely(like, page, publisher.slug)
        )
    ):
        yield holds(subject, link.at, Evidence(page))
    elif (
        publisher.name == SPHINX.name
        and not link.address.path
        and anchors.page_with(_letters(fragment), link)
    ):
        yield holds(subject, link.at, Evidence(page))  # a label of any page
    elif is_translation(link.doc, project.files):  # translators change headings, and tools keep the links
        yield unknown(subject, link.at, Reason.TRANSLATION)
    elif outline.is_open or _is_in_host(fragment, page, project):
        yield unknown(subject, link.at, Reason.OPEN)
    else:
        meant = slip_of(fragment, known) if len(known) <= MOST_COMPARED else ""
        is_verbatim = link.at[1] - link.at[0] > len(fragment) and fragment.isascii() and " " not in fragment
        correction = Correction((link.at[1] - len(link.address.fragment), link.at[1]), meant)
        message = f"{page} has no heading #{link.address.fragment}"
        fact = false(
            subject,
            link.at,
            message,
            Evidence(page),
            correction=correction if meant and is_verbatim else None,
        )
        is_plain = publisher not in (SOME_SITE, SPHINX) and not outline.has_components
        yield (
            fact if (is_plain and not link.address.repository) or meant else in_doubt(fact, Reason.PUBLISHER)
        )


def _judge_label(link: Fragment, project: Project) -> Fact:
    label, anchors = link.address.fragment, project.derive(_Anchors)
    # A label may start with its page's path, or with the name of another project's manual.
    keys = _letters(label), _letters(label.rpartition(":")[2])
    if page := next(filter(None, (anchors.page_with(key, link) for key in keys)), ""):
        return holds(label, link.at, Evidence(page))
    if any(f"_{label}:" in text.content for text in project.sources_with(label)):
        return unknown(label, link.at, Reason.IN_SOURCE)
    fact = false(label, link.at, f"no page has the label {label}")
    outline = outline_of(link.doc, project) if link.is_closed else None
    # Sphinx also looks in other projects' manuals, and its extensions make labels.
    return fact if outline and not outline.is_open else in_doubt(fact, Reason.PUBLISHER)


def _is_spelled_freely(heading: str, page: str, slug: Callable[[str], str] | None) -> bool:
    """Whether publishers differ on how to spell this heading's fragment."""
    return (
        not slug
        or not heading.isascii()
        or bool(re.search(r"[<>\[\]{}]|[:&]\w+[:;]", heading))
        or ".md" not in page
    )


def _is_in_host(fragment: str, page: str, project: Project) -> bool:
    hosts = project.derive(Destinations).hosts(page)
    return any(_letters(fragment) in project.derive(_Anchors).loosely(host) for host in hosts)


def _letters(text: str) -> str:
    return "".join(
        filter(str.isalnum, text.lower() if text.isascii() else unicodedata.normalize("NFKD", text.lower()))
    )


class _Anchors:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._exact: dict[tuple[str, Callable[[str], str]], set[str]] = {}
        self._loose: dict[str, dict[str, str]] = {}

    def _outline(self, page: str) -> Outline:
        return outline_of(page, self._project) or Outline([], [], [], "", False, False)

    def of(self, page: str, slug: Callable[[str], str]) -> set[str]:
        """A page's fragments. A heading that repeats another gets a number."""
        if (page, slug) not in self._exact:
            outline = self._outline(page)
            found = self._exact[page, slug] = {anchor.lower() for anchor in outline.anchors}
            for name, count in Counter(map(slug, outline.headings)).items():
                found.update([name], (f"{name}{mark}{n}" for mark in "-_" for n in range(1, count)))
        return self._exact[page, slug]

    def loosely(self, page: str) -> dict[str, str]:
        """A page's headings and anchors, by their letters and digits alone."""
        if page not in self._loose:
            outline, found = self._outline(page), dict[str, str]()
            titles = re.findall(r"(?m)^title: *(.+)", outline.front_matter)
            counts = Counter[str]()
            for name in [*outline.headings, *outline.anchors, *titles]:
                for key in {
                    _letters(one) for one in (name, re.sub(_TAGS, "", name), name.lstrip("0123456789. "))
                }:
                    found.setdefault(key, name)
                    if counts[key]:  # some number the second one 1, and some 2
                        found[f"{key}{counts[key]}"] = found[f"{key}{counts[key] + 1}"] = found[key]
                    counts[key] += 1
            self._loose[page] = found
        return self._loose[page]

    def page_with(self, key: str, link: Fragment) -> str:
        """A page that has the label, or a heading that can serve as one."""
        if not link.is_closed and key in self._labels:
            return self._labels[key]
        if is_document(link.doc) and key in self.loosely(link.doc):
            return link.doc
        return "" if self._project.is_probe else self._everywhere.get(key, "")

    @cached_property
    def _labels(self) -> dict[str, str]:
        pages = self._project.derive(Destinations).pages
        labels = self._project.index.files.derive(pages, table_of(read_labels), read_labels, list[str])
        return {_letters(label): page for page in labels for label in labels[page]}

    @cached_property
    def _everywhere(self) -> dict[str, str]:
        return {key: page for page in self._project.derive(Destinations).pages for key in self.loosely(page)}


KIND = Kind("fragment", Fragment, read, judge, is_timeless=True, reads_pages=True)
