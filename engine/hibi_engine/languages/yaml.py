"""YAML."""

import re
import textwrap
from bisect import bisect_left
from collections.abc import Iterator

from tree_sitter import Node

from . import owners, rebindings
from .json import entry as declare_entry
from .language import (
    Item,
    Language,
    each,
    field,
    kinds,
    named,
    source_of,
)
from .literals import spell_raw, spell_string, unquoted
from .marks import File, Kind, Mark, Rebinding, Step, Surroundings
from .rules import group, spliced, with_gaps

_PAIRS = "block_mapping_pair flow_pair"
_MAPPINGS = "block_mapping flow_mapping"
_STRINGS = "string_scalar single_quote_scalar double_quote_scalar"
_WRAPPERS = "block_node flow_node plain_scalar"
_WORDS = "boolean_scalar null_scalar timestamp_scalar"
# Strings to YAML 1.2, and booleans or numbers to the many readers of 1.1.
_DOUBTFUL = re.compile(r"y|n|yes|no|on|off|[-+]?[\d_:.]+", re.I)
_CONDITIONS = kinds("if when condition")
_EXCUSES = kinds("continue-on-error continueOnError allow_failure ignore_errors")
_MOST_JOB_KEYS = 40
_MOST_ANCHORS = 32
_FOLD = re.compile(r"[ \t]*\n[ \t]*((?:\n[ \t]*)*)")


def _string(node: Node) -> list[Item]:
    written = source_of(node)
    folded = _FOLD.sub(lambda gap: "\\n" * gap[1].count("\n") or " ", unquoted(node))
    if node.type == "double_quote_scalar":
        return [('"' + spell_string(folded), node)]
    if node.type == "single_quote_scalar":
        return [('"' + spell_raw(folded.replace("''", "'")), node)]
    return [(written if _DOUBTFUL.fullmatch(written) else '"' + spell_raw(folded), node)]


def _block_scalar(node: Node) -> list[Item]:
    head, _, body = source_of(node).partition("\n")
    style, content = head.partition("#")[0].strip(), textwrap.dedent(body).rstrip("\n")
    if style.startswith(">"):
        content = re.sub(r"(?m)^(\S.*)\n(?=\S)", r"\1 ", content)
    return [(f"{style}\n{content}", node)]


def _is_literal_block(node: Node) -> bool:
    """After `|` each line stays a line, as those of a script do."""
    return node.type == "block_scalar" and node.children[0].type == "|"


def _document(step: Step) -> Iterator[Mark]:
    """One of several documents is known by its `kind` and its name, as in Kubernetes."""
    entries = owners.entries_of(step.node, kinds(_PAIRS))
    yield from owners.guessed(entries, step)
    for entry in entries:
        if entry.key == "kind" and not step.start <= entry.node.start_byte < step.end:
            yield Mark(Kind.NAME, (("kind", entry.value),), entry.node.byte_range)
        elif entry.key == "metadata":
            inner = owners.entries_of(named(entry.node)[-1], kinds(_PAIRS))
            yield from owners.guessed([one for one in inner if one.key == "name"], step)


def _switches(step: Step) -> Iterator[Mark]:
    """In a CI job or a playbook, these keys decide whether their siblings run, or may fail."""
    if step.node.named_child_count > _MOST_JOB_KEYS:
        return
    for pair in named(step.node):
        label, value = field(pair, "key"), field(pair, "value")
        if not label or not value or (pair.start_byte < step.end and step.start < pair.end_byte):
            continue
        written = re.sub(r"""\$\{\{|\}\}|[\s"']""", "", owners.plain(value) or source_of(value))
        name = source_of(label)
        if (name in _CONDITIONS and written != "true") or (
            name in _EXCUSES and written not in ("false", "no")
        ):
            yield Mark(Kind.SWITCH, ((name, written),), pair.byte_range)


def _aliases(file: File) -> Iterator[tuple[int, Mark]]:
    """An alias says what its anchor does, with the aliases in that."""
    anchors: dict[str, Node] = {}
    offsets: list[int] = []
    meanings: list[Node] = []
    for sign in re.finditer(rb"[&*](?=[^\s&*])", file.data):
        node = file.root.named_descendant_for_byte_range(*sign.span())
        if not node or node.type not in ("anchor", "alias"):
            continue
        name = source_of(node)[1:]
        if node.type == "anchor":
            anchors[name] = node.parent or node
        elif anchored := anchors.get(name):
            reached = [anchored]
            for one in reached:
                inner = meanings[bisect_left(offsets, one.start_byte) : bisect_left(offsets, one.end_byte)]
                reached += [other for other in dict.fromkeys(inner[:_MOST_ANCHORS]) if other not in reached]
                del reached[_MOST_ANCHORS:]
            offsets.append(node.start_byte)
            meanings.append(anchored)
            at = anchored.start_byte, anchored.start_byte + len(name) + 1
            note = "its anchor `{code}` on line {line} changed"
            yield node.start_byte, Mark(Kind.TRAIT, (("alias", *reached),), at, note)


def _rebind(node: Node) -> Iterator[Rebinding]:
    return (one for one in rebindings.pair(node) if one.path != ("<<",))


YAML = Language(
    "yaml",
    declarers=each(_PAIRS, declare_entry),
    transparent=kinds(f"document block_node flow_node {_MAPPINGS}"),
    lists=kinds(f"{_MAPPINGS} block_sequence flow_sequence"),
    aliases=each(_PAIRS, "pair"),
    is_indented=True,
    has_lines=_is_literal_block,
    literals=kinds(f"integer_scalar float_scalar block_scalar {_WORDS} {_STRINGS}"),
    rules={
        **each(_WRAPPERS, spliced),
        **each(_STRINGS, _string),
        **each(_PAIRS, lambda node: group("pair", node.children)),
        **each(_MAPPINGS, lambda node: group("mapping", named(node))),
        "block_sequence": lambda node: group("sequence", named(node)),
        "block_sequence_item": lambda node: group("item", named(node)),
        "flow_sequence": lambda node: group(
            "sequence", [x for item in named(node) for x in group("item", [item])]
        ),
        "block_scalar": _block_scalar,
    },
    default_rule=with_gaps,
    surroundings=Surroundings(
        owners={
            **each(_PAIRS, owners.key),
            **each("block_sequence flow_sequence", owners.Items(_PAIRS)),
            "document": _document,
        },
        guards=each(_MAPPINGS, _switches),
        traits=_aliases,
        rebinders=each(_PAIRS, _rebind),
    ),
)
