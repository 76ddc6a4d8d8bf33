"""Python's nodes as terms."""

from tree_sitter import Node

from ..language import each, field, named, source_of
from ..terms import (
    Call,
    Declaration,
    Import,
    Items,
    Name,
    String,
    Term,
    TermReader,
    Value,
    callee,
    line_of,
    lines_of,
    name,
    returned,
    text_of,
)


def _string(node: Node) -> String:
    parts = named(node)[1:-1]
    return String("".join(map(source_of, parts)), all(part.type != "interpolation" for part in parts))


def _attribute(node: Node) -> Name:
    return Name(text_of(field(node, "attribute")), field(node, "object"))


def _call(node: Node) -> Call:
    function = field(node, "function") or node
    called, receiver = callee(TERMS.get(function.type, lambda _: Items([function]))(function))
    arguments: list[Value] = []
    keywords: list[tuple[str, Value]] = []
    for one in named(field(node, "arguments")):
        if one.type == "keyword_argument":
            keywords.append((text_of(field(one, "name")), field(one, "value") or one))
        elif one.type != "dictionary_splat":
            arguments.append(one)
    return Call(
        called, lines_of(field(function, "attribute") or function, node), receiver, arguments, keywords
    )


def _dictionary(node: Node) -> Call:
    pairs = [(text_of(field(pair, "key")).strip("\"'"), field(pair, "value") or pair) for pair in named(node)]
    return Call("", lines_of(node, node), keywords=pairs)


def _assignment(node: Node) -> Term:
    left, right = field(node, "left") or node, field(node, "right")
    value = Items([left, right]) if right and node.type == "augmented_assignment" else right
    target = _attribute(left) if left.type == "attribute" else name(left)
    written = text_of(field(node, "type"))
    assigned = Declaration("variable", target.text, line_of(node), value, written, owner=target.owner)
    return Items([assigned, field(node, "body") or Items(())]) if node.type == "for_statement" else assigned


def _parameter(node: Node) -> Declaration:
    label = field(node, "name") or next(iter(named(node)), node)
    written = field(node, "type")
    # `Annotated[int, Option()]` says of a parameter what a decorator would.
    is_annotated = written and "Annotated[" in source_of(written)[:30]
    notes = _annotations(written) if written and is_annotated else []
    return Declaration(
        "variable", source_of(label), line_of(node), field(node, "value"), text_of(written), notes
    )


def _annotations(node: Node) -> list[Node]:
    return [node] if node.type == "call" else [call for child in named(node) for call in _annotations(child)]


def _function(node: Node) -> Declaration:
    parameters = [_parameter(one) for one in named(field(node, "parameters")) if one.text != b"self"]
    body = field(node, "body") or node
    statements: list[Value] = [returned(node)._replace(value=body)] if node.type == "lambda" else [body]
    return Declaration(
        "function", text_of(field(node, "name")), line_of(node), parameters=parameters, body=statements
    )


def _class(node: Node) -> Declaration:
    bases = [one for one in named(field(node, "superclasses")) if one.type != "keyword_argument"]
    body = [
        named(one)[0] if one.type == "expression_statement" else one for one in named(field(node, "body"))
    ]
    return Declaration("class", text_of(field(node, "name")), line_of(node), body=body, bases=bases)


def _decorated(node: Node) -> Declaration:
    *decorators, definition = named(node)
    read = _class if definition.type == "class_definition" else _function
    return read(definition)._replace(decorators=[inner for one in decorators for inner in named(one)])


def _imports(node: Node) -> Items:
    module = text_of(field(node, "module_name")).strip(".").replace(".", "/")
    names = [
        (field(one, "alias") or one, field(one, "name") or one) for one in node.children_by_field_name("name")
    ]
    return Items([Import(source_of(alias), module, source_of(member)) for alias, member in names])


TERMS: dict[str, TermReader] = {
    "string": _string,
    "attribute": _attribute,
    "call": _call,
    "dictionary": _dictionary,
    "class_definition": _class,
    "decorated_definition": _decorated,
    "return_statement": returned,
    **each("identifier true false none integer float", name),
    **each("assignment augmented_assignment for_statement", _assignment),
    **each("function_definition lambda", _function),
    "import_statement": lambda _: Items(()),
    "import_from_statement": _imports,
}
