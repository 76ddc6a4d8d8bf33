"""C and C++."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from .. import guards, owners, rebindings
from ..language import (
    Declared,
    Item,
    Language,
    Parameter,
    counted,
    declares,
    descend,
    each,
    field,
    kinds,
    named,
    shared,
    source_of,
)
from ..literals import number
from ..marks import Effect, Rebinding, Surroundings
from ..rules import group, punctuated, unwrap, verbatim, with_gaps

_AGGREGATES = "struct_specifier union_specifier enum_specifier class_specifier"
_ALTERNATIVES = "preproc_else preproc_elif preproc_elifdef"
_CONDITIONALS = f"preproc_if preproc_ifdef {_ALTERNATIVES}"
_C_STRINGS = "string_literal char_literal raw_string_literal system_lib_string"
_OPEN_ESCAPE = re.compile(r'\\x?[0-9a-fA-F]+"$')
_MACRO_TOKEN = re.compile(r"""//.*|\\\n|("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[\w.]+|[-+&|<>=!#]+|\S)""")


def _chain(node: Node | None) -> list[Node]:
    """From `*f(int a)` inwards to `f`."""

    def inner(link: Node) -> list[Node | None]:
        if not link.type.endswith("declarator"):
            return []
        return [field(link, "declarator") or next(iter(named(link)), None)]

    return [*descend(node, inner)]


def _declarator(node: Node) -> Iterator[Declared]:
    *links, label = _chain(node)
    name = "".join(source_of(label).split()).replace("::", ".")
    if links and links[-1].type == "function_declarator":
        yield Declared(name, "function", label, links[-1])
    else:
        yield Declared(name, "variable", label, node, field(node, "value"))


def _declaration(node: Node) -> Iterator[Declared]:
    shape = field(node, "type")
    members = field(shape, "body") if shape else None
    declarators = node.children_by_field_name("declarator")
    if shape and members and not declarators:
        yield from _aggregate(shape)
    for declared in shared(declarators, _declarator):
        if node.type == "type_definition":
            yield declared._replace(kind="type", members=members)
        else:
            yield declared._replace(
                value=declared.value or field(node, "default_value"), members=field(node, "body")
            )


def _aggregate(node: Node) -> Iterator[Declared]:
    if field(node, "body"):
        yield from declares("class" if node.type == "class_specifier" else "type")(node)


def _namespace(node: Node) -> Iterator[Declared]:
    return (one._replace(name=one.name.replace("::", ".")) for one in declares("module")(node))


def _c_parameters(holder: Node) -> Iterator[Parameter]:
    for node in named(field(holder, "parameters")):
        if links := _chain(node if node.type == "identifier" else field(node, "declarator")):
            yield Parameter(node, links[-1], field(node, "default_value"))


def _c_string(node: Node) -> list[Item]:
    """Adjacent strings are one, since formatters split them."""
    items: list[tuple[str, Node]] = []
    for part in named(node) if node.type == "concatenated_string" else [node]:
        written, last = source_of(part), items[-1] if items else None
        # After `\x1` or `\0`, a digit would be read as more of the escape.
        if last and written[0] == last[0][-1] == '"' and not _OPEN_ESCAPE.search(last[0]):
            items[-1] = (last[0][:-1] + written[1:], node)
        else:
            items.append((written, part))
    return group("string", items) if len(items) > 1 else [*items]


def _macro_body(node: Node) -> list[Item]:
    return [(token, node) for token in _MACRO_TOKEN.findall(source_of(node)) if token]


def _macro(node: Node) -> Iterator[Rebinding]:
    """`#define` and `#undef`."""
    if label := field(node, "name"):
        yield Rebinding((source_of(label),), Effect.ASSIGNS, node)
    elif undefined := re.match(r"#\s*undef\s+(\w+)", source_of(node)):
        yield Rebinding((undefined[1],), Effect.DELETES, node)


C = Language(
    "c",
    declarers={
        **each("function_definition declaration field_declaration type_definition", _declaration),
        **each(_AGGREGATES, _aggregate),
        **each("preproc_def enumerator", declares("variable")),
        **each("alias_declaration concept_definition", declares("type")),
        "preproc_function_def": declares("function"),
        "namespace_definition": _namespace,
    },
    transparent=kinds(f"{_CONDITIONALS} linkage_specification declaration_list namespace_definition"),
    wrappers=kinds("template_declaration"),
    parameters=_c_parameters,
    implied=counted("enumerator"),
    blocks=kinds(
        f"translation_unit compound_statement declaration_list field_declaration_list {_CONDITIONALS}"
    ),
    lists=kinds("parameter_list enumerator_list"),
    entries=kinds("initializer_pair else_clause expression_statement return_statement"),
    separators=frozenset(",;\n"),
    literals=kinds(f"number_literal true false null preproc_arg concatenated_string {_C_STRINGS}"),
    rules={
        **each(_C_STRINGS, verbatim),
        **each("string_literal concatenated_string", _c_string),
        "number_literal": number,
        "parenthesized_expression": unwrap,
        "for_statement": punctuated,
        "preproc_arg": _macro_body,
    },
    default_rule=with_gaps,
    surroundings=Surroundings(
        owners={
            "initializer_pair": owners.key,
            "initializer_list": owners.Items("initializer_pair"),
            "call_expression": owners.call("string_literal"),
        },
        guards={
            **each("if_statement while_statement", guards.branch),
            "case_statement": guards.case(falls=True),
            "catch_clause": guards.handler,
            "try_statement": guards.swallowed,
        },
        regions=guards.preprocessor_branches,
        returns="return",
        raises="throw",
        jumps=r"break|continue|goto|(?:exit|abort)(?=\()",
        reachable=kinds(f"labeled_statement case_statement {_ALTERNATIVES}"),
        rebinders={
            **each("preproc_def preproc_function_def preproc_call", _macro),
            "assignment_expression": rebindings.assignment(),
            "update_expression": rebindings.increment,
        },
        compound=kinds(
            "expression_statement if_statement else_clause for_statement for_range_loop while_statement "
            "do_statement switch_statement case_statement try_statement catch_clause labeled_statement"
        ),
        alternatives=kinds(f"case_statement {_ALTERNATIVES}"),
    ),
)
CPP = C._replace(name="cpp")
