"""What statements and entries do to names, in the shapes that most grammars give them."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from .language import descend, field, kinds, named, source_of
from .marks import Effect, Rebinder, Rebinding
from .owners import plain

_NAME = r"[$@]*\w+"
_PATH = re.compile(rf"{_NAME}(?:(?:\.|->|::){_NAME}|\[[^\[\]]*\])*")
_PART = re.compile(r"\[[^\[\]]*\]|\w+")
_PLAIN_SIGNS = kinds("= := <-")
_LONGEST_TARGET = 200


def path_of(target: Node | None) -> tuple[str, ...]:
    """`a.b["c"]` is a, b and c. Empty for what is no such path."""
    if not target or target.end_byte - target.start_byte > _LONGEST_TARGET:
        return ()
    written = source_of(target)
    if written.isidentifier():
        return (written,) if written != "_" else ()
    written = "".join(written.split())
    if not _PATH.fullmatch(written):
        return ()
    return tuple(part[2:-2] if part[1:2] in ("'", '"') else part for part in _PART.findall(written))


def targets(node: Node | None, unpacking: frozenset[str]) -> Iterator[tuple[str, ...]]:
    """The paths in a target such as `a, (b, c.d)`."""
    is_several = node and node.type in unpacking
    parts = (
        descend(node, lambda part: named(part) if part.type in unpacking else ()) if is_several else [node]
    )
    return (path for part in parts if part and part.type not in unpacking and (path := path_of(part)))


def assignment(unpacking: str = "", effect: Effect = Effect.ASSIGNS) -> Rebinder:
    """For `a = b` and `a += b`. `unpacking` are the nodes that hold several targets."""
    holders = kinds(unpacking)

    def rebind(node: Node) -> Iterator[Rebinding]:
        parts = named(node)
        left = field(node, "left", "name", "pattern", "target") or (parts[0] if parts else None)
        signs = [child.type for child in node.children if not child.is_named and child.type.endswith("=")]
        if signs:
            own = effect if signs[0] in _PLAIN_SIGNS else Effect.ADDS
            value = field(node, "right", "value") or parts[-1]
            yield from (Rebinding(path, own, node, value) for path in targets(left, holders))

    return rebind


def increment(node: Node) -> Iterator[Rebinding]:
    """For `a++`."""
    if any(child.type in ("++", "--") for child in node.children) and (path := path_of(named(node)[0])):
        yield Rebinding(path, Effect.ADDS, node)


def definition(node: Node) -> Iterator[Rebinding]:
    """For a function or a class that takes the place of an earlier one."""
    if path := path_of(field(node, "name")):
        yield Rebinding(path, Effect.DECLARES, node)


def pair(node: Node) -> Iterator[Rebinding]:
    """For an entry whose first child is its key, where the last one wins."""
    parts = named(node)
    if parts and (name := plain(parts[0])):
        yield Rebinding((name,), Effect.ASSIGNS, node, parts[-1])


def mutation(methods: str) -> Rebinder:
    """For a call such as `a.append(b)`."""
    names = kinds(methods)
    endings = tuple(name.encode() for name in names)

    def rebind(node: Node) -> Iterator[Rebinding]:
        callee = field(node, "function", "method", "name")
        if not callee or not (callee.text or b"").endswith(endings):
            return
        path = path_of(field(node, "object", "receiver")) + path_of(callee)
        if len(path) > 1 and path[-1] in names:
            yield Rebinding(path[:-1], Effect.ADDS, node)

    return rebind


def deletion(unpacking: str = "") -> Rebinder:
    holders = kinds(unpacking)
    return lambda node: (
        Rebinding(path, Effect.DELETES, node) for part in named(node) for path in targets(part, holders)
    )
