"""go.mod. A requirement is named by its module, and a directive such as `go` by its keyword."""

from collections.abc import Iterator

from tree_sitter import Node

from .language import Declared, Language, each, kinds, named, source_of
from .literals import unquoted
from .marks import Effect, Rebinding, Surroundings
from .rules import with_gaps

_GROUPS = "require_directive replace_directive exclude_directive retract_directive"


def _directive(node: Node) -> Iterator[Declared]:
    values = named(node)
    yield Declared(source_of(node).split()[0], "key", node.children[0], node, values[-1] if values else None)


def _module(node: Node) -> Iterator[Declared]:
    label, value = named(node)[0], named(node)[-1]
    prefix = "" if node.type == "require_spec" else node.type.removesuffix("spec").replace("_", ".")
    yield Declared(prefix + unquoted(label), "key", label, node, value)


def _rebind(node: Node) -> Iterator[Rebinding]:
    path = (unquoted(named(node)[0]),)
    yield Rebinding(path, Effect.ASSIGNS, node, runs_last=node.type == "replace_spec")


GOMOD = Language(
    "gomod",
    declarers={
        **each("module_directive go_directive toolchain_directive", _directive),
        **each("require_spec replace_spec exclude_spec", _module),
    },
    transparent=kinds(_GROUPS),
    wrappers=kinds(_GROUPS),
    skeleton=lambda data: data + b"\n",
    blocks=kinds("source_file"),
    lists=kinds(_GROUPS),
    separators=frozenset("\n"),
    literals=kinds("version go_version toolchain_name"),
    rules=each(_GROUPS, lambda node: [*named(node)]),
    default_rule=with_gaps,
    surroundings=Surroundings(rebinders=each("require_spec replace_spec", _rebind)),
)
