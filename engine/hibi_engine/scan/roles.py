"""What a file is to a scan, by its path."""

import re
from functools import cache
from typing import Literal

from ..code import language_of
from ..prose import is_document

# `other` is product code with no grammar. `aside` is code that is not the product: examples, vendored code.
Role = Literal["document", "past", "code", "data", "other", "test", "aside", "none"]

_DATA = ("json", "yaml", "toml")
_BUILD_SCRIPTS = ("setup.py", "noxfile.py", "ez_setup.py", "distribute_setup.py", "versioneer.py")
_FOREIGN = re.compile(
    r"(^|/)(node_modules|_?vendor(ed)?|third[_-]?party|site-packages|Godeps|bower_components|dist|deps)/"
    r"|\.min\.js$"
)
_TESTS = re.compile(
    r"(^|/)(tests?|(fun|func|unit|\w+[_-])tests|__tests__|test-d|testdata|test_data|_*fixtures?_*|__snapshots__"
    r"|__mocks__|e2e|fuzz)/"
    r"|^(t|testing)/|(^|/)(test_[^/]*|conftest\.py|tests?\.rs)$|[._-](tests?|spec|test-d)\.\w+$"
)
_EXAMPLES = re.compile(
    r"(^|/)(_?examples?|samples?|demos?|bench|benches|benchmarks?|testsuite|specs?|docs_src)/"
    r"|^(docs|documentation|website|site)/|migrations/\d"
)
_PAST = re.compile(
    r"(?<![a-z])(change-?_?logs?|changes|changesets?|history|news|newsfragments|releases|whats-?_?new"
    r"|release[-_ ]?notes?|relnotes|migrat(ion|ing|e)|migration[-_]guides?|upgrad(e|ing|es)|updating|porting"
    r"|deprecat\w+|breaking|blogs?|_?posts|announce\w*|adrs?|rfcs?|proposals?|decisions|archived?|legacy"
    r"|versioned_docs|roadmap|todo|post-?mortems?)(?![a-z])|(^|/)(v|version-)?\d+\.[\dx]+[^/]*(/|$)"
    r"|(^|/)\d{4}-\d\d-\d\d"
)
_MANUAL = re.compile(r"((?:.*?/)??)(?:[\w-]*[-_])?v(?:ersion-?)?(\d{1,3})(?:[-_]docs)?/")
_GENERATED = re.compile(r"(?i)do not edit|@generated|(?:file|code) (?:is |was )?(?:auto\w*[- ]?)?generated")
_LEGAL = re.compile(r"(^|/)(licen[sc]es?|copying|notice|authors|contributors|code.of.conduct)\b")
_TOOLING = re.compile(
    r"(^|/)(\.|(package|composer|[tj]sconfig|pyproject|cargo|mkdocs|codecov|appveyor|netlify|renovate)\b[^/]*$)"
    r"|lock|(^|/)(locales?|i18n|translations|ci)/"
)
_MEDIA = re.compile(
    r"\.(png|jpe?g|gif|ico|svg|webp|pdf|woff2?|ttf|eot|otf|zip|gz|bz2|xz|jar|mp[34]|mo|po|map|lock|sum|csv"
    r"|ipynb|snap|wasm|bin|so|dll|exe)$"
)
_TEXT_DOCUMENTS = re.compile(r"(^|/)(docs?|documentation|manual)/|(^|/)(readme|install|usage|faq)[^/]*$")


@cache
def role_of(path: str) -> Role:
    lower = path.lower()
    if _FOREIGN.search(path) or _TESTS.search(path):
        if language_of(path) in (None, *_DATA) or "node_modules/" in path:
            return "none"
        return "aside" if _FOREIGN.search(path) else "test"
    if is_document(path):
        if _LEGAL.search(lower) or (lower.endswith(".txt") and not _TEXT_DOCUMENTS.search(lower)):
            return "none"
        return "past" if is_about_the_past(path) else "document"
    language = language_of(path)
    if language in _DATA:
        return "other" if _TOOLING.search(lower) or _EXAMPLES.search(path) else "data"
    if path in _BUILD_SCRIPTS:
        return "other"
    if _EXAMPLES.search(path) and "/main/" not in path:
        return "aside" if language else "none"
    return "code" if language else "none" if _MEDIA.search(lower) else "other"


def without_old_manuals(paths: list[str]) -> list[str]:
    """Of `docs/v1/` and `docs/v2/`, only the last describes this code."""
    versions = {path: match for path in paths if is_document(path) and (match := _MANUAL.match(path))}
    newest: dict[str, int] = {}
    for match in versions.values():
        newest[match[1]] = max(newest.get(match[1], 0), int(match[2]))
    return [
        path for path in paths if path not in versions or int(versions[path][2]) == newest[versions[path][1]]
    ]


def is_generated(content: str) -> bool:
    return bool(_GENERATED.search(content, 0, 500))


def is_about_the_past(path: str) -> bool:
    return bool(_PAST.search(path.lower()))


def module_path(path: str) -> tuple[str, ...]:
    """The names by which other code reaches the file, and the folders above them."""
    *folders, name = path.replace("-", "_").split("/")
    stem = name.partition(".")[0]
    own = [] if stem in ("__init__", "mod", "lib", "index") or name.endswith(".go") else [stem]
    return tuple(part for part in (*folders, *own) if part not in ("src", "source"))
