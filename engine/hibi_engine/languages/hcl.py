"""HCL, as in Terraform. A block is named by its type and its labels: `resource.aws_instance.web`."""

import re
import textwrap
from collections.abc import Iterator

from tree_sitter import Node

from . import owners, rebindings
from .language import Declared, Item, Language, child_of, each, kinds, named, source_of
from .literals import number, unquoted
from .marks import Kind, Mark, Step, Surroundings
from .rules import group, spliced, verbatim, with_gaps

_ENTRIES = "attribute object_elem"
_BRACKETS = "object_start object_end tuple_start tuple_end block_start block_end"


def _labels(block: Node) -> list[Node]:
    return [child for child in named(block) if child.type in ("identifier", "string_lit")]


def _block(node: Node) -> Iterator[Declared]:
    labels = _labels(node)
    yield Declared(".".join(map(unquoted, labels)), "key", labels[-1], node, None, child_of(node, {"body"}))


def _entry(node: Node) -> Iterator[Declared]:
    label, *_, value = [*named(node)[:1], *named(node)]
    yield Declared(unquoted(label), "key", label, node, value, value)


def _entries(block: Node) -> list[owners.Entry]:
    body = child_of(block, {"body"})
    attributes = (named(child) for child in named(body) if child.type == "attribute")
    return [owners.Entry(source_of(p[0]), owners.plain(p[-1]), p[0].parent or p[0]) for p in attributes if p]


def _repeated_block(step: Step) -> Iterator[Mark]:
    """A block without labels, such as `ingress`, is known by what it holds."""
    if len(_labels(step.node)) == 1:
        yield from owners.guessed(_entries(step.node), step)


def _may_be_none(written: str) -> bool:
    return "?" in written or "".join(written.split()) in ("0", "{}", "[]", "toset([])")


def _switches(step: Step) -> Iterator[Mark]:
    """`count = 0`, an empty `for_each`, or one that depends on something, may leave the resource out."""
    for entry in _entries(step.node):
        value = named(entry.node)[-1]
        is_own = entry.node.start_byte < step.end and step.start < entry.node.end_byte
        if entry.key in ("count", "for_each") and not is_own and _may_be_none(source_of(value)):
            yield Mark(Kind.SWITCH, (("count", value),), entry.node.byte_range)


def _entry_form(node: Node) -> list[Item]:
    label, *rest = named(node)
    return group("entry", [(unquoted(label), label), *rest])


def _heredoc(node: Node) -> list[Item]:
    head, _, rest = source_of(node).partition("\n")
    body = rest.rstrip().rpartition("\n")[0]
    return [(textwrap.dedent(body) if re.match("<<-", head) else body, node)]


HCL = Language(
    "hcl",
    declarers={**each(_ENTRIES, _entry), "block": _block},
    transparent=kinds("body collection_value object"),
    blocks=kinds("body"),
    lists=kinds("object tuple"),
    fillers=kinds(_BRACKETS),
    literals=kinds("numeric_lit bool_lit null_lit string_lit quoted_template heredoc_template"),
    rules={
        **each("string_lit quoted_template bool_lit", verbatim),
        **each("expression literal_value", spliced),
        **each(_ENTRIES, _entry_form),
        "numeric_lit": number,
        "heredoc_template": _heredoc,
    },
    default_rule=with_gaps,
    surroundings=Surroundings(
        owners={"object_elem": owners.key, "tuple": owners.Items("object_elem"), "block": _repeated_block},
        guards={"block": _switches},
        rebinders=each(_ENTRIES, rebindings.pair),
    ),
)
