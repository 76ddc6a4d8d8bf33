"""What the engine needs to know of a language, and the helpers that the rows share."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import Literal, NamedTuple, TypeVar

from tree_sitter import Node

from .marks import Surroundings

T = TypeVar("T")
OPEN = "\1"  # followed by a node type
CLOSE = "\2"


class Hint(NamedTuple):
    """A place for a type hint, which may be added freely but not changed or removed."""

    node: Node | None
    spelling: str = ""


class Use(NamedTuple):
    """A name that may be a variable's and has no node to itself, as in `{name}`."""

    name: str
    node: Node


# A node to normalise, a structure mark, or a finished token with the node that it stands for.
Item = Node | str | tuple[str, Node] | Hint | Use
Rule = Callable[[Node], Sequence[Item]]
ScopeKind = Literal["function", "block", "class"]


class Declared(NamedTuple):
    """A name that a node defines."""

    name: str
    kind: str  # empty for a node that only lends its name to its members, like a Rust `impl`
    label: Node  # where the name is written
    holder: Node  # has the parameters and the body
    value: Node | None = None
    members: Node | None = None  # where to look for nested definitions
    share: "Share | None" = None


class Share(NamedTuple):
    """One of the names in `int a = 1, b = 2`. The others are no part of its definition."""

    own: Node
    start: int  # of the first of them
    end: int  # of the last


class Parameter(NamedTuple):
    node: Node
    label: Node
    default: Node | None


class Scopes(NamedTuple):
    """The innermost scopes around a node that lies in a function."""

    block: Node
    function: Node


class Binding(NamedTuple):
    label: Node
    scope: Node
    start: int = 0  # the first byte at which the name means this variable; 0 for the whole scope
    fixed: bool = False  # the name counts, as a parameter's does
    shadows: bool = False  # it is a new variable even if its scope has one of that name


Binder = Callable[[Node, Scopes], Iterable[Binding]]
Declarer = Callable[[Node], Iterable[Declared]]


def kinds(names: str) -> frozenset[str]:
    return frozenset(names.split())


def each(names: str, value: T) -> dict[str, T]:
    return dict.fromkeys(names.split(), value)


def source_of(node: Node) -> str:
    return (node.text or b"").decode(errors="replace")


def named(node: Node | None) -> list[Node]:
    """The named children, without comments."""
    return [child for child in node.named_children if not child.is_extra or child.is_error] if node else []


def child_of(node: Node, types: Container[str]) -> Node | None:
    return next((child for child in node.children if child.type in types), None)


def field(node: Node, *names: str) -> Node | None:
    for name in names:
        if child := node.child_by_field_name(name):
            return child
    return None


def after(node: Node, sign: str) -> Node | None:
    """The child that follows a sign, for grammars that give it no field."""
    mark = child_of(node, {sign})
    return next((child for child in named(node) if child.start_byte >= mark.end_byte), None) if mark else None


def descend(root: Node | None, through: Callable[[Node], Iterable[Node | None]]) -> Iterator[Node]:
    """Depth first, in source order, without recursion."""
    stack = [root]
    while stack:
        if node := stack.pop():
            yield node
            stack += reversed([*through(node)])


def declares(kind: str, label_field: str = "name") -> Declarer:
    """For the usual node, which has a name and then a body or a value."""

    def declare(node: Node) -> Iterator[Declared]:
        if label := field(node, label_field):
            yield Declared(source_of(label), kind, label, node, field(node, "value"), field(node, "body"))

    return declare


def shared(parts: Sequence[Node], declare: Declarer) -> Iterator[Declared]:
    """The names of a statement that can declare several."""
    for part in parts:
        share = Share(part, parts[0].start_byte, parts[-1].end_byte) if len(parts) > 1 else None
        for declared in declare(part):
            yield declared._replace(share=share) if share else declared


def counted(kind: str) -> Callable[[Node], str]:
    """For `Language.implied`: an enum's member without a value has one more than the member before it."""

    def imply(node: Node) -> str:
        if node.type != kind or field(node, "value") or "enum" not in (node.parent or node).type:
            return ""
        members = named(node.parent)
        for steps, member in enumerate(members[members.index(node) :: -1]):
            if value := field(member, "value"):
                return f"{' '.join(source_of(value).split())} + {steps}"
        return str(members.index(node))

    return imply


def listed_parameters(holder: Node) -> Iterator[Parameter]:
    for node in named(field(holder, "parameters")):
        for label in node.children_by_field_name("name"):
            yield Parameter(node, label, field(node, "value", "default_value"))


def bind_parameters(parameters: Callable[[Node], Iterable[Parameter]]) -> Binder:
    return lambda node, _: (Binding(parameter.label, node, fixed=True) for parameter in parameters(node))


class Language(NamedTuple):
    name: str  # of its tree-sitter grammar

    # Definitions
    declarers: Mapping[str, Declarer]
    transparent: frozenset[str]  # may hold definitions, and adds nothing to their path
    wrappers: frozenset[str] = frozenset()  # belongs to the definition inside it, like `export`
    leading: frozenset[str] = frozenset()  # belongs to the sibling after it, like an attribute
    trailing: frozenset[str] = frozenset()  # belongs to the sibling before it, like a Kotlin getter
    parameters: Callable[[Node], Iterable[Parameter]] = listed_parameters
    receivers: frozenset[str] = frozenset()  # parameters that no caller passes
    constructors: tuple[str, ...] = ()  # their names, besides that of the class
    overloads: bool = True  # otherwise a later definition replaces an earlier one
    implied: Callable[[Node], str] | None = None

    # Reading
    mend: Callable[[bytes], bytes] | None = None  # respells, in as many bytes, what the grammar cannot read
    skeleton: Callable[[bytes], bytes] | None = (
        None  # is always parsed in place of the file, whose text nodes keep
    )
    revision: int = 1  # raise it whenever any code gets another normal form

    # Spans
    blocks: frozenset[str] = frozenset()  # each child is a statement or a member
    lists: frozenset[str] = frozenset()  # each child is a parameter or an entry
    entries: frozenset[str] = frozenset()  # means something wherever it stands
    fillers: frozenset[str] = frozenset()  # stands among statements or entries, and is none
    is_optional: Callable[[Node], bool] | None = None  # of a block whose braces a formatter may remove
    aliases: Mapping[str, str] = MappingProxyType({})  # node types that are one kind of span

    # The normal form
    comments: frozenset[str] = kinds("comment")
    separators: frozenset[str] = kinds(", ;")  # the tree makes them redundant, unless a rule keeps them
    is_indented: bool = False  # indentation decides nesting
    is_docstring: Callable[[Node], bool] | None = None
    has_lines: Callable[[Node], bool] | None = None  # a string whose lines are pinned one by one, as text
    literals: frozenset[str] = frozenset()
    rules: Mapping[str, Rule] = MappingProxyType({})
    default_rule: Rule | None = None
    variables: frozenset[str] = frozenset()
    scopes: Mapping[str, ScopeKind] = MappingProxyType({})
    binders: Mapping[str, Binder] = MappingProxyType({})

    surroundings: Surroundings = Surroundings()
