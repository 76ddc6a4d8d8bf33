"""Ruby."""

from collections.abc import Iterator

from tree_sitter import Node

from . import guards, owners, rebindings
from .language import (
    Declared,
    Language,
    Parameter,
    child_of,
    declares,
    each,
    field,
    kinds,
    named,
    source_of,
)
from .literals import number, plain_string
from .marks import Effect, Kind, Mark, Rebinding, Step, Surroundings
from .rules import verbatim, with_commas, with_gaps

_TEXTS = "regex heredoc_body subshell delimited_symbol string_array symbol_array"
_BY_NAME = {
    **each("alias_method define_method", Effect.DECLARES),
    **each("remove_method undef_method remove_const", Effect.DELETES),
}
_mutate = rebindings.mutation("push concat unshift insert delete clear store update")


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


def _call(node: Node) -> owners.Call | None:
    """With a block, as in `task :build do`, a call may have no arguments."""
    callee = field(node, "method")
    return owners.Call(callee, named(field(node, "arguments")), field(node, "receiver")) if callee else None


def _when(step: Step) -> Iterator[Mark]:
    labels = step.node.children_by_field_name("pattern")
    if labels and step.child not in labels:
        shown = step.node.start_byte, labels[-1].end_byte
        yield Mark(Kind.CONDITION, tuple(("case", label) for label in labels if label.is_named), shown)


def _appended(node: Node) -> Iterator[Rebinding]:
    if child_of(node, {"<<"}) and (path := rebindings.path_of(field(node, "left"))):
        yield Rebinding(path, Effect.ADDS, node)


def _renamed(node: Node) -> Iterator[Rebinding]:
    """`alias a b` replaces the method `a`, and `undef a, b` removes both."""
    is_alias = node.type == "alias"
    for label in named(node)[:1] if is_alias else named(node):
        yield Rebinding(
            (source_of(label).lstrip(":"),), Effect.DECLARES if is_alias else Effect.DELETES, node
        )


def _called(node: Node) -> Iterator[Rebinding]:
    callee = field(node, "method")
    effect = _BY_NAME.get(source_of(callee)) if callee else None
    if not effect:
        yield from _mutate(node)
        return
    for label in named(field(node, "arguments"))[:1]:
        if label.type == "simple_symbol":
            yield Rebinding((source_of(label)[1:],), effect, node)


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
    constructors=("initialize",),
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
    surroundings=Surroundings(
        owners={
            "pair": owners.key,
            "array": owners.Items("pair"),
            "call": owners.call("string simple_symbol", _call),
        },
        guards={
            **each("if unless elsif while until conditional", guards.branch),
            **each("if_modifier unless_modifier while_modifier until_modifier", guards.branch),
            **each("when in_clause", _when),
            "binary": guards.short_circuit,
            "rescue": guards.handler,
        },
        returns="return",
        raises="raise|fail",
        jumps="break|next|exit|abort",
        reachable=kinds("rescue ensure else"),
        rebinders={
            **each("assignment operator_assignment", rebindings.assignment("left_assignment_list")),
            "method": rebindings.definition,
            "binary": _appended,
            **each("alias undef", _renamed),
            "call": _called,
            "pair": rebindings.pair,
        },
        compound=kinds(
            "if unless elsif if_modifier unless_modifier while until case when begin rescue ensure"
        ),
        alternatives=kinds("when rescue"),
    ),
)
