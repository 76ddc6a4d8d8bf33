"""Python."""

from collections.abc import Iterator

from tree_sitter import Node

from ..language import (
    Binding,
    Declared,
    Hint,
    Item,
    Language,
    Parameter,
    Scopes,
    descend,
    each,
    field,
    group,
    kinds,
    named,
    source_of,
    unwrap,
    without,
)
from ..literals import number, signed, spell_string
from .python_hints import spell_hint

_NUMBERS = kinds("integer float")
_STRINGS = kinds("string concatenated_string")
_PARAMETERS = "default_parameter typed_parameter typed_default_parameter"
_SPLATS = kinds("list_splat_pattern dictionary_splat_pattern")
_TUPLES = "tuple expression_list pattern_list tuple_pattern"
_TARGETS = kinds(f"{_TUPLES} list list_pattern list_splat_pattern as_pattern_target parenthesized_expression")
_COMPREHENSIONS = "list_comprehension set_comprehension dictionary_comprehension generator_expression"
_CLAUSES = "elif_clause else_clause except_clause finally_clause case_clause"


def _definition(node: Node) -> Iterator[Declared]:
    if label := field(node, "name"):
        kind = "class" if node.type == "class_definition" else "function"
        yield Declared(source_of(label), kind, label, node, None, field(node, "body"))


def _targets(node: Node | None) -> Iterator[Node]:
    parts = descend(node, lambda part: part.named_children if part.type in _TARGETS else ())
    return (part for part in parts if part.type == "identifier")


def _variables(node: Node) -> Iterator[Declared]:
    chain = [*descend(node, lambda link: [field(link, "right")] if link.type == "assignment" else ())]
    value = chain[-1] if chain[-1].type != "assignment" else None
    for link in chain:
        left = field(link, "left") if link.type == "assignment" else None
        for label in _targets(left):
            yield Declared(source_of(label), "variable", label, node, value if label == left else None)


def _alias(node: Node) -> Iterator[Declared]:
    if left := field(node, "left"):
        yield Declared(source_of(left).partition("[")[0], "type", left, node, field(node, "right"))


def _parameters(holder: Node) -> Iterator[Parameter]:
    for node in named(field(holder, "parameters")):
        label = node
        while label.named_child_count:
            label = label.named_children[0]
        if label.type == "identifier":
            yield Parameter(node, label, field(node, "value"))


def _is_docstring(node: Node) -> bool:
    """Of a statement."""
    if node.type == "expression_statement" and node.child_count == 1:
        node = node.children[0]
    return node.type == "string" and "f" not in source_of(node.children[0]).lower()


def _block(node: Node) -> list[Item]:
    return group("block", [child for child in node.named_children if not _is_docstring(child)])


def _hint(node: Node | None) -> Hint:
    return Hint(node, spell_hint(source_of(node))) if node else Hint(None)


def _function(node: Node) -> list[Item]:
    returns = field(node, "return_type")
    items: list[Item] = []
    for child in node.children:
        if child.type == ":":
            items.append(_hint(returns))
        elif child.type != "->" and child != returns:
            items.append(child)
    return group("function", items)


def _parameter(node: Node) -> list[Item]:
    if node.type == "identifier" or node.type in _SPLATS:
        return [node, Hint(None)]
    hint = field(node, "type")
    first, *rest = (child for child in node.children if child.type != ":" and child != hint)
    return [first, _hint(hint), *rest]


def _parameter_list(node: Node) -> list[Item]:
    items: list[Item] = []
    for child in node.children:
        kind = child.type
        if kind == "identifier" or kind in _SPLATS:
            items += group("parameter", _parameter(child))
        elif kind != ",":
            items.append(child)
    return items


def _assignment(node: Node) -> list[Item]:
    return group("assignment", _parameter(node))


def _class(node: Node) -> list[Item]:
    bases = field(node, "superclasses")
    return group("class", [child for child in node.children if child != bases or named(child)])


def _tuple(node: Node) -> list[Item]:
    children = node.children
    parts = [child for child in children if child.type not in ("(", ")", ",")]
    if len(named(node)) == 1 and not any(child.type == "," for child in children):
        return [*parts]
    return group("tuple", parts)


def _delete(node: Node) -> list[Item]:
    targets = descend(node, lambda part: part.named_children if part == node or part.type in _TARGETS else ())
    return group("del", [node.children[0], *(t for t in targets if t != node and t.type not in _TARGETS)])


def _subscript(node: Node) -> list[Item]:
    """`a[1,]` has a tuple for its index, and `a[1, 2,]` is `a[1, 2]`."""
    return group("subscript", node.children) if len(named(node)) == 2 else without(",")(node)


def _with_item(node: Node) -> list[Item]:
    """With parentheses around them, the grammar reads several items as one tuple."""
    value = node.children[0]
    return [*named(value)] if value.type == "tuple" else [value]


def _case_pattern(node: Node) -> list[Item]:
    return [*node.children]


def _attribute(node: Node) -> list[Item]:
    *rest, name = node.children
    return group("attribute", [*rest, (source_of(name), name)])


def _keyword(node: Node) -> list[Item]:
    name, *rest = node.children
    return group("keyword", [(source_of(name), name), *rest])


def _string(node: Node) -> list[Item]:
    """Adjacent strings are one, since formatters split and join them."""
    items: list[Item] = []
    run = mark = ""
    for string in named(node) if node.type == "concatenated_string" else [node]:
        if string.type != "string":
            items.append(string)
            continue
        start, *parts = string.children
        prefix = source_of(start).lower()
        mark = "b" if "b" in prefix else "t" if "t" in prefix else ""
        for part in parts:
            if part.type == "string_content":
                content = source_of(part)
                if "f" in prefix:
                    content = content.replace("{{", "{").replace("}}", "}")
                run += content.replace("\\", "\\\\") if "r" in prefix else spell_string(content)
            elif part.type != "string_end":
                items += [(f'{mark}"{run}', string), part]
                run = ""
    last: Item = (f'{mark}"{run}', node)
    return group("string", [*items, last]) if items else [last]


def _interpolation(node: Node) -> list[Item]:
    # `{x = }` prints its own source.
    prints_itself = any(child.type == "=" for child in node.children)
    return [(source_of(node), node)] if prints_itself else group("interpolation", node.children)


def _format(node: Node) -> list[Item]:
    return [(source_of(node), node), *node.named_children]


def _bind_targets(node: Node, scopes: Scopes) -> Iterator[Binding]:
    for label in _targets(field(node, "left", "alias", "name")):
        yield Binding(label, scopes.function)


def _bind_comprehension(node: Node, _: Scopes) -> Iterator[Binding]:
    clauses = [child for child in node.named_children if child.type == "for_in_clause"]
    first = field(clauses[0], "right") if clauses else None
    # The first iterable is evaluated outside, where the same name means something else.
    outside = {part.text for part in descend(first, lambda part: part.named_children) if not part.child_count}
    for clause in clauses:
        for label in _targets(field(clause, "left")):
            yield Binding(label, node, fixed=label.text in outside)


def _bind_parameters(node: Node, scopes: Scopes) -> Iterator[Binding]:
    return (Binding(parameter.label, scopes.function, fixed=True) for parameter in _parameters(node))


def _bind_fixed(node: Node, scopes: Scopes) -> Iterator[Binding]:
    for part in descend(node, lambda part: part.named_children):
        if part.type == "identifier":
            yield Binding(part, scopes.function, fixed=True)


PYTHON = Language(
    "python",
    declarers={
        **each("function_definition class_definition", _definition),
        "assignment": _variables,
        "type_alias_statement": _alias,
    },
    transparent=kinds(f"block if_statement try_statement with_statement match_statement {_CLAUSES}"),
    wrappers=kinds("decorated_definition expression_statement"),
    parameters=_parameters,
    overloads=False,
    blocks=kinds("module block"),
    lists=kinds("parameters dictionary"),
    entries=kinds(f"keyword_argument decorator {_CLAUSES}"),
    aliases=each(f"identifier {_PARAMETERS} {' '.join(_SPLATS)}", "parameter"),
    comments=kinds("comment line_continuation"),
    is_docstring=_is_docstring,
    literals=_NUMBERS | _STRINGS | kinds("true false none unary_operator"),
    rules={
        **each("module block", _block),
        **each(_TUPLES, _tuple),
        **each(_PARAMETERS, lambda node: group("parameter", _parameter(node))),
        **each("argument_list list set dictionary list_pattern dict_pattern class_pattern", without(",")),
        **each("type_parameter lambda_parameters", without(",")),
        **each("import_from_statement future_import_statement with_clause", without("(", ")", ",")),
        **dict.fromkeys(_NUMBERS, number),
        **dict.fromkeys(_STRINGS, _string),
        "expression_statement": _tuple,
        "function_definition": _function,
        "class_definition": _class,
        "parameters": _parameter_list,
        "assignment": _assignment,
        "parenthesized_expression": unwrap,
        "delete_statement": _delete,
        "subscript": _subscript,
        "with_item": _with_item,
        "case_pattern": _case_pattern,
        "attribute": _attribute,
        "keyword_argument": _keyword,
        "keyword_pattern": _keyword,
        "interpolation": _interpolation,
        "format_specifier": _format,
        "unary_operator": signed(_NUMBERS),
    },
    variables=kinds("identifier"),
    scopes={"function_definition": "function", "lambda": "function", "class_definition": "class"},
    binders={
        **each("assignment for_statement as_pattern named_expression", _bind_targets),
        **each(_COMPREHENSIONS, _bind_comprehension),
        **each("function_definition lambda", _bind_parameters),
        **each("global_statement nonlocal_statement import_statement import_from_statement", _bind_fixed),
    },
)
