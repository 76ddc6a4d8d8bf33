"""TypeScript and JavaScript: what the index reads from a file's definitions."""

from tree_sitter import Node

from ...code.symbols import Symbol
from ...index.outline import TYPES, Definition, Kind, Parameter, Passing, Reason, Shape, Value
from ...index.reading import Reader, line_of
from ..language import child_of, descend, field, kinds, named
from .imports import Imports, required

_KINDS = {
    "interface_declaration": Kind.INTERFACE,
    "enum_declaration": Kind.ENUM,
    "type_alias_declaration": Kind.ALIAS,
}
_COMBINED_TYPES = kinds("union_type intersection_type parenthesized_type")
_HERITAGE = kinds("class_heritage extends_clause implements_clause extends_type_clause")
_ANY_MEMBER = kinds("index_signature spread_element")
_CASTS = kinds("as_expression satisfies_expression parenthesized_expression")
_OWN_PROPERTY = rb"this\.[\w$]+\s*(?:\?\?|\|\|)?=[^=]"
_ANY_PROPERTY = (
    rb"this(?: as any\))?\[[^\n]{1,200}\]\s*=[^=]",
    rb"assign\(\s*this\b",
    rb"definePropert(?:y|ies)\(\s*this\b",
    rb"Proxy\(\s*this\b",
)


class ScriptReader(Reader):
    value_wrappers = _CASTS
    defining_words = (b"function", b"=>", b"class", b"interface ", b"enum ", b"type ")

    def is_import(self, symbol: Symbol) -> bool:
        holder = symbol.declared.holder
        if holder.type == "export_statement":
            return bool(child_of(holder, {"identifier"}) and child_of(holder, {"default"}))
        return holder.type == "variable_declarator" and bool(required(field(holder, "value")))

    def describe(self, definition: Definition, symbol: Symbol, parent: Definition | None) -> None:
        node = symbol.declared.holder
        definition.kind = _KINDS.get(node.type, definition.kind)
        parts = (
            *symbol.nodes,
            *symbol.nodes[-1].children,
            *(node.children if node != symbol.nodes[-1] else ()),
        )
        definition.decorators = tuple(self.text(part) for part in parts if part.type == "decorator")
        modifier = next((self.text(part) for part in parts if part.type == "accessibility_modifier"), "")
        definition.is_public = modifier != "private" and not definition.name.startswith(("#", "_"))
        definition.type_parameters = self.type_parameters(field(node, "type_parameters"))
        if definition.kind == Kind.FUNCTION:
            self._function(definition, symbol, parent)
        elif definition.kind == Kind.ALIAS:
            self._alias(definition, symbol)
        elif definition.kind in TYPES:
            self._type(definition, node)
        elif definition.kind == Kind.VARIABLE:
            self._variable(definition, symbol, parent)
        body = symbol.declared.members
        if body and definition.kind != Kind.FUNCTION and child_of(body, _ANY_MEMBER):
            definition.open = Reason.DYNAMIC
        if (
            parent
            and symbol.declared.name.startswith("[")
            and not symbol.declared.name.startswith("[Symbol.")
        ):
            parent.open = parent.open or Reason.DYNAMIC

    def finish(self) -> None:
        Imports(self).read()
        if not any(one.kind == Kind.CLASS for one in self.outline.definitions):
            return
        known = {one.symbol: one for one in self.outline.definitions}
        for nodes in self.nodes_at(_OWN_PROPERTY):
            assignment, owner = nodes[-1], self._class_around(nodes[-1])
            label = field(field(assignment, "left") or assignment, "property")
            if not owner or not label:
                continue
            symbol = f"{owner.symbol}.{self.text(label)}"
            if symbol not in known:
                known[symbol] = self.add_implicit(self.text(label), label, owner.symbol)
                known[symbol].value = self.value(field(assignment, "right"))
            elif known[symbol].is_implicit:
                known[symbol].value = None  # it has no one value
        for nodes in self.nodes_at(*_ANY_PROPERTY):
            if owner := self._class_around(nodes[-1]):
                owner.open = owner.open or Reason.RUN_TIME

    def _class_around(self, node: Node) -> Definition | None:
        return next((one for one in self.around(node) if one.kind == Kind.CLASS), None)

    def _annotation(self, node: Node | None) -> str:
        return self.text(node).removeprefix(":").strip()

    def _function(self, definition: Definition, symbol: Symbol, parent: Definition | None) -> None:
        node = symbol.declared.holder
        definition.type = self._annotation(field(node, "return_type"))
        if child_of(node, {"get", "set"}):
            definition.kind = Kind.PROPERTY
            return
        listed = [*named(field(node, "parameters")), *node.children_by_field_name("parameter")]
        listed = [one for one in listed if self.text(field(one, "pattern")) != "this"]
        definition.parameters = tuple(map(self._parameter, listed))
        if definition.decorators:
            definition.open = Reason.DECORATED
        body = field(node, "body")
        if body and self.source.data.find(b"arguments", *body.byte_range) >= 0:
            definition.open = Reason.DYNAMIC
        if not parent or definition.name != "constructor":
            return
        for one, parameter in zip(listed, definition.parameters, strict=True):
            if child_of(one, {"accessibility_modifier", "readonly", "override_modifier"}):
                member = self.add_implicit(parameter.name, one, parent.symbol)
                member.type, member.value = parameter.type, parameter.default

    def _parameter(self, node: Node) -> Parameter:
        pattern, default = field(node, "pattern", "left") or node, field(node, "value", "right")
        is_rest = pattern.type == "rest_pattern"
        label = next(iter(named(pattern)), pattern) if is_rest else pattern
        parameter = self.parameter(
            label, Passing.MORE_POSITIONS if is_rest else Passing.POSITION, None, default
        )
        parameter.type = self._annotation(field(node, "type"))
        parameter.is_optional |= node.type == "optional_parameter"
        if label.type != "identifier":
            parameter.name = ""
        if label.type == "object_pattern":
            parameter.keys = tuple(self._key(one) for one in named(label) if one.type != "rest_pattern")
            parameter.is_passed_on = len(parameter.keys) < len(named(label))
        return parameter

    def _key(self, entry: Node) -> Parameter:
        inner = field(entry, "value") or entry
        label = field(entry, "key", "left") or entry
        key = self.parameter(label, Passing.KEYWORD, None, field(inner, "right"))
        key.name = key.name.strip("\"'")
        return key

    def _type(self, definition: Definition, node: Node) -> None:
        clauses = [child for child in node.children if child.type in _HERITAGE]
        parts = (one for clause in clauses for one in descend(clause, _heritage_parts))
        bases = (one for one in parts if one.type not in _HERITAGE and one.type != "type_arguments")
        definition.bases = tuple(map(self.text, bases))
        if definition.decorators:
            definition.open = Reason.DECORATED

    def _alias(self, definition: Definition, symbol: Symbol) -> None:
        written = field(symbol.declared.holder, "value")
        definition.type, definition.value = self.text(written)[:200], None
        parts = descend(written, lambda part: named(part) if part.type in _COMBINED_TYPES else ())
        options = [part for part in parts if part.type not in _COMBINED_TYPES]
        definition.bases = tuple(self.text(one)[:200] for one in options if one.type != "object_type")
        if written and len(options) > 1 and all(one.type == "literal_type" for one in options):
            items = tuple(filter(None, map(self.value, options)))
            definition.value = Value(Shape.LIST, definition.type, line_of(written), items)
        for shape in options:
            if shape.type == "object_type" and shape != symbol.declared.members:
                self._inline_members(definition, shape)

    def _inline_members(self, alias: Definition, shape: Node) -> None:
        """Those of the braces in `A & {b: number}`."""
        for entry in named(shape):
            if entry.type in _ANY_MEMBER:
                alias.open = Reason.DYNAMIC
            elif label := field(entry, "name"):
                member = self.add_implicit(self.text(label).strip("\"'"), entry, alias.symbol)
                member.doc = self.comment_above(entry.start_byte)
                member.type = self._annotation(field(entry, "type"))

    def _variable(self, definition: Definition, symbol: Symbol, parent: Definition | None) -> None:
        node, value = symbol.declared.holder, symbol.declared.value
        if parent and parent.kind == Kind.ENUM:
            definition.kind = Kind.ENUM_MEMBER
        definition.type = self._annotation(field(node, "type"))[:200]
        if value and value.type == "new_expression" and not definition.type:
            definition.type = self.text(field(value, "constructor"))
        if node.type == "shorthand_property_identifier":
            definition.value = self.value(node)
        if body := symbol.declared.members:
            definition.is_object = bool(body.named_child_count)  # an empty one is there to be filled
            if body.type == "object_type":
                definition.type = ""


def _heritage_parts(node: Node) -> list[Node]:
    return named(node) if node.type in _HERITAGE else []


READER = ScriptReader
