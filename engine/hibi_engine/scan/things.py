"""What documentation can name."""

import re
from typing import NamedTuple

from tree_sitter import Node

from ..code import family
from ..code.parse import Source, parsed
from ..code.symbols import Symbol, outline
from ..languages.language import field, named, source_of
from ..text import Text

OWNER_KINDS = ("class", "type")
_HERITAGE = ("class_heritage", "extends_type_clause", "superclass", "super_interfaces", "extends_interfaces")
_MEMBERLESS = ("function_type", "map_type", "slice_type")
_RETURNED = re.compile(r"""[-:>(*&"' ]*(?:(?:Promise|Result)<)?([A-Z]\w*)["'>]?(?:, error\))?""")
_LONGEST_VALUE = 120


class Thing(NamedTuple):
    file: str
    symbol: str
    kind: str  # a definition's, or `parameter`, `attribute`, `flag`, `setting`, `string` or `path`
    line: int = 0
    value: str | None = None  # as written; a parameter's default
    parameter: str = ""
    span: tuple[int, int] = (0, 0)
    parameters: tuple["Thing", ...] = ()  # of an attribute, the one that it is set from
    bases: tuple[str, ...] = ()
    is_open: bool = False  # it takes any keyword, or an object whose own name is not written
    returns: str = ""  # the type's name, when that is all that a function returns

    @property
    def name(self) -> str:
        if self.kind in ("flag", "setting", "string", "path"):
            return self.symbol
        return self.parameter or self.symbol.rpartition(".")[2]

    @property
    def owner(self) -> str:
        return self.symbol if self.parameter else self.symbol.rpartition(".")[0]

    @property
    def label(self) -> str:
        return f"{self.symbol}({self.parameter})" if self.parameter else self.symbol


def things_in(text: Text) -> list[Thing]:
    source = parsed(text)
    found = [_thing(text.path, source, symbol) for symbol in outline(source, False)] if source else []
    return [thing for thing in found if not thing.symbol.startswith(("tests.", "test."))]


def _thing(file: str, source: Source, symbol: Symbol) -> Thing:
    declared, holder = symbol.declared, symbol.declared.holder
    path = re.sub(r"<.*>", "", symbol.path) if "<" in symbol.path else symbol.path
    line, span = declared.label.start_point.row + 1, source.span(symbol.start, symbol.end)
    thing = Thing(file, path, declared.kind, line, written(declared.value), span=span)
    if declared.kind in OWNER_KINDS:
        thing = thing._replace(bases=_bases(symbol))
    elif declared.kind != "function":
        return thing
    parameters = tuple(
        Thing(file, path, "parameter", label.start_point.row + 1, written(default), source_of(label))
        for _, label, default in source.language.parameters(holder)
    )
    is_open = any(
        node.text and node.text.startswith((b"**", b"{")) for node in named(field(holder, "parameters"))
    )
    is_open = is_open or (
        family(file) == "script" and not parameters and b"arguments" in (holder.text or b"")
    )
    if holder.parent and holder.parent.type == "decorated_definition":
        # A call goes to what a property returns.
        is_open = is_open or any(source_of(one).endswith("property") for one in named(holder.parent)[:-1])
    returned = _RETURNED.fullmatch(written(field(holder, "return_type", "result", "type")) or "")
    return thing._replace(parameters=parameters, is_open=is_open, returns=returned[1] if returned else "")


def written(node: Node | None) -> str | None:
    return source_of(node).strip() if node and node.end_byte - node.start_byte <= _LONGEST_VALUE else None


def _bases(symbol: Symbol) -> tuple[str, ...]:
    """What a type may get members from: what it extends, embeds, or is an alias of."""
    holder, members = symbol.declared.holder, symbol.declared.members
    clauses = [field(holder, "superclasses"), *(c for c in holder.children if c.type in _HERITAGE)]
    if not members:
        alias = field(holder, "value", "type")
        clauses.append(alias if alias and alias.type not in _MEMBERLESS else None)
    elif holder.type == "type_spec":
        clauses += [node for node in named(members) if not field(node, "name")]
    written = re.sub(r"\[.*?\]|<.*?>|\w+=[\w.]+", "", " ".join(source_of(c) for c in clauses if c))
    return tuple(name for name in re.findall(r"[\w.]+", written) if name not in ("extends", "implements"))
