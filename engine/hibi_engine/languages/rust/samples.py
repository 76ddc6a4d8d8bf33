"""Rust in code samples, where a line that starts with `#` is code that readers do not see."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from ...formats.patterns import lazy
from ..language import each, field, kinds, named, source_of
from ..samples import Imported, Link, SampleSyntax, binds, blank, labels

_HIDDEN = lazy(r"^[ \t]*#(?![\[!])", re.M)


def _segments(path: Node | None) -> list[Node]:
    found = []
    while path and path.type == "scoped_identifier":
        found += [name] if (name := field(path, "name")) else []
        path = field(path, "path")
    return [*filter(None, [path]), *reversed(found)]


def _use(node: Node) -> Iterator[Imported]:
    pending: list[tuple[Node | None, list[Node]]] = [(field(node, "argument"), [])]
    while pending:
        item, path = pending.pop()
        if item is None:
            continue
        if item.type == "scoped_use_list":
            pending.append((field(item, "list"), path + _segments(field(item, "path"))))
        elif item.type == "use_list":
            pending += [(one, path) for one in reversed(named(item))]
        elif item.type == "use_wildcard":
            yield from _imported("*", path + _segments(next(iter(named(item)), None)))
        else:
            alias = field(item, "alias")
            own = _segments(field(item, "path") if alias else item)
            whole = path + [one for one in own if one.type != "self" or not path]
            yield from _imported(source_of(alias or whole[-1]) if whole else "", whole)


def _imported(local: str, path: list[Node]) -> Iterator[Imported]:
    if path:
        module = "." if path[0].type in ("crate", "self", "super") else source_of(path[0])
        yield Imported(local, module, path[0], tuple(path[1:]))


SAMPLES = SampleSyntax(
    family="rust",
    grammars=("rust",),
    frames=(
        ("fn f() {", "\n}"),
        ("fn f() {", "\n;}"),
        ("struct S {", "\n}"),
        ("enum E {", "\n}"),
        ("fn f() { x", "\n}"),
        ("fn f() { match x {", "\n}}"),
        ("fn f() { S {", "\n}}"),
        ("", "\n{}"),
        ("type T = ", "\n;"),
    ),
    names=kinds("identifier type_identifier"),
    links={
        **each("scoped_identifier scoped_type_identifier", Link("path", "name")),
        "field_expression": Link("value", "field"),
        "call_expression": Link("function", arguments="arguments"),
        "struct_expression": Link("name", fields="body"),
        "generic_function": Link("function"),
        "reference_expression": Link("value"),
        **each("generic_type generic_type_with_turbofish reference_type", Link("type")),
        **each("await_expression try_expression parenthesized_expression", Link(0)),
    },
    binders={
        **each("let_declaration parameter", binds("pattern", "value", "type")),
        **each("for_expression let_condition match_arm", binds("pattern")),
        "closure_parameters": lambda node: (
            b for p in named(node) if p.type != "parameter" for b in labels(p)
        ),
        **each(
            "function_item function_signature_item struct_item enum_item enum_variant trait_item type_item"
            " mod_item const_item static_item macro_definition type_parameter",
            binds("name"),
        ),
    },
    importers={"use_declaration": _use},
    scopes=kinds("function_item function_signature_item closure_expression mod_item impl_item enum_item"),
    keyed={"field_initializer": "field", "shorthand_field_initializer": 0},
    spreads=kinds("base_field_initializer range_expression"),
    built_in=kinds(
        "AsRef Box Clone Copy Debug Default Drop Eq Err Extend Fn FnMut FnOnce From Into"
        " IntoIterator Iterator"
        " None Ok Option Ord Result Self Send Sized Some String Sync ToString TryFrom Vec core drop std"
    ),
    opaque=kinds("string_literal line_comment block_comment macro_invocation attribute_item lifetime"),
    prepare=lambda code: _HIDDEN.sub(blank, code),
    unwrappers=kinds("unwrap expect"),
)
