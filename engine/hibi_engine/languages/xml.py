"""XML. An element is named by its tag, and by what tells it from others of that tag: `dependency.junit`."""

from collections.abc import Iterator

from tree_sitter import Node

from . import owners
from .language import Declared, Item, Language, child_of, each, kinds, named, source_of
from .literals import unquoted
from .marks import Effect, Kind, Mark, Rebinding, Step, Surroundings
from .rules import group

_NAMING = ("name", "id", "key", "include", "artifactid")
_TEXT = "CharData EntityRef CharRef CDSect"
_ENTITIES = {"&quot;": '"', "&apos;": "'", "&gt;": ">"}


def _tag(element: Node) -> Node:
    return child_of(element.children[0], {"Name"}) or element.children[0]


def _attributes(element: Node) -> list[Node]:
    return [child for child in named(element.children[0]) if child.type == "Attribute"]


def _children(element: Node) -> list[Node]:
    return [child for child in named(child_of(element, {"content"})) if child.type == "element"]


def _text(element: Node) -> str:
    content = child_of(element, {"content"})
    return owners.plain(content) if content and not child_of(content, {"element"}) else ""


def _attribute_entries(element: Node) -> list[owners.Entry]:
    return [
        owners.Entry(source_of(one.children[0]).rpartition(":")[2], unquoted(one.children[-1]), one)
        for one in _attributes(element)
    ]


def _child_entries(element: Node) -> list[owners.Entry]:
    return [owners.Entry(source_of(_tag(one)), _text(one), one) for one in _children(element)]


def _outer(element: Node) -> Node | None:
    outer = element.parent and element.parent.parent
    return outer if outer and outer.type == "element" else None


def _is_listed(element: Node) -> bool:
    """As a `dependency` is in `dependencies`."""
    outer = _outer(element)
    if not outer:
        return False
    tag = source_of(_tag(element)).lower()
    return source_of(_tag(outer)).lower().endswith((f"{tag}s", f"{tag}es", f"{tag[:-1]}ies"))


def _element(node: Node) -> Iterator[Declared]:
    is_root = _outer(node) is None
    entries = [] if is_root else _attribute_entries(node) + (_child_entries(node) if _is_listed(node) else [])
    names = [one.value for wanted in _NAMING for one in entries if one.key.lower() == wanted and one.value]
    content = child_of(node, {"content"})
    name = ".".join([source_of(_tag(node)), *names[:1]])
    yield Declared(name, "key", _tag(node), node, content if _text(node) else None, content)


def _owner(step: Step) -> Iterator[Mark]:
    yield from owners.guessed(_attribute_entries(step.node) + _child_entries(step.node), step, _NAMING)


def _keyed_value(step: Step) -> Iterator[Mark]:
    """In a property list, a value follows its `<key>`."""
    above = step.child.prev_named_sibling
    while above and above.type != "element":
        above = above.prev_named_sibling
    outer = step.node.parent
    if above and outer and source_of(_tag(above)) == "key" and source_of(_tag(outer)) == "dict":
        yield Mark(Kind.OWNER, (("key", _text(above)),), above.byte_range)


def _condition(step: Step) -> Iterator[Mark]:
    """MSBuild's `Condition`, and Ant's `if` and `unless`."""
    for entry in _attribute_entries(step.node):
        if entry.key in ("Condition", "if", "unless") and entry.node.end_byte <= step.start:
            yield Mark(Kind.CONDITION, ((entry.key, "".join(entry.value.split())),), entry.node.byte_range)


def _property(node: Node) -> Iterator[Rebinding]:
    """A build's properties are variables, whichever group sets them."""
    outer = _outer(node)
    if outer and source_of(_tag(outer)) in ("PropertyGroup", "properties"):
        yield Rebinding((source_of(_tag(node)),), Effect.ASSIGNS, node)


def _spell(written: str) -> str:
    for entity, sign in _ENTITIES.items():
        written = written.replace(entity, sign)
    return " ".join(written.split())


def _element_form(node: Node) -> list[Item]:
    """The order of attributes means nothing, and `<a/>` is `<a></a>`."""
    attributes = sorted(_attributes(node), key=lambda one: source_of(one.children[0]))
    strays = [child for child in (*node.children, *node.children[0].children) if child.is_error]
    content = child_of(node, {"content"})
    return group("element", [_tag(node), *attributes, *strays, *(content.children if content else ())])


def _text_form(node: Node) -> list[Item]:
    return [(word, node) for word in _spell(source_of(node)).split()]


XML = Language(
    "xml",
    declarers={"element": _element},
    transparent=kinds(""),
    blocks=kinds("document content"),
    entries=kinds("Attribute"),
    fillers=kinds(_TEXT),
    comments=kinds("Comment"),
    literals=kinds("CharData AttValue"),
    rules={
        **each(_TEXT, _text_form),
        "element": _element_form,
        "AttValue": lambda node: [(_spell(unquoted(node)), node)],
        "prolog": lambda node: [(" ".join(source_of(node).split()), node)],
    },
    surroundings=Surroundings(
        owners={"element": _owner, "content": _keyed_value},
        guards={"element": _condition},
        rebinders={"element": _property},
        compound=kinds("element"),
    ),
)
