"""Go's nodes as terms."""

from tree_sitter import Node

from ..language import each, field, named, source_of
from ..terms import (
    Call,
    Declaration,
    Import,
    Items,
    Name,
    Return,
    Term,
    TermReader,
    Value,
    callee,
    line_of,
    lines_of,
    name,
    quoted,
    text_of,
)


def _selector(node: Node) -> Name:
    return Name(text_of(field(node, "field", "name")), field(node, "operand", "package"))


def _call(node: Node) -> Term:
    function, arguments = field(node, "function") or node, named(field(node, "arguments"))
    is_named = function.type in ("identifier", "selector_expression")
    called, receiver = callee(TERMS[function.type](function) if is_named else Items([function]))
    if called in ("append", "Concat"):
        return Items(arguments)
    return Call(called, lines_of(field(function, "field") or function, node), receiver, arguments)


def _composite(node: Node) -> Term:
    written, body = text_of(field(node, "type")), field(node, "body") or node
    if not written.startswith("["):
        return _record(body, written)
    # The records in a slice need not repeat its type.
    element = written.partition("]")[2]
    values = [inner for one in named(body) for inner in named(one)]
    return Items([_record(one, element) if one.type == "literal_value" else one for one in values])


def _record(body: Node, written: str = "") -> Call:
    pairs = [named(one) for one in named(body) if one.type == "keyed_element"]
    keywords = [(source_of(pair[0]).strip('"'), next(iter(named(pair[-1])), pair[-1])) for pair in pairs]
    arguments = [one for one in named(body) if one.type != "keyed_element"]
    package, _, type_name = written.lstrip("*").rpartition(".")
    return Call(type_name, lines_of(body, body), Name(package) if package else None, arguments, keywords)


def _assignment(node: Node) -> Items:
    targets = node.children_by_field_name("name") or named(field(node, "left"))
    targets = [one for one in targets if one.is_named]
    right = field(node, "right", "value")
    values: list[Node | None] = [right] if node.type == "range_clause" else [*named(right)]
    values += values[-1:] * len(targets) or [None] * len(targets)
    found = []
    for left, value in zip(targets, values, strict=False):
        target = _selector(left) if left.type == "selector_expression" else name(left)
        found.append(Declaration("variable", target.text, line_of(left), value, owner=target.owner))
    return Items(found)


def _function(node: Node) -> Declaration:
    parameters = [
        Declaration("variable", source_of(label), line_of(label), None, text_of(field(one, "type")))
        for one in named(field(node, "parameters"))
        for label in one.children_by_field_name("name")
    ]
    body = named(field(node, "body"))
    return Declaration(
        "function", text_of(field(node, "name")), line_of(node), parameters=parameters, body=body
    )


def _type(node: Node) -> Declaration:
    """A field's tag is its decorator. An embedded field has no name."""
    body: list[Value] = []
    struct = field(node, "type")
    for one in named(named(struct)[0]) if struct and struct.type == "struct_type" else ():
        tag, written = field(one, "tag"), text_of(field(one, "type"))
        for label in [source_of(label) for label in one.children_by_field_name("name")] or [""]:
            body.append(Declaration("variable", label, line_of(one), None, written, [tag] if tag else ()))
    return Declaration("class", text_of(field(node, "name")), line_of(node), body=body)


def _import(node: Node) -> Import:
    module = text_of(field(node, "path")).strip('"`')
    return Import(text_of(field(node, "name")) or module.rpartition("/")[2], module)


def _return(node: Node) -> Return:
    return Return(Items([inner for one in named(node) for inner in named(one)[:1]]))


TERMS: dict[str, TermReader] = {
    "call_expression": _call,
    "composite_literal": _composite,
    "literal_value": _record,
    "type_spec": _type,
    "return_statement": _return,
    "import_spec": _import,
    **each("interpreted_string_literal raw_string_literal rune_literal", quoted),
    **each("identifier package_identifier true false nil int_literal float_literal", name),
    **each("selector_expression qualified_type", _selector),
    **each("short_var_declaration assignment_statement var_spec const_spec range_clause", _assignment),
    **each("function_declaration method_declaration func_literal", _function),
}
