"""JavaScript and TypeScript in code samples. Each is often tagged as the other, so one row reads both."""

from collections.abc import Iterator

from tree_sitter import Node

from ..language import descend, each, field, kinds, named, source_of
from ..samples import Bound, Imported, Link, SampleSyntax, binds


def _import(node: Node) -> Iterator[Imported]:
    clause = next(iter(named(node)), node)
    if not (source := field(node, "source") or field(clause, "source")):
        return
    module = source_of(source)[1:-1]
    for item in named(clause):
        if item.type == "identifier":
            yield Imported(source_of(item), module, source, is_default=True)
        elif item.type == "namespace_import" and named(item):
            yield Imported(source_of(named(item)[0]), module, source)
        for specifier in named(item) if item.type == "named_imports" else ():
            if name := field(specifier, "name"):
                yield Imported(source_of(field(specifier, "alias") or name), module, source, (name,))


def _require(node: Node) -> Iterator[Imported]:
    pattern, value = field(node, "name"), field(node, "value")
    if not pattern or not value or value.type != "call_expression":
        return
    arguments = named(field(value, "arguments"))
    if source_of(field(value, "function") or value) != "require" or [a.type for a in arguments] != ["string"]:
        return
    module = source_of(arguments[0])[1:-1]
    if pattern.type == "identifier":
        yield Imported(source_of(pattern), module, arguments[0], is_default=True)
    for entry in named(pattern) if pattern.type == "object_pattern" else ():
        key, local = field(entry, "key", "left") or entry, field(entry, "value", "left") or entry
        if "identifier" in key.type and "identifier" in local.type:
            yield Imported(source_of(local), module, arguments[0], (key,))


def _exported(node: Node) -> Iterator[Bound]:
    return (Bound(one) for one in descend(node, named) if one.type == "identifier")


SAMPLES = SampleSyntax(
    family="script",
    grammars=("tsx", "typescript", "javascript"),
    frames=(
        ("", ""),
        ("({", "\n})"),
        ("class X {", "\n}"),
        ("f(", "\n)"),
        ("interface X {", "\n}"),
        ("type X = ", ""),
        ("x", ""),
        ("", "\nclass X {}"),
    ),
    names=kinds("identifier type_identifier"),
    links={
        "member_expression": Link("object", "property"),
        "nested_type_identifier": Link("module", "name"),
        "nested_identifier": Link("object", "property"),
        "call_expression": Link("function", arguments="arguments"),
        "new_expression": Link("constructor", arguments="arguments"),
        "generic_type": Link("name"),
        **each("await_expression non_null_expression parenthesized_expression type_annotation", Link(0)),
    },
    binders={
        "variable_declarator": binds("name", "value", "type"),
        "assignment_expression": binds("left", "right"),
        "for_in_statement": binds("left"),
        "export_clause": _exported,
        **each("required_parameter optional_parameter", binds("pattern", type="type")),
        **each("arrow_function catch_clause", binds("parameter")),
        **each(
            "function_declaration function_expression generator_function_declaration function_signature class"
            " class_declaration abstract_class_declaration interface_declaration type_alias_declaration"
            " enum_declaration type_parameter internal_module method_definition method_signature"
            " property_signature",
            binds("name"),
        ),
    },
    importers={"import_statement": _import, "variable_declarator": _require},
    scopes=kinds(
        "function_declaration function_expression generator_function_declaration arrow_function class_body"
        " method_definition function_signature method_signature function_type interface_body"
        " object_type object"
    ),
    keyed={"pair": "key", "method_definition": "name", "shorthand_property_identifier": None},
    spreads=kinds("spread_element"),
    built_in=kinds(
        "Array ArrayBuffer AbortController AbortSignal Blob Boolean Buffer Date Document Element Error Event"
        " EventTarget File FormData Function Headers Iterator JSON Map Math Node Number Object Omit"
        " Partial Pick"
        " Promise Proxy Readonly ReadableStream Record Reflect RegExp Request Required Response Set String"
        " Symbol Text TypeError URL URLSearchParams WeakMap WebSocket Worker clearInterval"
        " clearTimeout console"
        " crypto document exports fetch global globalThis module navigator parseFloat parseInt performance"
        " process require setImmediate setInterval setTimeout structuredClone undefined window"
    ),
    records=kinds("object"),
    assignments=kinds("assignment_expression"),
    opaque=kinds("string comment regex"),
    imports_each_name=True,
    name_of_module=lambda _: "",  # a variable that is named after a package is as often an instance
)
