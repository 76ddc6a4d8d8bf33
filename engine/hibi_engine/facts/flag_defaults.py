"""Whether the default that a list gives for a flag is the parser's. The comparison is that of any default."""

import re

from ..index import Entity, Kind, Shape, Value
from ..index.interface.commands import Flag
from ..index.outline import Definition
from .holders import Holder, compare, unmarked
from .listings import Mention
from .model import Evidence, Fact, false, holds, in_doubt, unknown
from .project import Project
from .reasons import Reason

_SHAPES = (
    (r"""[rb]?(?:"[^"]*"|'[^']*'|`[^`$]*`)""", Shape.STRING),
    (r"-?\d[\d_.]*", Shape.NUMBER),
    (r"[tT]rue|[fF]alse", Shape.BOOLEAN),
    (r"None|nil|null|undefined", Shape.NULL),
    (r"\w+(?:(?:\.|::)\w+)*", Shape.NAME),
)


def judge_default(name: str, said: Mention, flags: list[Flag], project: Project, is_ours: bool) -> Fact:
    """`flags` are all that the name may mean."""
    compared = [compare(said.text, _holder(name, flag), project) for flag in flags if flag.part.default]
    for one in compared:
        if one.agrees:
            return holds(name, said.at, Evidence(one.path, one.line))
    # A switch's default is that of the setting behind it, which prose may say either way round.
    if len(compared) < len(flags) or any(one.agrees is None or _is_switch(one.written) for one in compared):
        return unknown(name, said.at, Reason.NO_LITERAL)
    if len({one.written for one in compared}) != 1:
        return unknown(name, said.at, Reason.AMBIGUOUS)
    actual, old = compared[0], unmarked(said.text)
    cause = f"the default of {name} is {actual.written}"
    evidence = Evidence(actual.path, actual.line)
    fact = false(name, said.at, f"{cause}, not {old}", evidence, cause=cause, values=(old, actual.written))
    return fact if is_ours else in_doubt(fact, Reason.UNBOUND)


def _holder(name: str, flag: Flag) -> Holder:
    written, line = flag.part.default or "", flag.part.line
    shape = next((shape for pattern, shape in _SHAPES if re.fullmatch(pattern, written)), Shape.OTHER)
    definition = Definition(name.lstrip("-"), Kind.VARIABLE, line=line, value=Value(shape, written, line))
    return Holder(Entity(flag.path, definition))


def _is_switch(written: str) -> bool:
    return written.lower() in ("true", "false")
