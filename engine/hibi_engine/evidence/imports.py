"""The names that a file's import statements bind, wherever in it they stand."""

import re
from collections.abc import Callable, Iterator

from tree_sitter import Node

from ..code.parse import Source
from ..languages.language import child_of, descend, field, named, source_of
from . import EVERYTHING, Chain, Import

Bound = Iterator[tuple[str, Import]]
_KEYWORD = re.compile(rb"\b(?:import|export|exports|require|use|mod|extern|package)\b")
_SEGMENT = re.compile(r"[\w$]+")


def imports_of(source: Source) -> dict[str, list[Import]]:
    readers = _READERS.get(source.language.name, {})
    found: dict[str, list[Import]] = {}
    for keyword in _KEYWORD.finditer(source.data) if readers else ():
        # A keyword is at most this far under its statement: `const a = await import("b")`.
        for node in reversed(source.path_to(*keyword.span())[-4:]):
            if read := readers.get(node.type):
                for name, target in read(node):
                    if target not in found.setdefault(name, []):
                        found[name].append(target)
                break
    return found


def is_import(declaration: Node) -> bool:
    """`const a = require("b")`, `export default a` and `mod a;` only say where a definition is."""
    if declaration.type == "export_statement":
        return bool(child_of(declaration, {"identifier"}) and child_of(declaration, {"default"}))
    if declaration.type == "mod_item":
        return not field(declaration, "body")
    return declaration.type == "variable_declarator" and bool(_required(field(declaration, "value")))


def _text(node: Node | None) -> str:
    return source_of(node) if node else ""


def _segments(node: Node | None) -> Chain:
    return tuple(_SEGMENT.findall(_text(node)))


def _unquoted(node: Node | None) -> str:
    return _text(node).strip("\"'`")


def _python(node: Node) -> Bound:
    origin = "".join(_text(field(node, "module_name")).split())
    if child_of(node, {"wildcard_import"}):
        yield EVERYTHING, Import(origin)
    for item in node.children_by_field_name("name"):
        names, alias = _segments(field(item, "name") or item), _text(field(item, "alias"))
        if names and origin:
            yield alias or names[0], Import(origin, names)
        elif names:
            yield alias or names[0], Import(".".join(names) if alias else names[0])


def _script_import(node: Node) -> Bound:
    module = _unquoted(field(child_of(node, {"import_require_clause"}) or node, "source"))
    for clause in named(node):
        if clause.type == "import_require_clause":
            yield _text(named(clause)[0]), Import(module)
        for part in named(clause) if clause.type == "import_clause" else ():
            if part.type == "identifier":
                yield _text(part), Import(module, ("default",))
            elif part.type == "namespace_import":
                yield _segments(part)[-1], Import(module)
            else:
                yield from _specifiers(part, module)


def _script_export(node: Node) -> Bound:
    module, value = _unquoted(field(node, "source")), field(node, "value", "declaration")
    if clause := child_of(node, {"export_clause"}):
        yield from _specifiers(clause, module)
    elif namespace := child_of(node, {"namespace_export"}):
        yield _segments(namespace)[-1], Import(module)
    elif module:
        yield EVERYTHING, Import(module)
    elif value and child_of(node, {"default"}):
        label = value if value.type == "identifier" else field(value, "name")
        yield from [("default", Import("", (_text(label),)))] if label else ()


def _specifiers(clause: Node, module: str) -> Bound:
    for item in named(clause):
        name, alias = _unquoted(field(item, "name")), _unquoted(field(item, "alias"))
        if module or alias:
            yield alias or name, Import(module, (name,))


def _required(value: Node | None) -> Import | None:
    """Of `require("a")`, `require("a").b` and `await import("a")`."""
    if value and value.type == "await_expression":
        value = next(iter(named(value)), None)
    if value and value.type == "member_expression" and (whole := _required(field(value, "object"))):
        return Import(whole.module, (*whole.names, _text(field(value, "property"))))
    if value and value.type == "call_expression" and _text(field(value, "function")) in ("require", "import"):
        arguments = named(field(value, "arguments"))
        return Import(_unquoted(arguments[0])) if arguments and arguments[0].type == "string" else None
    return None


def _script_require(node: Node) -> Bound:
    target, pattern = _required(field(node, "value")), field(node, "name")
    if target and pattern and pattern.type == "identifier":
        yield _text(pattern), target
    for entry in named(pattern) if target else ():
        if target and (names := _segments(entry)):
            yield _text(field(entry, "value")) or names[0], Import(target.module, (*target.names, names[0]))


def _script_exports(node: Node) -> Bound:
    """`module.exports = a`, and `module.exports = {a: b}`."""
    value = field(node, "right")
    if not value or _text(field(node, "left")) != "module.exports":
        return
    if target := _required(value):
        yield EVERYTHING, target
    name = _text(value) if value.type == "identifier" else ""
    if value.type != "object":
        yield "default", Import("", (name,) if name else ("module", "exports"))
    for entry in named(value) if value.type == "object" else ():
        key, inner = _unquoted(field(entry, "key", "name")), field(entry, "value")
        if key and key != _text(inner):
            alias = inner and inner.type == "identifier"
            yield key, Import("", (_text(inner),) if alias else ("module", "exports", key))


def _rust_use(node: Node) -> Bound:
    stack: list[tuple[Chain, Node | None]] = [((), field(node, "argument"))]
    inline = sum(above.type == "mod_item" for above in descend(node, lambda inner: [inner.parent]))
    while stack:
        prefix, tree = stack.pop()
        if tree and tree.type in ("use_list", "scoped_use_list"):
            prefix += _segments(field(tree, "path"))
            stack += [(prefix, item) for item in named(field(tree, "list") or tree)]
        elif tree:
            own = _segments(field(tree, "path") if tree.type == "use_as_clause" else tree)
            path = tuple(name for name in prefix + own if name != "self")
            # The `super` of an inline module is this file, whose names are in sight anyway.
            if path := path[min(inline, path.count("super")) :]:
                name = EVERYTHING if tree.type == "use_wildcard" else _text(field(tree, "alias")) or path[-1]
                yield name, Import(path[0], path[1:])


def _rust_mod(node: Node) -> Bound:
    if not field(node, "body") and (name := _text(field(node, "name"))):
        before = node.prev_named_sibling
        placed = before and re.fullmatch(r'#\[path\s*=\s*"(.+)"\]', _text(before))
        yield name, Import(f"./{placed[1]}" if placed else f"mod {name}")


def _rust_crate(node: Node) -> Bound:
    name = _text(field(node, "name"))
    yield _text(field(node, "alias")) or name, Import(name)


def _go(node: Node) -> Bound:
    for spec in (spec for part in named(node) for spec in (named(part) if "list" in part.type else [part])):
        module, alias = _unquoted(field(spec, "path")), _text(field(spec, "name"))
        usual = re.sub(r"^go-|[-.]go$|-", "", re.sub(r"[./]v\d+$", "", module).rpartition("/")[2])
        yield EVERYTHING if alias == "." else alias or usual, Import(module)


def _java(node: Node) -> Bound:
    if names := _segments(child_of(node, {"scoped_identifier", "identifier"})):
        wild = node.type == "package_declaration" or child_of(node, {"asterisk"})
        yield EVERYTHING if wild else names[-1], Import(".".join(names))


_SCRIPT: dict[str, Callable[[Node], Bound]] = {
    "import_statement": _script_import,
    "export_statement": _script_export,
    "variable_declarator": _script_require,
    "assignment_expression": _script_exports,
}
_READERS: dict[str, dict[str, Callable[[Node], Bound]]] = {
    "python": dict.fromkeys(("import_statement", "import_from_statement"), _python),
    **dict.fromkeys(("typescript", "tsx", "javascript"), _SCRIPT),
    "rust": {"use_declaration": _rust_use, "mod_item": _rust_mod, "extern_crate_declaration": _rust_crate},
    "go": {"import_declaration": _go},
    "java": dict.fromkeys(("import_declaration", "package_declaration"), _java),
}
