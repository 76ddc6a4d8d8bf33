"""Follows a file's statements in order, to see which flags and subcommands go to which command."""

import re

from ...code.parse import parsed
from ...languages.framework import dialect_of
from ...languages.terms import Call, Declaration, Items, Name, String, Value
from ...spellings import folded
from ...text import Text
from .expressions import COMMANDS, SELF, Expressions
from .parts import Part, Parts, as_written

_FARTHEST_NAME = 30  # lines
_LONGEST_LINE = 300


def read_parts(text: Text) -> Parts:
    dialect = dialect_of(text.path)
    frameworks = [one for one in dialect.frameworks if re.search(one.mark, text.content)] if dialect else []
    source = parsed(text) if frameworks else None
    if not dialect or not source:
        return Parts()
    reader = _Reader(dialect, frameworks)
    try:
        reader.file(source.root)
    except RecursionError:
        return Parts(is_whole=False)
    reader.found.is_whole = not any(
        one.opening and re.search(one.opening, text.content) for one in frameworks
    )
    lines = text.content.split("\n")
    for part in reader.parts:
        part.line = _line_of_name(part, lines)
    return reader.found


def _line_of_name(part: Part, lines: list[str]) -> int:
    first, last = part.lines
    if part.framework and part.names:
        name = folded(max(part.names, key=len))
        for number in range(first, min(last, first + _FARTHEST_NAME, len(lines)) + 1):
            if name in folded(lines[number - 1][:_LONGEST_LINE]):
                return number
    return first


class _Reader(Expressions):
    def file(self, root: Value) -> None:
        statements = self.flattened(root)
        for one in statements:
            if isinstance(one, Declaration) and one.kind == "variable" and one.value:
                value = self.flattened(one.value)
                if len(value) == 1 and isinstance(value[0], String | Call):
                    self.constants[one.name] = value[0]
        for framework in self.frameworks:
            program = self.add("program", (1, 1), framework) if framework.programs else 0
            self.scope.update({name: [program] for name in framework.programs if name not in self.scope})
        self.values(statements)

    def declaration(self, declared: Declaration) -> list[int]:
        return self.variable(declared) if declared.kind == "variable" else self.definition(declared)

    def variable(self, declared: Declaration) -> list[int]:
        parts, owner = self.value(declared.value), self.label(declared.owner)
        if declared.decorators:
            return self.decorated(declared, [])
        if declared.owner:
            for framework in self.frameworks:
                means, holders = framework.properties.get(declared.name), self.value(declared.owner)
                if means and declared.value and owner not in SELF:
                    if means in ("has", "subcommands", "table"):
                        self.join(holders, means, parts)
                    elif not self.known(parts):
                        self.apply(holders, means, declared.value, framework)
                    return []
            self.scope.maps[-1 if owner in SELF else 0][f"{owner}.{declared.name}"] = parts
            if owner in self.scope and owner not in SELF:
                self.scope[owner] = self.scope[owner] + self.known(parts)
        elif self.known(parts) or not any(declared.name in one.programs for one in self.frameworks):
            self.scope[declared.name] = parts or [self.reference(declared.name)]
        if len(self.scope.maps) == 1 or declared.owner:
            self.found.values.setdefault(declared.name, []).extend(parts)
        return []

    def definition(self, declared: Declaration) -> list[int]:
        if declared.value:
            parts = self.value(declared.value)
        else:
            inner = self.function(declared) if declared.kind == "function" else self.type(declared)
            parts = self.decorated(declared, inner) or inner
        if declared.name and (declared.kind == "class" or self.parts[parts[0]].kind != "parameter"):
            self.found.values.setdefault(declared.name, []).extend(parts)
            self.scope[declared.name] = parts
        return parts

    def function(self, declared: Declaration) -> list[int]:
        given = self.add("parameter", (declared.line, declared.line))
        self.found.parameters.setdefault(declared.name, []).append(given)
        self.scope = self.scope.new_child({one.name: [given] for one in declared.parameters})
        self.packages |= {
            one.name: one.type.lstrip("*").partition(".")[0] for one in declared.parameters if "." in one.type
        }
        outer, self.returned = self.returned, []
        self.values(declared.body)
        if declared.name:
            self.found.values.setdefault(declared.name, []).extend(self.returned)
        self.scope, self.returned = self.scope.parents, outer
        return [given]

    def type(self, declared: Declaration) -> list[int]:
        """A class holds what its fields are, and what its methods add to their parameters."""
        at = self.add("group", (declared.line, declared.line))
        group, self.scope = self.parts[at], self.scope.new_child()
        for member in self.flattened(Items(declared.body)):
            parts = self.value(member)
            if not isinstance(member, Declaration):
                continue
            if member.kind == "variable" and not member.decorators:
                parts = self.scope.get(member.name, [])
                if not any(one.properties.get(member.name) == "has" for one in self.frameworks):
                    parts = self.known(parts)
                self.class_name(at, member)
            group.uses += [one for one in parts if self.parts[one].kind == "parameter"]
            if member.kind != "class":
                group.has += [one for one in parts if self.parts[one].kind != "parameter"]
        self.scope = self.scope.parents
        for base in self.values(declared.bases):
            is_inert = any(
                re.fullmatch(f.inert, "".join(self.parts[base].names[:1])) for f in self.frameworks
            )
            group.bases.append(base)
            group.is_open |= not is_inert and self.parts[base].kind == "reference"
        return [at]

    def class_name(self, at: int, member: Declaration) -> None:
        for framework in self.frameworks:
            means = framework.class_names.get(member.name)
            if member.value and means:
                self.parts[at].kind, self.parts[at].framework = "command", framework.name
            if member.value and self.parts[at].framework and (means or member.name == "aliases"):
                self.apply([at], means or "name", member.value, framework)

    def decorated(self, declared: Declaration, inner: list[int]) -> list[int]:
        """What its decorators make of a declaration; nothing, if no framework has any of them."""
        made, others = [], []
        for term in map(self.term, declared.decorators):
            call = Call(term.text, (declared.line,) * 2, term.owner) if isinstance(term, Name) else term
            if isinstance(call, Call) and (row := self.maker(call)):
                made += self.make(call, self.value(call.receiver), *row)
            elif not any(re.fullmatch(one.inert, self.label(call)) for one in self.frameworks):
                others += self.value(term)
        if not made:
            return []
        commands = [one for one in made if self.parts[one].kind in COMMANDS]
        holder = commands[0] if commands else self.add("group", (declared.line, declared.line))
        part = self.parts[holder]
        part.has += [one for one in made if one != holder] + others
        if declared.kind == "variable":
            for one in map(self.parts.__getitem__, made):
                if one.kind == "group":
                    one.has.append(self.reference(re.findall(r"\w+", f"_ {declared.type}")[-1]))
                elif one.default is None and declared.value:
                    one.default = as_written(declared.value)
        elif declared.kind == "class":
            part.has += inner
        elif commands:
            self.command_function(part, declared)
        return [holder]

    def command_function(self, command: Part, function: Declaration) -> None:
        framework = next(one for one in self.frameworks if one.name == command.framework)
        if command.kind == "command" and not command.names and not command.is_computed:
            name = function.name.lower().replace("_", "-")
            short = re.sub(r"-(?:command|cmd|group|grp)$", "", name)
            command.names += dict.fromkeys([short, name, function.name])
        for parameter in function.parameters:
            notes = [*parameter.decorators, *([parameter.value] if parameter.value else [])]
            made = self.known(self.values(notes))
            if framework.parameters_are_flags:
                made = made or [
                    self.add("flag" if parameter.value else "operand", (parameter.line,) * 2, framework)
                ]
                self.parameter_flag(self.parts[made[0]], parameter)
            command.has += made

    def parameter_flag(self, flag: Part, parameter: Declaration) -> None:
        value = self.term(parameter.value) if parameter.value else None
        if isinstance(value, Call) and self.maker(value):
            # Its first argument is the default, and no name.
            default = value.arguments[0] if value.arguments else dict(value.keywords).get("default")
            flag.is_computed = any(not isinstance(self.term(one), String) for one in value.arguments[1:])
        else:
            default = parameter.value
        flag.default = as_written(default) if default else None
        if flag.kind == "flag" and not flag.names:
            flag.names, flag.is_negatable = ["--" + parameter.name.lower().replace("_", "-")], True
