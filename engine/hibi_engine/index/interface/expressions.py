"""Makes parts of the calls in a file, by the rows of the frameworks that it uses."""

import re
from abc import ABC, abstractmethod
from collections import ChainMap
from collections.abc import Iterable, Sequence

from ...formats.patterns import lazy
from ...languages.framework import Dialect, Framework, Maker, Meaning, PartKind
from ...languages.terms import TRUE, Call, Declaration, Import, Items, Name, Return, String, Term, Value
from .parts import Part, Parts, describe

SELF = ("self", "this", "cls")
COMMANDS = ("program", "command")
# A call that only looks like a framework's, such as `strings.Count(a, b)`, has another sort of receiver.
_PARSER = lazy(r"(?i)flag|fs|set|pars|group|cmd|command|opt|arg|prog|cli|app|sub|self|^[fpgy]$")


class Expressions(ABC):
    """The value of an expression is the parts that it may stand for."""

    def __init__(self, dialect: Dialect, frameworks: list[Framework]) -> None:
        self.term, self.flattened = dialect.term, dialect.flattened
        self.frameworks = frameworks
        self.found = Parts()
        self.parts = self.found.parts
        self.scope: ChainMap[str, list[int]] = ChainMap()
        self.constants: dict[str, Term] = {}  # the file's strings and records
        self.references: dict[tuple[str, str], int] = {}
        self.packages: dict[str, str] = {}  # of a parameter's type, which is where its methods are
        self.imports: dict[str, Import] = {}
        self.returned: list[int] = []
        self.makers: dict[tuple[str, str], list[tuple[Framework, Maker]]] = {}

    @abstractmethod
    def declaration(self, declared: Declaration) -> list[int]: ...

    def add(self, kind: PartKind, lines: tuple[int, int], framework: Framework | None = None) -> int:
        self.parts.append(Part(kind, lines, framework.name if framework else ""))
        return len(self.parts) - 1

    def reference(self, name: str, qualifier: str = "") -> int:
        if module := self.imports.get(qualifier):
            qualifier = f"{module.module}/{module.member}".strip("/")
        elif not qualifier and (member := self.imports.get(name)) and member.member:
            name, qualifier = member.member, member.module
        if (name, qualifier) not in self.references:
            self.references[name, qualifier] = self.add("reference", (0, 0))
            self.parts[-1].names = [name, qualifier]
        return self.references[name, qualifier]

    def label(self, value: Value | None) -> str:
        term = self.term(value) if value else None
        return term.text if isinstance(term, Name) else term.name if isinstance(term, Call) else ""

    def known(self, parts: Iterable[int]) -> list[int]:
        return [one for one in parts if self.parts[one].kind != "reference"]

    def values(self, values: Iterable[Value]) -> list[int]:
        return [*dict.fromkeys(part for value in values for part in self.value(value))]

    def value(self, value: Value | None) -> list[int]:
        term = self.term(value) if value is not None else None
        if isinstance(term, Items):
            return self.values(self.flattened(term))
        if isinstance(term, Name):
            return self.named(term)
        if isinstance(term, Call):
            return self.chain(term)
        if isinstance(term, Import):
            self.imports[term.name] = term
        elif isinstance(term, Return):
            self.returned += self.value(term.value)
        elif isinstance(term, Declaration):
            return self.declaration(term)
        return []

    def named(self, name: Name) -> list[int]:
        if not name.owner:
            is_literal = not name.text[:1].isalpha() or name.text.lower() in ("true", "false", "none", "nil")
            return [] if is_literal else self.scope.get(name.text) or [self.reference(name.text)]
        qualifier = self.label(name.owner)
        if own := self.scope.get(f"{qualifier}.{name.text}"):
            return own
        if qualifier not in SELF and (qualifier in self.scope or isinstance(self.term(name.owner), Call)):
            return self.value(name.owner)
        return [self.reference(name.text, qualifier)]

    def chain(self, call: Call) -> list[int]:
        """In a loop, since a chain of builder's methods can be hundreds long."""
        calls = [call]
        while calls[-1].receiver and isinstance(inner := self.term(calls[-1].receiver), Call):
            calls.append(inner)
        parts = self.value(calls[-1].receiver)
        for link in reversed(calls):
            parts = self.call(link, parts, is_chained=link is not calls[-1])
        return parts

    def maker(self, call: Call) -> tuple[Framework, Maker] | None:
        key = (call.name, self.label(call.receiver))
        if key not in self.makers:
            rows = [(framework, maker) for framework in self.frameworks for maker in framework.makers]
            spelled = (call.name, f"{key[1]}.{call.name}")
            self.makers[key] = [row for row in rows if any(re.fullmatch(row[1].pattern, s) for s in spelled)]
        rows = [row for row in self.makers[key] if len(call.arguments) >= row[1].fewest]
        return next((row for row in rows if row[0].name == key[1]), rows[0] if rows else None)

    def call(self, call: Call, receivers: list[int], is_chained: bool = False) -> list[int]:
        if row := self.maker(call):
            return self.make(call, receivers, *row)
        if not call.name:
            return self.record(call)
        for framework in self.frameworks:
            if receivers and (means := framework.properties.get(call.name)):
                self.apply(receivers, means, Items(call.arguments or [TRUE]), framework, call.arguments)
                return receivers
        given = self.values([*call.arguments, *(value for _, value in call.keywords)])
        qualifier = self.label(call.receiver)
        callee = self.reference(call.name, self.packages.get(qualifier, qualifier))
        for part in self.known([*given, *receivers]) or [*given, *receivers]:
            self.parts[part].uses.append(callee)
        made = [one for one in given if self.parts[one].kind in (*COMMANDS, "flag")]
        for receiver in self.known(receivers):
            self.parts[receiver].has += [one for one in made if self.parts[one].kind == "flag"]
        if is_chained or any(self.parts[one].kind in (*COMMANDS, "flag") for one in receivers):
            return receivers
        own = self.scope.get(call.name, []) if not call.receiver else []
        programs = [one for one in own if self.parts[one].kind == "program"]  # as in `yargs(argv)`
        return programs or [callee, *made]

    def record(self, call: Call) -> list[int]:
        keys = dict(call.keywords)
        for framework in self.frameworks:
            for key, means in framework.class_names.items():
                if key in keys and framework.properties.get(key):
                    command = self.add("command", call.lines, framework)
                    self.apply([command], means, keys.pop(key), framework)
                    self.apply([command], "settings", call._replace(keywords=[*keys.items()]), framework)
                    return [command]
        return self.values([*call.arguments, *keys.values()])

    def make(self, call: Call, receivers: list[int], framework: Framework, maker: Maker) -> list[int]:
        part = self.add(maker.makes, call.lines, framework)
        meanings = [*maker.arguments, *[maker.rest] * len(call.arguments)]
        for means, argument in zip(meanings, call.arguments, strict=False):
            self.apply([part], means, argument, framework)
        self.apply([part], "settings", call._replace(name="", arguments=()), framework)
        is_doubtful = self.parts[part].is_computed and not _PARSER.search(self.label(call.receiver))
        if is_doubtful and maker.use != "makes" and not any(self.parts[one].framework for one in receivers):
            self.parts[part] = Part("group", call.lines)
        elif maker.use != "makes":
            for receiver in receivers:
                self.parts[receiver].has.append(part)
        return receivers if maker.use == "chains" else [part]

    def apply(
        self,
        parts: list[int],
        means: Meaning,
        value: Value,
        framework: Framework,
        written: Sequence[Value] = (),
    ) -> None:
        terms = [self.constants.get(t.text, t) if isinstance(t, Name) else t for t in self.flattened(value)]
        records = [term for term in terms if isinstance(term, Call) and term.name in ("", "dict")]
        if means == "settings" and records:
            for key, inner in records[0].keywords:
                self.apply(parts, framework.properties.get(key, "_"), inner, framework)
        elif means == "table" and records:
            for key, inner in records[0].keywords:
                flag = Call("option", records[0].lines, None, [String(key, is_whole=bool(key)), inner])
                self.call(flag._replace(lines=getattr(self.term(inner), "lines", flag.lines)), parts)
        elif means in ("has", "subcommands", "table"):
            self.join(parts, means, self.value(value))
        else:
            self.value(value)  # for what it declares on the way
            for part in map(self.parts.__getitem__, parts):
                if part.framework or means in ("opens", "operands", "action"):
                    describe(part, means, terms, written[0] if written else value, framework)
                    # Settings that are not written out may have an alias.
                    part.is_computed |= means == "settings" and part.kind == "flag"

    def join(self, parts: list[int], means: Meaning, others: list[int]) -> None:
        for part in map(self.parts.__getitem__, parts):
            if means == "table":
                part.uses += others
                part.is_open |= len(self.known(others)) < len(others)
            elif means == "subcommands":
                part.subcommands += others
            else:
                part.has += others
