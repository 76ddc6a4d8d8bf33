"""Go: what is around a span, and the comments that tools read."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from .. import guards, owners, rebindings
from ..language import descend, each, field, kinds, named
from ..marks import Effect, File, Kind, Mark, Rebinding, Region, Step, Surroundings

CASES = "expression_case type_case default_case communication_case"
_COMPOUND = kinds(
    "block if_statement for_statement expression_switch_statement type_switch_statement select_statement "
    f"labeled_statement expression_statement statement_list {CASES}"
)
_PLATFORMS = kinds(
    "aix android darwin dragonfly freebsd illumos ios js linux netbsd openbsd plan9 solaris wasip1 windows "
    "386 amd64 arm arm64 loong64 mips mips64 mips64le mipsle ppc64 ppc64le riscv64 s390x wasm"
)
# `go:generate` says nothing of the code below it.
_DIRECTIVE = rb"//(?:go:(?!build|generate)\w|export | ?\+(?!build)[a-z][\w.-]*(?:[:=]|(?=\n)))[^\n]*"
_assign = rebindings.assignment("expression_list")


def _loop(step: Step) -> Iterator[Mark]:
    """`for` with only a condition is a `while`."""
    head = named(step.node)[0]
    if step.child != head and head.type not in ("for_clause", "range_clause"):
        yield from guards.under([head], (step.node.start_byte, head.end_byte))


def _tested_call(step: Step) -> Iterator[Mark]:
    """Every `if err != nil` reads alike. It is known by what gave the variable its value."""
    node = step.node
    tested = rebindings.path_of(field(field(node, "condition") or node, "left"))
    setter = field(node, "initializer") or node.prev_named_sibling
    while setter and setter.is_extra:
        setter = setter.prev_named_sibling
    if setter and setter.end_byte <= step.start and setter.type in _REBINDERS:
        for one in _assign(setter):
            if one.path == tested and one.value:
                note = "now in the check of `{code}`"
                yield Mark(Kind.LABEL, (("tested", one.value),), one.value.byte_range, note)


def _build_constraints(file: File) -> Iterator[Region]:
    """A mark for each term that must hold. A longer list of platforms is no new one."""
    head = file.data[: next((node.start_byte for node in named(file.root)), 0)]
    lines = [*re.finditer(rb"(?m)^//go:build (.*)", head)] or [*re.finditer(rb"(?m)^// ?\+build (.*)", head)]
    for line in lines:
        written = line[1].decode(errors="replace")
        is_choice = "||" in re.sub(r"\([^()]*\)", "", written) or (b"+" in line[0] and " " in written.strip())
        for term in [written] if is_choice else re.split("&&|,", written):
            sign = "!" if term.strip().startswith("!(") else ""
            keys = tuple(("build", sign + tag) for tag in re.findall(r"!?[\w.]+", term))
            yield Region(0, len(file.data), Mark(Kind.SWITCH, keys, line.span()))
    parts = file.path.rpartition("/")[2].removesuffix(".go").removesuffix("_test").split("_")[1:]
    for part in parts[-2:] if parts and parts[-1] in _PLATFORMS else ():
        if part in _PLATFORMS:
            mark = Mark(Kind.SWITCH, (("build", part),), note=f"now in a file that is built only for {part}")
            yield Region(0, len(file.data), mark)


def _directives(file: File) -> Iterator[tuple[int, Mark]]:
    """`//go:embed` and `// +kubebuilder:default=5` belong to the declaration below them."""
    for line in re.finditer(_DIRECTIVE, file.data):
        node = file.root.descendant_for_byte_range(*line.span())
        if not node or node.type != "comment" or node.start_byte != line.start():
            continue
        while node and node.type == "comment":
            node = node.next_named_sibling
        if node:
            first_word = file.data[node.start_byte : node.start_byte + 80].split()[0]
            key = "directive", *(word.decode(errors="replace") for word in (first_word, *line[0][2:].split()))
            yield node.start_byte, Mark(Kind.TRAIT, (key,), line.span(), "now has `{code}`")


def _declaration(node: Node) -> Iterator[Rebinding]:
    return (one._replace(effect=Effect.DECLARES) for one in _assign(node))


def _call(node: Node) -> Iterator[Rebinding]:
    arguments = named(field(node, "arguments"))
    is_removal = rebindings.path_of(field(node, "function")) in (("delete",), ("clear",))
    if is_removal and arguments and (path := rebindings.path_of(arguments[0])):
        yield Rebinding(path, Effect.ADDS, node)


def _initialiser(node: Node) -> Iterator[Rebinding]:
    """`init` runs after the package's variables have their values."""
    if rebindings.path_of(field(node, "name")) == ("init",):
        statements = descend(field(node, "body"), lambda one: named(one) if one.type in _COMPOUND else ())
        found = [one for part in statements if part.type in _REBINDERS for one in _REBINDERS[part.type](part)]
        own = {one.path for one in found if one.effect is Effect.DECLARES}
        yield from (one._replace(runs_last=True) for one in found if one.path[:1] not in own)


_REBINDERS = {
    **each("inc_statement dec_statement", rebindings.increment),
    "assignment_statement": _assign,
    "short_var_declaration": _declaration,
    "call_expression": _call,
}

SURROUNDINGS = Surroundings(
    owners={
        **each("short_var_declaration assignment_statement", owners.variable),
        "if_statement": _tested_call,
        "keyed_element": owners.key,
        "literal_value": owners.Items("keyed_element"),
        "call_expression": owners.call("interpreted_string_literal raw_string_literal"),
    },
    guards={
        **each(CASES, guards.case("expression_list")),
        "if_statement": guards.branch,
        "for_statement": _loop,
    },
    regions=_build_constraints,
    traits=_directives,
    returns="return",
    raises=r"panic(?=\()",
    jumps=r"break|continue|goto|(?:os\.Exit|log\.Fatal\w*|[tb]\.Skip(?:f|Now)?)(?=\()",
    reachable=kinds("labeled_statement"),
    rebinders={**_REBINDERS, "function_declaration": _initialiser},
    compound=_COMPOUND,
    alternatives=kinds(CASES),
)
