"""What one version of a source file defines. It is parsed only when a question needs that."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import NamedTuple

from tree_sitter import Node

from ..code import family, language_of
from ..code.language import field, named, source_of
from ..code.symbols import Symbol, enclosing, outline
from ..code.syntax import Source, parsed
from ..text import Text
from .docstrings import remark_at
from .roles import module_path, role_of

OWNER_KINDS = ("class", "type")
_HERITAGE = ("class_heritage", "extends_type_clause", "superclass", "super_interfaces", "extends_interfaces")
_CALLS = ("call", "call_expression", "method_invocation", "annotation", "attribute_item", "new_expression")
_PAIRS = ("pair", "keyed_element")
_KEYED = ("pair", "literal_element", "arguments", "argument_list")
_DEFAULT = re.compile(r"""default(?:_?[vV]alue(?:_t)?)?\s*[=:(]\s*("[^"]*"|'[^']*'|[^,()\s]+)""")
_READS_FLAGS = re.compile(r"flag|arg|opt|switch|param|long|clap", re.I)
_TAKES_DEFAULT = re.compile(r"(?i)(?:get\w*|setdefault|(?:bool|string|u?int|float|duration)\w*)$")
_TYPE_OPENERS = {
    "script": ("class ", "interface ", "type ", "enum "),
    "java": ("class ", "interface ", "record ", "enum "),
    "rust": ("struct ", "trait ", "type ", "enum "),
    "go": ("type ", "\n\t"),
}
_ASSIGNMENT = [re.compile(rf"{own}\.(\w++)(?::[^=\n]++)? *= *+(?!=)([^\n;#]*)") for own in ("this", "self")]
_WILDCARD = re.compile(r"import \*|\ndef __getattr__|globals\(\)|sys\.modules")
_IMPORT = re.compile(r"(?:import|__all__ =) ([(\[][^)\]]*|.*)")
_JOINED = re.compile(r"\w\w")
_CLOSE = re.compile(r"""["'`]|[ =/][<\[A-Z-]""")
_COMMENT_LINE = re.compile(r"[ \t]*+(?://|# |\* [A-Za-z@<{])")
_LONGEST_VALUE = 120


class Thing(NamedTuple):
    file: str
    symbol: str
    kind: str  # a definition's, or `parameter`, `attribute`, `flag`, `setting`, `string` or `path`
    line: int = 0
    value: str | None = None  # as written; a parameter's default
    parameter: str = ""
    span: tuple[int, int] = (0, 0)
    parameters: tuple["Thing", ...] = ()
    bases: tuple[str, ...] = ()
    is_open: bool = False  # it takes any keyword

    @property
    def name(self) -> str:
        if self.kind in ("flag", "setting", "string", "path"):
            return self.symbol
        return self.parameter or self.symbol.rpartition(".")[2]

    @property
    def owner(self) -> str:
        return self.symbol if self.parameter else self.symbol.rpartition(".")[0]

    @property
    def label(self) -> str:
        return f"{self.symbol}({self.parameter})" if self.parameter else self.symbol


class SourceFile:
    def __init__(self, path: str, load: Callable[[], Text]) -> None:
        self.path, self.load = path, load
        self.role, self.language, self.module = role_of(path), language_of(path), module_path(path)
        self._uses: dict[str, bool] = {}
        self._named: dict[str, list[Thing]] = {}
        self._types: dict[str, list[Thing]] = {}
        self._strings: dict[str, list[Thing]] = {}

    @cached_property
    def things(self) -> list[Thing]:
        text = self.load()
        if not (source := parsed(text)):
            return []
        found = (self._thing(text, source, symbol) for symbol in outline(source, False))
        return [thing for thing in found if not thing.symbol.startswith(("tests.", "test."))]

    @cached_property
    def _by_name(self) -> dict[str, list[Thing]]:
        index: dict[str, list[Thing]] = {}
        for thing in self.things:
            for one in (thing, *thing.parameters):
                index.setdefault(one.name, []).append(one)
        return index

    def types(self, name: str) -> list[Thing]:
        """Most files that have a type's name only use it, and need no parsing."""
        if name not in self._types:
            content = self.load().content
            is_declared = any(
                f"{opener}{name}" in content for opener in _TYPE_OPENERS.get(family(self.path), ("class ",))
            )
            self._types[name] = (
                [one for one in self.named(name) if one.kind in OWNER_KINDS] if is_declared else []
            )
        return self._types[name]

    @cached_property
    def exports_anything(self) -> bool:
        return bool(_WILDCARD.search(self.load().content))

    def named(self, name: str) -> list[Thing]:
        """Definitions, parameters, and attributes that methods assign."""
        if name not in self._named:
            is_worth_parsing = "_by_name" in vars(self) or next(self._places(name), None) is not None
            found = self._by_name.get(name, []) if is_worth_parsing else []
            self._named[name] = [*found, *self._attributes(name, found)]
        return self._named[name]

    def uses(self, word: str) -> bool:
        """Whether the word is anywhere but in comments and docstrings."""
        if word not in self._uses:
            self._uses[word] = any(map(self._is_code, self._places(word)))
        return self._uses[word]

    def imports(self, name: str) -> bool:
        if self.language != "python":
            return self.uses(name)
        return self.uses(name) and name in re.findall(r"\w+", " ".join(_IMPORT.findall(self.load().content)))

    def strings(self, value: str) -> list[Thing]:
        """Where the string is a flag's or a setting's name, with its default if that stands beside it."""
        if value not in self._strings:
            content = self.load().content
            quoted = (
                at
                for at in self._places(value)
                if content[at - 1] in "\"'`" and _CLOSE.match(content, at + len(value))
            )
            found = (self._setting(value, at) for at in quoted if self._is_code(at))
            self._strings[value] = [thing for thing in found if thing]
        return self._strings[value]

    def _places(self, word: str) -> Iterator[int]:
        """Where it stands whole, but for lines that are plainly comments."""
        content, at = self.load().content, -1
        while word and (at := content.find(word, at + 1)) >= 0:
            is_cut = (at and _JOINED.match(content, at - 1)) or _JOINED.match(content, at + len(word) - 1)
            if not is_cut and not _COMMENT_LINE.match(content, content.rfind("\n", 0, at) + 1):
                yield at

    def _is_code(self, at: int) -> bool:
        source = parsed(self.load())
        return not source or not remark_at(source, source.byte_range((at, at))[0])

    def _attributes(self, name: str, known: list[Thing]) -> Iterator[Thing]:
        if self.language in ("go", "rust", "java"):
            return
        owners = {thing.owner for thing in known if not thing.parameter}
        for match in self._assignments.get(name, ()):
            text = self.load()
            source = parsed(text)
            method = source and enclosing(source, *source.byte_range(match.span()))
            if method and (owner := method.path.rpartition(".")[0]) and owner not in owners:
                owners.add(owner)
                line = text.line_at(match.start())
                yield Thing(
                    self.path, f"{owner}.{name}", "attribute", line, match[2].strip(), span=match.span()
                )

    @cached_property
    def _assignments(self) -> dict[str, list[re.Match[str]]]:
        found: dict[str, list[re.Match[str]]] = {}
        for match in _ASSIGNMENT[self.language == "python"].finditer(self.load().content):
            found.setdefault(match[1], []).append(match)
        return found

    def _setting(self, value: str, at: int) -> Thing | None:
        text = self.load()
        if not (source := parsed(text)):
            return None
        path = source.path_to(*source.byte_range((at, at + len(value))))[::-1]
        holder = next((node for node in path[:5] if node.type in (*_CALLS, *_PAIRS)), None)
        kind, default = "flag" if value.startswith("--") else "setting", None
        if holder and holder.type in _PAIRS:
            first, *rest = named(holder)
            default = _written(rest[-1]) if rest and first in path else None
        elif holder:
            listed = named(field(holder, "arguments"))
            callee = source_of(holder).partition(source_of(listed[0]) if listed else "(")[0].rstrip("( \n\t")
            kind = "flag" if _READS_FLAGS.search(callee[-40:]) else kind
            after = listed[
                next((index for index, one in enumerate(listed) if one in path), len(listed)) + 1 :
            ]
            after = after[callee.endswith("P") :]  # Go's `IntP(name, shorthand, default, usage)`
            if keyword := _DEFAULT.search(source_of(holder)):
                default = keyword[1]
            elif after and _TAKES_DEFAULT.search(callee):
                default = _written(after[0])
        node = holder or path[0]
        if kind == "setting" and not value.isupper() and not _is_key(path):
            kind = "string"
        return Thing(self.path, value, kind, text.line_at(at), default, span=source.span(*node.byte_range))

    def _thing(self, text: Text, source: Source, symbol: Symbol) -> Thing:
        declared, holder = symbol.declared, symbol.declared.holder
        parameters = tuple(
            Thing(
                self.path,
                symbol.path,
                "parameter",
                label.start_point.row + 1,
                _written(default),
                source_of(label),
            )
            for _, label, default in source.language.parameters(holder)
        )
        listed = field(holder, "parameters") if parameters else None
        return Thing(
            self.path,
            re.sub(r"<.*>", "", symbol.path),
            declared.kind,
            declared.label.start_point.row + 1,
            _written(declared.value),
            "",
            source.span(symbol.start, symbol.end),
            parameters,
            _bases(symbol) if declared.kind in OWNER_KINDS else (),
            any(node.text and node.text.startswith(b"**") for node in named(listed)),
        )


def _is_key(path: list[Node]) -> bool:
    """Whether the string at the start of the path is the first thing in a call, an entry or an index."""
    string = next((node for node in reversed(path[:2]) if "string" in node.type), path[0])
    around = path[path.index(string) + 1 :][:1]
    return any(
        "subscript" in one.type or "index" in one.type or (one.type in _KEYED and named(one)[0] == string)
        for one in around
    )


def _written(node: Node | None) -> str | None:
    return source_of(node).strip() if node and node.end_byte - node.start_byte <= _LONGEST_VALUE else None


def _bases(symbol: Symbol) -> tuple[str, ...]:
    """What a type may get members from: what it extends, embeds, or is an alias of."""
    holder, members = symbol.declared.holder, symbol.declared.members
    clauses = [field(holder, "superclasses"), *(c for c in holder.children if c.type in _HERITAGE)]
    if not members:
        clauses.append(field(holder, "value", "type"))
    elif holder.type == "type_spec":
        clauses += [node for node in named(members) if not field(node, "name")]
    written = re.sub(r"\[.*?\]|<.*?>|\w+=[\w.]+", "", " ".join(source_of(c) for c in clauses if c))
    return tuple(name for name in re.findall(r"[\w.]+", written) if name not in ("extends", "implements"))
