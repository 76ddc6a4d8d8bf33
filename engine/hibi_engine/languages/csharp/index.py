"""C#: what the index reads from a file."""

import re

from tree_sitter import Node

from ...code.symbols import Symbol
from ...index.outline import EVERYTHING, TYPES, Definition, Kind, Parameter, Passing, Reason
from ...index.reading import Reader
from ..language import after, child_of, descend, field, kinds, named

_KINDS = {
    "interface_declaration": Kind.INTERFACE,
    "enum_declaration": Kind.ENUM,
    "enum_member_declaration": Kind.ENUM_MEMBER,
    "delegate_declaration": Kind.ALIAS,
}
_NAMESPACES = kinds("namespace_declaration file_scoped_namespace_declaration")
_HOLD_USINGS = _NAMESPACES | kinds("compilation_unit declaration_list preproc_if preproc_else preproc_elif")
_ATTRIBUTE = re.compile(rb"(?m)^\s*\[[A-Z]")


class CSharpReader(Reader):
    lists = kinds("initializer_expression collection_expression")
    value_wrappers = kinds(
        "parenthesized_expression arrow_expression_clause collection_element expression_element"
    )

    def list_items(self, node: Node) -> list[Node] | None:
        if node.type.endswith("array_creation_expression"):
            node = child_of(node, {"initializer_expression"}) or node
        return super().list_items(node)

    def describe(self, definition: Definition, symbol: Symbol, parent: Definition | None) -> None:
        node, statement = symbol.declared.holder, symbol.nodes[-1]
        definition.kind = _KINDS.get(node.type, definition.kind)
        parts = statement.children
        modifiers = {self.text(one) for one in parts if one.type == "modifier"}
        definition.decorators = tuple(self.text(one) for one in parts if one.type == "attribute_list")
        is_public_anyway = (
            parent and parent.kind in (Kind.INTERFACE, Kind.ENUM) and "private" not in modifiers
        )
        definition.is_public = bool(modifiers & {"public", "protected"} or is_public_anyway)
        definition.type_parameters = self.type_parameters(child_of(node, {"type_parameter_list"}))
        definition.type = self.text(
            field(child_of(statement, {"variable_declaration"}) or node, "returns", "type")
        )
        if listed := child_of(node, {"parameter_list"}):
            definition.parameters = tuple(self._parameters(listed))
            if self.text(next(iter(named(listed)), None)).split("]")[-1].lstrip().startswith("this "):
                self._extension_method(definition)
        if definition.kind in TYPES:
            self._type(definition, node, "partial" in modifiers)

    def finish(self) -> None:
        for node in descend(self.source.root, lambda part: named(part) if part.type in _HOLD_USINGS else ()):
            if node.type in _NAMESPACES:
                names = self.names(field(node, "name"))
                for length in range(len(names), 0, -1):  # those around it are in sight too
                    self.add_import(node, EVERYTHING, ".".join(names[:length]))
            elif node.type == "using_directive":
                target = re.sub(r"^global::|\s+|<.*", "", self.text(named(node)[-1] if named(node) else None))
                self.add_import(node, self.text(field(node, "name")) or EVERYTHING, target)
        for nodes in self.nodes_at(rb"extension(?=\s*[<(])"):
            if nodes[-1].type == "extension":
                self._extension_block(nodes[-2])

    def _extension_block(self, block: Node) -> None:
        """`extension(Client client) { ... }` gives its members to `Client`."""
        holder = next(self.around(block), None)
        receiver = self.text(field(child_of(block, {"receiver_parameter"}) or block, "type"))
        for node in named(child_of(block, {"extension_body"})):
            if not holder or not (label := field(node, "name")):
                continue
            listed = child_of(node, {"parameter_list"})
            member = self.add_implicit(
                self.text(label), node, holder.symbol, Kind.FUNCTION if listed else Kind.VARIABLE
            )
            member.has_receiver, member.bases = True, (receiver,)
            member.type, member.doc = (
                self.text(field(node, "returns", "type")),
                self.comment_above(node.start_byte),
            )
            member.type_parameters = self.type_parameters(child_of(block, {"type_parameter_list"}))
            member.parameters = tuple(self._parameters(listed)) if listed else None

    def _parameters(self, listed: Node) -> list[Parameter]:
        parameters = [
            self.parameter(field(one, "name") or one, Passing.EITHER, field(one, "type"), after(one, "="))
            for one in named(listed)
            if one.type == "parameter"
        ]
        if label := field(listed, "name"):  # the grammar gives `params` no node of its own
            parameters.append(self.parameter(label, Passing.MORE_POSITIONS, field(listed, "type")))
        return parameters

    def _extension_method(self, definition: Definition) -> None:
        """Its first parameter is its receiver, whose type is kept as its base."""
        receiver, *rest = definition.parameters or ()
        definition.parameters, definition.has_receiver = tuple(rest), True
        definition.bases = (receiver.type,)

    def _type(self, definition: Definition, node: Node, is_partial: bool) -> None:
        bases = (one for one in named(child_of(node, {"base_list"})) if one.type != "argument_list")
        written = (
            field(one, "type") if one.type == "primary_constructor_base_type" else one for one in bases
        )
        definition.bases = tuple(map(self.text, written))
        if definition.kind == Kind.ENUM:
            definition.bases = ("Enum",)
        elif definition.kind == Kind.ALIAS:
            definition.bases, definition.parameters = ("Delegate",), None
        if is_partial and _ATTRIBUTE.search(
            self.source.data, node.start_byte - node.start_point[1], node.end_byte
        ):
            definition.open = Reason.GENERATED  # a source generator may write the other part
        if node.type == "record_declaration":
            for parameter in definition.parameters or ():
                member = self.add_implicit(parameter.name, node, definition.symbol)
                member.line, member.type, member.value = parameter.line, parameter.type, parameter.default


READER = CSharpReader
