"""The shapes of configuration that one file gives: as types, as a JSON schema, or as a chart's values."""

import json
import re
from collections.abc import Iterator
from typing import Any, Literal

from msgspec import Struct

from ...code.parse import parsed
from ...formats.patterns import lazy
from ...languages.framework import Field, dialect_of
from ...languages.terms import Declaration
from ...text import Text
from .keys import data_keys

ANYTHING = "?"  # the type of a key that may hold any keys
_MAP = lazy(r"\bmap\[|\b\w*(?:Map|Mapping|[dD]ict|Record)[<\[]|\[\w+: *string\]")
_TYPE_NAME = lazy(r"\b(?:[a-z]\w*(?:\.|::))?(?:[A-Z]\w*|any|unknown|object|interface|struct|dict)\b|\{")
_HOLDERS = lazy(
    r"Option(?:al)?|Vec|Box|Arc|Rc|List|Sequence|(?:Readonly)?Array|Partial|Required|NotRequired|Readonly|Union"
    r"|\w*(?:Map|Mapping|Set)|Dict|Record|String|None|Cow"
)


class Key(Struct, array_like=True):
    names: tuple[str, ...]  # none if it brings in the keys of its types, as a base does
    line: int
    types: tuple[str, ...] = ()  # the shapes that its value may have, by name
    maps: int = 0  # levels of keys of the user's own choice, before those of its types
    is_hidden: bool = False


class Shape(Struct, array_like=True):
    name: str
    line: int
    keys: list[Key]
    # `decoded`: a type that is marked as read from data. A `plain` one may be, with any changes on the way.
    origin: Literal["decoded", "plain", "schema", "values"]
    is_open: bool = False
    is_exact: bool = True  # its keys are matched letter for letter


def read_types(text: Text) -> list[Shape]:
    dialect = dialect_of(text.path)
    source = parsed(text) if dialect and dialect.record else None
    if not dialect or not dialect.record or not source:
        return []
    own_decoders = set(re.findall(dialect.own_decoder, text.content)) if dialect.own_decoder else set()
    classes = (
        one for one in dialect.flattened(source.root) if isinstance(one, Declaration) and one.kind == "class"
    )
    return [
        Shape(
            record.name,
            record.line,
            [_key(field) for field in record.fields],
            "decoded" if record.is_decoded else "plain",
            record.is_open or record.name in own_decoders,
            record.is_exact,
        )
        for declared in classes
        if (record := dialect.record(declared, dialect.term))
    ]


def _key(field: Field) -> Key:
    names = _TYPE_NAME.findall(re.sub(r"\bdict\[", "Dict[", field.type))
    types = [name.replace("::", ".") for name in names if not _HOLDERS.fullmatch(name)]
    maps = len(_MAP.findall(field.type))
    is_unknown = field.type == ANYTHING or not (field.names or types)
    return Key(field.names, field.line, (ANYTHING,) if is_unknown else tuple(types), maps, field.is_hidden)


def read_values(text: Text) -> list[Shape]:
    """A shape for each mapping, named by its path. What has no keys here may be given any."""
    source = parsed(text)
    shapes = {"": Shape("", 1, [], "values")}
    for path, _, line in data_keys(source) if source else ():
        owner, name = ".".join(path[:-1]), ".".join(path)
        shapes.setdefault(owner, Shape(owner, line, [], "values")).keys.append(Key(path[-1:], line, (name,)))
    return [*shapes.values()]


def read_schema(text: Text) -> list[Shape]:
    """A shape for each object, named by its JSON pointer."""
    try:
        root = json.loads(text.content)
        is_schema = isinstance(root, dict) and "json-schema.org" in str(root.get("$schema"))
        return [*_SchemaReader(text).shapes("#", root)] if is_schema else []
    except (ValueError, RecursionError):
        return []


class _SchemaReader:
    def __init__(self, text: Text) -> None:
        self.text = text
        self.at = 0  # the keys come in the order of the file

    def line(self, key: str) -> int:
        self.at = max(self.at, self.text.content.find(json.dumps(key, ensure_ascii=False) + ":", self.at))
        return self.text.line_at(self.at)

    def shapes(self, pointer: str, schema: Any) -> Iterator[Shape]:
        if not isinstance(schema, dict):
            return
        shape = Shape(pointer, self.text.line_at(self.at), [], "schema")
        for word, value in schema.items():
            inner = f"{pointer}/{word}"
            if word in ("properties", "definitions", "$defs") and isinstance(value, dict):
                for name, member in value.items():
                    line = self.line(name)
                    if word == "properties":
                        is_hidden = isinstance(member, dict) and bool(member.get("deprecated"))
                        shape.keys.append(Key((name,), line, (f"{inner}/{name}",), 0, is_hidden))
                    yield from self.shapes(f"{inner}/{name}", member)
            elif word in ("allOf", "anyOf", "oneOf") and isinstance(value, list):
                for number, choice in enumerate(value):
                    shape.keys.append(Key((), shape.line, (f"{inner}/{number}",)))
                    yield from self.shapes(f"{inner}/{number}", choice)
            elif word in ("items", "then", "else") or (word == "additionalProperties" and value):
                shape.keys.append(Key((), shape.line, (inner,), int(word == "additionalProperties")))
                yield from self.shapes(inner, value)
            elif word == "$ref":
                shape.keys.append(Key((), shape.line, (str(value),)))
        is_any = not shape.keys and "type" not in schema and "enum" not in schema and "const" not in schema
        is_any_object = "object" in str(schema.get("type")) and not shape.keys
        shape.is_open = is_any or is_any_object or "patternProperties" in schema
        yield shape
