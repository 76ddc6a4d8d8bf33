"""Python: what the index reads from a file."""

import re

from tree_sitter import Node

from ...code.symbols import Symbol
from ...index.outline import EVERYTHING, Definition, Kind, Parameter, Passing, Reason, Shape
from ...index.reading import Reader, line_of
from ...model import Span
from ..language import child_of, field, kinds, named
from .index_run_time import RunTime

# Decorators are known by their last name.
_PROPERTIES = kinds("property cached_property abstractproperty setter getter deleter")
_KEEP_PARAMETERS = _PROPERTIES | kinds(
    "staticmethod classmethod abstractmethod overload override final cache lru_cache "
    "contextmanager asynccontextmanager no_type_check"
)
_MAKE_FIELDS = kinds("dataclass define frozen mutable")
_KEEP_MEMBERS = _MAKE_FIELDS | kinds("final total_ordering runtime_checkable unique")
_ENUMS = kinds("Enum IntEnum StrEnum Flag IntFlag")
_RECORDS = kinds("NamedTuple TypedDict")
_SPLATS = {"list_splat_pattern": Passing.MORE_POSITIONS, "dictionary_splat_pattern": Passing.MORE_KEYWORDS}
_KEY_READ = r"""(?:\.(?:get|pop|setdefault)\(\s*|\[)["'](\w+)["']"""


class PythonReader(Reader):
    lists = kinds("list tuple set expression_list")
    defining_words = (b"def ", b"class ", b"type ")

    def doc(self, symbol: Symbol) -> Span | None:
        if body := symbol.declared.members:
            return self._docstring(body)
        following = symbol.nodes[-1].next_named_sibling
        return self._string_statement(following) or super().doc(symbol)

    def describe(self, definition: Definition, symbol: Symbol, parent: Definition | None) -> None:
        node, name = symbol.declared.holder, definition.name
        definition.is_public = not name.startswith("_") or name.endswith("__")
        if symbol.nodes[0].type == "decorated_definition":
            decorators = (one for one in symbol.nodes[0].children if one.type == "decorator")
            definition.decorators = tuple(self.text(one).rstrip() for one in decorators)
        definition.type_parameters = self.type_parameters(field(node, "type_parameters"))
        if node.type == "function_definition":
            self._function(definition, node, parent)
        elif node.type == "class_definition":
            self._class(definition, node)
        elif node.type == "type_alias_statement":
            definition.kind, definition.type = Kind.ALIAS, self.text(symbol.declared.value)
            definition.bases = (definition.type,)
        else:
            self._variable(definition, symbol, parent)
        if name in ("__getattr__", "__getattribute__"):
            (parent or self.outline).open = Reason.DYNAMIC

    def finish(self) -> None:
        self.outline.doc = self._docstring(self.source.root)
        for nodes in self.nodes_at(rb"import\b"):
            if nodes[-1].type == "import" and nodes[-2].type.endswith("_statement"):
                self._import(nodes[-2])
        classes = {one.symbol for one in self.outline.definitions if one.kind == Kind.CLASS}
        # An import in the body of a class gives it a member.
        self.outline.assigned = tuple(one.name for one in self.outline.imports if one.scope in classes)
        self._exports()
        RunTime(self).read()

    def _docstring(self, body: Node) -> Span | None:
        first = body.named_child(0) if body.named_child_count else None
        while first and first.type == "comment":
            first = first.next_named_sibling
        return self._string_statement(first)

    def _string_statement(self, node: Node | None) -> Span | None:
        if node and node.type == "expression_statement":
            node = node.child(0)
        return self.span(node) if node and node.type in ("string", "concatenated_string") else None

    def _function(self, definition: Definition, node: Node, parent: Definition | None) -> None:
        decorators = _decorator_names(definition)
        parameters = self._parameters(node)
        is_method = parent is not None and parent.kind in (Kind.CLASS, Kind.ENUM)
        if is_method and "staticmethod" not in decorators:
            definition.has_receiver = "classmethod" not in decorators
            if parameters and parameters[0].passing in (Passing.POSITION, Passing.EITHER):
                del parameters[0]
        definition.type = self.text(field(node, "return_type"))
        if decorators & _PROPERTIES:
            definition.kind = Kind.PROPERTY
            return
        definition.parameters = tuple(parameters)
        if decorators - _KEEP_PARAMETERS:
            definition.open = Reason.DECORATED
        if decorators - _KEEP_PARAMETERS or decorators & {"contextmanager", "asynccontextmanager"}:
            definition.type = ""  # what a call gives is not what the function returns

    def _parameters(self, function: Node) -> list[Parameter]:
        parameters: list[Parameter] = []
        passing = Passing.EITHER
        for node in named(field(function, "parameters")):
            if node.type == "positional_separator":
                for earlier in parameters:
                    earlier.passing = Passing.POSITION
            elif node.type == "keyword_separator":
                passing = Passing.KEYWORD
            else:
                label = node.child(0) or node if node.type.endswith("parameter") else node
                own = _SPLATS.get(label.type, passing)
                if label.type in _SPLATS:
                    label, passing = label.named_child(0) or label, Passing.KEYWORD
                parameters.append(self.parameter(label, own, field(node, "type"), field(node, "value")))
                if own == Passing.MORE_KEYWORDS:
                    self._keywords(parameters[-1], field(function, "body"))
        return parameters

    def _keywords(self, parameter: Parameter, body: Node | None) -> None:
        """`**kwargs` stay here if each use takes one key out by name. Unused ones accept anything."""
        keys: dict[str, Parameter] = {}
        uses = re.compile(rf"\b{re.escape(parameter.name)}\b(?:{_KEY_READ})?".encode())
        for use in uses.finditer(self.source.data, *body.byte_range) if body else ():
            node = self.source.root.descendant_for_byte_range(use.start(), use.start() + 1)
            if not node or node.type != "identifier":
                continue
            if not use[1]:
                parameter.is_passed_on = True
                continue
            key = Parameter(use[1].decode(), Passing.KEYWORD, line_of(node), is_optional=True)
            call = node.parent and node.parent.parent
            arguments = named(field(call, "arguments")) if call and b"(" in use[0] else []
            key.default = self.value(arguments[1]) if len(arguments) == 2 else None
            keys.setdefault(key.name, key)
        parameter.keys = tuple(keys.values())
        parameter.is_passed_on |= not keys

    def _class(self, definition: Definition, node: Node) -> None:
        arguments = named(field(node, "superclasses"))
        definition.bases = tuple(self.text(one) for one in arguments if one.type != "keyword_argument")
        bases = {_last_name(base) for base in definition.bases}
        decorators = _decorator_names(definition)
        if bases & _ENUMS:
            definition.kind = Kind.ENUM
        definition.takes_fields = bool(decorators & _MAKE_FIELDS or bases & _RECORDS)
        has_metaclass = any(
            self.text(field(one, "name")) == "metaclass" and not self.text(one).endswith("ABCMeta")
            for one in arguments
        )
        if has_metaclass or decorators - _KEEP_MEMBERS:
            definition.open = Reason.DECORATED

    def _variable(self, definition: Definition, symbol: Symbol, parent: Definition | None) -> None:
        written, value = self.text(field(symbol.declared.holder, "type")), symbol.declared.value
        definition.type = written or self.constructed_type(value)
        if not parent:
            return
        if parent.kind == Kind.ENUM and value and not definition.name.startswith("_"):
            definition.kind = Kind.ENUM_MEMBER
        if definition.name == "__slots__":
            self._slots(definition, symbol, parent)
        definition.is_field = parent.takes_fields and "ClassVar" not in written and bool(written or value)
        if definition.is_field and value and value.type == "call":
            self._field_call(definition, value, parent)
        if definition.is_field and not definition.is_public and "dataclass" not in _decorator_names(parent):
            parent.takes_fields = False  # attrs gives its parameter another name

    def constructed_type(self, value: Node | None) -> str:
        """The `Client` of `Client()`. The resolver takes it for a type only if it is one."""
        callee = field(value, "function") if value and value.type == "call" else None
        return self.text(callee) if callee and callee.type in ("identifier", "attribute") else ""

    def _slots(self, definition: Definition, symbol: Symbol, parent: Definition) -> None:
        value = definition.value
        if not value or not value.is_literal:
            parent.open = parent.open or Reason.RUN_TIME
            return
        for item in value.items or (value,):
            if item.shape == Shape.STRING:
                self.add_implicit(item.content, symbol.declared.label, parent.symbol).line = item.line

    def _field_call(self, definition: Definition, call: Node, parent: Definition) -> None:
        """The value of `field(default=3)` is 3."""
        if _last_name(self.text(field(call, "function"))).lower() not in ("field", "ib", "attrib"):
            return
        for argument in named(field(call, "arguments")):
            keyword = self.text(field(argument, "name"))
            if keyword == "default":
                definition.value = self.value(field(argument, "value"))
            elif keyword == "alias":
                parent.takes_fields = False

    def _import(self, node: Node) -> None:
        origin = "".join(self.text(field(node, "module_name") or child_of(node, {"__future__"})).split())
        if child_of(node, {"wildcard_import"}):
            self.add_import(node, EVERYTHING, origin)
        for item in node.children_by_field_name("name"):
            names, alias = self.names(field(item, "name") or item), self.text(field(item, "alias"))
            if names and origin:
                self.add_import(node, alias or names[0], origin, names)
            elif names:
                self.add_import(node, alias or names[0], ".".join(names) if alias else names[0])

    def _exports(self) -> None:
        """`__all__`, if it is one list of strings that nothing changes."""
        lists = [one for one in self.outline.definitions if one.symbol == "__all__"]
        value = lists[0].value if len(lists) == 1 else None
        if not value or value.shape != Shape.LIST or not value.is_literal:
            return
        uses = [nodes for nodes in self.nodes_at(b"__all__") if nodes[-1].type == "identifier"]
        if all(nodes[-2].type in ("assignment", "for_statement", "for_in_clause") for nodes in uses):
            self.outline.exports = tuple(item.content for item in value.items)


def _last_name(written: str) -> str:
    return re.split(r"[(\[]", written.lstrip("@"), maxsplit=1)[0].rpartition(".")[2].strip()


def _decorator_names(definition: Definition) -> set[str]:
    return {_last_name(decorator) for decorator in definition.decorators}


READER = PythonReader
