"""One spelling for each Python type hint."""

import ast
import re
import warnings
from functools import lru_cache

_MODULE = re.compile(r"^(?:typing|typing_extensions|t|te|collections\.abc|cabc|abc)\.(?=\w+$)")
_BUILTINS = {name: name.lower() for name in ("List", "Dict", "Set", "FrozenSet", "Tuple", "Type")}
_ALIASES = {
    **_BUILTINS,
    "Text": "str",
    "Deque": "deque",
    "collections.deque": "deque",
    "DefaultDict": "defaultdict",
    "collections.defaultdict": "defaultdict",
    "re.Pattern": "Pattern",
    "re.Match": "Match",
}


@lru_cache(maxsize=4096)
def spell_hint(written: str) -> str:
    if written.isidentifier():
        return _ALIASES.get(written, written)
    try:
        return _spell(_parse(written))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return " ".join(written.split())


def _parse(written: str) -> ast.expr:
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(f"({written}\n)", mode="eval").body


def _spell(hint: ast.expr) -> str:
    return "|".join(sorted(_alternatives(hint)))


def _alternatives(hint: ast.expr) -> set[str]:
    match hint:
        case ast.Constant(str(quoted)):
            return _alternatives(_parse(quoted))
        case ast.BinOp(left, ast.BitOr(), right):
            return _alternatives(left) | _alternatives(right)
        case ast.List(items):
            return {f"[{','.join(map(_spell, items))}]"}
        case ast.Subscript(generic, index):
            return _applied(_spell(generic), index.elts if isinstance(index, ast.Tuple) else [index])
    name = _MODULE.sub("", ast.unparse(hint))
    return {_ALIASES.get(name, name)}


def _applied(generic: str, arguments: list[ast.expr]) -> set[str]:
    if generic in ("Union", "Optional"):
        union = {name for argument in arguments for name in _alternatives(argument)}
        return union | {"None"} if generic == "Optional" else union
    # A string here is a value, not a quoted type.
    if generic == "Literal":
        return {f"Literal[{ast.unparse(argument)}]" for argument in arguments}
    types = 1 if generic == "Annotated" else len(arguments)
    return {f"{generic}[{','.join([*map(_spell, arguments[:types]), *map(ast.unparse, arguments[types:])])}]"}
