"""What a file says, according to its language's own parser. Nothing here comes from the engine.

Each oracle is a program that reads paths, one a line, and prints a line of JSON for each: null if it
does not parse, or else

    tokens  the syntax tree in prefix order. `id:x` may be a variable, `let:x` declares a local and
            `arg:x` a parameter. `hint:T` is a Python annotation, and `hint:` the lack of one.
    marks   [kind, name, first line, last line, first token, end token], where kind is `function`,
            `definition`, `statement`, or `clause` for a statement that shares a line with other code.
            A statement has the name of the function that it is in.
    sites   [kind, line, column, text] of each `operator`, `number`, `string` and `call`ed name.
"""

import json
import os
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).parent
ENDINGS = {
    "python": (".py",),
    "typescript": (".ts", ".tsx"),
    "rust": (".rs",),
    "go": (".go",),
    "java": (".java",),
}
PROGRAMS = {
    "python": [sys.executable, "-I", "-Wignore", HERE / "python.py"],
    "typescript": ["node", HERE / "typescript.cjs"],
    "rust": ["cargo", "run", "-q", "--manifest-path", HERE / "rust" / "Cargo.toml"],
    "go": ["go", "run", HERE / "oracle.go"],
    "java": ["java", HERE / "Oracle.java"],
}


class Unit(NamedTuple):
    """A definition or a statement."""

    file: str
    kind: str
    name: str
    first: int
    last: int
    written: list  # its tokens
    numbered: list  # the same, with each local variable as a number; in a statement, as a blank

    def says(self, other):
        """Whether a later unit is equivalent to this one."""
        return _agree(self.written, other.written) or _agree(self.numbered, other.numbered)


class File(NamedTuple):
    units: list
    sites: list


def _agree(old, new):
    return len(old) == len(new) and all(
        a == b or (a == "hint:" and b.startswith(a)) for a, b in zip(old, new, strict=True)
    )


def language_in(root):
    """The one that most of the tracked files are in."""
    return max(ENDINGS, key=lambda language: len(tracked(root, ENDINGS[language])))


def tracked(root, endings):
    listed = subprocess.check_output(["git", "ls-files", "-z"], cwd=root, encoding="utf-8").split("\0")
    return [path for path in listed if path.endswith(endings) and not (root / path).is_symlink()]


def read(root, language):
    """By path, each tracked file of the language that parses."""
    paths = tracked(root, ENDINGS[language])
    environment = {"CARGO_TARGET_DIR": f"{tempfile.gettempdir()}/hibi-oracle", **os.environ}
    listing = "".join(f"{root / path}\n" for path in paths).encode()
    lines = subprocess.check_output(PROGRAMS[language], input=listing, cwd=HERE, env=environment).splitlines()
    return {path: _file(path, **row) for path, row in zip(paths, map(json.loads, lines), strict=True) if row}


def _file(path, tokens, marks, sites):
    written = [f"id:{token[4:]}" if token.startswith(("let:", "arg:")) else token for token in tokens]
    numbered, done, variables = written.copy(), 0, defaultdict(set)
    for start, end, function in sorted((*mark[4:], mark[1]) for mark in marks if mark[0] == "function"):
        if start >= done:
            inside, done, numbers = set(tokens[start:end]), end, {}
            names = {
                f"id:{one[4:]}" for one in inside if one[:4] == "let:" and f"arg:{one[4:]}" not in inside
            }
            numbered[start:end] = (
                f"local:{numbers.setdefault(token, len(numbers))}" if token in names else token
                for token in written[start:end]
            )
        variables[function] |= names
    units = []
    for kind, name, first, last, start, end in marks:
        own = written[start:end]
        blanked = ("" if token in variables[name] or token.startswith("hint:") else token for token in own)
        units.append(
            Unit(
                path, kind, name, first, last, own, [*blanked] if kind == "statement" else numbered[start:end]
            )
        )
    return File(units, sites)
