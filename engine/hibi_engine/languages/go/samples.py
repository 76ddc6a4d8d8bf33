"""Go in code samples."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from ..language import each, field, kinds, named, source_of
from ..samples import Bound, Imported, Link, SampleSyntax, binds


def _package_name(module: str) -> str:
    name = re.sub(r"[/.]v\d+$", "", module).rpartition("/")[2]
    return name.removeprefix("go-").removesuffix("-go").removesuffix(".go")


def _import(node: Node) -> Iterator[Imported]:
    if source := field(node, "path"):
        module, alias = source_of(source)[1:-1], field(node, "name")
        local = source_of(alias) if alias else _package_name(module)
        yield Imported({".": "*", "_": ""}.get(local, local), module, source)


def _declaration(node: Node) -> Iterator[Bound]:
    """In `a, err := f()`, the first name has the call's value."""
    names = node.children_by_field_name("name") or named(field(node, "left"))
    values = named(field(node, "value", "right")) if node.type != "range_clause" else []
    for position, name in enumerate(names):
        if name.type == "identifier":
            yield Bound(name, values[position] if position < len(values) else None, field(node, "type"))


SAMPLES = SampleSyntax(
    family="go",
    grammars=("go",),
    frames=(
        ("", "\n"),
        ("func _() {", "\n}"),
        ("var _ = T{", "\n}"),
        ("var _ = T{", "\n,}"),
        ("type _ struct {", "\n}"),
        ("type _ interface {", "\n}"),
        ("func _() { switch {", "\n}}"),
        ("import (", "\n)"),
    ),
    names=kinds("identifier type_identifier package_identifier"),
    links={
        "selector_expression": Link("operand", "field"),
        "qualified_type": Link("package", "name"),
        "call_expression": Link("function", arguments="arguments"),
        "composite_literal": Link("type", fields="body"),
        "unary_expression": Link("operand"),
        "generic_type": Link("type"),
        **each("pointer_type parenthesized_expression", Link(0)),
    },
    binders={
        **each(
            "short_var_declaration assignment_statement var_spec const_spec range_clause"
            " parameter_declaration",
            _declaration,
        ),
        **each(
            "function_declaration method_declaration type_spec type_alias variadic_parameter_declaration",
            binds("name"),
        ),
    },
    importers={"import_spec": _import},
    scopes=kinds("function_declaration method_declaration func_literal function_type method_elem"),
    keyed={"keyed_element": "key"},
    spreads=kinds("variadic_argument"),
    built_in=kinds(
        "any append bool byte cap close copy error int len make max min new nil panic string"
        " atomic bufio bytes context errors exec filepath flag fmt fs http io json log math net os path rand"
        " reflect regexp runtime slog sort sql strconv strings sync template testing time tls url xml"
    ),
    opaque=kinds("interpreted_string_literal raw_string_literal comment package_clause"),
    spreads_results=True,
    name_of_module=_package_name,
)
