"""Java in code samples."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from ...formats.patterns import lazy
from ..language import descend, each, field, kinds, named, source_of
from ..samples import Bound, Imported, Link, SampleSyntax, binds, blank, labels

_HEAD = lazy(r"^[ \t]*package [\w.]+;", re.M)


def _import(node: Node) -> Iterator[Imported]:
    """The package is the names before the first that has a capital."""
    path = [one for one in descend(node, named) if one.type == "identifier"]
    first_type = next((at for at, one in enumerate(path) if source_of(one)[:1].isupper()), len(path))
    if first_type:
        local = "*" if named(node)[-1].type == "asterisk" else source_of(path[-1])
        module = ".".join(map(source_of, path[:first_type]))
        yield Imported(local, module, path[0], tuple(path[first_type:]))


def _variables(node: Node) -> Iterator[Bound]:
    declared = field(node, "type")
    for one in node.children_by_field_name("declarator") or [node]:
        if name := field(one, "name"):
            is_inferred = not declared or source_of(declared) == "var" or field(one, "dimensions")
            value = field(one, "value") if node.type != "enhanced_for_statement" else None
            yield Bound(name, value, None if is_inferred else declared)


SAMPLES = SampleSyntax(
    family="java",
    grammars=("java",),
    frames=(
        ("", ""),
        ("", "\n;"),
        ("class X {", "\n}"),
        ("", "\nclass X {}"),
        ("x", "\n;"),
        ("f(", "\n);"),
        ("@X(", "\n) class X {}"),
        ("enum X {", "\n}"),
        ("switch (x) {", "\n}"),
    ),
    names=kinds("identifier type_identifier"),
    links={
        "field_access": Link("object", "field"),
        "scoped_identifier": Link("scope", "name"),
        **each("scoped_type_identifier method_reference", Link(0, -1)),
        "method_invocation": Link("object", "name", "arguments"),
        "object_creation_expression": Link("type", arguments="arguments"),
        "annotation": Link("name", fields="arguments"),
        **each("generic_type parenthesized_expression", Link(0)),
    },
    binders={
        **each(
            "local_variable_declaration field_declaration formal_parameter resource enhanced_for_statement"
            " catch_formal_parameter",
            _variables,
        ),
        "lambda_expression": lambda node: labels(field(node, "parameters")),
        "type_parameter": binds(0),
        **each(
            "class_declaration interface_declaration enum_declaration record_declaration method_declaration"
            " annotation_type_declaration enum_constant",
            binds("name"),
        ),
    },
    importers={"import_declaration": _import},
    scopes=kinds("method_declaration constructor_declaration lambda_expression class_body"),
    keyed={"element_value_pair": "key"},
    spreads=frozenset(),
    built_in=kinds(
        "ArrayList Arrays Boolean Class Collection Collections Date Deprecated Double Duration Enum Exception"
        " File Function HashMap Integer Iterator List Long Map Math Number Object Optional Override"
        " Path Pattern"
        " Set Stream String StringBuilder System Test Thread"
    ),
    opaque=kinds("string_literal line_comment block_comment"),
    prepare=lambda code: _HEAD.sub(blank, code),
)
