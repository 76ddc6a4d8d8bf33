"""The parts of a command line that one file declares, and what a framework's properties say of them."""

import re
from collections.abc import Iterator

from msgspec import Struct
from tree_sitter import Node

from ...formats.patterns import lazy
from ...languages.framework import Framework, Meaning, PartKind
from ...languages.language import source_of
from ...languages.terms import Call, Items, Name, String, Term, Value

_LONGEST_DEFAULT = 200
_DASHED = lazy(r"(?<![\w<\[-])--?[\w?@#][\w.?-]*")
_NAMES_THEN_VALUE = r"-[\w ,|-]+ [<\[]"
_NEGATIVE = ("false", "False", "None", "nil", "null")
_NO_OPERAND = lazy(r"[\[<]\s*(?:\w+ )?(?:flags?|options?|(?:sub)?command)\W*[\]>]", re.I)


class Part(Struct, array_like=True):
    """A command, a flag, or what joins them. Other parts are given by their place in the file's list.

    A `program` is a parser that is no subcommand: added to another, it lends its contents. A `parameter`
    stands for whatever a function is given, and a `reference` for a name that another file may define.
    """

    kind: PartKind
    lines: tuple[int, int]
    framework: str = ""
    names: list[str] = []  # a flag's have their dashes; a reference has its name and its qualifier
    has: list[int] = []
    subcommands: list[int] = []
    uses: list[int] = []  # functions that it is handed to, which may add to it
    bases: list[int] = []
    default: str | None = None  # as written
    variables: list[str] = []
    line: int = 0  # of its name
    id: str = ""
    is_hidden: bool = False
    is_negatable: bool = False
    is_computed: bool = False  # it has a name that is not written out
    is_open: bool = False
    takes_operands: bool = False


class Parts(Struct, array_like=True):
    parts: list[Part] = []
    values: dict[str, list[int]] = {}  # what a variable or class of the file is, or a function returns
    parameters: dict[str, list[int]] = {}  # by function
    is_whole: bool = True  # the parts tell all that the file does to its parsers


def describe(part: Part, means: Meaning, terms: list[Term], written: Value, framework: Framework) -> None:
    """Apply a property that needs no other part. `terms` are its value, with lists taken apart."""
    strings = [term.text for term in terms if isinstance(term, String) and term.is_whole]
    if means == "spec":  # only the names must be written out, and not the word for the value
        starts = (
            re.match(_NAMES_THEN_VALUE, one.text)
            for one in terms
            if isinstance(one, String) and not one.is_whole
        )
        strings += [start[0] for start in starts if start]
    names = [term.text for term in terms if isinstance(term, Name)]
    is_on = not any(name in _NEGATIVE for name in names)
    if means in ("name", "path", "spec", "id", "long", "short"):
        is_bare = means == "long" and framework.is_lenient  # one letter is a short name there
        _name(part, "name" if is_bare else means, strings, names, len(terms))
    elif means == "default":
        part.default = as_written(written)
    elif means == "variable":
        part.variables += strings
    elif means == "action":
        for text in [*names, *strings]:
            describe(part, framework.actions.get(text, "_"), [], written, framework)
    elif means == "hidden":
        part.is_hidden |= is_on
    elif means == "negatable":
        part.is_negatable |= is_on
    elif means == "operands":
        part.takes_operands |= is_on
    elif means == "opens":
        part.is_open |= is_on


def _name(part: Part, means: Meaning, strings: list[str], names: list[str], count: int) -> None:
    if names == ["true"] and means in ("long", "short"):
        strings = [part.id if means == "long" else part.id[:1]]
    elif len(strings) + sum(name in _NEGATIVE for name in names) < count and means != "id":
        part.is_computed = True
    for text in strings:
        if means == "id":
            part.id = text
        elif part.kind == "flag":
            part.names += _flag_names(means, text)
        else:
            part.names += _command_names(part, means, text)


def _flag_names(means: Meaning, text: str) -> Iterator[str]:
    if means == "spec":
        yield from (name.rstrip(".") for name in _DASHED.findall(text) if "-" in text[:30])
        return
    for name in re.findall(r"[^\s,]+", text):
        is_short = means == "short" or (means == "name" and len(name) == 1)
        yield ("-" if is_short else "--") + name.lstrip("-")


def _command_names(part: Part, means: Meaning, text: str) -> list[str]:
    name, _, usage = (text, "", "") if means == "path" else text.strip().partition(" ")
    is_default = name in ("$0", "*", "") or name[0] in "<["
    part.takes_operands |= is_default or bool(_NO_OPERAND.sub("", usage).strip())
    return [] if is_default else [name]


def as_written(value: Value) -> str | None:
    if isinstance(value, Node):
        return source_of(value) if value.end_byte - value.start_byte <= _LONGEST_DEFAULT else None
    if isinstance(value, String):
        return f'"{value.text}"'
    return None if isinstance(value, Call | Items) or not isinstance(value, Name) else value.text
