"""The mentions in a page's code examples. Its imports and assignments say what each name stands for."""

import re
from collections.abc import Iterator

from .mentions import (
    CALL,
    DOTTED,
    NAME,
    Mention,
    Reading,
    is_distinct,
    passed,
    qualified,
    split,
    without_strings,
)
from .passages import Passage
from .prose import PATH, commands, read

_SHELLS = {"sh", "bash", "shell", "console", "zsh", "fish", "shell-session", "powershell", "bat", "env"}
_DATA = {"yaml", "yml", "toml", "ini", "json", "jsonc", "cfg"}
_NOT_CODE = {"text", "txt", "none", "output", "log", "pytb", "http", "xml", "css", "sql", "mermaid", "diff"}
_PROMPT = re.compile(r"^[ \t]*+(?:\([\w.-]+\) )?[$%] .*(?:(?<=\\)\n.*)*", re.M)
_COMMENT = re.compile(r"(?<![^\s])(?:# |//).*|/\*[\s\S]*?\*/")
_OUTPUT = re.compile(r"^(?![ \t]*+(?:>>>|\.\.\.)).*", re.M)
_KEY = re.compile(r"""^[ \t-]*+["']?([A-Za-z][\w.-]*+)["']?[ \t]*[:=]""", re.M)
_SUBSCRIPT = re.compile(r"""\[["']([A-Z][A-Z0-9]*+_\w++)["']\]""")
_IMPORT = re.compile(
    r"\bfrom +(?P<python>[\w.]+) +import +(?P<listed>\([^()]*\)|.+)"
    r"""|\b(?:import|const|let|var) +(?:type +)?(?P<bound>[\w$, *]*(?:\{[^{}]*\})?)\s*(?:from|= *require\() *"""
    r"""["'](?P<script>[^"']+)["']"""
    r"|\buse +(?P<rust>\w[\w:]*?)::(?P<used>\{[^;]*\}|\w+(?: as \w+)?);"
    r"|\bimport +(?:static +)?(?P<whole>[\w.]*\w)(?: +as +(?P<alias>\w+))?"
    r"""|^[ \t]*(?:import +)?(?:(?P<short>\w+) +)?"(?P<go>[\w./-]+)"$""",
    re.M,
)
_ALIASED = re.compile(rf"(?:type +)?({DOTTED})(?: +as +({NAME}))?")
_DEFINED = re.compile(
    rf"\b(?:def|class|fn|func|function|struct|enum|trait|interface|type|void)\s++(?:\([^()]*\) *)?({NAME})"
)
_DECLARED_FLAG = re.compile(r"""(?i)(?:flag|option|add_?argument|\.long)[^"'\n]{0,40}["'](?:--)?([\w-]++)""")
_VALUE = r"(?:await |new |&)*"
_BINDING = re.compile(
    rf"(?<![\w.])(?P<name>{NAME})(?:, \w+)?(?:: *[\w<>\[\].]+)? *:?= *{_VALUE}(?P<value>{DOTTED})?(?![=>])"
    rf"|\bwith +(?P<entered>{DOTTED})\(.*\) +as +(?P<as>{NAME})"
)
_USE = re.compile(
    rf"(?<![\w$.:/-])(?P<name>{DOTTED})(?:(?P<open>\(|\{{| \{{(?=\s*\w+:)))?|(?<=[)\s])\.(?P<link>{NAME})\("
)
_MAX_LINKS = 12
LOCAL: tuple[str, ...] = ()


class Examples:
    """The examples of one file, read in order."""

    def __init__(self, passages: list[Passage]) -> None:
        code = "\n".join(passage.shown for passage in passages if passage.kind == "code-block")
        self.own = set(_DEFINED.findall(code))
        self.flags = set(_DECLARED_FLAG.findall(code))
        self.imports = {local: parts for _, local, parts in _imports(code)}
        self.variables: dict[str, tuple[str, ...]] = {}  # what each was made by

    def mentions(self, passage: Passage) -> Iterator[Mention]:
        code, language = passage.shown, passage.language
        if prompts := list(_PROMPT.finditer(code)):
            for prompt in prompts:
                yield from _shell(prompt[0], prompt.start())
        elif language in _SHELLS:
            for line in re.finditer(r"^[ \t]*+[^#\s].*(?:(?<=\\)\n.*)*", code, re.M):
                yield from _shell(line[0], line.start())
        elif language in _DATA:
            yield from (
                Mention(key.start(1), key[1], (Reading("key", (key[1],)),)) for key in _KEY.finditer(code)
            )
        elif language not in _NOT_CODE:
            yield from self._program(_OUTPUT.sub(_blank, code) if ">>> " in code else code)

    def _program(self, code: str) -> Iterator[Mention]:
        for offset, _, parts in _imports(code):
            if len(parts) > 1 and parts[0] != ".":
                for one in qualified(offset, ".".join(parts), parts, False):
                    yield one._replace(readings=one.readings[:1])
        for key in _SUBSCRIPT.finditer(code):
            yield Mention(key.start(1), key[1], (Reading("key", (key[1],)),))
        for comment in _COMMENT.finditer(without_strings(code)):
            remarks = (one for one in read(comment[0], "sentence") if one.readings[0].kind == "name")
            for one in remarks:
                if (
                    (head := one.readings[0].parts[0]) not in self.own
                    and head not in self.imports
                    and head not in self.variables
                    and is_distinct(one.readings[0].name)
                ):
                    yield one._replace(offset=comment.start() + one.offset)
        for line in re.finditer(r"^.* --[a-z].*", code, re.M):
            yield from commands(line[0], line.start())
        code = _COMMENT.sub(_blank, without_strings(_IMPORT.sub(_blank, code)))
        bindings = list(_BINDING.finditer(code))[::-1]
        chain: tuple[str, ...] = ()
        for use in _USE.finditer(code):
            while bindings and bindings[-1].end() <= use.start():
                binding = bindings.pop()
                made_by = self._expanded(split(binding["value"] or binding["entered"] or ""))
                self.variables[binding["name"] or binding["as"]] = made_by[:_MAX_LINKS]
            if use["link"]:
                if chain and use["link"] not in self.own:
                    reading = Reading("member", (*chain, CALL, use["link"]))
                    yield Mention(use.start("link"), use["link"], (reading,), True)
                continue
            written = split(use["name"])
            if not written or (len(written) == 1 and not use["open"] and not written[0][0].isupper()):
                continue
            parts = self._expanded(written)
            if use["open"] and code.count("(", 0, use.start()) == code.count(")", 0, use.start()):
                chain = parts
            if not parts or parts[-1] in self.own - self.imports.keys():
                continue
            found = list(qualified(use.start(), use["name"], parts, bool(use["open"])))
            # What a name stands for was a mention where it was bound.
            found = [one for one in found if len(one.readings[0].parts) > len(parts) - len(written)]
            if written[0] in self.imports:
                found = [one._replace(readings=one.readings[: 1 + (len(written) > 1)]) for one in found]
            yield from found
            if use["open"] and found:
                yield from passed(code, use.end() - 1, found[-1])

    def _expanded(self, parts: tuple[str, ...]) -> tuple[str, ...]:
        """With what the first name stands for. Nothing, if that is the example's own."""
        if not parts or parts[0] in ("self", "this", "super", "cls"):
            return LOCAL
        origin = self.variables.get(parts[0]) if len(parts) > 1 else None
        origin = self.imports.get(parts[0]) if origin is None else origin
        if origin is None:
            return LOCAL if parts[0] in self.own else parts
        if len(origin) > 1 and origin[-1] in ("new", "default"):
            origin = origin[:-1]
        return (*origin, *parts[1:]) if origin and origin[0] != "." else LOCAL


def _imports(code: str) -> Iterator[tuple[int, str, tuple[str, ...]]]:
    """The offset, the local name and the full name of each import. That of a relative one starts with a dot."""
    for match in _IMPORT.finditer(code):
        if match["whole"]:
            parts = split(match["whole"])
            is_class = parts[-1][0].isupper()
            yield (
                match.start("whole"),
                match["alias"] or parts[-1] if is_class or match["alias"] else "",
                parts,
            )
            continue
        if match["go"]:
            name = re.sub(r"/v\d+$|\.v\d+$", "", match["go"]).rpartition("/")[2]
            yield match.start("go"), match["short"] or name, (name or ".",)
            continue
        module = match["python"] or match["script"] or match["rust"]
        package = module.split("/")[module[0] == "@" and "/" in module].replace("-", "_")
        origin = (".",) if module[0] == "." else split(package) or (".",)
        group = next((name for name in ("listed", "bound", "used") if match[name]), "")
        listed = match[group].partition("#")[0] if group else ""
        for name in _ALIASED.finditer(listed):
            is_default = group == "bound" and "{" not in listed[: name.start()]
            parts = split(name[1])
            if parts:
                yield (
                    match.start(group) + name.start(1),
                    name[2] or parts[-1],
                    origin + (() if is_default else parts),
                )


def _shell(line: str, offset: int) -> Iterator[Mention]:
    yield from commands(line, offset)
    for word in re.finditer(rf"(?<!\S)(?:{PATH})(?!\S)", line):
        if "/" in word[0]:
            yield Mention(offset + word.start(), word[0], (Reading("path", (word[0],)),))


def _blank(match: re.Match[str]) -> str:
    return re.sub(r".", " ", match[0])
