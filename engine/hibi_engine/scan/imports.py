"""The imports of a code example, in any of the languages."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from .mentions import DOTTED, NAME, split

IMPORT = re.compile(
    r"\bfrom +(?P<python>[\w.]+) +import +(?P<listed>\([^()]*\)|.+)"
    r"""|\b(?:import|const|let|var) ++(?:type ++)?(?P<bound>[\w$, *]{0,80}(?:\{[^{}]*+\})?)"""
    r"""\s*+(?:from|= *require\() *"""
    r"""["'](?P<script>[^"']+)["']"""
    r"|\buse +(?P<rust>\w[\w:]*?)::(?P<used>\{[^;]*\}|\w+(?: as \w+)?);"
    r"|\bimport +(?:static +)?(?P<whole>[\w.]*\w)(?: +as +(?P<alias>\w+))?"
    r"""|^[ \t]*(?:import +)?(?:(?P<short>\w+) +)?"(?P<go>[\w./-]+)"$""",
    re.M,
)
_ALIASED = re.compile(rf"(?:type +)?({DOTTED})(?: +as +({NAME}))?")
RELATIVE = "."


class Import(NamedTuple):
    offset: int
    local: str  # the name that it binds, where that is not its first
    parts: tuple[str, ...]  # starts with RELATIVE for a file of the reader's own


def imports(code: str) -> Iterator[Import]:
    for match in IMPORT.finditer(code):
        if match["whole"]:
            parts = split(match["whole"]) or (RELATIVE,)
            yield Import(match.start("whole"), match["alias"] or parts[-1] * parts[-1][0].isupper(), parts)
        elif match["go"]:
            name = re.sub(r"[/.]v\d+$", "", match["go"]).rpartition("/")[2]
            yield Import(match.start("go"), match["short"] or name, (name or RELATIVE,))
        else:
            yield from _listed(match)


def _listed(match: re.Match[str]) -> Iterator[Import]:
    module = match["python"] or match["script"] or match["rust"]
    package = module.split("/")[module[0] == "@" and "/" in module].replace("-", "_")
    origin = (module[0] != "." and split(package)) or (RELATIVE,)
    group = next((name for name in ("listed", "bound", "used") if match[name]), "")
    listed = match[group].partition("#")[0] if group else ""
    for name in _ALIASED.finditer(listed):
        is_default = group == "bound" and "{" not in listed[: name.start()]
        if parts := split(name[1]):
            offset = match.start(group) + name.start(1)
            yield Import(offset, name[2] or parts[-1], origin if is_default else origin + parts)
