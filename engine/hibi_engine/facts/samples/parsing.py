"""The syntax tree of a sample. A fragment is put in whichever frame makes the most of it."""

import re
from typing import NamedTuple

from tree_sitter import Node

from ...code.parse import parser_of
from ...formats.patterns import lazy
from ...languages.language import descend
from ...languages.samples import SampleSyntax, blank

# Not `...rest`, `args...` or `String... args`.
ELISION = lazy(r"(?<![\w\]>)}.])\.{3,}(?![\w\[({$*.])|…")
_ELIDED_LINE = lazy(r"^[ \t]*(?:\.{3,}|…)[,;]?[ \t]*$", re.M)
_CALLOUT = lazy(r"(?<=\s)(?:<(?:\d+|\.)> *+){1,4}$", re.M)
_QUOTE_MARK = lazy(r"^(?:[ \t]*+>(?!>))++", re.M)
_WIDE = lazy(r"[^\0-\x7f]")
_LONGEST_TRIED = 3000  # a longer sample is a whole file, or no code at all


class Tree(NamedTuple):
    root: Node
    grammar: str
    frame: tuple[str, str]
    errors: list[tuple[int, int]]  # in the sample's offsets

    @property
    def damage(self) -> int:
        return sum(end - start + 1 for start, end in self.errors)


def unquoted(code: str) -> str:
    """Without the marks of a block quote around it."""
    lines = code.split("\n")
    if len(lines) == 1 or not all(map(_QUOTE_MARK.match, lines[1:])):
        return code
    return _QUOTE_MARK.sub(blank, code)


def prepared(code: str, syntax: SampleSyntax) -> str:
    """The code as a grammar can read it, in ASCII, with each character where it was."""
    code = unquoted(code)
    if syntax.prepare:
        code = syntax.prepare(code)
    if "<" in code:
        code = _CALLOUT.sub(blank, code)
    if "..." in code or "…" in code:
        code = ELISION.sub(lambda dots: "_" * len(dots[0]), _ELIDED_LINE.sub(blank, code))
    if code.isascii():
        return code
    return _WIDE.sub(lambda wide: " " if wide[0].isspace() or wide[0] == "\u200b" else "_", code)


def parse_in(code: str, grammar: str, frame: tuple[str, str]) -> Tree:
    root = parser_of(grammar).parse(f"{frame[0]}{code}{frame[1]}".encode()).root_node
    shift, errors = len(frame[0]), []
    if root.has_error:
        for node in descend(root, _spoilt):
            if node.is_error or not _spoilt(node):
                errors.append((node.start_byte - shift, node.end_byte - shift))
    return Tree(root, grammar, frame, errors)


def _spoilt(node: Node) -> list[Node]:
    return [] if node.is_error else [child for child in node.children if child.has_error]


def trees(code: str, syntax: SampleSyntax) -> list[Tree]:
    """The sound tree of prepared code alone, or else all that were tried, the least damaged first."""
    tries = [(syntax.grammars[0], frame) for frame in syntax.frames]
    tries[2:2] = [(grammar, syntax.frames[0]) for grammar in syntax.grammars[1:]]
    found = []
    for grammar, frame in tries if len(code) < _LONGEST_TRIED else tries[:4]:
        tree = parse_in(code, grammar, frame)
        if not tree.errors:
            return [tree]
        found.append(tree)
    return sorted(found, key=lambda tree: tree.damage)
