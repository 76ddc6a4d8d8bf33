"""What sort of value an expression is. Languages spell their literals alike enough for one reader."""

import re

from tree_sitter import Node

from ..languages.language import named
from .outline import Shape

_WORDS = {
    **dict.fromkeys(("true", "false", "True", "False"), Shape.BOOLEAN),
    **dict.fromkeys(("null", "None", "nil", "undefined", "nullptr", "NULL"), Shape.NULL),
}
_NUMBER = re.compile(r"[-+]?\.?\d(?:[eE][-+]\d|\.\d|\.$|\w)*+")
_STRING = re.compile(
    r"""(?s)[rRbBuU@]{0,2}(?:"{3}(?:(?!"{3}).)*+"{3}|'{3}(?:(?!'{3}).)*+'{3}|(#+)".*"\1"""
    r"""|"(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'|`[^`]*+`)"""
)
_NAME = re.compile(r"[^\W\d][\w$]*+(?:(?:\.|::)[^\W\d][\w$]*+)*+")


def shape_of(node: Node, text: str, is_data: bool) -> Shape:
    """`text` is the node's. In a data file, a bare word is a string."""
    if text in _WORDS:
        return _WORDS[text]
    if _NUMBER.fullmatch(text) and not (is_data and text.count(".") > 1):
        return Shape.NUMBER
    if _STRING.fullmatch(text):
        has_holes = any(re.search("interpol|substitution|expansion", part.type) for part in named(node))
        return Shape.OTHER if has_holes else Shape.STRING
    if is_data:
        return Shape.STRING if node.type == "plain_scalar" else Shape.OTHER
    return Shape.NAME if _NAME.fullmatch(text) else Shape.OTHER
