"""The arguments of a Rust macro have no syntax tree, yet rustfmt formats them as if they had."""

import re

from tree_sitter import Node

from ..language import Item, Use, kinds, source_of
from ..literals import spell_raw, spell_string
from ..rules import group

COMMENTS = kinds("line_comment block_comment")
_CONTINUATION = re.compile(r"(\\\\)|\\\n\s*")
_CAPTURE = re.compile(r"(?<=\{)(?<!\{\{)([a-z_]\w*)(?=[}:])")
_CALLEES = kinds("identifier ! > token_tree self metavariable")
_JUMPS = kinds("return break continue")
_CLOSERS = kinds(") ] } > >>")


def code_in(node: Node) -> list[Node]:
    return [child for child in node.children if child.type not in COMMENTS]


def spell_text(node: Node) -> str:
    prefix, _, rest = source_of(node).partition('"')
    content = rest.rpartition('"')[0]
    content = spell_raw(content) if "r" in prefix else spell_string(_CONTINUATION.sub(r"\1", content))
    return f'{prefix.strip("r#")}"{content}'


def macro_arguments(node: Node) -> list[Item]:
    tokens = _without_optional_braces(code_in(node))
    types = ["", *(token.type for token in tokens), ""]
    has_arms = types[1] == "{" and "=>" in types
    items: list[Item] = []
    for before, token, after in zip(types, tokens, types[2:], strict=False):
        kind = token.type
        if kind == ",":
            if not has_arms and (after not in _CLOSERS or (types.count(",") == 1 and _is_tuple(node))):
                items.append((",", token))
        elif kind == "identifier" and (before in (".", "::", "'") or after in ("::", ":", "!")):
            items.append((source_of(token), token))
        elif kind == "string_literal":  # `"{name}"` uses a variable
            parts = enumerate(_CAPTURE.split(spell_text(token)))
            items += (Use(part, token) if index % 2 else (part, token) for index, part in parts)
        elif token.is_named:
            items.append(token)
        else:  # `>>` may be one sign or two
            items += [(kind, token)] if kind.isalpha() else [(sign, token) for sign in kind]
    return group("tokens", items)


def _is_tuple(node: Node) -> bool:
    before = node.prev_sibling
    return node.children[0].type == "(" and bool(
        before and (before.type not in _CALLEES or before.text == b"in")
    )


def _without_optional_braces(tokens: list[Node]) -> list[Node]:
    """Around the value of a closure or an arm."""
    kept: list[Node] = []
    stack = tokens[::-1]
    while stack:
        token = stack.pop()
        if token.type == "token_tree" and kept and kept[-1].type in ("|", "||", "=>"):
            brace, *inner, _ = code_in(token)
            if inner and inner[0].type in _JUMPS and inner[-1].type == ";":
                inner.pop()
            if brace.type == "{" and inner and all(part.type != ";" for part in inner):
                stack += reversed(inner)
                continue
        kept.append(token)
    return kept
