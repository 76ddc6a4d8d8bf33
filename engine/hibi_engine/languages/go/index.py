"""Go: what the index reads from a file."""

import re

from tree_sitter import Node

from ...code.parse import Source
from ...code.symbols import Symbol
from ...index.outline import EVERYTHING, Definition, Kind, Parameter, Passing, Reason, Value
from ...index.reading import Reader
from ...model import Span
from ..language import child_of, descend, field, kinds, named

_NAMED_TYPES = kinds("type_identifier qualified_type generic_type pointer_type")
_SEQUENCES = kinds("slice_type array_type implicit_length_array_type")
_GIVES_DEFAULTS = re.compile(r"[nN]ew|[dD]efault")


class GoReader(Reader):
    value_wrappers = kinds("parenthesized_expression literal_element")

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self._makers: list[Symbol] = []  # the functions and variables that give fields their defaults
        self._group_type = ""  # of the last constant that had a value

    def list_items(self, node: Node) -> list[Node] | None:
        shape = field(node, "type") if node.type == "composite_literal" else None
        return named(field(node, "body")) if shape and shape.type in _SEQUENCES else None

    def doc(self, symbol: Symbol) -> Span | None:
        return self.comment_above(symbol.declared.holder.start_byte) or super().doc(symbol)

    def describe(self, definition: Definition, symbol: Symbol, parent: Definition | None) -> None:
        node = symbol.declared.holder
        definition.is_public = definition.name[:1].isupper()
        listed = named(field(node, "type_parameters"))
        definition.type_parameters = tuple(
            self.text(label) for one in listed for label in one.children_by_field_name("name")
        )
        if definition.kind == Kind.FUNCTION:
            definition.parameters = tuple(self._parameters(node))
            definition.has_receiver = bool(definition.owner)
            result = field(node, "result")
            if result and result.type == "parameter_list":  # the first is the value, and the rest errors
                result = field(next(iter(named(result)), result), "type")
            definition.type = self.text(result)
        elif definition.kind == Kind.CLASS:
            self._type(definition, node)
        else:
            self._variable(definition, symbol, parent)
        if not definition.owner and _GIVES_DEFAULTS.match(definition.name):
            self._makers.append(symbol)

    def finish(self) -> None:
        for node in named(self.source.root):
            if node.type == "package_clause":
                self.outline.doc = self.comment_above(node.start_byte)
            elif node.type == "import_declaration":
                for spec in named(child_of(node, {"import_spec_list"}) or node):
                    self._import(spec)
        self._defaults()

    def _import(self, spec: Node) -> None:
        module, alias = self.text(field(spec, "path")).strip('"`'), self.text(field(spec, "name"))
        usual = re.sub(r"^go-|[-.]go$|-", "", re.sub(r"[./]v\d+$", "", module).rpartition("/")[2])
        self.add_import(spec, EVERYTHING if alias == "." else alias or usual, module)

    def _parameters(self, function: Node) -> list[Parameter]:
        parameters = []
        for node in named(field(function, "parameters")):
            passing = Passing.MORE_POSITIONS if node.type.startswith("variadic") else Passing.POSITION
            written = field(node, "type")
            labels = [label for label in node.children_by_field_name("name") if label.is_named]
            parameters += [self.parameter(label, passing, written) for label in labels]
            if not labels:
                parameters.append(self.parameter(node, passing, written))
                parameters[-1].name = ""
        return parameters

    def _type(self, definition: Definition, node: Node) -> None:
        shape = field(node, "type")
        if not shape:
            return
        if shape.type == "struct_type":
            definition.takes_fields = True
        elif shape.type == "interface_type":
            definition.kind = Kind.INTERFACE
            definition.bases = tuple(self.text(one) for one in named(shape) if one.type == "type_elem")
        else:
            definition.kind, definition.type = Kind.ALIAS, self.text(shape)
            definition.bases = (definition.type,) if shape.type in _NAMED_TYPES else ()

    def _variable(self, definition: Definition, symbol: Symbol, parent: Definition | None) -> None:
        node, value = symbol.declared.holder, symbol.declared.value
        if symbol.declared.members:
            definition.is_object = True
        else:
            definition.type = self.text(field(node, "type"))
        if node.type == "const_spec":
            if field(node, "value"):
                self._group_type = definition.type
            definition.type = self._group_type
            if value and value.type == "iota":
                definition.value = None
        elif value and not definition.type:
            literal = field(value, "operand") or value
            definition.type = self.text(field(literal, "type")) if literal.type == "composite_literal" else ""
        if not parent or node.type != "field_declaration":
            return
        definition.is_field = True
        if tag := field(node, "tag"):
            definition.decorators = (self.text(tag),)
        if not field(node, "name"):
            parent.bases += (definition.type,)
            if parent.kind == Kind.VARIABLE:  # only a type's bases are followed
                parent.open = Reason.UNTYPED

    def _defaults(self) -> None:
        """A field has the value that every `NewT` and `DefaultT` of the file gives it."""
        values: dict[str, list[Value | None]] = {}
        for maker in self._makers:
            holder = maker.declared.holder
            locals = {self.text(label) for _, label, _ in self.language.parameters(holder)}
            for node in descend(holder, lambda part: part.named_children):
                if node.type == "short_var_declaration":
                    locals.update(self.names(field(node, "left")))
                if node.type != "composite_literal":
                    continue
                for entry in named(field(node, "body")):
                    value = self.value(field(entry, "value"))
                    if value and locals.intersection(re.findall(r"\w+", value.text)) and not value.is_literal:
                        value = None
                    symbol = f"{self.text(field(node, 'type'))}.{self.text(field(entry, 'key'))}"
                    values.setdefault(symbol, []).append(value)
        for definition in self.outline.definitions if values else ():
            given = values.get(definition.symbol, []) if definition.is_field else []
            if len({value and value.text for value in given}) == 1:
                definition.value = given[0]


READER = GoReader
