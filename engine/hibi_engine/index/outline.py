"""What one source file declares, as plain data. It depends on the file's content and language alone."""

import re
from enum import Enum, IntEnum, auto
from functools import cached_property

from msgspec import Struct

from ..model import Span

Chain = tuple[str, ...]  # a dotted name: `retry.Policy.delay`
EVERYTHING = "*"  # the name that a wildcard import binds


class Reason(Enum):
    """Why the index cannot say. The values are for display."""

    FOREIGN = "it is from outside the repository"
    FOREIGN_BASE = "its owner inherits from outside the repository"
    FOREIGN_WILDCARD = "its module imports everything from a module that is not in the repository"
    UNRESOLVED_IMPORT = "it is imported from a place that is not in the repository"
    UNBOUND = "the file neither defines nor imports it"
    DYNAMIC = "its owner answers to any name"
    RUN_TIME = "members are added at run time"
    DECORATED = "a decorator or annotation may change it"
    MACRO = "a macro may define it"
    GENERATED = "it may be generated or compiled from another language"
    EXTENDED = "another file may add it"
    SHARED_NAMESPACE = "other packages can add to its namespace"
    SYNTAX_ERROR = "its file does not parse"
    UNREADABLE = "its file is not text, or is too large"
    UNTYPED = "the type of its owner is not known"
    NOT_CALLABLE = "it has no parameters of its own"
    UNSUPPORTED = "hibi does not follow names in this language"
    TOO_DEEP = "it lies behind too many imports"


class Kind(IntEnum):
    MODULE = auto()  # or a package or namespace
    CLASS = auto()  # or a struct or record
    INTERFACE = auto()  # or a trait
    ENUM = auto()
    ALIAS = auto()  # another name for a type
    FUNCTION = auto()  # or a method or constructor
    PROPERTY = auto()  # written as a function, used as a variable
    MACRO = auto()
    VARIABLE = auto()  # or a constant or field
    ENUM_MEMBER = auto()
    KEY = auto()  # in a data file


TYPES = frozenset((Kind.CLASS, Kind.INTERFACE, Kind.ENUM, Kind.ALIAS))
FUNCTIONS = frozenset((Kind.FUNCTION, Kind.PROPERTY, Kind.MACRO))


class Shape(IntEnum):
    STRING = auto()
    NUMBER = auto()
    BOOLEAN = auto()
    NULL = auto()
    LIST = auto()  # or a tuple, set or array
    NAME = auto()  # of a constant, perhaps dotted
    OTHER = auto()  # any other expression


class Value(Struct, frozen=True, array_like=True, gc=False):
    shape: Shape
    text: str  # as written; of a long value that is no string, its start and "…"
    line: int
    items: tuple["Value", ...] = ()  # of a list

    @property
    def content(self) -> str:
        """A string without its quotes and prefix. Escapes stay as they are written."""
        opening = re.match(r"""[a-zA-Z@]{0,2}(#*)("{3}|'{3}|["'`])""", self.text)
        if self.shape != Shape.STRING or not opening:
            return self.text
        return self.text[opening.end() : len(self.text) - len(opening[1]) - len(opening[2])]

    @property
    def is_literal(self) -> bool:
        return self.shape not in (Shape.NAME, Shape.OTHER) and all(item.is_literal for item in self.items)


class Passing(IntEnum):
    """How a call gives a parameter its value."""

    POSITION = auto()
    EITHER = auto()
    KEYWORD = auto()
    MORE_POSITIONS = auto()  # `*args`, `...rest`
    MORE_KEYWORDS = auto()  # `**kwargs`


class Parameter(Struct, array_like=True, gc=False):
    name: str  # empty for a pattern, such as `{a, b}`
    passing: Passing
    line: int
    type: str = ""  # as written
    default: Value | None = None
    is_optional: bool = False
    keys: tuple["Parameter", ...] = ()  # what the function takes out of it by name
    is_passed_on: bool = False  # it may have keys besides those


class Definition(Struct, array_like=True, gc=False, eq=False):
    name: str
    kind: Kind
    symbol: str = ""  # its dotted path in the file, as `--code FILE::NAME` takes it
    owner: str = ""  # the path of what it is a member of, which another file may define
    line: int = 1  # of its name
    span: Span = (0, 0)
    doc: Span | None = None  # its doc comment or docstring, with the marks around it
    is_public: bool = True  # by its own modifiers or spelling, whatever those of its owner
    is_local: bool = False  # it lies in a function
    is_implicit: bool = False  # it has no declaration of its own, like `self.x = 1`; no claim can name it
    decorators: tuple[str, ...] = ()  # as written; also attributes, annotations and struct tags
    parameters: tuple[Parameter, ...] | None = None  # without the receiver
    has_receiver: bool = False  # a call through the type takes the instance first
    type: str = ""  # as written: of a variable, of a function's result, or what an alias stands for
    type_parameters: tuple[str, ...] = ()
    value: Value | None = None
    bases: tuple[str, ...] = ()  # as written: what it inherits from, implements or embeds
    is_object: bool = False  # a variable whose value spells out its members
    takes_fields: bool = False  # its constructor's parameters are its fields
    is_field: bool = False  # it is one of those
    open: Reason | None = None  # why it may have other members, or as a function other parameters


class Import(Struct, frozen=True, array_like=True, gc=False):
    name: str  # that it binds
    module: str  # as its language writes it; empty for the file itself
    names: Chain = ()  # what to look up there
    scope: str = ""  # the symbol that it lies in
    line: int = 0


class Outline(Struct, array_like=True, dict=True, eq=False):
    version: str = ""  # of the grammar and normal form; empty for a file with no grammar
    definitions: list[Definition] = []
    imports: list[Import] = []
    exports: tuple[str, ...] | None = None  # None unless the file lists them all
    doc: Span | None = None
    open: Reason | None = None  # why it may have other top-level names
    has_errors: bool = False
    assigned: tuple[str, ...] = ()  # names that it gives to objects or modules that the index cannot tell
    patched: tuple[str, ...] = ()  # names of the things, defined elsewhere, to which it adds unknown members

    @cached_property
    def by_symbol(self) -> dict[str, list[Definition]]:
        found: dict[str, list[Definition]] = {}
        for definition in self.definitions:
            found.setdefault(definition.symbol, []).append(definition)
        return found

    @cached_property
    def by_owner(self) -> dict[str, dict[str, list[Definition]]]:
        """By owner, then by name. The owner of a top-level definition is ""."""
        found: dict[str, dict[str, list[Definition]]] = {}
        for definition in self.definitions:
            found.setdefault(definition.owner, {}).setdefault(definition.name, []).append(definition)
        return found

    @cached_property
    def bindings(self) -> dict[str, list[Import]]:
        found: dict[str, list[Import]] = {}
        for one in self.imports:
            found.setdefault(one.name, []).append(one)
        return found

    def named(self, name: str) -> list[Definition]:
        """The definitions of that name, but for those inside functions."""
        return [
            one for members in self.by_owner.values() for one in members.get(name, ()) if not one.is_local
        ]

    def members(self, owner: str, name: str) -> list[Definition]:
        return self.by_owner.get(owner, {}).get(name, [])
