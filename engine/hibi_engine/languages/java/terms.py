"""Java's declarations and annotations as terms. The bodies of methods are not read."""

from tree_sitter import Node

from ..language import child_of, each, field, named
from ..terms import Call, Declaration, Items, Name, TermReader, line_of, lines_of, name, quoted, text_of

_ANNOTATIONS = ("annotation", "marker_annotation")


def _annotation(node: Node) -> Call:
    listed = named(field(node, "arguments"))
    pairs = [one for one in listed if one.type == "element_value_pair"]
    keywords = [(text_of(field(pair, "key")), field(pair, "value") or pair) for pair in pairs]
    called = text_of(field(node, "name")).rpartition(".")[2]
    return Call(called, lines_of(node, node), None, [] if pairs else listed, keywords)


def _annotations(node: Node) -> list[Node]:
    return [one for one in named(child_of(node, {"modifiers"})) if one.type in _ANNOTATIONS]


def _variable(node: Node) -> Declaration:
    declarator = field(node, "declarator") or node
    label, value = text_of(field(declarator, "name")), field(declarator, "value")
    return Declaration(
        "variable", label, line_of(node), value, text_of(field(node, "type")), _annotations(node)
    )


def _method(node: Node) -> Declaration:
    parameters = [_variable(one) for one in named(field(node, "parameters"))]
    label = text_of(field(node, "name"))
    return Declaration("function", label, line_of(node), None, "", _annotations(node), parameters)


def _class(node: Node) -> Declaration:
    label, body = text_of(field(node, "name")), named(field(node, "body"))
    bases = named(field(node, "superclass"))
    return Declaration("class", label, line_of(node), None, "", _annotations(node), (), body, bases)


TERMS: dict[str, TermReader] = {
    "field_access": lambda node: Name(text_of(field(node, "field")), field(node, "object")),
    "class_literal": lambda node: Name(text_of(named(node)[0]).rpartition(".")[2]),
    "import_declaration": lambda _: Items(()),
    **each("string_literal character_literal", quoted),
    **each("identifier type_identifier true false decimal_integer_literal", name),
    **each("annotation marker_annotation", _annotation),
    "field_declaration": _variable,
    **each("method_declaration constructor_declaration", _method),
    **each("class_declaration interface_declaration", _class),
}
