"""The pieces that the languages' rules for a normal form are made of."""

from collections.abc import Callable, Iterable, Sequence

from tree_sitter import Node

from .language import CLOSE, OPEN, Item, Rule, source_of

_BLANKS = b" \t\n\f;"


def group(kind: str, items: Iterable[Item]) -> list[Item]:
    return [OPEN + kind, *items, CLOSE]


def verbatim(node: Node) -> list[Item]:
    return [(source_of(node), node)]


def spliced(node: Node) -> list[Item]:
    """A rule for a node that only holds others."""
    return [*node.children]


def nothing(_: Node) -> list[Item]:
    return []


def punctuated(node: Node) -> list[Item]:
    """A rule for a node whose separators matter, as in `for (;a;)`."""
    return group(node.type, [(";", child) if child.type == ";" else child for child in node.children])


def labelled(name: str) -> Rule:
    """A rule for a node with a name that is never a variable's, like the `b` of `a.b`."""

    def rule(node: Node) -> list[Item]:
        label = node.child_by_field_name(name)
        return group(node.type, [(source_of(c), c) if c == label else c for c in node.children])

    return rule


def without(*types: str) -> Rule:
    """A rule that leaves out punctuation which the tree makes redundant."""
    return lambda node: group(node.type, [child for child in node.children if child.type not in types])


def unwrap(node: Node) -> list[Item]:
    """Parentheses say nothing that the tree does not."""
    return [child for child in node.children if child.type not in ("(", ")")]


def operands(node: Node, inner: Callable[[Node], Sequence[Node]]) -> list[Node]:
    """The leaves of a chain such as `a | (b | c)`. `inner` gives nothing for a leaf."""
    leaves, stack = [], [node]
    while stack:
        if parts := inner(link := stack.pop()):
            stack += reversed(parts)
        else:
            leaves.append(link)
    return leaves


def with_gaps(node: Node) -> list[Item]:
    """Some grammars give no node to part of the text. It counts all the same."""
    items: list[Item] = []
    data, base, done = node.text or b"", node.start_byte, 0
    for child in node.children:
        if gap := data[done : child.start_byte - base].replace(b"\\\n", b"").strip(_BLANKS):
            items.append((gap.decode(errors="replace"), node))
        items.append(child)
        done = child.end_byte - base
    if gap := data[done:].strip(_BLANKS):
        items.append((gap.decode(errors="replace"), node))
    return group(node.type, items)


def with_commas(node: Node, meaningful: Sequence[Node]) -> list[Item]:
    """In `a, = list` and `[, $b] = $list`, a comma stands for an element."""
    return group(node.type, [(",", c) if c.type == "," and c in meaningful else c for c in node.children])
