"""What a file is to its project, by its path: product code, a test, an example, a changelog and so on."""

import re
from collections.abc import Iterable
from enum import StrEnum
from functools import lru_cache

from .formats import is_document
from .languages import is_program


class PathKind(StrEnum):
    VENDORED = "vendored"  # another project's files
    BUILT = "built"  # the output of a build, or of a package manager
    TEST = "test"  # with its fixtures
    EXAMPLE = "example"  # code that shows or measures the product: samples, benchmarks, the docs' own site
    PAST = "past"  # a document about another time: a changelog, a migration guide, a proposal
    AGENT = "agent"  # instructions for a coding agent
    LEGAL = "legal"  # a licence, or a list of authors
    DOCUMENT = "document"
    PRODUCT = "product"  # any other file, whether source, configuration or media


# These match a whole folder name, in lower case.
_VENDORED_FOLDER = (
    r"\.yarn|node_modules|_?vendor(ed)?|third[_-]?party|3rdparty|site-packages|bower_components"
    r"|_?extern|_external|externals"
)
_BUILT_FOLDER = r"dist|_build|_site|__pycache__"
_TEST_FOLDER = (
    r"i?tests?|.+[._-]tests?|(unit|integration|func|functional)tests?|__(tests|mocks|snapshots)__|test-d"
    r"|test[_-]?(data|suite|fixtures)|_*fixtures?_*|e2e|fuzz"
)
_EXAMPLE_FOLDER = r"_?examples?|.+[._-](examples|samples|benchmarks)|samples?|demos?|bench(es|marks?)?"
_PAST_FOLDER = (
    r"change[-_]?logs?(\.d)?|\.?changesets?|\.changes|newsfragments|release[-_ ]?notes?|whats[-_]?new"
    r"|blogs?|_?posts|announcements|adrs?|rfcs?|proposals?|decisions|archived?|versioned_docs|post-?mortems?"
    r"|plans?|\.planning|enhancements|keps|design[-_]?(docs|documents)"
    r"|(previous|old|older|legacy)[-_](versions?|docs|releases)"
    r"|relnotes|migration[-_]guides?|migrating|upgrad(e|ing)|(v|version-)?\d+\.[\dx]+.*|\d{4}-\d\d-\d\d.*"
)
# These count only at the top of the repository.
_TOP_TEST_FOLDERS = ("t", "testing", "spec")  # for code: a page in `spec/` is a specification
_TOP_SITE_FOLDERS = ("docs", "doc", "docs_src", "documentation", "website", "site")

_TEST_FILE = r"^(test_.*|conftest\.py|tests?\.(rs|py))$|[._-](tests?|spec|test-d)\.\w+$|[a-z\d]Tests?\.\w+$"
_BUILT_FILE = r"\.min\.(js|css)$|[.-]lock\.(json|yaml)$|^npm-shrinkwrap\.json$"
_PAST_FILE = (
    r"(?<![a-z])(change[-_]?logs?|release[-_ ]?notes?|relnotes|whats[-_]?new|upgrad(e|ing)"
    r"|migrating|migrat(e|ion)[-_ ](guides?|from|to|v?\d+)|\d[-_]migration"
    r"|porting|deprecat[a-z]+|breaking|announce[a-z]*|roadmap|todo|post-?mortem)(?![a-z])"
    r"|^(v|version-)?\d+\.[\dx]+|^\d{4}-\d\d-\d\d"
)
# Names that a changelog may have, and so may the page about a feature.
_DOUBTFUL_NAMES = ("history", "changes", "news", "release", "releases", "migration", "migrate")
_VERSION_HEADING = (
    r"(?mi)^[#= ]{0,7}\[?(?:(?:version|release) |v)?(?:\d{1,4}\.\d{1,4}|\d{4}-\d\d-\d\d)[^\n]{0,80}$"
)
_UPGRADE_HEADING = (
    r"(?mi)^(?:[#=]{1,6} |title: )?(?:migration guide|breaking changes|(?:migrat|upgrad)\w+ (?:from|to)\b"
    r"|[^\n]{0,30}\b(?:from|to) v?\d+(?:\.[\dx]+)*$)[^\n]{0,60}$"
)
_LEGAL_FILE = r"(licen[sc]es?|copying|notice|authors|contributors|code.of.conduct)\b"
_AGENT_FILES = ("agents.md", "agent.md", "claude.md", "claude.local.md", "gemini.md", "skill.md")
_AGENT_RULE_FILES = (".cursorrules", ".windsurfrules", ".clinerules")
_AGENT_PATH = (
    r"(^|/)\.(claude|cursor|agents|windsurf|clinerules|github/(instructions|prompts|agents|skills))/"
    r"|(^|/)copilot-instructions\.md$"
)
# Endings of source files that hibi has no grammar for.
_OTHER_SOURCE = (
    r"\.(vue|svelte|astro|scala|groovy|pyx|pxd|pxi|exs?|erl|lua|dart|zig|mm?|fs|vb|razor|cshtml|clj"
    r"|hs|ml|pl|r|jl|nim|sol|ps1|tmpl|tpl|jinja2?|j2|hbs|ejs)$"
)
_GENERATED = r"(?i)do not edit|@generated|(?:file|code) (?:is |was )?(?:auto\w*[- ]?)?generated"
_VERSIONED_MANUAL = (
    r"(?P<parent>(?:.*?/)??)(?:(?P<before>[\w-]*)[-_])?v(?:ersion-?)?(?P<version>\d{1,3})"
    r"(?:[-_](?P<after>docs))?/"
)


@lru_cache(1 << 16)
def kind_of(path: str) -> PathKind:
    """The first of `PathKind` that fits the path."""
    kinds = _kinds(path)
    return next((kind for kind in PathKind if kind in kinds), PathKind.PRODUCT)


def is_product_source(path: str) -> bool:
    return kind_of(path) == PathKind.PRODUCT and is_program(path)


def is_source_without_grammar(path: str) -> bool:
    return bool(re.search(_OTHER_SOURCE, path.lower()))


@lru_cache(1 << 16)
def refuges(path: str) -> frozenset[PathKind]:
    """The kinds of place, around this path, where a copy can outlive its original.

    A side may move to a path only if that path's refuges are among those of its own.
    """
    kinds = _kinds(path) - {PathKind.AGENT, PathKind.LEGAL, PathKind.DOCUMENT}
    if _has_doubtful_name(path):
        return kinds | {PathKind.PAST}
    return kinds


def is_about_the_past(path: str, content: str = "") -> bool:
    """Whether a page records another time. For a name such as `docs/history.md`, the content decides."""
    if PathKind.PAST in _kinds(path):
        return True
    if not _has_doubtful_name(path):
        return False
    if re.search(r"\d\.\d", path):  # `release/api_1.9.rst`
        return True
    return len(re.findall(_VERSION_HEADING, content)) >= 2 or bool(re.search(_UPGRADE_HEADING, content))


def is_generated(content: str) -> bool:
    """Whether the top of a file says that a program wrote it."""
    return bool(re.search(_GENERATED, content[:500]))


def old_manuals(paths: Iterable[str]) -> set[str]:
    """The documents of earlier versions: `docs/v1/` beside `docs/v2/`, or `docs-v3/` beside `docs/`."""
    documents = list(filter(is_document, paths))
    folders = {path[: slash.end()] for path in documents for slash in re.finditer("/", path)}
    versions: dict[str, tuple[str, int]] = {}
    newest: dict[str, int] = {}
    old = set()
    for path in documents:
        if match := re.match(_VERSIONED_MANUAL, path):
            parent, version, name = match["parent"], int(match["version"]), match["before"] or match["after"]
            versions[path] = parent, version
            newest[parent] = max(newest.get(parent, 0), version)
            if name and f"{parent}{name}/" in folders:
                old.add(path)
    return old | {path for path, (parent, version) in versions.items() if version < newest[parent]}


def _kinds(path: str) -> frozenset[PathKind]:
    folder, _, name = path.rpartition("/")
    kinds = _folder_kinds(folder)
    if is_document(path) or name in _AGENT_RULE_FILES:
        # An example's README is a page like any other.
        return (kinds - {PathKind.EXAMPLE}) | _document_kinds(path, name)
    kinds -= {PathKind.PAST}
    if re.search(_TEST_FILE, name) or folder.partition("/")[0] in _TOP_TEST_FOLDERS:
        kinds |= {PathKind.TEST}
    if re.search(_BUILT_FILE, name):
        kinds |= {PathKind.BUILT}
    if "." not in name and re.match(_LEGAL_FILE, name.lower()):
        kinds |= {PathKind.LEGAL}
    return kinds


@lru_cache(1 << 14)
def _folder_kinds(folder: str) -> frozenset[PathKind]:
    # Below `src/main` the folders spell a package's name, such as `com/example`.
    names = f"/{folder.lower()}/".partition("/src/main/")[0].strip("/").split("/")
    patterns = {
        PathKind.VENDORED: _VENDORED_FOLDER,
        PathKind.BUILT: _BUILT_FOLDER,
        PathKind.TEST: _TEST_FOLDER,
        PathKind.EXAMPLE: _EXAMPLE_FOLDER,
        PathKind.PAST: _PAST_FOLDER,
    }
    kinds = {kind for kind, pattern in patterns.items() if any(re.fullmatch(pattern, one) for one in names)}
    if names[0] in _TOP_SITE_FOLDERS:
        kinds.add(PathKind.EXAMPLE)
    return frozenset(kinds)


def _document_kinds(path: str, name: str) -> set[PathKind]:
    lower = name.lower()
    kinds = {PathKind.DOCUMENT}
    if lower in _AGENT_FILES or name in _AGENT_RULE_FILES or re.search(_AGENT_PATH, path):
        kinds.add(PathKind.AGENT)
    elif re.search(_PAST_FILE, lower) or _is_conventional_changelog(path, name):
        kinds.add(PathKind.PAST)
    if re.match(_LEGAL_FILE, lower):
        kinds.add(PathKind.LEGAL)
    return kinds


def _is_conventional_changelog(path: str, name: str) -> bool:
    """`history.md` at the top of the repository, or `HISTORY.md` anywhere."""
    stem = name.partition(".")[0]
    return stem.lower() in _DOUBTFUL_NAMES and (path == name or stem.isupper())


def _has_doubtful_name(path: str) -> bool:
    names = (part.partition(".")[0] for part in path.lower().split("/"))
    return is_document(path) and any(name in _DOUBTFUL_NAMES for name in names)
