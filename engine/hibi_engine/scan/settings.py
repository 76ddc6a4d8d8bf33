"""Names that code has as strings: flags, environment variables and configuration keys."""

import re

from tree_sitter import Node

from ..code.parse import parsed
from ..languages.language import field, named, source_of
from ..text import Text
from .things import Thing, written

_CALLS = ("call", "call_expression", "method_invocation", "annotation", "attribute_item", "new_expression")
_PAIRS = ("pair", "keyed_element")
_KEYED = ("pair", "literal_element", "arguments", "argument_list")
_DEFAULT = re.compile(r"""default(?:_?[vV]alue(?:_t)?)?\s*[=:(]\s*("[^"]*"|'[^']*'|[^,()\s]+)""")
_READS_FLAGS = re.compile(r"flag|arg|opt|switch|param|long|clap", re.I)
_TAKES_DEFAULT = re.compile(r"(?i)(?:get\w*|setdefault|(?:bool|string|u?int|float|duration)\w*)$")


def setting_at(text: Text, at: int, name: str) -> Thing | None:
    """With its default, if that stands beside it."""
    if not (source := parsed(text)):
        return None
    path = source.path_to(*source.byte_range((at, at + len(name))))[::-1]
    holder = next((node for node in path[:5] if node.type in (*_CALLS, *_PAIRS)), None)
    callee, default = "", None
    if holder and holder.type in _PAIRS:
        first, *rest = named(holder)
        default = written(rest[-1]) if rest and first in path else None
    elif holder:
        callee, default = _call(holder, path)
    if name.startswith("--") or _READS_FLAGS.search(callee[-40:]):
        kind = "flag"
    else:
        kind = "setting" if name.isupper() or _is_key(path) else "string"
    span = source.span(*(holder or path[0]).byte_range)
    return Thing(text.path, name, kind, text.line_at(at), default, span=span)


def _call(call: Node, path: list[Node]) -> tuple[str, str | None]:
    """What is called, and the default that it is given."""
    listed, whole = named(field(call, "arguments")), source_of(call)
    callee = whole.partition(source_of(listed[0]) if listed else "(")[0].rstrip("( \n\t")
    if keyword := _DEFAULT.search(whole):
        return callee, keyword[1]
    own = next((index for index, one in enumerate(listed) if one in path), len(listed))
    after = listed[own + 1 + callee.endswith("P") :]  # Go's `IntP(name, shorthand, default, usage)`
    return callee, written(after[0]) if after and _TAKES_DEFAULT.search(callee) else None


def _is_key(path: list[Node]) -> bool:
    """Whether the string at the start of the path is the first thing in a call, an entry or an index."""
    string = next((node for node in reversed(path[:2]) if "string" in node.type), path[0])
    around = path[path.index(string) + 1 :][:1]
    return any(
        "subscript" in one.type or "index" in one.type or (one.type in _KEYED and named(one)[0] == string)
        for one in around
    )
