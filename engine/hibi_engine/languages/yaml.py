"""YAML."""

import re
import textwrap

from tree_sitter import Node

from .json import entry
from .language import (
    Item,
    Language,
    each,
    kinds,
    named,
    source_of,
)
from .literals import spell_raw, spell_string, unquoted
from .rules import group, spliced, with_gaps

_PAIRS = "block_mapping_pair flow_pair"
_MAPPINGS = "block_mapping flow_mapping"
_STRINGS = "string_scalar single_quote_scalar double_quote_scalar"
_WRAPPERS = "block_node flow_node plain_scalar"
_WORDS = "boolean_scalar null_scalar timestamp_scalar"
# Strings to YAML 1.2, and booleans or numbers to the many readers of 1.1.
_DOUBTFUL = re.compile(r"y|n|yes|no|on|off|[-+]?[\d_:.]+", re.I)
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


YAML = Language(
    "yaml",
    declarers=each(_PAIRS, entry),
    transparent=kinds(f"document block_node flow_node {_MAPPINGS}"),
    lists=kinds(f"{_MAPPINGS} block_sequence flow_sequence"),
    aliases=each(_PAIRS, "pair"),
    is_indented=True,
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
)
