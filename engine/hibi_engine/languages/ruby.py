"""Ruby."""

from collections.abc import Iterator

from tree_sitter import Node

from .language import Declared, Language, Parameter, declares, each, field, kinds, named, source_of
from .literals import number, plain_string
from .rules import verbatim, with_commas, with_gaps

_TEXTS = "regex heredoc_body subshell delimited_symbol string_array symbol_array"


def _scope(node: Node) -> Iterator[Declared]:
    return (one._replace(name=one.name.replace("::", ".")) for one in declares(node.type)(node))


def _assignment(node: Node) -> Iterator[Declared]:
    label = field(node, "left")
    if label and not label.child_count:
        yield Declared(source_of(label), "variable", label, node, field(node, "right"))


def _parameters(holder: Node) -> Iterator[Parameter]:
    for node in named(field(holder, "parameters")):
        if label := node if node.type == "identifier" else field(node, "name"):
            yield Parameter(node, label, field(node, "value"))


RUBY = Language(
    "ruby",
    declarers={
        **each("method singleton_method", declares("function")),
        **each("class module", _scope),
        "assignment": _assignment,
    },
    transparent=kinds("body_statement singleton_class call argument_list if unless then else begin"),
    trailing=kinds("heredoc_body"),
    parameters=_parameters,
    overloads=False,
    blocks=kinds("program body_statement block_body then else do"),
    lists=kinds("method_parameters hash"),
    entries=kinds("pair when rescue"),
    literals=kinds(f"integer float string simple_symbol true false nil {_TEXTS}"),
    rules={
        **each(_TEXTS, verbatim),
        **each("integer float", number),
        "string": plain_string,
        "left_assignment_list": lambda node: with_commas(node, node.children),
    },
    default_rule=with_gaps,
)
