"""Java: what the index reads from a file."""

from tree_sitter import Node

from ...code.symbols import Symbol
from ...index.outline import EVERYTHING, TYPES, Definition, Kind, Parameter, Passing, Reason
from ...index.reading import Reader
from ..language import child_of, field, kinds, named

_KINDS = {
    "interface_declaration": Kind.INTERFACE,
    "annotation_type_declaration": Kind.INTERFACE,
    "enum_declaration": Kind.ENUM,
    "enum_constant": Kind.ENUM_MEMBER,
}
_HERITAGE = kinds("superclass super_interfaces extends_interfaces")
_LIST_MAKERS = ("List.of", "Set.of", "Arrays.asList", "ImmutableList.of", "ImmutableSet.of")


class JavaReader(Reader):
    lists = kinds("array_initializer element_value_array_initializer")
    defining_words = (b"class ", b"record ", b"enum ", b"interface ")

    def list_items(self, node: Node) -> list[Node] | None:
        if node.type == "method_invocation":
            callee = f"{self.text(field(node, 'object'))}.{self.text(field(node, 'name'))}"
            return named(field(node, "arguments")) if callee in _LIST_MAKERS else None
        return super().list_items(field(node, "value") or node if node.type.startswith("array_cre") else node)

    def describe(self, definition: Definition, symbol: Symbol, parent: Definition | None) -> None:
        node, statement = symbol.declared.holder, symbol.nodes[-1]
        definition.kind = _KINDS.get(node.type, definition.kind)
        modifiers = child_of(statement, {"modifiers"})
        words = {one.type for one in modifiers.children} if modifiers else set()
        definition.decorators = tuple(map(self.text, named(modifiers)))
        is_public_anyway = definition.kind == Kind.ENUM_MEMBER or (parent and parent.kind == Kind.INTERFACE)
        definition.is_public = bool(
            words & {"public", "protected"} or (is_public_anyway and "private" not in words)
        )
        definition.type_parameters = self.type_parameters(field(node, "type_parameters"))
        definition.type = self.text(field(statement, "type"))
        if listed := field(node, "parameters"):
            parameters = (one for one in named(listed) if one.type != "receiver_parameter")
            definition.parameters = tuple(map(self._parameter, parameters))
        if definition.kind in TYPES:
            self._type(definition, node)

    def finish(self) -> None:
        for node in named(self.source.root):
            names = self.names(child_of(node, {"scoped_identifier", "identifier"}))
            if node.type == "package_declaration":
                self.outline.doc = self.comment_above(node.start_byte)
                self.add_import(node, EVERYTHING, ".".join(names))
            elif node.type == "import_declaration" and names:
                self.add_import(
                    node, EVERYTHING if child_of(node, {"asterisk"}) else names[-1], ".".join(names)
                )
        if b"lombok." in self.source.data:  # it writes accessors, builders and constructors
            for definition in self.outline.definitions:
                if definition.kind in TYPES:
                    definition.open = Reason.DECORATED

    def _parameter(self, node: Node) -> Parameter:
        if node.type != "spread_parameter":
            return self.parameter(field(node, "name") or node, Passing.POSITION, field(node, "type"))
        declarator = child_of(node, {"variable_declarator"}) or node
        written = next((one for one in named(node) if one.type != "modifiers"), None)
        return self.parameter(field(declarator, "name") or node, Passing.MORE_POSITIONS, written)

    def _type(self, definition: Definition, node: Node) -> None:
        for clause in node.children:
            if clause.type in _HERITAGE:
                definition.bases += tuple(map(self.text, named(child_of(clause, {"type_list"}) or clause)))
        definition.bases += ("Enum",) if definition.kind == Kind.ENUM else ()
        for component in named(field(node, "parameters")):  # of a record
            parameter = self._parameter(component)
            self.add_implicit(parameter.name, component, definition.symbol).type = parameter.type


READER = JavaReader
