"""Where a relative link leads. A link on a site leads somewhere if it would under any usual set-up."""

import posixpath
import re
from functools import cached_property
from typing import NamedTuple

from ..formats import is_document
from ..index.files import folder_of, name_of
from .files import Files, resolved
from .outline import outline_of
from .page import Link, Page
from .project import Project
from .publishers import FORGE, Site, Sites, route_of

MOST_BASE_PARTS = 2  # of a site's own address, such as `/project/latest/`
_FOLDER_PAGES = ("README.md", "index.md", "_index.md", "index.mdx", "readme.md", "Readme.md", "index.rst")
_ELSEWHERE = r"^(?:[A-Za-z][\w+.-]*:(?!\d+$)|//|[@~:|?!&%])|[{}<>$*|\\^]|::|\.\.\.|…"
_FORGE_FILE = r"https://(?:www\.)?(git(?:hub|lab)\.com/[\w.-]+/[\w.-]+)/(?:-/)?(?:blob|tree|raw)/(?:main|master|HEAD)/(.+)"


class Address(NamedTuple):
    path: str
    fragment: str
    repository: str = ""  # of a full address on a forge, whose path starts at the root


def address_of(link: Link, page: Page) -> Address | None:
    """None for a link to another host, and for one that a template fills in."""
    repository, target = "", link.target.strip("<>")
    if on_forge := re.fullmatch(_FORGE_FILE, target):
        repository, target = on_forge[1].lower(), f"/{on_forge[2]}"
    elif not is_document(page.path):  # a doc comment's links are its doc tool's
        return None
    if not target or re.search(_ELSEWHERE, target):
        return None
    path, _, fragment = target.partition("#")
    return Address(_unquoted(path.partition("?")[0]), _unquoted(fragment.partition("?")[0]), repository)


def _unquoted(text: str) -> str:
    def decoded(escapes: re.Match[str]) -> str:
        return bytes.fromhex(escapes[0].replace("%", "")).decode(errors="replace")

    return re.sub(r"(?:%[0-9A-Fa-f]{2})+", decoded, text) if "%" in text else text


class Destinations:
    """Get it with `project.derive(Destinations)`."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self.files, self.sites = project.derive(Files), project.derive(Sites)
        self._sites: dict[str, Site] = {}
        self._named: dict[Site, set[str]] = {}
        self._hosts: dict[str, list[str]] = {}

    def site(self, page: str) -> Site:
        if page not in self._sites:
            outline = outline_of(page, self.project) if is_document(page) else None
            has_title = bool(
                outline and re.search(r"(?m)^(?:title|id|layout|sidebar\w*)\b", outline.front_matter)
            )
            self._sites[page] = self.sites.of(page, has_title or page.endswith(".mdx"))
        return self._sites[page]

    def as_file(self, page: str, path: str) -> str | None:
        """The path from the root, as a forge reads it."""
        return resolved("" if path.startswith("/") else folder_of(page), path)

    def find(self, page: str, address: Address) -> str | None:
        """The file or folder that it leads to."""
        if not address.path:
            return page
        exact, site = self.as_file(page, address.path), self.site(page)
        if address.repository or site.publisher is FORGE:
            return exact if self.files.has(exact) else None
        if exact in self.project.files:
            return exact
        return self.as_served(page, address.path) or (exact if self.files.has(exact) else None)

    def as_served(self, page: str, path: str) -> str | None:
        """The file that a site would serve for it."""
        site, folder = self.site(page), folder_of(page)
        if path.startswith("/"):
            return self._by_ending(path, site)
        # A page may be served as a folder of its own name.
        bases = [folder] if is_document(path) else [folder, posixpath.splitext(page)[0]]
        for base in bases if path.startswith(".") else [*bases, site.pages]:
            whole = resolved(base, path)
            if whole in self.project.files:
                return whole
            route = route_of(whole) if whole is not None else None
            for other, found in self.sites.routes.get(name_of(route or ""), ()):
                if other == route:
                    return found
        return None

    def _by_ending(self, path: str, site: Site) -> str | None:
        parts = route_of(path).split("/")
        for skipped in range(min(len(parts), MOST_BASE_PARTS + 1)):
            tail = "/".join(parts[skipped:])
            pages = self.sites.routes.get(parts[-1], ())
            found = [page for route, page in pages if f"/{route}".endswith(f"/{tail}")]
            if not found and posixpath.splitext(path)[1]:
                found = self.files.ending_in("/".join(path.strip("/").split("/")[skipped:]))
            if found:
                return min(found, key=lambda one: (not one.startswith(site.pages), len(one)))
            if site.pages and self.files.has(f"{site.pages}/{parts[skipped]}"):
                break  # the rest of the address is the page's own
        return None

    def named_addresses(self, site: Site) -> set[str]:
        """The parts of each address that the site's settings, its redirects or a page's front matter has."""
        if site not in self._named:
            outlines = filter(None, (outline_of(page, self.project) for page in self.pages))
            texts = [self.sites.settings(site), self.sites.redirects, *(one.front_matter for one in outlines)]
            parts = re.findall(r"(?m)(?:/|^(?:id|slug): *['\"]?)([\w.-]+)", "\n".join(texts).lower())
            self._named[site] = {*parts, *map(route_of, parts)}
        return self._named[site]

    def page_at(self, path: str) -> str | None:
        """The page that is shown for a file or folder."""
        pages = (path, *(posixpath.join(path, name) for name in _FOLDER_PAGES))
        return next((page for page in pages if page in self.project.files and is_document(page)), None)

    def hosts(self, page: str) -> list[str]:
        """The other paths at which the page's text is shown, by an include or a symbolic link."""
        if self.project.is_probe:
            return []
        if page not in self._hosts:
            name = name_of(page)
            found = [host for host, included in self._includes if name in included and host != page]
            self._hosts[page] = found + [name] * ("/" in page and self.project.is_opaque(name))
        return self._hosts[page]

    @cached_property
    def _includes(self) -> list[tuple[str, str]]:
        outlines = ((path, outline_of(path, self.project)) for path in self.pages)
        return [(path, included) for path, outline in outlines if outline for included in outline.includes]

    @cached_property
    def pages(self) -> list[str]:
        return [path for path in self.project.files if is_document(path)]

    def is_own(self, repository: str) -> bool:
        """Whether a manifest at the root gives the repository as the project's."""
        return repository in self._repositories

    @cached_property
    def _repositories(self) -> set[str]:
        pattern = (
            r"""(?im)^[\s"'<]*+(?:module|repository|repo_url|source(?: code)?|homepage|url|code|github)\b"""
            r".{0,40}?(git(?:hub|lab)\.com)[/:]([\w.-]+/[\w.-]+)"
        )
        names = ("pyproject.toml", "setup.cfg", "setup.py", "package.json", "Cargo.toml", "go.mod", "pom.xml")
        texts = filter(None, map(self.project.text, names))
        found = (match for text in texts for match in re.findall(pattern, text.content)[:3])
        return {f"{host}/{name.removesuffix('.git')}".lower() for host, name in found}
