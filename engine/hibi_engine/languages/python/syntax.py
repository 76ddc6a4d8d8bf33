"""Python: its definitions and scopes."""

from collections.abc import Iterator

from tree_sitter import Node

from ..language import (
    Binding,
    Declared,
    Language,
    Parameter,
    Scopes,
    bind_parameters,
    descend,
    each,
    field,
    kinds,
    named,
    source_of,
)
from .normal_form import LITERALS, PARAMETERS, RULES, SPLATS, TARGETS, is_docstring
from .surroundings import SURROUNDINGS

_COMPREHENSIONS = "list_comprehension set_comprehension dictionary_comprehension generator_expression"
_CLAUSES = "elif_clause else_clause except_clause finally_clause case_clause"


def _definition(node: Node) -> Iterator[Declared]:
    if label := field(node, "name"):
        kind = "class" if node.type == "class_definition" else "function"
        yield Declared(source_of(label), kind, label, node, None, field(node, "body"))


def _targets(node: Node | None) -> Iterator[Node]:
    parts = descend(node, lambda part: part.named_children if part.type in TARGETS else ())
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
    transparent=kinds(
        "block for_statement while_statement if_statement try_statement with_statement "
        f"match_statement {_CLAUSES}"
    ),
    wrappers=kinds("decorated_definition expression_statement"),
    parameters=_parameters,
    receivers=kinds("self cls"),
    constructors=("__init__",),
    overloads=False,
    blocks=kinds("module block"),
    lists=kinds("parameters dictionary"),
    entries=kinds(f"keyword_argument decorator {_CLAUSES}"),
    aliases=each(f"identifier {PARAMETERS} {' '.join(SPLATS)}", "parameter"),
    comments=kinds("comment line_continuation"),
    is_indented=True,
    is_docstring=is_docstring,
    literals=LITERALS,
    rules=RULES,
    variables=kinds("identifier"),
    scopes={
        **each("function_definition lambda", "function"),
        **each(_COMPREHENSIONS, "block"),
        "class_definition": "class",
    },
    binders={
        **each("assignment for_statement as_pattern named_expression", _bind_targets),
        **each(_COMPREHENSIONS, _bind_comprehension),
        **each("function_definition lambda", bind_parameters(_parameters)),
        **each("global_statement nonlocal_statement import_statement import_from_statement", _bind_fixed),
    },
    surroundings=SURROUNDINGS,
)
