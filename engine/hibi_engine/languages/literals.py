"""One spelling for each number and string."""

import re
import sys
from collections.abc import Callable

from tree_sitter import Node

from .language import Item, Rule, source_of
from .rules import group, verbatim

_DECIMAL = re.compile(r"(\d*)(\.\d*)?(?:e([+-]?\d+))?([a-z]\w*)?")
_BASES = {"0x": 16, "0o": 8, "0b": 2}
_ESCAPE = re.compile(r"\\(?:x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|.)", re.DOTALL)
_LONGEST_NUMBER = 100
_SHELL_WORD = re.compile(r"""(?:"[^"\n]*"|'[^'\n]*'|\S)+""")
_PLAIN_STRING = re.compile(r"""(['"])([^'"\\$#`!]*)\1""")


def spell_number(written: str, floats_differ: bool = True) -> str:
    """`0xFF` is `255` and `1e3` is `1000.0`. `1000` is another number where floats are a type."""
    plain = written.lower().replace("_", "")
    if len(plain) > _LONGEST_NUMBER or plain.isdigit():
        return plain
    if base := _BASES.get(plain[:2]):
        try:
            return str(int(plain, base))
        except ValueError:
            return plain
    match = _DECIMAL.fullmatch(plain)
    if not match or not (match[2] or match[3]):
        return plain
    fraction = (match[2] or ".")[1:]
    digits = (match[1] + fraction).lstrip("0")
    significant = digits.rstrip("0")
    exponent = int(match[3] or 0) - len(fraction) + len(digits) - len(significant) if digits else 0
    if not floats_differ and 0 <= exponent < _LONGEST_NUMBER:
        return (significant or "0") + "0" * exponent
    return f"{significant or 0}e{exponent}{match[4] or ''}"


def number(node: Node) -> list[Item]:
    return [(spell_number(source_of(node)), node)]


def signed(numbers: frozenset[str], spell: Callable[[str], str] = spell_number) -> Rule:
    """For unary operators: to a reader `-1` is one value."""

    def rule(node: Node) -> list[Item]:
        children = node.children
        if len(children) == 2 and children[0].type == "-" and children[1].type in numbers:
            return [("-" + spell(source_of(children[1])), node)]
        return group(node.type, children)

    return rule


def octal_number(node: Node) -> list[Item]:
    return [(spell_octal(source_of(node)), node)]


def spell_octal(written: str) -> str:
    """For languages in which `0644` is `0o644`."""
    is_octal = written[0] == "0" and written[1:].replace("_", "").isdigit()
    return spell_number("0o" + written[1:] if is_octal else written)


def spell_string(content: str) -> str:
    """The inside of a string, whichever quotes were around it."""
    return _spell_controls(_ESCAPE.sub(_spell_escape, content) if "\\" in content else content)


def spell_raw(content: str) -> str:
    return _spell_controls(content.replace("\\", "\\\\"))


def _spell_controls(content: str) -> str:
    return content.replace("\n", "\\n").replace("\t", "\\t")


def string(node: Node) -> list[Item]:
    """A rule for a string between single marks, with nothing interpolated."""
    return [('"' + spell_string(source_of(node)[1:-1]), node)]


def _spell_escape(match: re.Match[str]) -> str:
    escape = match[0]
    if escape[1] in "'\"":
        return escape[1]
    if escape[1] == "\n":
        return ""
    if escape[1] in "uU" and escape[2:] and 0x80 <= (code := int(escape[2:], 16)) <= sys.maxunicode:
        return chr(code)
    return escape[:2] + escape[2:].lower()


def plain_string(node: Node) -> list[Item]:
    """The kind of quotes matters only when there is something to escape or interpolate."""
    plain = _PLAIN_STRING.fullmatch(source_of(node))
    return [(f'"{plain[2]}"', node)] if plain else verbatim(node)


def shell_words(command: str) -> list[str]:
    """Without the spaces and line continuations between them."""
    return _SHELL_WORD.findall(command.replace("\\\n", " "))


def unquoted(label: Node) -> str:
    written = source_of(label)
    return written[1:-1] if written[:1] in ("'", '"') else written
