"""JSON, YAML and TOML. A definition is an entry, and its path is the keys that lead to it."""

import re
import textwrap
from collections.abc import Iterator

from tree_sitter import Node

from .language import Declared, Item, Language, descend, each, field, kinds, named, source_of
from .literals import number, spell_raw, spell_string, string
from .rules import group, spliced, with_gaps

_YAML_PAIRS = "block_mapping_pair flow_pair"
_YAML_MAPPINGS = "block_mapping flow_mapping"
_YAML_STRINGS = "string_scalar single_quote_scalar double_quote_scalar"
_YAML_WRAPPERS = "block_node flow_node plain_scalar"
_YAML_WORDS = "boolean_scalar null_scalar timestamp_scalar"
# Strings to YAML 1.2, and booleans or numbers to the many readers of 1.1.
_YAML_DOUBTFUL = re.compile(r"y|n|yes|no|on|off|[-+]?[\d_:.]+", re.I)
_FOLD = re.compile(r"[ \t]*\n[ \t]*((?:\n[ \t]*)*)")
_TOML_KEYS = kinds("bare_key quoted_key dotted_key")


def _unquoted(label: Node) -> str:
    written = source_of(label)
    return written[1:-1] if written[:1] in ("'", '"') else written


def _entry(node: Node) -> Iterator[Declared]:
    if label := field(node, "key"):
        value = field(node, "value")
        # The items of a list have no names, and their places in it change too easily to serve as names.
        yield Declared(
            _unquoted(label), "key", label, node, value, value if value and value.type != "array" else None
        )


JSON = Language(
    "json",
    declarers={"pair": _entry},
    transparent=kinds("object"),
    overloads=False,
    blocks=kinds("document"),
    lists=kinds("object array"),
    literals=kinds("string number true false null"),
    rules={"string": string, "number": number},
)


def _yaml_string(node: Node) -> list[Item]:
    written = source_of(node)
    folded = _FOLD.sub(lambda gap: "\\n" * gap[1].count("\n") or " ", _unquoted(node))
    if node.type == "double_quote_scalar":
        return [('"' + spell_string(folded), node)]
    if node.type == "single_quote_scalar":
        return [('"' + spell_raw(folded.replace("''", "'")), node)]
    return [(written if _YAML_DOUBTFUL.fullmatch(written) else '"' + spell_raw(folded), node)]


def _block_scalar(node: Node) -> list[Item]:
    head, _, body = source_of(node).partition("\n")
    style, content = head.partition("#")[0].strip(), textwrap.dedent(body).rstrip("\n")
    if style.startswith(">"):
        content = re.sub(r"(?m)^(\S.*)\n(?=\S)", r"\1 ", content)
    return [(f"{style}\n{content}", node)]


YAML = Language(
    "yaml",
    declarers=each(_YAML_PAIRS, _entry),
    transparent=kinds(f"document block_node flow_node {_YAML_MAPPINGS}"),
    lists=kinds(f"{_YAML_MAPPINGS} block_sequence flow_sequence"),
    aliases=each(_YAML_PAIRS, "pair"),
    is_indented=True,
    literals=kinds(f"integer_scalar float_scalar block_scalar {_YAML_WORDS} {_YAML_STRINGS}"),
    rules={
        **each(_YAML_WRAPPERS, spliced),
        **each(_YAML_STRINGS, _yaml_string),
        **each(_YAML_PAIRS, lambda node: group("pair", node.children)),
        **each(_YAML_MAPPINGS, lambda node: group("mapping", named(node))),
        "block_sequence": lambda node: group("sequence", named(node)),
        "block_sequence_item": lambda node: group("item", named(node)),
        "flow_sequence": lambda node: group(
            "sequence", [x for item in named(node) for x in group("item", [item])]
        ),
        "block_scalar": _block_scalar,
    },
    default_rule=with_gaps,
)


def _toml_entry(node: Node) -> Iterator[Declared]:
    label, *rest = named(node) or [node]
    if label.type in _TOML_KEYS:
        name = ".".join(
            _unquoted(key) for key in descend(label, named) if key.type in _TOML_KEYS - {"dotted_key"}
        )
        if node.type != "pair":
            yield Declared(name, "key", label, node, None, node)
        elif rest:
            yield Declared(
                name, "key", label, node, rest[0], rest[0] if rest[0].type == "inline_table" else None
            )


def _toml_string(node: Node) -> list[Item]:
    written = source_of(node)
    content = written[3:-3].removeprefix("\n") if written[:3] in ("'''", '"""') else written[1:-1]
    return [('"' + (spell_raw(content) if written[0] == "'" else spell_string(content)), node)]


TOML = Language(
    "toml",
    declarers=each("pair table table_array_element", _toml_entry),
    transparent=kinds(""),
    blocks=kinds("document"),
    lists=kinds("table table_array_element inline_table array"),
    literals=kinds("string integer float boolean local_date local_time local_date_time offset_date_time"),
    rules={
        **each("integer float", number),
        "string": _toml_string,
        "quoted_key": lambda node: [(_unquoted(node), node)],
    },
)
