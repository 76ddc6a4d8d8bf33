"""Makefiles. A definition is a variable or a target."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from .language import Declared, Item, Language, child_of, descend, each, field, kinds, named, source_of
from .literals import shell_words
from .marks import Effect, File, Kind, Mark, Rebinding, Region, Surroundings
from .rules import with_gaps

_CONDITIONAL = re.compile(rb"(?m)^ *(ifn?eq|ifn?def|else|endif)\b[^\n]*")
_RECIPE = re.compile(rb"\n\t(?!\s*[\w.-]+\s*[:+?!]*=)")
_ASSIGNMENTS = "variable_assignment shell_assignment define_directive"
_BRANCHES = "conditional else_directive elsif_directive"


def _skeleton(data: bytes) -> bytes:
    """The grammar takes a conditional below a rule for part of its recipe. It passes over a comment."""
    hidden: list[bool] = []

    def hide(line: re.Match[bytes]) -> bytes:
        if line[1].startswith(b"if"):
            hidden.append(hidden[-1] if hidden else not _RECIPE.match(data, line.end()))
        is_hidden = bool(hidden) and (hidden.pop() if line[1] == b"endif" else hidden[-1])
        return b"#" * len(line[0]) if is_hidden else line[0]

    return _CONDITIONAL.sub(hide, data) + b"\n"


def _branches(file: File) -> Iterator[Region]:
    opened: list[tuple[int, str, Mark]] = []
    for line in _CONDITIONAL.finditer(file.data):
        test = "".join(line[0].decode(errors="replace").partition("#")[0].split())
        if not line[1].startswith(b"if") and opened:
            start, earlier, mark = opened.pop()
            yield Region(start, line.start(), mark)
            test = test if test != "else" else f"else {earlier}"
        if line[1] != b"endif":
            note = "now under `{code}` on line {line}"
            opened.append((line.end(), test, Mark(Kind.CONDITION, ((test,),), line.span(), note)))


def _ignored_failures(file: File) -> Iterator[tuple[int, Mark]]:
    """`.IGNORE` lets the recipes of its prerequisites fail, or every recipe if it has none."""
    ignored = {
        name: line.span()
        for line in re.finditer(rb"(?m)^ *\.IGNORE[ \t]*:((?:\\\n|[^\n#])*)", file.data)
        for name in line[1].decode(errors="replace").replace("\\\n", " ").split() or [""]
    }
    rules = (node for node in descend(file.root, named) if node.type == "rule") if ignored else ()
    for target in (target for rule in rules for target in _targets(rule)):
        if at := ignored.get(target.name) or ignored.get(""):
            mark = Mark(Kind.SWITCH, (("ignored",),), at, "its failure is now ignored on line {line}")
            yield from ((line.start_byte, mark) for line in named(target.members))


def _variable(node: Node) -> Iterator[Declared]:
    if label := field(node, "name"):
        target = field(node, "target_or_pattern")
        name = f"{source_of(target).strip()}.{source_of(label)}" if target else source_of(label)
        yield Declared(name, "variable", label, node, field(node, "value"))


def _targets(node: Node) -> Iterator[Declared]:
    for label in named(child_of(node, {"targets"})):
        if not re.fullmatch(r"\.[A-Z_]+", source_of(label)):  # `.PHONY` is no target
            yield Declared(source_of(label), "function", label, node, None, child_of(node, {"recipe"}))


def _assignment(node: Node) -> Iterator[Rebinding]:
    operator = field(node, "operator")
    sign = operator.type if operator else "="
    for declared in _variable(node) if sign != "?=" else ():
        effect = Effect.ADDS if sign == "+=" else Effect.ASSIGNS
        yield Rebinding(tuple(declared.name.split(".")), effect, node, declared.value)


def _undefine(node: Node) -> Iterator[Rebinding]:
    return (Rebinding((source_of(name),), Effect.DELETES, node) for name in named(node))


def _recipe(node: Node) -> Iterator[Rebinding]:
    """A second recipe takes the place of the first, except with `::` or a pattern."""
    for declared in _targets(node):
        if declared.members and not child_of(node, {"::"}) and "%" not in declared.name:
            yield Rebinding(tuple(declared.name.split(".")), Effect.DECLARES, node)


def _value(node: Node) -> list[Item]:
    return [(word, node) for word in shell_words(re.sub(r"(?<!\\)#.*", "", source_of(node)))]


def _command(node: Node) -> list[Item]:
    """`@` only keeps make from printing the line."""
    return [*((word, node) for word in shell_words(source_of(node).lstrip().removeprefix("@"))), "\n"]


MAKE = Language(
    "make",
    declarers={**each(_ASSIGNMENTS, _variable), "rule": _targets},
    transparent=kinds(_BRANCHES),
    wrappers=kinds("export_directive override_directive"),
    skeleton=_skeleton,
    blocks=kinds("makefile recipe"),
    entries=kinds(f"{_ASSIGNMENTS} recipe_line rule"),
    is_indented=True,
    literals=kinds("text"),
    rules={"text": _value, "recipe_line": _command},
    default_rule=with_gaps,
    surroundings=Surroundings(
        regions=_branches,
        traits=_ignored_failures,
        rebinders={**each(_ASSIGNMENTS, _assignment), "undefine_directive": _undefine, "rule": _recipe},
        compound=kinds(_BRANCHES),
        alternatives=kinds("else_directive elsif_directive"),
    ),
)
