"""What can have a default: a parameter, a field, a constant or a key. And whether prose gives its value."""

import re
from html import unescape
from typing import NamedTuple

from .. import values
from ..index import Entity, Kind, Parameter, Shape, Value
from .absence import label_of
from .project import Project
from .topics import DOTTED, split

# What code compares an option with before it applies the default.
_UNSET = ("0", "-1", "", "null", "none", "default", "auto", "unset", "inherit")


class Holder(NamedTuple):
    entity: Entity
    parameter: Parameter | None = None  # of that function

    @property
    def label(self) -> str:
        label = label_of(self.entity)
        return f"{label}({self.parameter.name})" if self.parameter else label


class Comparison(NamedTuple):
    agrees: bool | None
    written: str = ""  # the code's value; empty if it has none
    path: str = ""
    line: int = 0
    said: values.Value | None = None
    actual: values.Value | None = None


def plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name).lower()


def unmarked(prose: str) -> str:
    return re.sub(r"\{@code ([^{}]*)\}|</?(?:code|c|tt)>|`", r"\1", prose).strip("* ")


def compare(prose: str, holder: Holder, project: Project) -> Comparison:
    known, key = (
        project.derive(_comparisons),
        (prose, holder.entity, holder.parameter and holder.parameter.name),
    )
    if key not in known:
        known[key] = _compare(unescape(prose), holder, project)
    return known[key]


def _comparisons(_: Project) -> dict[object, Comparison]:
    return {}


def _compare(prose: str, holder: Holder, project: Project) -> Comparison:
    entity, parameter = holder
    written = parameter.default if parameter else entity.definition.value
    if written is None or not (followed := project.index.value_of(entity, written)):
        return Comparison(None)
    path, value = followed
    code = _as_code(value, is_data=entity.kind == Kind.KEY)
    bare = unmarked(prose)
    said, actual = _read(prose), values.value_of(code)
    if actual and actual.kind == "number" and not actual.unit:
        actual = actual._replace(unit=values.unit_in(parameter.name if parameter else entity.name))
    agrees: bool | None
    if any(_is_same_text(bare, one.text) for one in (written, value)):
        agrees = True
    elif value.shape == Shape.NAME:
        agrees = _is_same_member(bare, value.text)
    else:
        agrees = _agrees(said, actual, bare) if said and actual else None
    return Comparison(agrees, " ".join(value.text.split()), path, value.line, said, actual)


def _as_code(value: Value, is_data: bool) -> str:
    """With every string in plain quotes, however its language writes it."""
    if value.shape == Shape.LIST and all(item.is_literal for item in value.items):
        return f"[{', '.join(_as_code(item, is_data) for item in value.items)}]"
    if value.shape == Shape.STRING:
        quote = "'" if '"' in value.content else '"'
        return f"{quote}{value.content}{quote}"
    return value.text


def _read(prose: str) -> values.Value | None:
    prose = re.sub(r'<see langword="(\w+)" ?/>', r"\1", re.sub(r"(</?)(?:c|tt)>", r"\1code>", prose))
    return values.read(prose.replace("\\|", "|"))


def _is_same_text(said: str, code: str) -> bool:
    return _unspelled(said) == _unspelled(code) or (
        bool(re.fullmatch(DOTTED, code)) and split(said)[-1] == split(code)[-1]
    )


def _unspelled(text: str) -> str:
    """Without what differs between two spellings of a string: quotes, escapes, spaces and case."""
    return re.sub(r"""[\s\\'"“”]""", "", text).lower().replace("127.0.0.1", "localhost")


def _words(text: str) -> list[str]:
    """A string of several words is often a set, as "bold red" is. `${name}` is `$name`."""
    return sorted(re.sub(r"\$\{(\w+)\}", r"$\1", text).split())


def _is_same_member(said: str, code: str) -> bool | None:
    """Of an enum. `Level.WARN` is not `Level.INFO`, and other names may stand for anything."""
    *owner, member = split(code)
    *said_owner, said_member = split(values.bare(said))
    if plain(said_member) == plain(member):
        return True
    return False if owner and said_owner[-1:] == owner[-1:] and said_member.isidentifier() else None


def _agrees(said: values.Value, actual: values.Value, bare: str) -> bool | None:
    verdict = values.agrees(said, actual)
    if verdict or actual.literal.lower() in _UNSET:
        return verdict or None
    if said.kind == "nothing":
        return None if actual.kind in ("truth", "list") else False
    if said.kind == actual.kind == "string":
        ours, theirs = _unspelled(said.literal), _unspelled(actual.literal)
        if ours == theirs or _words(said.literal) == _words(actual.literal):
            return True
        # Unquoted, it may be an expression or a constant; and the code may have only a part of a path.
        is_code = bare == said.literal and bool(re.search(r"[(<{$]|\w\.[A-Z]|^[A-Z]+_|\[", bare))
        if is_code or theirs in ours or ("\\" in actual.literal and "\\u" in actual.literal):
            return None
    return verdict
