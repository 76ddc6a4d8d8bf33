"""TypeScript, TSX and JavaScript: their definitions and scopes."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from ..language import (
    Binding,
    Declared,
    Language,
    Parameter,
    Scopes,
    bind_parameters,
    counted,
    declares,
    each,
    field,
    kinds,
    named,
    shared,
    source_of,
)
from .normal_form import LITERALS, RULES
from .surroundings import SURROUNDINGS

_LAMBDAS = "arrow_function function_expression generator_function"
_NAMED_FUNCTIONS = "function_declaration generator_function_declaration method_definition"
_SIGNATURES = "function_signature method_signature abstract_method_signature"
_CLASSES = "class_declaration abstract_class_declaration"
_KINDS = {**each(_LAMBDAS, "function"), "class": "class"}
_CASTS = kinds("as_expression satisfies_expression parenthesized_expression type_annotation")
_PATTERNS = kinds("object_pattern array_pattern rest_pattern")
_DEFAULTS = kinds("assignment_pattern object_assignment_pattern required_parameter optional_parameter")
_LABELS = kinds("identifier shorthand_property_identifier_pattern")
_OBJECTS = kinds("object object_type")
_PROPERTY_PATH = re.compile(r"(?!this\.)[\w$]+(\.[\w$]+)+")
_EXPORTS = re.compile(r"^(module\.)?exports\.|(?<=\.)prototype\.")
_COMMENT = rb"//[^\n]*+|/\*(?s:.*?)\*/"
_JOINED_MEMBER = re.compile(
    rb"%s|(?P<before>(?:[\w\])}'\"]|(?<!=)>)(?>(?:\s*+(?:%s))*)[ \t]*+\n\s*)[ \t]"
    rb"(?=in(?:stanceof)?\??:|<\s*(?:const\s+)?\w+\s*(?:extends\b|[,=]|>\s*\())" % (_COMMENT, _COMMENT)
)


def _mend(data: bytes) -> bytes:
    """With no semicolon before it, the grammar joins a member that starts with `<T>` or `in:` to the last."""
    return _JOINED_MEMBER.sub(lambda found: found["before"] + b";" if found["before"] else found[0], data)


def _name(label: Node) -> str:
    return source_of(label)[1:-1] if label.type == "string" else source_of(label)


def _bare(value: Node | None) -> Node | None:
    """Without `as const`, `satisfies T`, parentheses or `Object.freeze`."""
    while value:
        if value.type == "call_expression" and (value.text or b"").startswith(b"Object.freeze("):
            inner = named(field(value, "arguments"))
        else:
            inner = named(value) if value.type in _CASTS else []
        if not inner:
            break
        value = inner[0]
    return value


def _holding(name: str, label: Node, node: Node, written: Node | None, kind: str = "variable") -> Declared:
    """A name is a function or a class when its value is one."""
    value = _bare(written)
    if value and value.type in _KINDS:
        return Declared(name, _KINDS[value.type], label, value, None, field(value, "body"))
    shape = value or _bare(field(node, "type"))
    return Declared(name, kind, label, node, value, shape if shape and shape.type in _OBJECTS else None)


def _bound(root: Node | None) -> Iterator[Parameter]:
    """The names in a pattern, each with the node that gives its default."""
    stack = [(root, root)]
    while stack:
        node, entry = stack.pop()
        if not node or not entry:
            continue
        if node.type in _LABELS:
            yield Parameter(entry, node, field(entry, "right", "value") if entry.type in _DEFAULTS else None)
        elif node.type in _DEFAULTS:
            stack.append((field(node, "left", "pattern"), node))
        elif node.type == "pair_pattern":
            stack.append((value := field(node, "value"), value))
        elif node.type in _PATTERNS:
            stack += ((part, entry if node.type == "rest_pattern" else part) for part in named(node)[::-1])


def _parameters(holder: Node) -> Iterator[Parameter]:
    for node in (*named(field(holder, "parameters")), field(holder, "parameter")):
        yield from _bound(node)


def _declarator(node: Node) -> Iterator[Declared]:
    target = field(node, "name")
    if target and target.type == "identifier":
        yield _holding(source_of(target), target, node, field(node, "value"))
    else:
        yield from (Declared(source_of(part.label), "variable", part.label, node) for part in _bound(target))


def _variables(node: Node) -> Iterator[Declared]:
    return shared(
        [child for child in node.named_children if child.type == "variable_declarator"], _declarator
    )


def _member(node: Node) -> Iterator[Declared]:
    if label := field(node, "name", "key", "property"):
        kind = "type" if node.type == "type_alias_declaration" else "variable"
        yield _holding(_name(label), label, node, field(node, "value"), kind)


def _function(node: Node) -> Iterator[Declared]:
    return (one._replace(name=_name(one.label)) for one in declares("function")(node))


def _bare_member(node: Node) -> Iterator[Declared]:
    yield Declared(source_of(node), "variable", node, node)


def _module(node: Node) -> Iterator[Declared]:
    if label := field(node, "name"):
        yield Declared(_name(label), "module", label, node, None, field(node, "body"))


def _assigned(node: Node) -> Iterator[Declared]:
    """`exports.retry = ...` and `Client.prototype.send = ...`."""
    label = field(node, "left")
    if label and _PROPERTY_PATH.fullmatch(path := source_of(label)):
        yield _holding(_EXPORTS.sub("", path), label, node, field(node, "right"))


def _default_export(node: Node) -> Iterator[Declared]:
    if value := field(node, "value"):
        label = field(value, "name") if value.type in _KINDS else None
        label = label or next(child for child in node.children if child.type in ("default", "="))
        yield _holding(source_of(label), label, node, value)


def _bind_variables(node: Node, scopes: Scopes) -> Iterator[Binding]:
    is_hoisted = any(child.type == "var" for child in node.children[:4])
    if node.type == "for_in_statement":
        targets = [field(node, "left") if field(node, "kind") else None]
    else:
        targets = [field(node, "parameter"), *(field(child, "name") for child in node.named_children)]
    for target in targets:
        for part in _bound(target):
            yield Binding(part.label, scopes.function if is_hoisted else scopes.block)


TYPESCRIPT = Language(
    "typescript",
    mend=_mend,
    declarers={
        **each(f"{_NAMED_FUNCTIONS} {_SIGNATURES}", _function),
        **each(_CLASSES, declares("class")),
        **each("interface_declaration enum_declaration", declares("type")),
        **each("module internal_module", _module),
        **each("lexical_declaration variable_declaration", _variables),
        **each("public_field_definition field_definition property_signature pair", _member),
        **each("enum_assignment type_alias_declaration", _member),
        **each("property_identifier shorthand_property_identifier", _bare_member),
        "assignment_expression": _assigned,
        "export_statement": _default_export,
    },
    # With the wrapper that older code puts around a whole file: `(function () { ... })()`.
    transparent=kinds(
        "statement_block if_statement else_clause try_statement ambient_declaration expression_statement "
        "call_expression unary_expression parenthesized_expression function_expression arrow_function"
    ),
    wrappers=kinds("export_statement ambient_declaration expression_statement"),
    leading=kinds("decorator"),
    parameters=_parameters,
    constructors=("constructor",),
    implied=counted("property_identifier"),
    blocks=kinds("program statement_block class_body interface_body switch_body"),
    lists=kinds("formal_parameters object object_type object_pattern enum_body"),
    entries=kinds(
        "else_clause catch_clause finally_clause jsx_attribute "
        "expression_statement return_statement throw_statement"
    ),
    aliases=each(
        "identifier assignment_pattern rest_pattern required_parameter optional_parameter", "parameter"
    ),
    comments=kinds("comment html_comment"),
    literals=LITERALS,
    rules=RULES,
    variables=kinds("identifier"),
    scopes={
        **each(f"{_LAMBDAS} {_NAMED_FUNCTIONS}", "function"),
        **each("statement_block for_statement for_in_statement catch_clause switch_body", "block"),
        **each("module internal_module ambient_declaration", "class"),
    },
    binders={
        **each(f"{_LAMBDAS} {_NAMED_FUNCTIONS}", bind_parameters(_parameters)),
        **each("lexical_declaration variable_declaration for_in_statement catch_clause", _bind_variables),
    },
    surroundings=SURROUNDINGS,
)
TSX = TYPESCRIPT._replace(name="tsx")
JAVASCRIPT = TYPESCRIPT._replace(name="javascript")
