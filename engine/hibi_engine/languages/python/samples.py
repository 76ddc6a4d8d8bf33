"""Python in code samples, with or without prompts."""

import builtins
import re
import warnings
from collections.abc import Iterator

from tree_sitter import Node

from ...formats.patterns import lazy
from ..language import each, field, kinds, named, source_of
from ..samples import Bound, Imported, Link, SampleSyntax, binds, is_member, labels

_PROMPT = lazy(r"[ \t]*(?:>>>|In \[\d*\]:)(?: |$)", re.M)
_CONTINUATION = lazy(r"[ \t]*\.\.\.:?(?: |$)")


def _without_prompts(code: str) -> str:
    """A session without its prompts and output. Each line keeps its length."""
    if not any(map(_PROMPT.match, code.split("\n"))):
        return code
    lines, is_input = [], False
    for line in code.split("\n"):
        prompt = _PROMPT.match(line) or (_CONTINUATION.match(line) if is_input else None)
        is_input = prompt is not None
        lines.append(" " * prompt.end() + line[prompt.end() :] if prompt else " " * len(line))
    return "\n".join(lines)


def _compiles(code: str) -> bool:
    from ast import PyCF_ONLY_AST
    from textwrap import dedent

    with warnings.catch_warnings(action="ignore"):
        try:
            compile(dedent(code), "", "exec", PyCF_ONLY_AST)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return False
    return True


def _import(node: Node) -> Iterator[Imported]:
    for item in node.children_by_field_name("name"):
        path, alias = field(item, "name") or item, field(item, "alias")
        module = source_of(path)
        yield Imported(source_of(alias) if alias else "", module, path)
        if not alias:
            top = module.partition(".")[0]
            yield Imported(top, top, path.named_children[0] if path.named_children else path)


def _import_from(node: Node) -> Iterator[Imported]:
    if not (source := field(node, "module_name")):
        return
    module = source_of(source)
    if node.named_children[-1].type == "wildcard_import":
        yield Imported("*", module, source)
    for item in node.children_by_field_name("name"):
        path = field(item, "name") or item
        yield Imported(source_of(field(item, "alias") or path), module, source, tuple(named(path)))


def _as(node: Node) -> Iterator[Bound]:
    if not (target := field(node, "alias")) or any(map(is_member, named(target))):
        return
    bound = list(labels(target))
    is_whole = len(bound) == 1 and bound[0].label.byte_range == target.byte_range
    for one in bound:
        yield Bound(one.label, node.named_children[0], is_loose=True) if is_whole else one


def _parameters(node: Node) -> Iterator[Bound]:
    for parameter in named(node):
        label = field(parameter, "name") or (named(parameter) or [parameter])[0]
        if label.type == "identifier":
            yield Bound(label, None, field(parameter, "type"))
        else:
            yield from labels(label)


SAMPLES = SampleSyntax(
    family="python",
    grammars=("python",),
    frames=(("", ""), ("", "\n pass"), ("", ": pass"), ("", "\ndef f(): pass"), ("f(", "\n)"), ("{", "\n}")),
    names=kinds("identifier"),
    links={
        "attribute": Link("object", "attribute"),
        "call": Link("function", arguments="arguments"),
        **each("await type parenthesized_expression", Link(0)),
    },
    binders={
        "assignment": binds("left", "right", "type"),
        "named_expression": binds("name", "value"),
        "as_pattern": _as,
        "case_pattern": labels,
        **each("for_statement for_in_clause", binds("left")),
        **each("function_definition class_definition", binds("name")),
        **each("parameters lambda_parameters", _parameters),
    },
    importers={"import_statement": _import, "import_from_statement": _import_from},
    scopes=kinds("function_definition class_definition lambda"),
    keyed={"keyword_argument": "name"},
    spreads=kinds("list_splat dictionary_splat ellipsis"),
    built_in=frozenset(dir(builtins)) | kinds("self cls"),
    assignments=kinds("assignment"),
    opaque=kinds("string comment"),
    imports_each_name=True,
    prepare=_without_prompts,
    accepts=_compiles,
)
