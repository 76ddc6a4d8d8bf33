"""Ruby, PHP and Bash."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from .language import (
    Declared,
    Item,
    Language,
    Parameter,
    after,
    declares,
    each,
    field,
    kinds,
    named,
    shared,
    source_of,
)
from .literals import number
from .rules import group, punctuated, unwrap, verbatim, with_gaps

_PLAIN_STRING = re.compile(r"""(['"])([^'"\\$#`!]*)\1""")
_RUBY_TEXTS = "regex heredoc_body subshell delimited_symbol string_array symbol_array"


def _string(node: Node) -> list[Item]:
    """The kind of quotes matters only when there is something to escape or interpolate."""
    plain = _PLAIN_STRING.fullmatch(source_of(node))
    return [(f'"{plain[2]}"', node)] if plain else verbatim(node)


def _with_commas(node: Node) -> list[Item]:
    """In `a, = list` and `[, $b] = $list`, a comma stands for an element."""
    kept = node.children[:-2] if node.type != "left_assignment_list" else node.children
    return group(node.type, [(",", c) if c.type == "," and c in kept else c for c in node.children])


def _ruby_scope(node: Node) -> Iterator[Declared]:
    return (one._replace(name=one.name.replace("::", ".")) for one in declares(node.type)(node))


def _ruby_assignment(node: Node) -> Iterator[Declared]:
    label = field(node, "left")
    if label and not label.child_count:
        yield Declared(source_of(label), "variable", label, node, field(node, "right"))


def _ruby_parameters(holder: Node) -> Iterator[Parameter]:
    for node in named(field(holder, "parameters")):
        if label := node if node.type == "identifier" else field(node, "name"):
            yield Parameter(node, label, field(node, "value"))


RUBY = Language(
    "ruby",
    declarers={
        **each("method singleton_method", declares("function")),
        **each("class module", _ruby_scope),
        "assignment": _ruby_assignment,
    },
    transparent=kinds("body_statement singleton_class call argument_list if unless then else begin"),
    trailing=kinds("heredoc_body"),
    parameters=_ruby_parameters,
    overloads=False,
    blocks=kinds("program body_statement block_body then else do"),
    lists=kinds("method_parameters hash"),
    entries=kinds("pair when rescue"),
    literals=kinds(f"integer float string simple_symbol true false nil {_RUBY_TEXTS}"),
    rules={
        **each(_RUBY_TEXTS, verbatim),
        **each("integer float", number),
        "string": _string,
        "left_assignment_list": _with_commas,
    },
    default_rule=with_gaps,
)


def _php_element(node: Node) -> Iterator[Declared]:
    label = named(node)[0]
    yield Declared(source_of(label).lstrip("$"), "variable", label, node, after(node, "="))


def _php_variables(node: Node) -> Iterator[Declared]:
    return shared([child for child in named(node) if child.type.endswith("_element")], _php_element)


def _php_parameters(holder: Node) -> Iterator[Parameter]:
    for node in named(field(holder, "parameters")):
        if labels := named(field(node, "name")):
            yield Parameter(node, labels[-1], field(node, "default_value"))


PHP = Language(
    "php",
    declarers={
        **each("function_definition method_declaration", declares("function")),
        **each("class_declaration trait_declaration", declares("class")),
        **each("interface_declaration enum_declaration", declares("type")),
        **each("const_declaration property_declaration", _php_variables),
        "enum_case": declares("variable"),
    },
    transparent=kinds("namespace_definition compound_statement if_statement"),
    parameters=_php_parameters,
    blocks=kinds("program compound_statement declaration_list enum_declaration_list switch_block"),
    lists=kinds("formal_parameters array_creation_expression"),
    entries=kinds("attribute_list catch_clause else_clause else_if_clause match_conditional_expression"),
    literals=kinds("integer float string encapsed_string heredoc nowdoc boolean null"),
    rules={
        **each("heredoc nowdoc shell_command_expression variable_name", verbatim),
        **each("string encapsed_string", _string),
        **each("integer float", number),
        "list_literal": _with_commas,
        "for_statement": punctuated,
        "parenthesized_expression": unwrap,
    },
    default_rule=with_gaps,
)

BASH = Language(
    "bash",
    declarers={"function_definition": declares("function"), "variable_assignment": declares("variable")},
    transparent=kinds("variable_assignments declaration_command if_statement else_clause elif_clause list"),
    wrappers=kinds("declaration_command"),
    overloads=False,
    blocks=kinds("program compound_statement do_group"),
    entries=kinds(
        "command variable_assignment declaration_command pipeline list case_item redirected_statement"
    ),
    separators=frozenset(";\n"),
    literals=kinds("number string raw_string ansi_c_string"),
    rules={
        **each("heredoc_body expansion concatenation", verbatim),
        **each("string raw_string", _string),
        "c_style_for_statement": punctuated,
    },
    default_rule=with_gaps,
)
