"""Rust: what the index reads from a file."""

import re

from tree_sitter import Node

from ...code.parse import Source
from ...code.symbols import Symbol
from ...index.outline import EVERYTHING, TYPES, Chain, Definition, Kind, Passing, Reason
from ...index.reading import Reader
from ...model import Span
from ..language import child_of, descend, field, kinds, named
from .modules import PLAIN_TRAITS, as_import

_KINDS = {
    "enum_item": Kind.ENUM,
    "trait_item": Kind.INTERFACE,
    "type_item": Kind.ALIAS,
    "associated_type": Kind.ALIAS,
    "enum_variant": Kind.ENUM_MEMBER,
    "macro_definition": Kind.MACRO,
}
# Attributes that add and change nothing that a name can reach.
_INERT = kinds(
    "allow warn deny forbid expect doc cfg deprecated must_use inline cold non_exhaustive repr track_caller "
    "no_mangle export_name rustfmt clippy serde schemars clap command arg group value structopt error "
    "default macro_use macro_export path async_trait instrument test"
)
_HOLD_ITEMS = kinds("source_file declaration_list mod_item impl_item trait_item expression_statement")


class RustReader(Reader):
    interpolated = re.compile(r"(?<!\{)\{([A-Z][A-Z0-9_]*)[:}]")
    defining_words = (b"fn ", b"struct ", b"enum ", b"trait ", b"type ", b"mod ", b"union ", b"macro_rules")

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self._makers: dict[str, Node] = {}  # by type: its `default()`, or else its `new()`

    def list_items(self, node: Node) -> list[Node] | None:
        node = field(node, "value") or node if node.type == "reference_expression" else node
        if node.type == "macro_invocation" and self.text(field(node, "macro")) == "vec":
            tokens = named(node)[-1]
            is_flat = all(one.type == "," for one in tokens.children[2:-1:2])
            return named(tokens) if is_flat else None
        is_list = node.type in ("array_expression", "tuple_expression") and not field(node, "length")
        return named(node) if is_list else None

    def doc(self, symbol: Symbol) -> Span | None:
        """It may stand above the attributes or below them."""
        return super().doc(symbol) or self.comment_above(symbol.nodes[-1].start_byte)

    def is_import(self, symbol: Symbol) -> bool:
        return symbol.declared.holder.type == "mod_item" and not symbol.declared.members

    def describe_extension(self, symbol: Symbol, owner: str) -> None:
        if self._has_macro(symbol):
            self.outline.patched += (owner.rpartition(".")[2],)

    def describe(self, definition: Definition, symbol: Symbol, parent: Definition | None) -> None:
        node = symbol.declared.holder
        definition.kind = _KINDS.get(node.type, definition.kind)
        definition.decorators = tuple(self.text(one) for one in symbol.nodes[:-1])
        definition.type_parameters = self.type_parameters(field(node, "type_parameters"))
        definition.type = self.text(field(node, "return_type", "type"))
        definition.is_public = self._is_public(definition, node, parent)
        definition.is_field = node.type == "field_declaration"
        if self._has_macro(symbol) and not definition.is_field:
            definition.open = Reason.MACRO
        body = symbol.declared.members
        if definition.kind == Kind.FUNCTION:
            self._function(definition, node)
        elif definition.kind == Kind.ALIAS:
            definition.bases = (definition.type,)
        elif definition.kind == Kind.INTERFACE:
            bounds = (one for one in named(field(node, "bounds")) if one.type != "lifetime")
            definition.bases = tuple(map(self.text, bounds))
        elif body and body.type == "field_declaration_list":
            definition.takes_fields, definition.is_object = True, definition.kind not in TYPES

    def finish(self) -> None:
        readers = {
            "use_declaration": self._use,
            "mod_item": self._mod,
            "extern_crate_declaration": self._crate,
        }
        for nodes in self.nodes_at(rb"use\b", rb"mod\b", rb"extern\b"):
            if len(nodes) > 1 and nodes[-2].type in readers and not nodes[-1].is_named:
                modules = [self.text(field(one, "name")) for one in nodes[:-2] if one.type == "mod_item"]
                readers[nodes[-2].type](nodes[-2], tuple(modules))
        self._macros()
        for owner, function in self._makers.items():
            self._default_values(owner, function)
        inner_docs = [one for one in self.source.root.children if field(one, "inner")]
        if inner_docs:
            self.outline.doc = self.source.span(inner_docs[0].start_byte, inner_docs[-1].end_byte)

    def _is_public(self, definition: Definition, node: Node, parent: Definition | None) -> bool:
        if definition.kind == Kind.MACRO:
            return any("macro_export" in one for one in definition.decorators)
        is_of_trait = definition.symbol != f"{definition.owner}.{definition.name}" and bool(definition.owner)
        if is_of_trait or (parent and parent.kind in (Kind.INTERFACE, Kind.ENUM, Kind.ENUM_MEMBER)):
            return True
        return self.text(child_of(node, {"visibility_modifier"})) == "pub"

    def _has_macro(self, symbol: Symbol) -> bool:
        """Whether an attribute may add to the item: an attribute macro, or an unknown `derive`."""
        for attribute in map(self.text, symbol.nodes[:-1]):
            words = re.findall(r"\w+", attribute)
            for listed in re.findall(r"\bderive\(([^)]*)\)", attribute):
                if not PLAIN_TRAITS.issuperset(re.findall(r"(\w+)\s*(?:,|$)", listed)):
                    return True
            if words and words[0] not in ("derive", "cfg_attr") and _INERT.isdisjoint(words[:2]):
                return True
        return False

    def _function(self, definition: Definition, node: Node) -> None:
        parameters = []
        for one in named(field(node, "parameters")):
            label = field(one, "pattern")
            if one.type == "self_parameter" or (label and label.type == "self"):
                definition.has_receiver = True
            elif label:
                parameters.append(self.parameter(label, Passing.POSITION, field(one, "type")))
                if label.type != "identifier":
                    parameters[-1].name = ""
        definition.parameters = tuple(parameters)
        is_maker = definition.name == "default" or (
            definition.name == "new" and definition.owner not in self._makers
        )
        if is_maker and definition.owner and not parameters and not definition.has_receiver:
            self._makers[definition.owner] = node
        for attribute in definition.decorators:
            if derived := re.match(r"#\[proc_macro_derive\(\s*(\w+)", attribute):
                self.add_implicit(derived[1], node, definition.owner, Kind.MACRO)

    def _default_values(self, owner: str, function: Node) -> None:
        literals = [one for one in descend(function, named) if one.type == "struct_expression"]
        own = [one for one in literals if self.text(field(one, "name")) in ("Self", owner.rpartition(".")[2])]
        entries = named(field(own[0], "body")) if len(own) == 1 else []
        values = {self.text(field(entry, "field")): field(entry, "value") for entry in entries}
        for name, value in values.items():
            for definition in self.outline.members(owner, name):
                if definition.is_field:
                    definition.value = self.value(value)

    def _use(self, node: Node, modules: Chain) -> None:
        stack: list[tuple[Chain, Node | None]] = [((), field(node, "argument"))]
        while stack:
            prefix, tree = stack.pop()
            if tree and tree.type in ("use_list", "scoped_use_list"):
                prefix += self.names(field(tree, "path"))
                stack += [(prefix, item) for item in reversed(named(field(tree, "list") or tree))]
            elif tree:
                path = prefix + self.names(field(tree, "path") if tree.type == "use_as_clause" else tree)
                path = path[:1] + tuple(name for name in path[1:] if name != "self")
                if path:
                    alias = EVERYTHING if tree.type == "use_wildcard" else self.text(field(tree, "alias"))
                    self.add_import(node, alias or path[-1], *as_import(path, modules))

    def _mod(self, node: Node, modules: Chain) -> None:
        name = self.text(field(node, "name"))
        if field(node, "body") or not name:
            return
        places, before = [], node.prev_named_sibling
        while before and (before.type == "attribute_item" or before.is_extra):
            places += re.findall(r'^#\[.*\bpath\s*=\s*"([^"]+)"', self.text(before))
            before = before.prev_named_sibling
        for module in [f"./{place}" for place in places] or [f"mod {'/'.join((*modules, name))}"]:
            self.add_import(node, name, module)

    def _crate(self, node: Node, modules: Chain) -> None:
        name = self.text(field(node, "name"))
        self.add_import(node, self.text(field(node, "alias")) or name, name)

    def _macros(self) -> None:
        """`assigned` gets the words that macros may make items of, and `patched` those they are given."""
        words: set[str] = set()
        given: set[str] = set(self.outline.patched)
        for node in descend(self.source.root, _inner_items):
            if node.type == "macro_definition":
                words.update(self.names(node))
            elif node.type == "macro_invocation":
                text, name = self.text(node), self.names(field(node, "macro"))[-1]
                words.update(self.names(node))
                given.update((f"{name}!", *self.names(node)))
                for above in self.source.ancestry(node):
                    if above.type in ("impl_item", "trait_item"):
                        given.update(self.names(field(above, "type", "name")))
                if "::*" in text or "[<" in text:  # a wildcard, or names pasted together
                    self.outline.open = Reason.MACRO
        self.outline.assigned, self.outline.patched = tuple(sorted(words)), tuple(sorted(given))


def _inner_items(node: Node) -> list[Node]:
    return node.named_children if node.type in _HOLD_ITEMS else []


READER = RustReader
