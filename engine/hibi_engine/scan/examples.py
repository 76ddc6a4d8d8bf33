"""The mentions in a page's code examples. Its imports and assignments say what each name stands for."""

import re
from collections.abc import Iterator

from .imports import IMPORT, RELATIVE, imports
from .mentions import (
    DOTTED,
    NAME,
    RESULT,
    UNKNOWN,
    Mention,
    Reading,
    closing,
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
_COMMENT = re.compile(r"(?<!\S)(?:(?:# |//).*|/\*[\s\S]*?(?:\*/|\Z))")
_OUTPUT = re.compile(r"^(?![ \t]*+(?:>>>|\.\.\.)).*", re.M)
_KEY = re.compile(r"""^[ \t-]*+["']?([A-Za-z][\w.-]*+)["']?[ \t]*[:=]""", re.M)
_SUBSCRIPT = re.compile(r"""\[["']([A-Z][A-Z0-9]*+_\w++)["']\]""")
_DEFINED = re.compile(
    rf"\b(?:def|class|fn|func|function|struct|enum|trait|interface|type|void)\s++(?:\([^()]*\) *)?({NAME})"
)
_DECLARED_FLAG = re.compile(
    r"""(?i)(?:flag|option|add_?argument|\.long)[^"'\n]{0,40}["'](?:-\w[\s,|"']++)?(?:--)?([\w-]++)"""
)
_BINDING = re.compile(
    rf"(?<![\w.])(?P<name>{NAME})(?:, \w+)?(?:: *[\w<>\[\].]+)?"
    rf" *:?= *(?:await |new |&)*(?P<value>{DOTTED})?(?![=>])"
    rf"|\bwith +(?P<entered>{DOTTED})(?=\(.{{0,200}}\) +as +(?P<as>{NAME}))"
    rf"|(?<=[(,]) ?(?P<typed>[a-z]\w*+)(?:: &?| \*?)(?P<type>(?:\w++\.)*+[A-Z]\w*+)(?=[,)])"
)
_USE = re.compile(
    rf"(?<![\w$.:/-])(?P<name>{DOTTED})(?:(?P<open>\(|\{{| \{{(?=\s*\w+:)))?|(?<=[)\s])\.(?P<link>{NAME})\("
)
_LINK = re.compile(r"\s*+\.(?!unwrap|expect|await)")
_MAX_LINKS = 12
LOCAL: tuple[str, ...] = ()


class Examples:
    """The examples of one file, read in order."""

    def __init__(self, passages: list[Passage]) -> None:
        code = "\n".join(passage.shown for passage in passages if passage.kind == "code-block")
        self.imports = {one.local: one.parts for one in imports(code)}
        self.own = set(_DEFINED.findall(code)) - self.imports.keys()
        self.flags = set(_DECLARED_FLAG.findall(code))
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
        for offset, _, parts in imports(code):
            if len(parts) > 1 and parts[0] != RELATIVE:
                for one in qualified(offset, ".".join(parts), parts, False):
                    yield one._replace(readings=one.readings[:1])
        for key in _SUBSCRIPT.finditer(code):
            yield Mention(key.start(1), key[1], (Reading("key", (key[1],)),))
        for line in re.finditer(r"^.* --[a-z].*", code, re.M):
            yield from commands(line[0], line.start())
        code = without_strings(IMPORT.sub(_blank, code))
        for comment in _COMMENT.finditer(code):
            yield from self._remarks(comment)
        yield from self._uses(_COMMENT.sub(_blank, code))

    def _remarks(self, comment: re.Match[str]) -> Iterator[Mention]:
        for one in read(comment[0], "sentence"):
            first = one.readings[0]
            is_bound = any(first.parts[0] in names for names in (self.own, self.imports, self.variables))
            if first.kind == "name" and is_distinct(first.name) and not is_bound:
                yield one._replace(offset=comment.start() + one.offset)

    def _uses(self, code: str) -> Iterator[Mention]:
        bindings = list(_BINDING.finditer(code))[::-1]
        chain: tuple[str, ...] = ()  # the call that the statement started with
        depth = done = 0
        for use in _USE.finditer(code):
            while bindings and bindings[-1].end() <= use.start():
                self._bind(bindings.pop())
            depth += code.count("(", done, use.start()) - code.count(")", done, use.start())
            done = use.start()
            if use["link"]:
                if chain and not depth and use["link"] not in self.own:
                    reading = Reading("member", (*chain, UNKNOWN, use["link"]))
                    yield Mention(use.start("link"), use["link"], (reading,), True)
            elif written := split(use["name"]):
                chain = self._expanded(written) if use["open"] and not depth else chain
                yield from self._use(use, written)

    def _use(self, use: re.Match[str], written: tuple[str, ...]) -> Iterator[Mention]:
        parts = self._expanded(written)
        is_variable = len(written) == 1 and not use["open"] and not written[0][0].isupper()
        if is_variable or not parts or parts[-1] in self.own:
            return
        found = qualified(use.start(), use["name"], parts, bool(use["open"]))
        # What the first name stands for was a mention where it was bound.
        own = [one for one in found if len(one.readings[0].parts) > len(parts) - len(written)]
        if written[0] in self.imports:
            own = [one._replace(readings=one.readings[: 1 + (len(written) > 1)]) for one in own]
        yield from own
        if use["open"] and own:
            yield from passed(use.string, use.end() - 1, own[-1])

    def _bind(self, binding: re.Match[str]) -> None:
        origin = self._expanded(split(binding["value"] or binding["entered"] or binding["type"] or ""))
        if origin and binding.string.startswith("(", binding.end()):
            goes_on = _LINK.match(binding.string, closing(binding.string, binding.end()))
            origin += (UNKNOWN if goes_on else RESULT,)
        name = binding["name"] or binding["as"] or binding["typed"]
        self.variables[name] = origin if len(origin) < _MAX_LINKS else LOCAL

    def _expanded(self, parts: tuple[str, ...]) -> tuple[str, ...]:
        """With what the first name stands for. Nothing, if that is the example's own."""
        if not parts or parts[0] in ("self", "this", "super", "cls"):
            return LOCAL
        origin = self.variables.get(parts[0]) if len(parts) > 1 else None
        origin = self.imports.get(parts[0]) if origin is None else origin
        if origin is None:
            return LOCAL if parts[0] in self.own else parts
        return (*origin, *parts[1:]) if origin and origin[0] != RELATIVE else LOCAL


def _shell(line: str, offset: int) -> Iterator[Mention]:
    yield from commands(line, offset)
    for word in re.finditer(rf"(?<!\S)(?:{PATH})(?!\S)", line):
        if "/" in word[0] and not re.fullmatch(r"\./[\w-]+", word[0]):  # `./app` is what was just built
            yield Mention(offset + word.start(), word[0], (Reading("path", (word[0],)),))


def _blank(match: re.Match[str]) -> str:
    return re.sub(r".", " ", match[0])
