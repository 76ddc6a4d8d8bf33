"""TypeScript and JavaScript: the names that a file imports and exports, as ES modules or CommonJS."""

from tree_sitter import Node

from ...index.outline import EVERYTHING, Chain, Reason
from ...index.reading import Reader
from ..language import child_of, field, named, source_of

_KEYWORDS = (rb"import\b", rb"exports?\b", rb"require\b")
_WHOLE = ("module", "exports")


def required(value: Node | None) -> tuple[str, Chain] | None:
    """The module and names of `require("a")`, `require("a").b` and `await import("a")`."""
    if value and value.type == "await_expression":
        value = next(iter(named(value)), None)
    names: Chain = ()
    while value and value.type == "member_expression":
        names, value = (_unquoted(field(value, "property")), *names), field(value, "object")
    function = field(value, "function") if value and value.type == "call_expression" else None
    if not value or not function or function.text not in (b"require", b"import"):
        return None
    arguments = named(field(value, "arguments"))
    return (_unquoted(arguments[0]), names) if arguments and arguments[0].type == "string" else None


def _unquoted(node: Node | None) -> str:
    return source_of(node).strip("\"'`") if node else ""


class Imports:
    def __init__(self, reader: Reader) -> None:
        self.reader, self.outline, self.add = reader, reader.outline, reader.add_import
        self._exported: set[str] = set()
        self._exporting: list[Node] = []  # the `export` statements at the top of the file
        self._is_commonjs = False

    def read(self) -> None:
        readers = {
            "import_statement": self._import,
            "import_alias": self._alias,
            "export_statement": self._export,
            "variable_declarator": self._require,
            "assignment_expression": self._assign_exports,
        }
        done: set[Node] = set()
        for nodes in self.reader.nodes_at(*_KEYWORDS):
            if nodes[-1].type in ("comment", "string_fragment"):
                continue
            if nodes[-1].text == b"exports":
                self._note_commonjs(nodes)
            # A keyword is at most this far under its statement: `const a = await import("b")`.
            statement = next((node for node in reversed(nodes[-4:]) if node.type in readers), None)
            if statement and statement not in done:
                done.add(statement)
                if statement.type == "export_statement" and nodes[1] == statement:
                    self._exporting.append(statement)
                readers[statement.type](statement)
        self._list_exports()

    def _note_commonjs(self, nodes: list[Node]) -> None:
        """Only `module.exports = a` and `exports.a = b`, at the top of the file, can be followed."""
        word = nodes[-1]
        if word.type != "identifier" and not (nodes[-2].text or b"").startswith(b"module.exports"):
            return
        self._is_commonjs = True
        above = [node.type for node in nodes[1:-1] if node.type != "member_expression"]
        is_assigned = above == ["expression_statement", "assignment_expression"]
        if not is_assigned or nodes[3] != field(nodes[2], "left"):
            self.outline.open = Reason.RUN_TIME

    def _list_exports(self) -> None:
        if self._is_commonjs:
            return
        if not self._exporting:  # a bundle, a global script, or types for a module that they name
            self.outline.open = Reason.RUN_TIME
            return
        spans = [self.reader.span(statement) for statement in self._exporting]
        # A declaration file exports what it does not mark, too.
        is_ambient = bool(child_of(self.reader.source.root, {"ambient_declaration"}))
        at = 0
        for definition in self.outline.definitions:
            if definition.owner:
                continue
            while at < len(spans) - 1 and spans[at][1] <= definition.span[0]:
                at += 1
            if is_ambient or (spans[at][0] < definition.span[1] and definition.span[0] < spans[at][1]):
                self._exported.add(definition.name)
        renamed = {one.names[0] for one in self.outline.imports if not one.module and one.names}
        for definition in self.outline.definitions:
            if not definition.owner and definition.name not in self._exported | renamed:
                definition.is_public = False
        self.outline.exports = tuple(sorted(self._exported))

    def _import(self, node: Node) -> None:
        module = _unquoted(field(child_of(node, {"import_require_clause"}) or node, "source"))
        for clause in named(node):
            if clause.type == "import_require_clause":
                self.add(node, _unquoted(named(clause)[0]), module)
            for part in named(clause) if clause.type == "import_clause" else ():
                if part.type == "identifier":
                    self.add(node, _unquoted(part), module, ["default"])
                elif part.type == "namespace_import":
                    self.add(node, self.reader.names(part)[-1], module)
                else:
                    self._specifiers(node, part, module)

    def _alias(self, node: Node) -> None:
        """`import a = b.c`."""
        if len(parts := named(node)) == 2:
            self.add(node, _unquoted(parts[0]), "", self.reader.names(parts[1]))
            self._exported.add(_unquoted(parts[0]))

    def _export(self, node: Node) -> None:
        module, value = _unquoted(field(node, "source")), field(node, "value", "declaration")
        if clause := child_of(node, {"export_clause"}):
            self._exported.update(self._specifiers(node, clause, module))
        elif namespace := child_of(node, {"namespace_export"}):
            self._exported.add(self.reader.names(namespace)[-1])
            self.add(node, self.reader.names(namespace)[-1], module)
        elif module:
            self.add(node, EVERYTHING, module)
        elif child_of(node, {"="}):
            self._is_commonjs = True
            if value := child_of(node, {"identifier"}):
                self.add(node, "default", "", [_unquoted(value)])
            else:
                self.outline.open = Reason.RUN_TIME
        elif value and child_of(node, {"default"}):
            self._exported.add("default")
            if label := value if value.type == "identifier" else field(value, "name"):
                self.add(node, "default", "", [_unquoted(label)])

    def _specifiers(self, statement: Node, clause: Node, module: str) -> list[str]:
        """The names that they bind."""
        bound = []
        for item in named(clause):
            name, alias = _unquoted(field(item, "name")), _unquoted(field(item, "alias"))
            bound.append(alias or name)
            if module or alias:
                self.add(statement, alias or name, module, [name])
        return bound

    def _require(self, node: Node) -> None:
        target, pattern = required(field(node, "value")), field(node, "name")
        if not target or not pattern:
            return
        module, names = target
        bound = [(_unquoted(pattern), names)] if pattern.type == "identifier" else []
        for entry in named(pattern):
            if key := self.reader.names(entry)[:1]:
                bound.append((_unquoted(field(entry, "value")) or key[0], names + key))
        for name, chain in bound:
            self._exported.add(name)
            self.add(node, name, module, chain)

    def _assign_exports(self, node: Node) -> None:
        """`module.exports = a`, and `module.exports = {a: b}`."""
        value = field(node, "right")
        if not value or _unquoted(field(node, "left")) != "module.exports":
            return
        if target := required(value):
            self.add(node, EVERYTHING, *target)
        if value.type != "object":
            self.add(node, "default", "", [_unquoted(value)] if value.type == "identifier" else _WHOLE)
            return
        for entry in named(value):
            key, inner = _unquoted(field(entry, "key", "name")), field(entry, "value")
            if entry.type == "spread_element" or key.startswith("["):
                self.outline.open = Reason.DYNAMIC
            elif key and key != _unquoted(inner):
                is_alias = inner is not None and inner.type == "identifier"
                self.add(node, key, "", [_unquoted(inner)] if is_alias else [*_WHOLE, key])
