"""The oracle for Python, on the standard library's `ast`."""

import ast
import json
import sys
from pathlib import Path

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
SIMPLE = (ast.Assign, ast.AugAssign, ast.Return, ast.Raise, ast.Expr, ast.Assert)
SIGNS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.Gt: ">"}


def hint(node):
    """The members of the union that an annotation is."""
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        try:
            return hint(ast.parse(node.value.strip(), mode="eval").body)
        except SyntaxError:
            return {node.value}
    if isinstance(node, ast.BinOp):
        return hint(node.left) | hint(node.right)
    if isinstance(node, ast.List | ast.Tuple):
        return {str([sorted(hint(item)) for item in node.elts])}
    if isinstance(node, ast.Subscript):
        (outer,), inner = (
            hint(node.value),
            node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice],
        )
        if outer in ("Optional", "Union"):
            return set().union(*map(hint, inner), ["None"] * (outer == "Optional"))
        return {f"{outer}{[sorted(hint(item)) for item in inner]}"}
    module, _, name = ast.unparse(node).rpartition(".")
    if module not in ("", "typing", "t", "te", "typing_extensions", "collections.abc", "cabc", "abc"):
        return {f"{module}.{name}"}
    return {name.lower() if name in ("List", "Dict", "Set", "FrozenSet", "Tuple", "Type") else name}


class Reader:
    def __init__(self, source):
        self.tokens, self.marks, self.sites = [], [], []
        self.lines = source.split("\n")
        self.visit(ast.parse(source), "", False)

    def visit(self, node, scope, local):
        if isinstance(node, ast.Expr) and isinstance(getattr(node.value, "value", None), str):
            return
        start, mark = len(self.tokens), None
        if isinstance(node, (*FUNCTIONS, ast.ClassDef)):
            scope, local = f"{scope}.{node.name}".lstrip("."), isinstance(node, FUNCTIONS)
            mark = "function" if local else "definition", scope
        elif isinstance(node, ast.Assign | ast.AnnAssign) and not local:
            target = node.targets[0] if isinstance(node, ast.Assign) else node.target
            mark = isinstance(target, ast.Name) and ("definition", f"{scope}.{target.id}".lstrip("."))
        elif local and isinstance(node, (*SIMPLE, ast.AnnAssign)):
            mark = "statement", scope
        self.note_site(node)
        for part in self.parts(node):
            if isinstance(part, ast.AST):
                self.visit(part, scope, local)
            else:
                self.tokens.append(part)
        if mark:
            first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
            self.marks.append([*mark, first, node.end_lineno, start, len(self.tokens)])

    def parts(self, node):
        def hinted(annotation):
            return "hint:" + ("|".join(sorted(hint(annotation))) if annotation else "")

        match node:
            case ast.Name(name, context):
                return [("let:" if isinstance(context, ast.Store) else "id:") + name]
            case ast.Constant(value):
                return [f"constant:{value!r}"]
            case ast.JoinedStr([ast.Constant() as text]):
                return [text]
            case ast.arg(name, annotation):
                return [f"arg:{name}", hinted(annotation)]
            case ast.AnnAssign(target, annotation, value):
                return ["Assign", target, hinted(annotation), value or "", ")"]
            case ast.Assign(targets, value):
                return ["Assign", *targets, "hint:", value, ")"]
        parts = [type(node).__name__]
        for name, value in ast.iter_fields(node):
            if name == "returns":
                parts.append(hinted(value))
            elif name == "name" and isinstance(node, ast.ExceptHandler):
                parts.append(f"let:{value}")
            else:
                values = value if isinstance(value, list) else [value]
                parts += [name, *(one if isinstance(one, ast.AST) else repr(one) for one in values)]
        return [*parts, ")"]

    def note_site(self, node):
        match node:
            case ast.Constant(int(value)) if not isinstance(value, bool):
                self.sites.append(["number", node.lineno, node.col_offset, str(value)])
            case ast.Constant(str(value)):
                self.sites.append(["string", node.lineno, node.col_offset, f'"{value}"'])
            case ast.Call(ast.Name(name) | ast.Attribute(_, name) as called):
                self.sites.append(["call", called.end_lineno, called.end_col_offset - len(name), name])
            case ast.BinOp(left, sign) | ast.Compare(left, [sign, *_]) if type(sign) in SIGNS:
                self.sites.append(["operator", left.end_lineno, left.end_col_offset + 1, SIGNS[type(sign)]])


if __name__ == "__main__":
    for path in sys.stdin.read().splitlines():
        try:
            reader = Reader(Path(path).read_text("utf-8-sig"))
            print(json.dumps({"tokens": reader.tokens, "marks": reader.marks, "sites": reader.sites}))
        except (SyntaxError, ValueError):
            print("null")
