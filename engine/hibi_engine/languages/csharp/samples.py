"""C# in code samples."""

from collections.abc import Iterator

from tree_sitter import Node

from ..language import after, each, field, kinds, named, source_of
from ..samples import Bound, Imported, Link, SampleSyntax, binds


def _using(node: Node) -> Iterator[Imported]:
    if parts := named(node):
        alias = field(node, "name")
        yield Imported(source_of(alias) if alias else "*", source_of(parts[-1]), parts[-1])


def _variables(node: Node) -> Iterator[Bound]:
    declared = field(node, "type")
    for one in named(node):
        if one.type == "variable_declarator" and (name := field(one, "name")):
            is_inferred = declared is None or declared.type == "implicit_type"
            yield Bound(name, after(one, "="), None if is_inferred else declared)


SAMPLES = SampleSyntax(
    family="csharp",
    grammars=("csharp",),
    frames=(
        ("", "\n"),
        ("", "\n;"),
        ("class X {", "\n}"),
        ("class X {", "\n;}"),
        ("class X { void F() {", "\n}}"),
        ("", "\nclass X {}"),
        ("x", "\n;"),
        ("F(", "\n);"),
        ("_ = new X {", "\n};"),
    ),
    names=kinds("identifier"),
    links={
        "member_access_expression": Link("expression", "name"),
        "qualified_name": Link("qualifier", "name"),
        "invocation_expression": Link("function", arguments="arguments"),
        "object_creation_expression": Link("type", arguments="arguments", fields="initializer"),
        **each("generic_name await_expression parenthesized_expression nullable_type", Link(0)),
    },
    binders={
        "variable_declaration": _variables,
        "foreach_statement": binds("left"),
        "implicit_parameter": lambda node: (Bound(node),),
        **each("parameter property_declaration", binds("name", type="type")),
        **each(
            "class_declaration interface_declaration struct_declaration record_declaration enum_declaration"
            " method_declaration local_function_statement declaration_expression declaration_pattern"
            " catch_declaration type_parameter enum_member_declaration",
            binds("name"),
        ),
    },
    importers={"using_directive": _using},
    scopes=kinds(
        "method_declaration constructor_declaration local_function_statement lambda_expression"
        " declaration_list"
    ),
    keyed={"argument": "name", "assignment_expression": "left"},
    spreads=frozenset(),
    built_in=kinds(
        "Action Array Assert Console DateTime Dictionary Enum Enumerable Environment Exception File Func Guid"
        " List Math Object Path Random Stream String Task Thread TimeSpan Type Uri nameof"
    ),
    opaque=kinds("string_literal comment member_binding_expression"),
)
