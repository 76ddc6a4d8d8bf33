"""Programs that run a project's named tasks: how each is called, and the targets that its file defines."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

import msgspec
from msgspec import Struct

from ..text import Text
from .command_lines import Word
from .runners import Invocation


class Targets(Struct, frozen=True, array_like=True, gc=False):
    lines: dict[str, int]
    is_open: bool  # it includes other files, or makes targets from patterns


def _found(text: Text, pattern: str, opens: str, start: int = 0) -> Targets:
    """The pattern's first group has names, with spaces or commas between them."""
    lines: dict[str, int] = {}
    for match in re.compile(pattern, re.MULTILINE).finditer(text.content, start):
        for name in re.findall(r"[^\s,\"'\[\]]+", next(filter(None, match.groups()), "")):
            lines.setdefault(name, text.line_at(match.start()))
    return Targets(lines, bool(re.search(opens, text.content, re.MULTILINE)))


def make_targets(text: Text) -> Targets:
    opens = r"^[ \t]*+[-s]?include\s|^%[ \t]*+:|^\.DEFAULT[ \t]*+:|\$\(eval"
    found = _found(text, r"^([^\s#:=][^\n#:=]*+)::?(?!:?=)", opens)
    # A target from a variable may be any that the file has as a word.
    if any(name.startswith("$") for name in found.lines):
        return Targets(dict.fromkeys(re.findall(r"[\w./-]+", text.content), 0) | found.lines, found.is_open)
    return found


def just_targets(text: Text) -> Targets:
    pattern = r"^alias +([\w-]+)|^mod\?? +([\w-]+)|^@?([\w-]++)(?:[ \t][^\n:]*+)?:(?!=)"
    return _found(text, pattern, r"^import\b|^set +fallback")


def task_targets(text: Text) -> Targets:
    section = re.search(r"(?m)^tasks:.*\n(?:[ \t]*+(?:#.*)?\n)*+( +)", text.content)
    if not section:
        return Targets({}, True)
    pattern = rf"^{section[1]}[\"']?([\w:.*-]+)[\"']?:(?:\s|$)|aliases:((?:.*)(?:\n +- .*)*+)"
    return _found(text, pattern, r"^includes:", section.start())


def npm_targets(text: Text) -> Targets:
    try:
        scripts = msgspec.json.decode(text.content, type=_Manifest).scripts
    except msgspec.DecodeError:
        return Targets({}, True)
    start = text.content.find('"scripts"')
    return Targets({name: text.line_at(text.content.find(f'"{name}"', start)) for name in scripts}, False)


class _Manifest(Struct):
    scripts: dict[str, object] = {}


def tox_targets(text: Text) -> Targets:
    """Tox makes an environment of any factors that its file has."""
    words = re.finditer(r"[A-Za-z_]+", text.content)
    return Targets({word[0]: text.line_at(word.start()) for word in words}, False)


def nox_targets(text: Text) -> Targets:
    pattern = r"^[ \t]*+(?:async )?def (\w+)|\b(?:name|tags) *= *(\[[^\]\n]{0,200}+\]|[\"'][^\"'\n]++)"
    return _found(text, pattern, r"name *= *(?:f[\"']|[a-z_]+[,)])")


def _operands(call: Invocation) -> Iterator[Word]:
    """Those of `make` and `task`. An option may name another folder or file, or take a value."""
    if all(re.fullmatch(r"-j\d+|-[sBk]|[^-].*", word.text) for word in call.arguments):
        yield from (word for word in call.arguments if "=" not in word.text)


def _first_operand(call: Invocation) -> Iterator[Word]:
    yield from (word for word in call.arguments[:1] if not word.text.startswith("-") and "=" not in word.text)


def _after_run(call: Invocation) -> Iterator[Word]:
    words = call.arguments
    if len(words) > 1 and words[0].text in ("run", "run-script") and not words[1].text.startswith("-"):
        yield words[1]


def _after(*options: str) -> Callable[[Invocation], Iterator[Word]]:
    def values(call: Invocation) -> Iterator[Word]:
        for option, value in zip(call.arguments, call.arguments[1:], strict=False):
            for name in re.finditer(r"[^,]+", value.text) if option.text in options else ():
                yield Word(name[0], value.start + name.start(), value.start + name.end(), value.is_literal)

    return values


class Runner(NamedTuple):
    programs: tuple[str, ...]
    files: tuple[str, ...]
    targets: Callable[[Text], Targets]
    called: Callable[[Invocation], Iterator[Word]]
    noun: str
    # The parts of a name that its file must have, where a name is more than a target.
    parts: Callable[[str], list[str]] = lambda name: [name]


def _tox_factors(name: str) -> list[str]:
    return [factor for factor in re.findall(r"[A-Za-z_]+", name) if factor not in ("py", "pypy", "t", "ALL")]


RUNNERS = (
    Runner(("make", "gmake"), ("Makefile", "makefile", "GNUmakefile"), make_targets, _operands, "target"),
    Runner(
        ("just",),
        ("justfile", "Justfile", ".justfile"),
        just_targets,
        _first_operand,
        "recipe",
        lambda name: name.split("::")[:1],
    ),
    Runner(
        ("task",), ("Taskfile.yml", "Taskfile.yaml", "taskfile.yml"), task_targets, _first_operand, "task"
    ),
    Runner(("npm", "pnpm", "yarn", "bun"), ("package.json",), npm_targets, _after_run, "script"),
    Runner(("tox",), ("tox.ini", "tox.toml"), tox_targets, _after("-e"), "environment", _tox_factors),
    Runner(
        ("nox",),
        ("noxfile.py",),
        nox_targets,
        _after("-s", "--session", "-e"),
        "session",
        lambda name: [re.split(r"\(|-(?=\d|pypy)", name)[0]],
    ),
)
BY_PROGRAM = {program: runner for runner in RUNNERS for program in runner.programs}
