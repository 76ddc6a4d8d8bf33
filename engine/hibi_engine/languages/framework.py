"""What the index needs to know of a command-line framework, and of how a language reads its settings."""

from collections.abc import Callable, Mapping
from functools import cache
from importlib import import_module
from types import MappingProxyType
from typing import Literal, NamedTuple

from tree_sitter import Node

from . import family
from .terms import Declaration, Items, Term, TermReader, Value, items

# What an argument, a keyword or a builder's method says of a command or a flag.
Meaning = Literal[
    "name",  # a bare name or alias, or a list of them. A command's may go on with its usage.
    "path",  # a command's name, with spaces between its levels
    "spec",  # a flag's names with their dashes, as in `-o, --out <file>`; an operand's has none
    "id",  # the name that it has if it is given none
    "long",  # a flag's name without dashes; its id, if none is given
    "short",
    "default",
    "variable",  # the environment variable that sets it
    "hidden",
    "negatable",
    "action",  # how it takes values: see `Framework.actions`
    "has",  # flags, or anything else that a command consists of
    "subcommands",
    "table",  # a record whose keys are flags; or else as `has`
    "settings",  # a record of further properties
    "operands",  # it takes arguments that are not subcommands
    "opens",  # it takes flags and subcommands that it does not declare
    "same",  # a method that gives the command again, or a group of its flags
    "_",
]
PartKind = Literal["program", "command", "flag", "operand", "group", "parameter", "reference"]


class Maker(NamedTuple):
    """A call, record or decorator that makes a part of a command line."""

    pattern: str  # for its name, or for `Receiver.name`
    makes: PartKind
    arguments: tuple[Meaning, ...] = ()
    rest: Meaning = "_"  # of any further arguments
    # `adds`: it adds the part to its receiver. `chains`: it does so, and gives the receiver back.
    use: Literal["makes", "adds", "chains"] = "makes"
    fewest: int = 0  # arguments; a call with fewer is something else


class Framework(NamedTuple):
    name: str
    words: tuple[str, ...]  # a file that uses it has one of these
    mark: str  # and matches this pattern
    makers: tuple[Maker, ...]
    properties: Mapping[str, Meaning] = MappingProxyType({})
    programs: tuple[str, ...] = ()  # names that stand for the whole program, such as Go's `flag`
    given: str = "-h --help --version help"  # the flags and subcommands that it adds by itself
    actions: Mapping[str, Meaning] = MappingProxyType({})  # values of an `action` that mean something
    opening: str = ""  # a pattern for code that may let any command take other flags
    inert: str = ""  # a pattern for decorators and bases that add no flag
    class_names: Mapping[str, Meaning] = MappingProxyType({})  # a class with such a field is a command
    parameters_are_flags: bool = False  # those of a command's function
    abbreviates: bool = False  # `--verb` will do for `--verbose`
    is_lenient: bool = False  # `-name` is `--name`, as are `--fooBar` and `--foo-bar`; any flag has a `--no-`
    stops_at_operand: bool = False  # what follows the first operand is not read as a flag


class Field(NamedTuple):
    """A key of a configuration type. With no names, it brings in the keys of its type."""

    names: tuple[str, ...]
    line: int
    type: str
    default: Value | None = None
    is_hidden: bool = False


class Record(NamedTuple):
    """A type with named fields, as a configuration file would spell them."""

    name: str
    line: int
    fields: list[Field]
    is_decoded: bool  # something says that it is read from data: a tag, a derive, a base
    is_open: bool = False
    is_exact: bool = True  # keys are matched letter for letter


class Dialect(NamedTuple):
    """A language's `frameworks` module has one of these, called `DIALECT`."""

    terms: Mapping[str, TermReader]  # by node type; any other node is the `Items` of its children
    frameworks: tuple[Framework, ...]
    variable_reads: tuple[str, ...]  # patterns, whose first group is an environment variable
    record: Callable[[Declaration, "Callable[[Value], Term]"], Record | None] | None = None
    own_decoder: str = ""  # a pattern, whose group is a type that reads its keys by code of its own

    def term(self, value: Value) -> Term:
        if not isinstance(value, Node):
            return value
        return self.terms.get(value.type, items)(value)

    def flattened(self, value: Value) -> list[Term]:
        """The terms in it, with every `Items` taken apart."""
        found: list[Term] = []
        stack = [value]
        while stack:
            term = self.term(stack.pop())
            if isinstance(term, Items):
                stack += reversed(term.values)
            else:
                found.append(term)
        return found


def meaning(means: Meaning, names: str) -> dict[str, Meaning]:
    return dict.fromkeys(names.split(), means)


FAMILIES = ("python", "script", "go", "rust", "java", "csharp")


def dialect_of(path: str) -> Dialect | None:
    return load_dialect(family(path)) if family(path) in FAMILIES else None


@cache
def load_dialect(name: str) -> Dialect:
    dialect: Dialect = import_module(f".{name}.frameworks", __package__).DIALECT
    return dialect
