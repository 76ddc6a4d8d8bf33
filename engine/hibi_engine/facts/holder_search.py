"""Find what has the default of a name that a page gives with no owner."""

import re
from collections import Counter
from collections.abc import Iterator

from ..formats.patterns import lazy
from ..index import CodeIndex, Definition, Entity, Kind, Shape, Value
from ..index.answers import found
from ..languages import is_program
from ..spellings import spellings
from ..text import Text
from ..values import value_of
from .absence import label_of
from .holders import Holder, plain
from .project import Project
from .topics import DOTTED, split

_MOST_FILES = 12  # that are read for one name. A word that is in more tells nothing alone.
_ASSIGNMENT = lazy(
    r"""^[ \t]*+(?:\w++\.)*+["']?([\w-]++)["']? ?[:=] ++"""
    r"""((?:"[^"\n]*+"|'[^'\n]*+'|\[[^]\n]*+\]|[^,;#/\n"'\[])++)[,;]?"""
    r"[ \t]*+(?:$|#|//)",
    re.M,
)
_FALLBACK = lazy(
    r"""\.(\w++)(?: \?\?=? | \|\| |\.unwrap_or\()("[^"\n]*+"|'[^'\n]*+'|[\w.-]++)(?=[);,]|$)""", re.M
)
_VALUED = (Kind.VARIABLE, Kind.KEY)

GIVEN = "="  # stands for the owner of what a file sets and does not declare
Owner = tuple[str, str]  # a path and a symbol


def holders_by_owner(names: list[str], project: Project) -> dict[Owner, dict[str, list[Holder]]]:
    """Who has the names, in any of the ways that code spells a key. Files with few of them are not read."""
    files, wanted = project.index.files, dict.fromkeys(names)
    having = {
        name: {path for one in spellings(split(name)[-1] or name) for path in _files_with(one, project)}
        for name in wanted
    }
    counts = Counter(path for paths in having.values() for path in paths)
    paths = {path for path, count in counts.items() if count > 1 and 2 * count >= len(wanted)}
    paths.update(path for some in having.values() if len(some) <= _MOST_FILES for path in some)
    files.preload(sorted(paths))
    owners: dict[Owner, dict[str, list[Holder]]] = {}
    for name in wanted:
        *outer, last = map(plain, split(name))
        for path in sorted(paths & having[name]):
            for chain, holder in _holders_in(path, project).get(last, ()):
                rest = len(chain) - len(outer)
                if rest >= 0 and [plain(one) for one in chain[rest:]] == outer:
                    owners.setdefault((path, ".".join(chain[:rest])), {}).setdefault(name, []).append(holder)
            if given := list(_given(name, path, project)):
                owners.setdefault((path, GIVEN), {})[name] = given
    return owners


def _files_with(spelling: str, project: Project) -> list[str]:
    files = project.index.files
    return files.containing(spelling) if "-" in spelling else files.with_word(spelling)


def _holders_in(path: str, project: Project) -> dict[str, list[tuple[tuple[str, ...], Holder]]]:
    """By plain name, each with the names of what it lies in."""
    known = project.derive(_by_path)
    if path not in known:
        own = known[path] = {}
        for entity in project.index.definitions(path):
            definition = entity.definition
            if definition.is_local:
                continue
            # `HOME_DIR = "HOME_DIR"` gives a setting's name, and not its value.
            if (
                definition.kind in _VALUED
                and definition.value
                and not _names_itself(definition.name, definition.value)
            ):
                *outer, last = split(definition.name) if definition.kind == Kind.KEY else [definition.name]
                chain = (*filter(None, split(definition.owner)), *outer)
                own.setdefault(plain(last), []).append((chain, Holder(entity)))
            for parameter in (
                one for p in definition.parameters or () for one in (p, *p.keys) if one.default
            ):
                own.setdefault(plain(parameter.name), []).append(
                    (split(label_of(entity)), Holder(entity, parameter))
                )
    return known[path]


def _names_itself(name: str, value: Value) -> bool:
    return value.text[-1:] in "\"'" and plain(name) in plain(value.text) and len(name) > 5


def _given(name: str, path: str, project: Project) -> Iterator[Holder]:
    """The values that a file gives a name without declaring it: in a dictionary, or as a fallback."""
    known = {one.entity.line for _, one in _holders_in(path, project).get(plain(name), ())}
    for spelling in spellings(split(name)[-1] or name) if is_program(path) else ():
        for line, written in _assignments(path, project).get(spelling, ()):
            shape = Shape.NAME if re.fullmatch(DOTTED, written) and not value_of(written) else Shape.OTHER
            is_constant = shape == Shape.NAME and re.search(r"(?i:default)|^[A-Z_\d]+$", written)
            value = Value(shape, written, line)
            if line not in known and (is_constant or value_of(written)) and not _names_itself(name, value):
                yield Holder(Entity(path, Definition(spelling, Kind.VARIABLE, line=line, value=value)))


def _assignments(path: str, project: Project) -> dict[str, list[tuple[int, str]]]:
    return project.parsed(path, read_assignments, dict[str, list[tuple[int, str]]]) or {}


def read_assignments(text: Text) -> dict[str, list[tuple[int, str]]]:
    """For each name, the lines that set it and their values."""
    found: dict[str, list[tuple[int, str]]] = {}
    for pattern in (_ASSIGNMENT, _FALLBACK):
        for match in pattern.finditer(text.content):
            found.setdefault(match[1], []).append((text.line_at(match.start(1)), match[2].strip()))
    return found


def _by_path(_: Project) -> dict[str, dict[str, list[tuple[tuple[str, ...], Holder]]]]:
    return {}


def option_name(setter: str) -> str:
    return re.sub(r"^(?:[sSgG]et|[wW]ith|is)(?:_|(?=[A-Z]))", "", setter)


def setter_field(setter: Entity, index: CodeIndex) -> Iterator[Holder]:
    """The field that `SetRetries`, `with_retries` or a builder's `retries` is named after."""
    if not setter.definition.owner:
        return
    name = plain(option_name(setter.name))
    owners = index.owner_of(setter).entities
    for member in (one for owner in owners for one in index.members(owner).names if plain(one) == name):
        fields = index.descend(found(owners), (member,)).entities
        yield from (Holder(one) for one in fields if one.kind == Kind.VARIABLE)
