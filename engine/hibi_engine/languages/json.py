"""JSON. A definition is an entry, and its path is the keys that lead to it."""

from collections.abc import Iterator

from tree_sitter import Node

from . import owners, rebindings
from .language import Declared, Language, field, kinds
from .literals import number, string, unquoted
from .marks import Surroundings


def entry(node: Node) -> Iterator[Declared]:
    if label := field(node, "key"):
        value = field(node, "value")
        # The items of a list have no names, and their places in it change too easily to serve as names.
        yield Declared(
            unquoted(label), "key", label, node, value, value if value and value.type != "array" else None
        )


JSON = Language(
    "json",
    declarers={"pair": entry},
    transparent=kinds("object"),
    overloads=False,
    blocks=kinds("document"),
    lists=kinds("object array"),
    literals=kinds("string number true false null"),
    rules={"string": string, "number": number},
    surroundings=Surroundings(
        owners={"pair": owners.key, "array": owners.Items("pair")}, rebinders={"pair": rebindings.pair}
    ),
)
