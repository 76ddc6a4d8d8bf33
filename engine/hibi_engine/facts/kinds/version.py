"""The language version, features and package version that a page gives are those of the manifest."""

import re
from collections.abc import Iterator
from typing import Literal

from ...corrections import only_states
from ...formats import is_document
from ...formats.patterns import lazy
from ...index import Package, Stated
from ..model import Correction, Evidence, Fact, Kind, Statement, false, holds, in_doubt, unknown
from ..neighbours import slip_of
from ..page import Page, Passage
from ..project import Project
from ..reasons import Reason
from ..requirements import BY_FAMILY, ECOSYSTEMS

_RUNTIME = "|".join(f"(?P<{one.family}>{one.spellings})" for one in ECOSYSTEMS)
# The runtime's name may be a link, and its version code.
_VERSIONED = lazy(
    rf"\b(?:{_RUNTIME})\b(?:\](?:\([^()\s]*+\)|\[[^\[\]]*+\])?|`_)?(?:[\s*`():\[]|versions?|is|of"
    r"|currently|at least|(?P<from>>=|≥)|v(?=\d)){1,12}(?P<version>\d{1,2}(?:\.\d{1,3}){0,2})"
    r"(?![\w.]?\d|\w)(?:\.x)?[*`]*+(?:\]\([^()\s]*+\))?"
    r"(?P<up>\+|,?\s(?:or|and)\s(?:newer|later|higher|above|greater|up))?"
)
# Its heading names the runtime.
_UNNAMED = lazy(r"minimum\s+supported\s+version\s+is\s+`?(?P<version>\d{1,2}(?:\.\d{1,3}){1,2})")
_LEADS_IN = lazy(
    r"(?:(?P<subject>[\w.'@/ -]{0,60}?) )??(?:currently |now |officially )?"
    r"(?:requires?|needs?|supports?|runs on|works (?:with|on)|is compatible with)(?: at least| a minimum of)?"
)
_SAYS_MINIMUM = lazy(
    r"\b(?:minimum|minimal|lowest|oldest)(?: supported| required)?(?: version)?(?: of)?$|\bmsrv$"
)
_CONDITIONAL = lazy(
    r"\b(?:if|when|unless|for|feature|option\w*|only|but|example|e\.g|recommend\w*|older|was|will)\b"
)
_REQUIREMENTS = lazy(
    r"requirement|prerequisite|install|getting started|dependencies|from source|compil|supported"
)
_FIRST_VERSION = r"^(?:>=|\^|~=?|v)? *v?(\d+(?:\.\d+)*)"


class Requirement(Statement, frozen=True):
    about: Literal["minimum", "feature", "version"]
    family: str
    said: str
    package: str  # as the page names it; empty where it is speaking of the whole project
    only_states: bool = False
    is_first: bool = False  # other versions follow it, so it cannot just be replaced


def read(page: Page) -> Iterator[Requirement]:
    for passage in page.passages:
        if passage.kind == "sentence" and len(passage.text) < 400 and is_document(page.path):
            yield from _minimum(passage, page)
        if passage.kind == "sample" or passage.code:
            yield from _dependencies(passage, page)


def _minimum(sentence: Passage, page: Page) -> Iterator[Requirement]:
    found = _VERSIONED.search(sentence.text) or _UNNAMED.search(sentence.text)
    if not found:
        return
    before, after = _words(sentence.text[: found.start()]), _words(sentence.text[found.end() :])
    says_minimum = bool(_SAYS_MINIMUM.search(before)) or found[0].startswith(("MSRV", "minimum"))
    if before in ("", "note that") and re.match(r"(?:is|are) required\W*$", after):
        says_minimum = says_minimum or _is_under_requirements(sentence)
    is_bound = says_minimum or found["up"] or found["from"] or re.search(r"requires?$|at least$", before)
    is_first = bool(re.match(r"\W*(?:or|and|to|through|[,–-])\W*\d", after))  # of a list or a range
    if not (is_bound or (is_first and before)) or _CONDITIONAL.search(f"{before} {after}"):
        return
    if (package := _package_meant(before, says_minimum, sentence, page)) is None:
        return
    runtime = re.search(
        rf"\b(?:{_RUNTIME})\b", " ".join([found[0], *(one.text for one in sentence.headings[:1])])
    )
    if not runtime or not (family := runtime.lastgroup):
        return
    at = sentence.at[0] + found.start("version"), sentence.at[0] + found.end("version")
    is_alone = only_states(sentence.text, found.span("version"), found["version"])
    is_last = sentence.at[1] >= sentence.paragraph[1] - 1
    yield Requirement(
        page.path, at, "minimum", family, found["version"], package, is_alone and is_last, is_first
    )


def _words(text: str) -> str:
    """In lower case, without links' targets, shortcodes and marks."""
    return " ".join(re.sub(r"\]\([^()]*\)|\{\{[^{}]*\}\}|[*`\[\]]", "", text).lower().split())


def _package_meant(before: str, says_minimum: bool, sentence: Passage, page: Page) -> str | None:
    """The name of what has the requirement: "" for the whole project, and None if that is not shown."""
    is_main_page = re.search(r"(?i)(?:^|/)(?:readme|install\w*|index|contributing)\.\w+$", page.path)
    if says_minimum:
        return "" if is_main_page else None
    label, _, before = before.rpartition(": ")
    lead = _LEADS_IN.fullmatch(before)
    if before and not lead:
        return None
    subject = (lead and lead["subject"]) or ""
    if re.fullmatch(r"(?:this|the) (?:library|package|project|crate)", subject):
        return ""
    if subject not in ("", "this", "it", "you", "this module", "this tool"):
        return subject
    is_requirement = _REQUIREMENTS.search(label) if label else _is_under_requirements(sentence)
    return "" if is_main_page and is_requirement else None


def _is_under_requirements(sentence: Passage) -> bool:
    return any(_REQUIREMENTS.search(heading.text.lower()) for heading in sentence.headings[:3])


def _dependencies(passage: Passage, page: Page) -> Iterator[Requirement]:
    for ecosystem in ECOSYSTEMS:
        for pattern in (*ecosystem.features, *ecosystem.versions) if ecosystem.clue in passage.text else ():
            for found in re.finditer(pattern, passage.text):
                group = "features" if "features" in found.groupdict() else "version"
                start = passage.at[0] + found.start(group)
                for said in re.finditer(r"#.*|[\w./-]+", found[group]):
                    if said[0].startswith("#"):
                        continue
                    at = start + said.start(), start + said.end()
                    about: Literal["feature", "version"] = "feature" if group == "features" else "version"
                    yield Requirement(page.path, at, about, ecosystem.family, said[0], found["name"])


def judge(statement: Requirement, project: Project) -> Iterator[Fact]:
    packages = project.index.packages
    if statement.package:
        name = _plain(statement.package.partition("'s")[0])
        named = (one for one in packages.all(statement.family) if one.name and one.is_product)
        meant = [
            one for one in named if one.name and name in (_plain(one.name.value), _last_part(one.name.value))
        ]
    else:
        meant = packages.nearest(statement.doc, statement.family)
        meant = [one for one in meant if one.is_product] or packages.nearest("README", statement.family)
    if len(meant) == 1:
        judges = {"minimum": _judge_minimum, "feature": _judge_feature, "version": _judge_version}
        yield judges[statement.about](statement, meant[0])


def _judge_minimum(statement: Requirement, package: Package) -> Fact:
    ecosystem = BY_FAMILY[statement.family]
    subject = f"{ecosystem.name} {statement.said}"
    least = re.match(_FIRST_VERSION, package.minimum.value) if package.minimum else None
    if not package.minimum or not least:
        return unknown(subject, statement.at, Reason.NO_LITERAL)
    said, actual = (_release(one, ecosystem.parts) for one in (statement.said, least[1]))
    parts = min(len(said), len(actual))
    if said[:parts] == actual[:parts]:
        return holds(subject, statement.at, _evidence(package.minimum))
    if said > actual:  # a project may support less than its manifest allows
        return unknown(subject, statement.at, Reason.PARTIAL)
    new = ".".join(least[1].split(".")[: max(ecosystem.parts, statement.said.count(".") + 1)])
    return false(
        subject,
        statement.at,
        f"the minimum is {ecosystem.name} {new}, not {statement.said}",
        _evidence(package.minimum),
        correction=None if statement.is_first else Correction(statement.at, new, statement.only_states),
        values=(statement.said, new),
    )


def _judge_feature(statement: Requirement, package: Package) -> Fact:
    subject, noun = f"{statement.package}[{statement.said}]", BY_FAMILY[statement.family].feature
    if package.features is None:
        return unknown(subject, statement.at, Reason.OPEN)
    features = {_plain(name): stated for name, stated in package.features.items()}
    if stated := features.get(_plain(statement.said)):
        return holds(subject, statement.at, _evidence(stated))
    if re.search(r"(?i)extra|feature|name|foo|bar|^default$|[./]", statement.said):
        return unknown(subject, statement.at, Reason.PLACEHOLDER)
    meant = slip_of(statement.said, package.features)
    message = f"{statement.package} has no {noun} {statement.said}"
    correction = Correction(statement.at, meant) if meant else None
    return false(subject, statement.at, message, Evidence(package.manifest), correction=correction)


def _judge_version(statement: Requirement, package: Package) -> Fact:
    subject = f"{statement.package} {statement.said}"
    if not package.version or not re.fullmatch(r"\d+(?:\.\d+)*", package.version.value):
        return unknown(subject, statement.at, Reason.NO_LITERAL)
    said, actual = (list(map(int, one.split("."))) for one in (statement.said, package.version.value))
    parts = len(said)
    if BY_FAMILY[statement.family].takes_later:
        parts = next((index + 1 for index, number in enumerate(said) if number), parts)
    if said[:parts] == actual[:parts]:
        return holds(subject, statement.at, _evidence(package.version))
    if said > actual:
        return unknown(subject, statement.at, Reason.NO_LITERAL)
    new = ".".join(map(str, actual[: len(said)]))
    message = f"{statement.package} is at version {package.version.value}, not {statement.said}"
    correction, values = Correction(statement.at, new), (statement.said, new)
    # A page may ask for an older version on purpose.
    return in_doubt(
        false(
            subject, statement.at, message, _evidence(package.version), correction=correction, values=values
        )
    )


def _release(version: str, parts: int) -> list[int]:
    numbers = [int(number) for number in version.split(".")]
    if parts == 1 and numbers[0] == 1 and len(numbers) > 1:
        return numbers[1:2]  # Java 1.8 is Java 8
    return numbers[:parts]


def _evidence(stated: Stated) -> Evidence:
    return Evidence(stated.path, stated.line)


def _plain(name: str) -> str:
    return re.sub(r"[-_. ]", "", name.lower())


def _last_part(name: str) -> str:
    """`tides` of `example.com/tides/v2`, `@acme/tides` or `com.acme:tides`."""
    return _plain(re.split(r"[/:]", re.sub(r"/v\d+$", "", name))[-1])


KIND = Kind("version", Requirement, read, judge)
