"""An environment variable that nothing reads."""

import re
from collections.abc import Iterator

from ...formats.patterns import lazy
from ...spellings import respell
from ..command_lines import command_lines
from ..editions import excused, is_about_more
from ..model import Correction, Evidence, Fact, Kind, Statement, false, holds, in_doubt, unknown
from ..neighbours import slip_of
from ..page import Page, Passage
from ..project import Project
from ..reasons import Reason
from ..traces import interface_of, traces_of

_NAME = r"[A-Z][A-Z\d]*+(?:_++[A-Z\d]++)++"
_VARIABLE = lazy(rf"(?:\$\{{?|%|\$env:)?({_NAME})(?:[}}%]?|=.*)")
_ASSIGNED = lazy(rf"(?m)(?:^[ \t>-]*+|\s(?:-e|--env)\s++|\$[eE]nv:)[\"']?({_NAME})\s?[=:]")
_ENVIRONMENT = lazy(r"(?i)\benv(?:ironment\w*|vars?)?\b")
# The system and common libraries read these, also once the project's own code no longer does.
_STANDARD = lazy(
    r"(?:XDG|LC|LD|SSL|SSH|HTTPS?|NODE|NPM|PIP|RUST|CARGO|CGO|GIT|GITHUB|GH|CI|AWS|AZURE|GOOGLE|OTEL|JAVA|DOCKER)_"
)
_CONVENTIONAL = lazy(r"^(?:HTTPS?|ALL|NO)_PROXY$|^(?:NO_|FORCE_|CLI)COLOR|^VIRTUAL_ENV$")
_REACH = 5  # how many variables on each side of one are its neighbours
_PLACEHOLDERS = lazy(r"(?:^|_)(?:MY|YOUR|FOO|BAR|BAZ|X{2,}|EXAMPLE|SOME)(?:_|$)")


class Variable(Statement, frozen=True):
    name: str
    is_variable: bool  # the passage says so; otherwise it may be any constant
    is_local: bool  # the page's samples both set it and use it
    neighbours: tuple[str, ...]  # those near it with the same first word
    is_about_more: bool  # than this repository has


def read(page: Page) -> Iterator[Variable]:
    variables: dict[int, tuple[str, bool, Passage]] = {}
    used = set()
    for passage in page.passages:
        variables |= {at: (name, is_sure, passage) for name, at, is_sure in _variables(passage)}
        if passage.kind == "sample":
            used |= set(re.findall(rf"(?:\$\{{?|%|[eE]nv[.:]|secrets\.)({_NAME})(?!\s?=)", passage.text))
    places = sorted(variables)
    for number, at in enumerate(places):
        name, is_sure, passage = variables[at]
        near = (variables[one][0] for one in places[max(0, number - _REACH) : number + _REACH + 1])
        neighbours = {one for one in near if one != name and one.partition("_")[0] == name.partition("_")[0]}
        yield Variable(
            page.path,
            (at, at + len(name)),
            name,
            is_sure,
            name in used,
            tuple(sorted(neighbours)),
            is_about_more(page, passage),
        )


def _variables(passage: Passage) -> Iterator[tuple[str, int, bool]]:
    if "_" not in passage.text:
        return
    if passage.kind == "sample":
        for line in command_lines(passage.text, passage.language, passage.at[0]):
            yield from (
                (one.text, one.start, True) for one in line.variables if re.fullmatch(_NAME, one.text)
            )
        if passage.language in (
            "env",
            "dotenv",
            "ini",
            "powershell",
            "yaml",
            "yml",
            "sh",
            "bash",
            "shell",
            "console",
        ):
            yield from (
                (one[1], passage.at[0] + one.start(1), True) for one in _ASSIGNED.finditer(passage.text)
            )
        return
    around = [
        passage,
        *passage.headings[:2],
        *([passage.before] if passage.before and passage.kind == "cell" else []),
    ]
    is_sure = any(_ENVIRONMENT.search(one.text) for one in around) or passage.info == "envvar"
    spans = [(code.text, code.at[0], code.role == "envvar") for code in passage.code]
    for text, start, is_marked in spans or [(passage.text.strip(), passage.at[0], False)]:
        if found := _VARIABLE.fullmatch(text):
            yield found[1], start + found.start(1), is_sure or is_marked or text[0] == "$"


def judge(variable: Variable, project: Project) -> Iterator[Fact]:
    facts = _judge(variable, project)
    return excused(facts) if variable.is_about_more else facts


def _judge(variable: Variable, project: Project) -> Iterator[Fact]:
    name, at = variable.name, variable.at
    interface, files = interface_of(project), project.index.files
    if read := interface.variable(name):
        yield holds(name, at, Evidence(*read, name))
        return
    paths = files.with_word(name)
    if written := traces_of(project).quoted(name, paths):
        yield holds(name, at, written)
    elif not variable.is_variable and paths:
        return
    elif files.has_word(name) or traces_of(project).in_other_code(name):
        yield unknown(name, at, Reason.IN_SOURCE)
    elif _CONVENTIONAL.search(name) or (
        _STANDARD.match(name) and name.partition("_")[0].lower() not in interface.own_names
    ):
        yield unknown(name, at, Reason.FOREIGN)
    elif _PLACEHOLDERS.search(name):
        yield unknown(name, at, Reason.PLACEHOLDER)
    else:
        yield from _unread(variable, project)


def _unread(variable: Variable, project: Project) -> Iterator[Fact]:
    name, at = variable.name, variable.at
    interface = interface_of(project)
    message = f"nothing reads {name}"
    if opened := interface.open_prefix(name):
        rest = name[len(opened[0]) :].lstrip("_")
        if paths := interface.having(rest):
            yield holds(name, at, Evidence(min(paths)))
        elif interface.having(rest.rpartition("_")[2]) and "_" in rest:
            yield unknown(name, at, Reason.OPEN)
        else:
            yield in_doubt(false(name, at, message, Evidence(opened[1])), Reason.OPEN, rest.lower())
        return
    prefixes = [respell(own, "SCREAMING_SNAKE_CASE") for own in interface.own_names]
    head, _, tail = name.partition("_")
    meant = next((f"{own}_{tail}" for own in prefixes if slip_of(head, [own])), "")
    meant = meant if meant and project.index.files.with_word(meant) else ""
    own = next((one for one in prefixes if name.startswith(f"{one}_")), "")
    siblings = interface.variables_under(own) if own and variable.is_variable else set[str]()
    meant = meant or slip_of(name, siblings)
    evidence = Evidence(*where) if meant and (where := interface.variable(meant)) else None
    fact = false(name, at, message, evidence, correction=Correction(at, meant) if meant else None)
    # A plugin or a sister project may share the prefix, so it must stand among variables that are read.
    unread = sum(not project.index.files.has_word(one) for one in variable.neighbours)
    is_bound = len(siblings.intersection(variable.neighbours)) >= max(2, 4 * unread)
    is_closed = is_bound and not interface.having(name[len(own) + 1 :])
    if variable.is_variable and (meant or (is_closed and not variable.is_local)):
        yield fact
    else:
        yield in_doubt(fact, Reason.LOCAL if variable.is_local else Reason.NOT_OURS, name)


KIND = Kind("setting", Variable, read, judge)
