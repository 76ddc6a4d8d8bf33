"""A file or folder that prose, a command or a sample's string names is there."""

import re
from collections.abc import Iterator
from posixpath import splitext

from ...formats.patterns import lazy
from ...index.files import ancestors, folder_of, name_of
from ...model import Span
from ...path_kinds import PathKind, kind_of
from ..audience import is_for_contributors, may_be_imagined
from ..files import Files, resolved
from ..model import Correction, Evidence, Fact, Kind, Statement, false, holds, in_doubt, unknown
from ..neighbours import is_enough
from ..page import Page, Passage
from ..project import Project
from ..reasons import Reason
from ..shell import commands_of

_ENDINGS = "py|[jt]sx?|[mc][jt]s|rs|go|java|kt|cs|csproj|sln|sh|ps1|toml|ya?ml|json|cfg|ini|txt|mdx?|rst|adoc"
_PATH = lazy(rf"(?:\.{{1,2}}/)*+(?:[\w.@-]++/)++[\w.@-]*+|\./[\w.-]++|[\w.-]+\.(?:{_ENDINGS})")
_IN_PROSE = lazy(r"(?<![\w./:@<>{}$~*\\-])(?:\./)?(?:[\w.-]++/)++[\w.-]*\.[a-z]{1,5}\b(?![\w/*{<(-])")
_IN_STRING = lazy(r"""["']((?:\./)?(?:[\w.-]++/)++[\w.-]*\.[a-z]{1,5})["']""")
_STAND_IN = lazy(
    r"(?i)(?<![a-z])(?:foo|bar|baz|my|your|some|xxx?|name|path/to|new)(?![a-z])|\.\.\.|[XN]{2}|\bX\b"
)
_OF_THE_REPOSITORY = lazy(
    r"(?i)\b(?:this|our|the) (?:\w+ )?(?:repo|repository|source (?:tree|code|distribution))\b"
)
_USUAL_FOLDERS = ("src", "lib", "app", "test", "tests", "spec", "config", "public", "static", "templates")
_USUAL_NAMES = ("index", "main", "lib", "conf", "__init__")
NEAREST = 4  # paths on either side that count as neighbours


class NamedPath(Statement, frozen=True):
    path: str
    is_for_contributors: bool
    may_be_imagined: bool
    neighbours: tuple[str, ...]


def read(page: Page) -> Iterator[NamedPath]:
    found = sorted(_paths(page), key=lambda one: one[1])
    for index, (path, at, passage) in enumerate(found):
        is_ours = is_for_contributors(passage, page) or bool(_OF_THE_REPOSITORY.search(passage.text, 0, 1000))
        near = (one[0] for one in found[max(0, index - NEAREST) : index + NEAREST + 1] if is_ours)
        is_imagined = bool(_STAND_IN.search(path)) or (len(passage.text) < 2000 and may_be_imagined(passage))
        yield NamedPath(page.path, at, path, is_ours, is_imagined, tuple(sorted(set(near) - {path})))


def _paths(page: Page) -> Iterator[tuple[str, Span, Passage]]:
    targets = {link.at[0] for link in page.links}
    for passage in page.passages:
        for code in passage.code:
            if not code.is_linked and code.role in ("", "file", "code") and _PATH.fullmatch(code.text):
                yield code.text, code.at, passage
        if "/" not in passage.text or passage.kind == "directive":
            continue
        is_sample, start = passage.kind == "sample", passage.at[0]
        for match in (_IN_STRING if is_sample else _IN_PROSE).finditer(passage.text):
            first, last = match.span(1 if is_sample else 0)
            is_marked = not is_sample and (
                passage.text[first - 1 : first] in "`[" or start + first in targets
            )
            if not is_marked and not any(
                code.at[0] <= start + first < code.at[1] for code in passage.code[:20]
            ):
                yield passage.text[first:last], (start + first, start + last), passage
    for passage, line in page.derive(commands_of):
        for word in line.words if line.folder == "" else ():
            is_bare = word.end - word.start == len(word.text)  # a quoted one was found as a string
            is_listed = len(line.words) == 1 and not passage.language and not line.has_prompt
            if (
                word.is_literal
                and is_bare
                and not is_listed
                and "/" in word.text
                and _PATH.fullmatch(word.text)
            ):
                yield word.text, (word.start, word.end), passage


def judge(named: NamedPath, project: Project) -> Iterator[Fact]:
    files, path = project.derive(Files), named.path
    tail = re.sub(r"^(?:\.{1,2}/)+", "", path).rstrip("/")
    if not tail.strip("."):
        return
    found = _find(named.doc, path, files)
    # That some file's path once ended this way does not show that a user's page meant it.
    is_shown = not project.is_probe or named.is_for_contributors or found in _readings(named.doc, path)
    if found and is_shown:
        yield holds(path, named.at, Evidence(found))
    elif files.ending_in(tail):
        yield unknown(path, named.at, Reason.AMBIGUOUS)
    elif not _could_be_ours(named, tail):
        yield unknown(path, named.at, Reason.NOT_OURS)
    elif any(map(files.may_be_uncommitted, _readings(named.doc, path))):
        yield unknown(path, named.at, Reason.BUILT)
    else:
        namesakes = files.by_name.get(name_of(tail), [])
        is_moved = len(namesakes) == 1 and "/" in tail and files.has(tail.partition("/")[0])
        moved = "./" * path.startswith("./") + namesakes[0] + "/" * path.endswith("/") if is_moved else ""
        correction = Correction(named.at, moved) if moved else None
        fact = false(path, named.at, f"{tail} does not exist", Evidence(tail), correction=correction)
        if _is_bound(named, tail, project):
            yield fact
        else:
            yield in_doubt(fact, word=splitext(name_of(tail))[0])


def _readings(doc: str, path: str) -> list[str]:
    """From the page's folder, and from each one above it."""
    return list(dict.fromkeys(filter(None, (resolved(folder, path) for folder in ancestors(doc)))))


def _find(doc: str, path: str, files: Files) -> str:
    """Writers leave out the start of a long path. Files of tests and examples are not meant that way."""
    if found := next(filter(files.has, _readings(doc, path)), ""):
        return found
    inner = files.ending_in(path.rstrip("/")) if "/" in path.strip("./") else []
    return next((one for one in inner if kind_of(one) in (PathKind.PRODUCT, PathKind.DOCUMENT)), "")


def _could_be_ours(named: NamedPath, tail: str) -> bool:
    """Users have a `setup.py`, a `src/` and a `.github/` too, so that this project had one shows little."""
    if named.is_for_contributors:
        return True
    if "/" not in tail:
        return (
            name_of(named.doc).lower().startswith("readme") and "/" in named.doc and not named.may_be_imagined
        )
    top, *inner = tail.split("/")
    is_usual = top in _USUAL_FOLDERS or splitext(name_of(tail))[0] in _USUAL_NAMES
    return not top.startswith(".") and not (is_usual and (named.may_be_imagined or len(inner) == 1))


def _is_bound(named: NamedPath, tail: str, project: Project) -> bool:
    """Whether it is a file of one of our folders, among paths that are there, and no program writes it."""
    files = project.derive(Files)
    if named.may_be_imagined or not splitext(tail)[1] or "/" not in tail or not files.has(folder_of(tail)):
        return False
    there = sum(bool(_find(named.doc, path, files) or path in files.by_name) for path in named.neighbours)
    if not is_enough(there, len(named.neighbours)):
        return False
    return not any(project.sources_with(name_of(tail)))


KIND = Kind("path", NamedPath, read, judge)
