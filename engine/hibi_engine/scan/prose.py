"""The mentions in a sentence, heading, list item, table row or directive."""

import re
from collections.abc import Iterator

from .mentions import (
    DOTTED,
    NAME,
    UNKNOWN,
    Mention,
    Reading,
    is_distinct,
    passed,
    qualified,
    split,
    without_strings,
)

FLAG = r"--[a-zA-Z][\w-]*\w"
_ENDINGS = "py|[jt]sx?|[mc]js|rs|go|java|sh|toml|ya?ml|json|md|rst"
PATH = rf"(?:\.{{0,2}}/)?(?:[\w.@-]++/)++[\w.@-]*+|[\w.-]+\.(?:{_ENDINGS})"

_DIRECTIVE = re.compile(
    r"(?:\.\. (?:\w+:)?(?:auto)?(?:class|function|method|attribute|data|exception|module|decorator|property"
    r"|envvar|option|literalinclude|include|classmethod)::|:::) +(\S.*)",
    re.S,
)
_TOKEN = re.compile(
    r"(?=[:`{<\]\[\w-])(?:"
    r"(?P<role>(?::[\w-]++){1,3}:|\{[\w:]++\})?(?P<ticks>`++)(?P<code>[^`]++)(?P=ticks)(?P<link>_|\]\(http)?"
    r"|\{@(?:code|link|linkplain|value)\s++(?P<javadoc>[^{}]++)\}|<(?:code|tt)>(?P<html>[^<>]++)</"
    r"|\[[^\[\]]*+\]\(https?:[^()]*+\)"
    r"|\]\((?P<target>[^\s()#?:]++)[^()]*+\)|\]\([^()]*+\)|\w++://\S++|<[^<>]*+>"
    rf"|(?<![\w./-])(?P<bare>{FLAG}|(?:[\w.-]++/)++[\w-]++\.\w++|{DOTTED}(?:\([^()]*+\))?))"
)
_SYMBOL = re.compile(
    rf"(?:(?:def|class|async|await|new|fn|func|function|from|import|except|raise) +)*"
    rf"(?:[~@!&$]|\*(?!_))*(?P<dot>[.#])?"
    rf"(?P<name>{DOTTED})(?:<[^<>]*>|!)?(?:(?P<call>\().*| *(?:=|: ).*|[=:?]|\[.*\])?",
    re.S,
)
_KEY = re.compile(r"""([a-z]\w*(?:[-.]\w+)+)|(?:[\w.]+\[)?["']([A-Za-z][\w.-]*)["']\]?""")
_CHAINED = re.compile(rf"\)\.({NAME})\(")
_PROSE_ROLES = re.compile(r"ref|doc|term|issue|pr|pep|rfc|mimetype|header|guilabel|kbd|math|pypi|ticket")
_MEMBER_ROLES = re.compile(r"meth|attr")


def read(text: str, kind: str) -> Iterator[Mention]:
    if directive := _DIRECTIVE.match(text):
        yield from _code(
            directive[1], directive.start(1), bool(_MEMBER_ROLES.search(text, 0, directive.start(1)))
        )
        return
    if kind == "markup":
        return
    if kind == "heading" and not text.istitle() and _SYMBOL.fullmatch(plain := text.replace("\\", "")):
        yield from _code(plain, 0)
        return
    if kind == "heading" and text.isalpha():
        yield Mention(0, text, (Reading("name", (text,)),), marked=False)
        return
    for token in _TOKEN.finditer(text):
        group = next((name for name in ("code", "javadoc", "html", "target", "bare") if token[name]), "")
        code, offset, role = token[group or 0], token.start(group or 0), token["role"] or ""
        if not group or token["link"] == "_" or _PROSE_ROLES.search(role):
            continue
        if group == "target" or "file" in role:
            yield Mention(offset, code, (Reading("path", (code,), firm=group == "target"),))
        elif group == "bare":
            if is_distinct(code.partition("(")[0]) or code.endswith("()") or code[0] == "-" or "/" in code:
                yield from (one._replace(marked=False) for one in _code(code, offset))
        else:
            if role and code.endswith(">") and "<" in code:
                offset, code = offset + code.rindex("<") + 1, code[code.rindex("<") + 1 : -1]
            elif group == "javadoc" and token[0].startswith("{@link"):
                code = re.sub(r"(?s)(?<=\))\s.*|^([^\s(]+)\s.*", r"\1", code)
            if not role.endswith(":mod:") or "." in code:  # else the whole of this project, or another
                yield from _code(code, offset, bool(_MEMBER_ROLES.search(role)))


def _code(code: str, offset: int, is_member: bool = False) -> Iterator[Mention]:
    """What a code span names."""
    offset, code = offset + len(code) - len(code.lstrip()), code.strip()
    if re.fullmatch(PATH, code):
        yield Mention(offset, code, (Reading("path", (code,)),))
    elif (symbol := _SYMBOL.fullmatch(code)) and not code.endswith(("']", '"]')):
        name, called, at = symbol["name"], bool(symbol["call"]), offset + symbol.start("name")
        parts = split(name)
        if len(parts) > 1 and parts[0] in ("self", "this", "Self", "cls"):
            parts, is_member = parts[1:], True
        if not parts:
            return
        if len(parts) == 1 and (symbol["dot"] or is_member):
            found = [Mention(at, name, (Reading("member", parts),), called)]
        else:
            found = list(qualified(at, name, parts, called))
        yield from found
        if called:
            yield from passed(without_strings(code), symbol.start("call"), found[-1], offset)
            for link in _CHAINED.finditer(code):
                yield Mention(
                    offset + link.start(1), link[1], (Reading("member", (*parts, UNKNOWN, link[1])),), True
                )
    elif key := _KEY.fullmatch(code):
        name = key[1] or key[2]
        readings = (Reading("key", (name,)), Reading("name", (name,)))
        yield Mention(offset + code.rindex(name), name, readings[: 1 + (bool(key[2]) and is_distinct(name))])
    else:
        yield from commands(code, offset)


def commands(line: str, offset: int) -> Iterator[Mention]:
    """The flags and variables of a command line. A flag is read with the program that it is given to."""
    for command in re.finditer(r"[^|;&]+", line):
        words = [word for word in command[0].split() if word not in ("$", ">", "%") and "=" not in word]
        program = words[0].rpartition("/")[2] if words and words[0][0].isalpha() else ""
        for word in re.finditer(rf"(?<![\w-]){FLAG}|\b[A-Z][A-Z0-9]*+_[A-Z0-9_]++(?==)", command[0]):
            is_flag = word[0][0] == "-"
            reading = Reading("flag", (word[0],), program) if is_flag else Reading("name", (word[0],))
            yield Mention(offset + command.start() + word.start(), word[0], (reading,))
