"""A relative link, image or include leads to a file."""

import re
from collections.abc import Iterator
from posixpath import splitext

from ...formats import is_document
from ...index.files import folder_of, name_of
from ..destinations import Address, Destinations, address_of
from ..files import relative, resolved
from ..model import Correction, Evidence, Fact, Kind, Statement, false, holds, in_doubt, unknown
from ..page import LinkKind, Page
from ..project import Project
from ..publishers import FORGE, SOME_SITE, SPHINX, Site, route_of
from ..reasons import Reason
from ..translations import original_of

_HOST = r"www\.|[\w.-]+\.(?:com|org|net)/"
NEAREST = 3
_PAGE_MAKERS = r"gen-files|apidoc|autoapi|typedoc|gallery"  # plug-ins that make pages during a build
_BUILT_ENDINGS = (".html", ".htm", ".pdf", ".xml", ".epub", ".zip", ".txt")


class FileLink(Statement, frozen=True):
    address: Address
    kind: LinkKind
    names_files: bool  # most of its page's links to pages have a file's ending
    neighbours: tuple[str, ...]  # the paths of the links around it


def read(page: Page) -> Iterator[FileLink]:
    links = [(link, address_of(link, page)) for link in page.links if link.kind not in ("label", "xref")]
    found = [(link, address) for link, address in links if address and address.path]
    endings = [splitext(address.path)[1] for _, address in found]
    names_files = endings.count(".md") > endings.count("") + endings.count(".html")
    for index, (link, address) in enumerate(found):
        around = found[max(0, index - NEAREST) : index + NEAREST + 1]
        near = {other.path for _, other in around if not other.repository} - {address.path}
        yield FileLink(page.path, link.at, address, link.kind, names_files, tuple(sorted(near)))


def judge(link: FileLink, project: Project) -> Iterator[Fact]:
    places, path = project.derive(Destinations), link.address.path
    if link.address.repository and not places.is_own(link.address.repository):
        return
    if (found := places.find(link.doc, link.address)) is not None:
        yield holds(path, link.at, Evidence(found))
        return
    missing = places.as_file(link.doc, path)
    if missing is None:  # as `../../issues` does on a forge
        yield unknown(path, link.at, Reason.PUBLISHER)
    elif reason := _excuse(link, missing, project):
        yield unknown(path, link.at, reason)
    else:
        shown = path if path.startswith("/") and not link.address.repository else missing
        correction = _correction(link, missing, places)
        fact = false(path, link.at, f"{shown} does not exist", Evidence(missing), correction=correction)
        if _is_plainly_ours(link, missing, places):
            yield fact
        else:
            yield in_doubt(fact, Reason.PUBLISHER, splitext(name_of(missing))[0])


def _excuse(link: FileLink, missing: str, project: Project) -> Reason | None:
    """Why the link may work although no file is there."""
    places, path = project.derive(Destinations), link.address.path
    site = places.site(link.doc)
    in_site = resolved(site.pages, path) or missing
    if places.files.may_be_uncommitted(missing):
        return Reason.BUILT
    if link.address.repository:
        return None
    if site.publisher is not FORGE:
        if any(map(places.files.may_be_uncommitted, (in_site, f"{missing}.md", f"{in_site}.md"))):
            return Reason.BUILT
        # In Markdown under Sphinx, a link may name a label or an object of the code.
        if (
            site.publisher.name == SPHINX.name
            and link.kind == "link"
            and "/" not in path
            and not is_document(path)
        ):
            return Reason.PUBLISHER
        if not project.is_probe and _may_be_served(link, site, project):
            return Reason.PUBLISHER
    elif not link.names_files and places.as_served(link.doc, path):
        return Reason.PUBLISHER
    # The path of an include, and outside Markdown that of an image, starts where its publisher says.
    has_own_base = link.kind == "include" or (link.kind == "image" and not link.doc.endswith(".md"))
    if has_own_base and places.files.ending_in(re.sub(r"^[./]*/", "", path)):
        return Reason.PUBLISHER
    if any(places.find(host, link.address) is not None for host in places.hosts(link.doc)):
        return Reason.PUBLISHER
    return None


def _may_be_served(link: FileLink, site: Site, project: Project) -> bool:
    """Whether a redirect, a page's own address or a folder of static files may answer for it."""
    places, path = project.derive(Destinations), link.address.path
    name = name_of(route_of(path.rstrip("/")))
    if is_document(path) and not path.startswith("/") and site.publisher is not SOME_SITE:
        return _is_translated_in_part(link, places)
    if not is_document(path) and splitext(path)[1] and name_of(path) in places.files.by_name:
        return True
    return not name or name in places.named_addresses(site) or _is_translated_in_part(link, places)


def _is_translated_in_part(link: FileLink, places: Destinations) -> bool:
    """Sites serve the original of a page that is not translated yet."""
    original = original_of(link.doc, places.project.files)
    return bool(original) and places.find(original, link.address) is not None


def _is_plainly_ours(link: FileLink, missing: str, places: Destinations) -> bool:
    """Whether it can only have meant a file of the repository."""
    path, site = link.address.path, places.site(link.doc)
    ending = splitext(path.rstrip("/"))[1]
    has_folder = folder_of(missing) in places.files.folders
    if link.address.repository:  # the branch that it names may not be this one
        return False
    if re.match(_HOST, path):  # an address that lacks its `https://`
        return True
    if site.publisher is FORGE:
        if path.startswith("/"):
            return is_document(path) and places.files.has(missing.partition("/")[0])
        if ending in _BUILT_ENDINGS:
            return False
        return bool(ending or places.as_served(link.doc, path)) or ("/" in path and link.names_files)
    if re.search(_PAGE_MAKERS, places.sites.settings(site)):
        return False
    # A page whose links all fail was written for another place.
    working = sum(places.find(link.doc, Address(other, "")) is not None for other in link.neighbours)
    is_at_home = working > 0 and 2 * working >= len(link.neighbours)
    if not (is_at_home or link.kind == "include" or _has_namesake(missing, places)):
        return False
    if ending and ending not in _BUILT_ENDINGS and not path.startswith("/"):
        return has_folder or name_of(path) in places.files.by_name
    # An address is ours if the pages beside it are files.
    if site.publisher is SOME_SITE or ending:
        return False
    if not path.startswith("/"):
        return has_folder
    beside = resolved(site.pages, folder_of(path.rstrip("/")))
    return beside != site.pages and places.files.has(beside)


def _has_namesake(missing: str, places: Destinations) -> bool:
    """Whether it is a page that is elsewhere under that name. Every project has a `README.md`."""
    name = name_of(missing)
    return is_document(name) and name.islower() and name in places.files.by_name


def _correction(link: FileLink, missing: str, places: Destinations) -> Correction | None:
    """To the one file that has its name."""
    path = link.address.path
    namesakes = places.files.by_name.get(name_of(missing), [])
    is_verbatim = link.at[1] - link.at[0] >= len(path) and not link.address.repository and " " not in path
    if len(namesakes) != 1 or not is_verbatim or path.startswith("/") or not path.isascii():
        return None
    return Correction((link.at[0], link.at[0] + len(path)), relative(namesakes[0], folder_of(link.doc)))


KIND = Kind("link", FileLink, read, judge, is_timeless=True, reads_pages=True)
