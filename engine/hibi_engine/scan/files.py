"""One version of a source file. It is parsed only when a question needs that."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property

from ..code import family, language_of
from ..code.parse import parsed
from ..code.symbols import enclosing
from ..text import Text
from .docstrings import remark_at
from .roles import module_path, role_of
from .settings import setting_at
from .things import OWNER_KINDS, Thing, things_in
from .values import value_of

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
_IMPORT_LINE = re.compile(
    r"""[ \t]*+(?:(?:import|from|use|extern crate) |(?:\w+ )?"[\w./-]+"\n)|.*\brequire\("""
)
_GONE = re.compile(r" (?:(?:was|been|is) (?:removed|retired|renamed)|no longer)\b")
_GIVEN = re.compile(r"""["']?\s*+(?::|=(?!=)|\?\?|\|\|)\s*+([^,;\n#}]++)""")
_LONGEST_LINE = 200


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
        return things_in(self.load())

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
            self._uses[word] = any(
                self._is_code(at) and not self._is_obituary(at) for at in self._places(word)
            )
        return self._uses[word]

    def imports(self, name: str) -> bool:
        if self.language != "python":
            return self.uses(name)
        return self.uses(name) and name in re.findall(r"\w+", " ".join(_IMPORT.findall(self.load().content)))

    def depends_on(self, module: str) -> bool:
        content = self.load().content
        return any(_IMPORT_LINE.match(content, _line_start(content, at)) for at in self._places(module))

    def given_to(self, name: str) -> list[str]:
        """What the code assigns to the name, or falls back on without it."""
        content = self.load().content
        given = ((at, _GIVEN.match(content, at + len(name))) for at in self._places(name))
        return [match[1].strip() for at, match in given if match and value_of(match[1]) and self._is_code(at)]

    def strings(self, value: str) -> list[Thing]:
        """Where the string is a flag's or a setting's name, with its default if that stands beside it."""
        if value not in self._strings:
            content = self.load().content
            quoted = (
                at
                for at in self._places(value)
                if content[at - 1] in "\"'`" and _CLOSE.match(content, at + len(value))
            )
            found = (setting_at(self.load(), at, value) for at in quoted if self._is_code(at))
            self._strings[value] = [thing for thing in found if thing]
        return self._strings[value]

    def _places(self, word: str) -> Iterator[int]:
        """Where it stands whole, but for lines that are plainly comments."""
        content, at = self.load().content, -1
        while word and (at := content.find(word, at + 1)) >= 0:
            is_cut = (at and _JOINED.match(content, at - 1)) or _JOINED.match(content, at + len(word) - 1)
            if not is_cut and not _COMMENT_LINE.match(content, _line_start(content, at)):
                yield at

    def _is_obituary(self, at: int) -> bool:
        """In a message which says that it is gone."""
        content = self.load().content
        line = content[_line_start(content, at) : at + _LONGEST_LINE].partition("\n")[0]
        before = content[_line_start(content, at) : at]
        return bool(_GONE.search(line)) and any(before.count(mark) % 2 for mark in "\"'") and "(" in before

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
                # `self.timeout = timeout` has the parameter's default.
                value = match[2].strip()
                copied = tuple(
                    one for one in self._by_name.get(value, ()) if one.parameter and one.symbol == method.path
                )
                thing = Thing(
                    self.path,
                    f"{owner}.{name}",
                    "attribute",
                    text.line_at(match.start()),
                    value,
                    span=match.span(),
                )
                yield thing._replace(value=copied[0].value or value, parameters=copied) if copied else thing

    @cached_property
    def _assignments(self) -> dict[str, list[re.Match[str]]]:
        found: dict[str, list[re.Match[str]]] = {}
        for match in _ASSIGNMENT[self.language == "python"].finditer(self.load().content):
            found.setdefault(match[1], []).append(match)
        return found


def _line_start(content: str, at: int) -> int:
    earliest = max(0, at - _LONGEST_LINE)
    return max(earliest, content.rfind("\n", earliest, at) + 1)
