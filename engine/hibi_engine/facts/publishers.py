"""What publishes a page, since that decides where its links lead and what its headings are called."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from ..formats import is_document
from ..index.files import folder_of
from ..path_kinds import PathKind, kind_of
from .files import Files, resolved
from .project import Project


def github_slug(heading: str) -> str:
    kept = (
        char for char in heading.strip().lower() if char in " -_" or unicodedata.category(char)[0] in "LNM"
    )
    return "".join(kept).replace(" ", "-")


def mkdocs_slug(heading: str) -> str:
    plain = unicodedata.normalize("NFKD", heading).encode("ascii", "ignore").decode()
    return re.sub(r"[-\s]+", "-", re.sub(r"[^\w\s-]", "", plain).strip().lower())


def vitepress_slug(heading: str) -> str:
    slug = re.sub(r"[\W_]+", "-", heading).strip("-").lower()
    return f"_{slug}" if slug[:1].isdigit() else slug


class Publisher(NamedTuple):
    name: str
    configs: tuple[str, ...]  # files or folders that mark a site, in the folder that it is built from
    slug: Callable[[str], str] | None = None  # None where headings are named in several ways
    pages: str = ""  # the folder of the pages, from there
    pages_setting: str = ""  # a pattern that finds another folder in the configuration
    mark: str = ""  # a pattern that the configuration has, where other tools use its name too
    adds_labels: bool = False  # a page can use link definitions that it does not have


def _script(stem: str) -> tuple[str, ...]:
    return tuple(f"{stem}.{ending}" for ending in ("js", "ts", "mjs", "mts", "cjs"))


FORGE = Publisher("GitHub", (), github_slug)
SOME_SITE = Publisher("a site", (), adds_labels=True)
SPHINX = Publisher("Sphinx", ("conf.py",), mark=r"sphinx|master_doc|html_theme|extensions")
PUBLISHERS = (
    Publisher(
        "MkDocs",
        ("mkdocs.yml", "mkdocs.yaml"),
        mkdocs_slug,
        "docs",
        r"(?m)^docs_dir: *['\"]?([^\s'\"]+)",
        adds_labels=True,
    ),
    Publisher("mdBook", ("book.toml",), github_slug, "src", r"(?m)^src *= *['\"]([^'\"]+)"),
    Publisher("Docusaurus", _script("docusaurus.config"), github_slug),
    Publisher("VitePress", (".vitepress", ".vuepress"), vitepress_slug),
    Publisher("Hugo", ("hugo.toml", "hugo.yaml", "config.toml"), None, "content", mark=r"(?i)base_?url"),
    SPHINX,
    SOME_SITE._replace(
        configs=(
            *("_config.yml", "_sidebar.md", "docfx.json", "antora.yml", "book.json", ".gitbook.yaml"),
            *("mint.json", "docs.json", "zensical.toml", "_quarto.yml", "retype.yml", "site.xml"),
            *_script("astro.config"),
            *_script("rspress.config"),
            *_script("next.config"),
        )
    ),
)
_SITE_FOLDERS = ("docs", "doc", "documentation", "website", "site", "www", "content")
_REDIRECT_FILES = (
    "_redirects",
    "netlify.toml",
    "vercel.json",
    "redirects.js",
    "redirects.json",
    "redirects.txt",
)
_INDEX_PAGES = ("index", "_index", "readme")


class Site(NamedTuple):
    publisher: Publisher
    pages: str  # the folder
    config: str = ""  # its path


def route_of(path: str) -> str:
    """A page's path as a site would serve it: no ending, no `index`, no numbers that only set an order."""
    parts = re.sub(r"\.(?:html?|mdx?|markdown|rst|adoc|ipynb|[jt]sx|vue|astro)$", "", path.lower()).split("/")
    if parts[-1] in _INDEX_PAGES:
        parts.pop()
    return "/".join(re.sub(r"^\d+[-_.](?=\D)", "", part) for part in parts if part)


class Sites:
    """The sites of a snapshot. Get it with `project.derive(Sites)`."""

    def __init__(self, project: Project) -> None:
        self._project, self._files = project, project.derive(Files)
        configs = (
            (publisher, path)
            for publisher in PUBLISHERS
            for name in publisher.configs
            for path in self._files.by_name.get(name, ())
            if kind_of(path) not in (PathKind.TEST, PathKind.VENDORED)
        )
        sites = filter(None, (self._site(*config) for config in configs))
        self.all = sorted(sites, key=lambda site: -len(site.pages))

    def _site(self, publisher: Publisher, config: str) -> Site | None:
        content = self._content(config)
        if not re.search(publisher.mark, content):
            return None
        setting = re.search(publisher.pages_setting, content) if publisher.pages_setting else None
        pages = resolved(folder_of(config), setting[1] if setting else publisher.pages)
        if "slugify" in content:
            publisher = publisher._replace(slug=None)
        return None if pages is None else Site(publisher, pages, config)

    def of(self, page: str, has_site_markup: bool) -> Site:
        for site in self.all:
            if not site.pages or page.startswith(f"{site.pages}/"):
                return site
        top = page.partition("/")[0]
        if has_site_markup or (self.all and top in _SITE_FOLDERS):
            return Site(SOME_SITE, top if "/" in page else "")
        return Site(FORGE, "")

    @cached_property
    def routes(self) -> dict[str, list[tuple[str, str]]]:
        """The route and path of each page, by the route's last part."""
        found = defaultdict(list)
        for path in self._project.files:
            if is_document(path) or path.endswith((".html", ".ipynb")) or "/pages/" in path:
                route = route_of(path)
                found[route.rpartition("/")[2]].append((route, path))
        return dict(found)

    def settings(self, site: Site) -> str:
        """The text of the site's configuration."""
        if site.config in self._files.folders:
            inside = (path for path in self._project.files if folder_of(path) == site.config)
            return "\n".join(map(self._content, inside))
        return self._content(site.config)

    @cached_property
    def redirects(self) -> str:
        paths = (path for name in _REDIRECT_FILES for path in self._files.by_name.get(name, ()))
        return "\n".join(map(self._content, paths))

    def _content(self, path: str) -> str:
        text = self._project.text(path)
        return text.content if text else ""
