"""TypeScript, TSX and JavaScript: what is around a span."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from .. import guards, owners, rebindings
from ..language import child_of, descend, each, field, kinds, named, source_of
from ..marks import Effect, File, Kind, Mark, Rebinding, Step, Surroundings

_UNPACKING = "array_pattern object_pattern"
_MUTATORS = "push unshift splice pop shift sort reverse add set delete clear"
_FUNCTIONS = "function_declaration generator_function_declaration"
_CASES = "switch_case switch_default"
_SKIPPING = kinds("it.skip test.skip describe.skip test.fixme xit xtest xdescribe")
_by_its_string = owners.call("string template_string")
_assign = rebindings.assignment(_UNPACKING)
_declare = rebindings.assignment(_UNPACKING, Effect.DECLARES)
_mutate = rebindings.mutation(_MUTATORS)


def _element(step: Step) -> Iterator[Mark]:
    """An attribute belongs to its tag, which may have a name."""
    if label := field(step.node, "name"):
        yield Mark(Kind.OWNER, (("tag", label),), label.byte_range, "now on `<{code}>`")
        entries = owners.entries_of(step.node, kinds("jsx_attribute"))
        yield from owners.known_by([one for one in entries if one.key != "key"], step, ("name", "id", "path"))
        yield from _repeated_attribute(step)


def _repeated_attribute(step: Step) -> Iterator[Mark]:
    """The last attribute of a name wins."""
    if step.child.type != "jsx_attribute":
        return
    name = step.child.children[0].text
    for other in named(step.node):
        is_later = other.type == "jsx_attribute" and other.start_byte >= step.end
        if is_later and other.children[0].text == name:
            yield Mark(Kind.OVERRIDE, (("override", other),), other.byte_range, "bound again on line {line}")


def _called(step: Step) -> Iterator[Mark]:
    """A test in `it.skip(...)` or `xit(...)` does not run."""
    yield from _by_its_string(step)
    callee = step.node.children[0]
    if step.is_in_block and callee.end_byte - callee.start_byte < 20 and source_of(callee) in _SKIPPING:
        yield Mark(Kind.SWITCH, (("skipped",),), callee.byte_range)


def _assignment(node: Node) -> Iterator[Rebinding]:
    """`module.exports.f` is `exports.f`. To assign to `exports` itself exports nothing."""
    for one in _assign(node):
        path = one.path[1:] if one.path[:2] == ("module", "exports") else one.path
        if one.path != ("exports",):
            yield one._replace(path=tuple(part for part in path if part != "prototype") or path)


def _variables(node: Node) -> Iterator[Rebinding]:
    """A second `var` is the same variable, and one that takes a `require` is an import."""
    rebind = _assign if node.type == "variable_declaration" else _declare
    for one in (one for part in named(node) for one in rebind(part)):
        callee = field(one.value, "function") if one.value else None
        is_import = callee and callee.type == "identifier" and callee.text == b"require"
        yield one._replace(node=node, effect=Effect.IMPORTS if is_import else one.effect)


def _exposed_locals(file: File) -> Iterator[tuple[int, Mark]]:
    """Under `eval`, the name of a local counts."""
    bodies: dict[Node, None] = {}
    for call in re.finditer(rb"(?<![\w.$])eval\(", file.data) if b"eval(" in file.data else ():
        node = file.root.descendant_for_byte_range(call.start(), call.end() - 1)
        node = node if node and node.type == "identifier" else None
        while node and not (field(node, "parameters", "parameter") and field(node, "body")):
            node = node.parent
        if node and (body := field(node, "body")):
            bodies[body] = None
    for node in (one for body in bodies for one in descend(body, named) if one.type == "variable_declarator"):
        for one in _declare(node):
            note = f"the local `{one.path[0]}` has a new name, which `eval` can see"
            yield node.start_byte, Mark(Kind.SWITCH, (("local", one.path[0]),), node.byte_range, note)


def _method(node: Node) -> Iterator[Rebinding]:
    if not child_of(node, {"get", "set", "static"}):
        yield from rebindings.definition(node)


def _call(node: Node) -> Iterator[Rebinding]:
    if rebindings.path_of(field(node, "function")) != ("Object", "assign"):
        yield from _mutate(node)
    elif (arguments := named(field(node, "arguments"))) and (path := rebindings.path_of(arguments[0])):
        yield Rebinding(path, Effect.ADDS, node)


def _delete(node: Node) -> Iterator[Rebinding]:
    if node.children[0].type == "delete":
        yield from rebindings.deletion()(node)


def _shorthand(node: Node) -> Iterator[Rebinding]:
    yield Rebinding((source_of(node),), Effect.ASSIGNS, node)


SURROUNDINGS = Surroundings(
    owners={
        **each("pair jsx_attribute", owners.key),
        **each("call_expression new_expression", _called),
        **each("jsx_opening_element jsx_self_closing_element", _element),
        **each("variable_declarator assignment_expression", owners.variable),
        "array": owners.Items("pair"),
    },
    guards={
        **each("if_statement while_statement ternary_expression", guards.branch),
        **each(_CASES, guards.case(falls=True)),
        "binary_expression": guards.short_circuit,
        "catch_clause": guards.handler,
        "try_statement": guards.swallowed,
    },
    traits=_exposed_locals,
    returns="return",
    raises="throw",
    jumps=r"break|continue|process\.exit(?=\()",
    hoisted=kinds(f"{_FUNCTIONS} interface_declaration type_alias_declaration"),
    rebinders={
        **each(_FUNCTIONS, rebindings.definition),
        **each("assignment_expression augmented_assignment_expression", _assignment),
        **each("lexical_declaration variable_declaration", _variables),
        "method_definition": _method,
        "update_expression": rebindings.increment,
        "unary_expression": _delete,
        "call_expression": _call,
        "pair": rebindings.pair,
        "shorthand_property_identifier": _shorthand,
    },
    compound=kinds(
        "if_statement else_clause for_statement for_in_statement while_statement do_statement try_statement "
        f"catch_clause finally_clause switch_statement labeled_statement {_CASES}"
    ),
    alternatives=kinds(_CASES),
)
