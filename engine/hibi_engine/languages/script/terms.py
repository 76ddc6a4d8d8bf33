"""JavaScript's and TypeScript's nodes as terms."""

from tree_sitter import Node

from ..language import each, field, named, source_of
from ..terms import (
    Call,
    Declaration,
    Items,
    Name,
    Return,
    String,
    Term,
    TermReader,
    Value,
    callee,
    line_of,
    lines_of,
    name,
    quoted,
    returned,
    text_of,
)

_HERITAGE = ("class_heritage", "extends_type_clause")


def _template(node: Node) -> String:
    return String(source_of(node)[1:-1], all(part.type != "template_substitution" for part in named(node)))


def _member(node: Node) -> Name:
    return Name(text_of(field(node, "property")), field(node, "object"))


def _call(node: Node) -> Term:
    function = field(node, "function", "constructor") or node
    is_named = function.type in ("identifier", "member_expression")
    called, receiver = callee(TERMS[function.type](function) if is_named else Items([function]))
    lines = lines_of(field(function, "property") or function, node)
    arguments = named(field(node, "arguments"))
    if called == "require" and arguments and not receiver:
        return Name(source_of(arguments[0]).strip("\"'").removesuffix("/yargs").rpartition("/")[2])
    return Call(called, lines, receiver, arguments)


def _key(node: Node) -> str:
    """Empty for a spread or a computed key."""
    key = field(node, "key", "name") or node
    return "" if key.type in ("spread_element", "computed_property_name") else source_of(key).strip("\"'")


def _object(node: Node) -> Call:
    pairs = [(_key(pair), field(pair, "value") or pair) for pair in named(node)]
    return Call("", lines_of(node, node), keywords=pairs)


def _variable(node: Node) -> Declaration:
    left = field(node, "name", "left", "property", "pattern") or node
    target = _member(left) if left.type == "member_expression" else Name(source_of(left).strip("\"'"))
    written = text_of(field(node, "type")).lstrip(": ")
    label = "" if node.type == "index_signature" else target.text
    return Declaration(
        "variable", label, line_of(node), field(node, "value", "right"), written, owner=target.owner
    )


def _function(node: Node) -> Declaration:
    single = field(node, "parameter")
    parameters = [_variable(one) for one in ([single] if single else named(field(node, "parameters")))]
    body: list[Value] = []
    if block := field(node, "body"):
        body = [block if block.type == "statement_block" else Return(block)]
    return Declaration(
        "function", text_of(field(node, "name")), line_of(node), parameters=parameters, body=body
    )


def _class(node: Node) -> Declaration:
    clauses = [one for clause in named(node) if clause.type in _HERITAGE for one in named(clause)]
    bases = [field(one, "value", "name") or one for one in clauses if one.type != "implements_clause"]
    body = field(node, "body", "value")
    members = named(body)
    if body and body.type == "intersection_type":
        bases = [one for one in members if one.type != "object_type"]
        members = [member for one in members if one.type == "object_type" for member in named(one)]
    elif node.type == "type_alias_declaration" and body and body.type != "object_type":
        members = []
    return Declaration("class", text_of(field(node, "name")), line_of(node), body=members, bases=bases)


def _first(node: Node) -> Term:
    return Items(named(node)[:1])


TERMS: dict[str, TermReader] = {
    "string": quoted,
    "template_string": _template,
    "member_expression": _member,
    "object": _object,
    "return_statement": returned,
    "import_statement": lambda _: Items(()),
    **each("identifier type_identifier shorthand_property_identifier this true false null number", name),
    **each("call_expression new_expression", _call),
    **each("as_expression satisfies_expression", _first),
    **each("variable_declarator assignment_expression field_definition public_field_definition", _variable),
    **each("property_signature index_signature", _variable),
    **each("function_declaration function_expression arrow_function method_definition", _function),
    "method_signature": _function,
    **each(
        "class_declaration abstract_class_declaration interface_declaration type_alias_declaration", _class
    ),
}
