"""Finds what a command line runs, through programs that only start another: `sudo`, `npx`, `python -m`."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from .command_lines import CommandLine, Word

Via = Literal["name", "package", "module", "file", "default"]


class Invocation(NamedTuple):
    program: Word
    arguments: tuple[Word, ...]
    via: Via = "name"  # what `program` is. `default` is the package's only executable, as in `cargo run`.

    @property
    def name(self) -> str:
        """Without a folder, a package's version or `.exe`."""
        if self.via in ("package", "file"):
            return re.sub(r"(?<=.)(?:@|==)[^/]*$", "", self.program.text)
        return re.split(r"[/\\]", self.program.text)[-1].removesuffix(".exe")


class _Runner(NamedTuple):
    via: Via
    valued: str = ""  # its own options that take a value


_UV = "--with --python -p --from --group --extra --project --directory --package --spec --env-file"
_RUNNERS = {
    **dict.fromkeys(("time", "exec", "nohup", "command", "bundle exec", "pipenv run"), _Runner("name")),
    **dict.fromkeys(("poetry run", "pdm run", "hatch run", "rye run", "go tool"), _Runner("name")),
    **dict.fromkeys(
        ("pnpm exec", "yarn exec", "yarn run", "yarn", "pnpm"), _Runner("name", "--filter -F -C")
    ),
    **dict.fromkeys(("npx", "pnpx", "bunx", "npm exec"), _Runner("package", "-p --package")),
    **dict.fromkeys(("pnpm dlx", "yarn dlx", "bun x"), _Runner("package", "-p --package")),
    **dict.fromkeys(("uvx", "uv tool run", "pipx run"), _Runner("package", _UV)),
    **dict.fromkeys(("node", "tsx", "ts-node", "bun", "bun run"), _Runner("file", "-r --require --import")),
    "sudo": _Runner("name", "-u -g"),
    "uv run": _Runner("name", _UV),
    "python": _Runner("file", "-W -X"),
    "go run": _Runner("file", "-tags -ldflags -mod"),
}
_PYTHON = re.compile(r"(?:python|pypy)[\d.]*|py")
_DEEPEST = 6


def invocations(line: CommandLine) -> Iterator[Invocation]:
    """The command as written, and then each one that it starts."""
    current = Invocation(line.words[0], line.words[1:]) if line.words else None
    for _ in range(_DEEPEST):
        if not current:
            return
        yield current
        current = _started_by(current)


def _started_by(outer: Invocation) -> Invocation | None:
    name = "python" if _PYTHON.fullmatch(outer.name) else outer.name
    spelling = [name, *(word.text for word in outer.arguments[:2])]
    if spelling[:2] == ["cargo", "run"]:
        return _cargo_run(outer.arguments)
    for length in range(len(spelling), 0, -1):
        if runner := _RUNNERS.get(" ".join(spelling[:length])):
            return _first_operand(runner, outer.arguments[length - 1 :])
    return None


def _first_operand(runner: _Runner, words: Sequence[Word]) -> Invocation | None:
    via, at = runner.via, 0
    while at < len(words) and words[at].text.startswith("-"):
        option = words[at].text
        if option in ("-c", "-e", "--eval"):
            return None
        if option == "-m":
            via = "module"
        at += 2 if option in runner.valued.split() else 1
    if at >= len(words):
        return None
    rest = tuple(words[at + 1 :])
    if via == "package" and rest and rest[0].text == "--":
        rest = rest[1:]
    return Invocation(words[at], rest, via)


def _cargo_run(words: tuple[Word, ...]) -> Invocation | None:
    texts = [word.text for word in words]
    end = texts.index("--") if "--" in texts else len(texts)
    if any(text.startswith("--example") for text in texts[:end]):
        return None
    ways: tuple[tuple[str, Via], ...] = (("--bin", "name"), ("-p", "package"), ("--package", "package"))
    for option, via in ways:
        if option in texts[: end - 1]:
            return Invocation(words[texts.index(option) + 1], words[end + 1 :], via)
    return Invocation(words[0], words[end + 1 :], "default")
