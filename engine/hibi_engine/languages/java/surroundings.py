"""Java: what is around a span."""

from collections.abc import Iterator

from tree_sitter import Node

from .. import guards, owners, rebindings
from ..language import each, field, kinds
from ..marks import Effect, Kind, Mark, Rebinding, Step, Surroundings

_CASES = "switch_block_statement_group switch_rule"
_MUTATORS = "add addAll put putAll set remove clear append"
_declare = rebindings.assignment(effect=Effect.DECLARES)


def _annotation(step: Step) -> Iterator[Mark]:
    if label := field(step.node, "name"):
        yield Mark(Kind.OWNER, (("annotation", label),), label.byte_range, "now in `@{code}`")


def _variables(node: Node) -> Iterator[Rebinding]:
    parts = node.children_by_field_name("declarator")
    return (one._replace(node=node) for part in parts for one in _declare(part))


SURROUNDINGS = Surroundings(
    owners={"method_invocation": owners.call("string_literal"), "annotation": _annotation},
    guards={
        **each("if_statement while_statement ternary_expression", guards.branch),
        **each(_CASES, guards.case("switch_label", falls=True)),
        "catch_clause": guards.handler,
        "try_statement": guards.swallowed,
    },
    returns="return",
    raises="throw",
    jumps=r"break|continue|System\.exit(?=\()",
    rebinders={
        "local_variable_declaration": _variables,
        "assignment_expression": rebindings.assignment(),
        "update_expression": rebindings.increment,
        "method_invocation": rebindings.mutation(_MUTATORS),
    },
    compound=kinds(
        "expression_statement if_statement for_statement enhanced_for_statement while_statement do_statement "
        "try_statement try_with_resources_statement catch_clause finally_clause switch_expression "
        "switch_rule synchronized_statement labeled_statement static_initializer"
    ),
    alternatives=kinds(_CASES),
)
