"""Rust's nodes as terms. An attribute is a call, with each of its entries as a keyword."""

from collections.abc import Iterator

from tree_sitter import Node

from ..language import child_of, each, field, named, source_of
from ..terms import (
    TRUE,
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

_NAMES = ("identifier", "field_expression", "scoped_identifier")


def _string(node: Node) -> String:
    return String("".join(map(source_of, named(node))))


def _path(node: Node) -> Name:
    return Name(text_of(field(node, "field", "name")), field(node, "value", "path"))


def _call(node: Node) -> Call:
    function = field(node, "function") or node
    called, receiver = callee(
        TERMS[function.type](function) if function.type in _NAMES else Items([function])
    )
    lines = lines_of(field(function, "field") or function, node)
    return Call(called, lines, receiver, named(field(node, "arguments")))


def _macro(node: Node) -> Call:
    """Its argument is the text up to its first string, which is all that `arg!(-o --out "Help")` needs."""
    called = text_of(field(node, "macro")).rpartition("::")[2]
    tokens = text_of(child_of(node, {"token_tree"}))[1:-1].replace('--"', "--")
    return Call(f"{called}!", lines_of(node, node), None, [String(tokens.partition('"')[0])])


def _entries(tree: Node) -> Iterator[tuple[str, Value]]:
    """Of `(a, b = 1, c(2))`."""
    entry: list[Node] = []
    for token in [*tree.children[1:-1], None]:
        if token and token.type != ",":
            entry += [] if token.is_extra else [token]
            continue
        if len(entry) > 1 and entry[1].type == "::":
            yield source_of(entry[-1]), TRUE
        elif len(entry) > 3:
            yield source_of(entry[0]), Name("".join(map(source_of, entry[2:])))
        elif entry:
            yield source_of(entry[0]), entry[-1] if len(entry) > 1 else TRUE
        entry = []


def _attributes(node: Node) -> list[Call]:
    found = []
    before = node.prev_named_sibling
    while before and (before.type == "attribute_item" or before.is_extra):
        for attribute in named(before) if before.type == "attribute_item" else ():
            called, tree = text_of(next(iter(named(attribute)), None)), field(attribute, "arguments")
            entries = [*_entries(tree)] if tree else []
            lines = lines_of(before, node)
            if called != "cfg_attr":
                found.append(Call(called, lines, keywords=entries))
                continue
            trees = [(key, value) for key, value in entries[1:] if isinstance(value, Node)]
            found += [Call(key, lines, keywords=[*_entries(value)]) for key, value in trees]
        before = before.prev_named_sibling
    return found


def _type(node: Node) -> Declaration:
    """A struct, an enum or a variant. A field of a tuple has no name."""
    body = field(node, "body")
    members: list[Value] = []
    for one in named(body):
        if one.type == "enum_variant":
            members.append(_type(one))
        elif one.type not in ("attribute_item", "visibility_modifier"):
            label = text_of(field(one, "name")) if one.type == "field_declaration" else ""
            written = text_of(field(one, "type") if label else one)
            members.append(
                Declaration(
                    "variable", label.removeprefix("r#"), line_of(one), None, written, _attributes(one)
                )
            )
    label = text_of(field(node, "name"))
    return Declaration("class", label, line_of(node), None, node.type, _attributes(node), body=members)


def _variable(node: Node) -> Declaration:
    label = text_of(field(node, "pattern", "name", "left")).removeprefix("mut ")
    return Declaration("variable", label, line_of(node), field(node, "value", "right"))


def _function(node: Node) -> Declaration:
    parameters = [
        Declaration("variable", text_of(field(one, "pattern") or one).split()[-1].lstrip("&"), line_of(one))
        for one in named(field(node, "parameters"))
        if one.end_byte > one.start_byte
    ]
    block = field(node, "body")
    body: list[Value] = [*named(block)] if block and block.type == "block" else [block] if block else []
    body[-1:] = [Return(last) for last in body[-1:]]
    return Declaration(
        "function", text_of(field(node, "name")), line_of(node), parameters=parameters, body=body
    )


def _nothing(_: Node) -> Term:
    return Items(())


TERMS: dict[str, TermReader] = {
    "char_literal": quoted,
    "call_expression": _call,
    "macro_invocation": _macro,
    "return_expression": returned,
    **each("string_literal raw_string_literal", _string),
    **each("identifier self boolean_literal integer_literal float_literal", name),
    **each("field_expression scoped_identifier", _path),
    **each("struct_item enum_item", _type),
    **each("let_declaration const_item static_item assignment_expression", _variable),
    **each("function_item closure_expression", _function),
    **each("use_declaration attribute_item macro_definition", _nothing),
}
