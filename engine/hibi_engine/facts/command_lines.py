"""Reads the command lines of a shell script, a console session or a code span."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..languages.language import kinds

SHELLS = kinds(
    "sh bash shell zsh fish ksh nu nushell console terminal shell-session sh-session bash-session"
    " shellsession shell-script shellscript powershell pwsh ps ps1 ps1con posh bat batch cmd doscon"
)
UNLABELLED = frozenset(("", "text", "txt", "none", "plain", "plaintext", "default"))

_PROMPT = re.compile(
    r"[ \t]*+(?:\([\w.-]++\) ?)?"
    r"(?:(?:\[[^\]\n]{1,60}\]|[\w.@:~/-]{1,60} ?)?\$|[%❯➜λ]|(?:PS ?)?(?:[A-Z]:\\[^>\n]{0,80})?>)[ \t]++(?=\S)"
)
_CONTINUED = re.compile(r"(?:\\|(?<=[ \t])[`^])[ \t]*+\n(?:[ \t]*+> )?")
_GAP = re.compile(rf"(?:[ \t\xa0]++|{_CONTINUED.pattern})*+")
_OPERATOR = re.compile(r"(?:&&|\|\||\|&?)(?:[ \t]*+\n)?|[;&()]")
_HEREDOC = re.compile(r"""<<-?[ \t]*+["']?(\w++)["']?""")
_REDIRECTION = re.compile(r"[\d&]?(?:>>?|<<<|<)(?:&[\d-])?")
_PIECE = re.compile(
    r"""(?P<single>'[^']{0,2000}+')|(?P<double>"(?:\\.|[^"\\]){0,2000}+")"""
    r"""|(?P<open>[$<]\((?:[^()\n]|\([^()\n]*+\)){0,500}+\)|`[^`\n]++`|\$\{?\{[^{}\n]*+\}\}?|\$\w*+"""
    r"""|<[^\s<>(&][^<>\n]{0,60}+>|\[(?:[^\[\]\n]|\[[^\[\]\n]*+\]){0,200}+\]|\{[^{}\n]{0,200}+\}|[*?…]|\.\.\.)"""
    r"""|\\(?P<escaped>[^\w\s.])|(?P<plain>[\w/:=@,+-]++|\\(?![ \t]*+\n)|[^\s\\|&;()<>])""",
    re.DOTALL,
)
_SUBSTITUTION = re.compile(r"[$<]\(((?:[^()\n]|\([^()\n]*+\)){1,500}+)\)")
_ASSIGNMENT = re.compile(r"[A-Za-z_]\w*=")
_KEYWORDS = frozenset(("if", "then", "else", "elif", "while", "until", "do", "!", "{", "RUN"))


class Word(NamedTuple):
    text: str  # without its quotes
    start: int
    end: int
    is_literal: bool = True  # it has no variable, glob or placeholder such as `<file>` or `[OPTIONS]`


class CommandLine(NamedTuple):
    """One simple command. Offsets count from the start of the sample, plus the `offset` given."""

    words: tuple[Word, ...]  # empty where the line only sets variables
    variables: tuple[Word, ...] = ()  # the names in `A=1 command`, `env A=1 command` and `export A=1`
    folder: str | None = ""  # where the sample has gone with `cd`; None if that cannot be told
    has_prompt: bool = False
    output: tuple[int, int] = (0, 0)  # what a session shows after it
    written: tuple[Word, ...] = ()  # the files that it redirects to


def command_lines(code: str, language: str = "", offset: int = 0) -> list[CommandLine]:
    """The commands of a sample; none if it is in another language. In a session, those after a prompt."""
    if language.lower() not in SHELLS | UNLABELLED:
        return []
    is_session = any(_PROMPT.match(line) for line in _CONTINUED.sub(" ", code).split("\n"))
    reader = _Reader(code, offset)
    found: list[CommandLine] = []
    while reader.at < len(code):
        prompt = _PROMPT.match(code, reader.at)
        if prompt:
            reader.at = prompt.end()
        if prompt or not is_session:
            found += (line._replace(has_prompt=is_session) for line in reader.line())
            continue
        start = reader.at + offset
        reader.skip_line()
        if found:
            found[-1] = found[-1]._replace(output=(found[-1].output[0] or start, reader.at + offset))
    return found


class _Reader:
    def __init__(self, code: str, offset: int) -> None:
        self.code = code
        self.offset = offset
        self.at = 0
        self.folder: str | None = ""

    def skip_line(self) -> str:
        start = self.at
        self.at = self.code.find("\n", start) + 1 or len(self.code)
        return self.code[start : self.at]

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        match = pattern.match(self.code, self.at)
        if match:
            self.at = match.end()
        return match

    def line(self) -> Iterator[CommandLine]:
        """The commands up to the end of the line, with its continuations and here-documents."""
        words: list[Word] = []
        written: list[Word] = []
        heredocs = []
        while self.take(_GAP) and self.code[self.at : self.at + 1] not in ("", "\n", "#"):
            if heredoc := self.take(_HEREDOC):
                heredocs.append(heredoc[1])
            elif not _REDIRECTION.match(self.code, self.at) or self.code[self.at] == "<":
                if word := self.word():
                    words.append(word)
                    yield from self.substitutions(word)
                elif not self.redirection(written):
                    yield from self.command(words, written)
                    words, written = [], []
                    if not self.take(_OPERATOR):
                        self.at += 1
            else:
                self.redirection(written)
        yield from self.command(words, written)
        self.skip_line()
        for mark in heredocs:
            while self.at < len(self.code) and self.skip_line().strip("> \t\n") != mark:
                pass

    def redirection(self, written: list[Word]) -> bool:
        sign = self.take(_REDIRECTION)
        if sign and "&" not in sign[0][1:]:
            self.take(_GAP)
            target = self.word()
            if target and ">" in sign[0]:
                written.append(target)
        return bool(sign)

    def word(self) -> Word | None:
        start, text, is_literal = self.at, [], True
        while not _CONTINUED.match(self.code, self.at) and (piece := self.take(_PIECE)):
            if piece.lastgroup in ("single", "double"):
                text.append(piece[0][1:-1])
            else:
                text.append(piece["escaped"] or piece[0])
            if piece.lastgroup == "open" or (piece.lastgroup == "double" and "$" in piece[0]):
                is_literal = False
        return Word("".join(text), start + self.offset, self.at + self.offset, is_literal) if text else None

    def substitutions(self, word: Word) -> Iterator[CommandLine]:
        if not word.is_literal:
            for inner in _SUBSTITUTION.finditer(self.code, word.start - self.offset, word.end - self.offset):
                reader = _Reader(inner[1], inner.start(1) + self.offset)
                reader.folder = self.folder
                yield from reader.line()

    def command(self, words: list[Word], written: list[Word]) -> Iterator[CommandLine]:
        variables, first = [], 0
        for word, following in zip(words, [*words[1:], None], strict=False):
            sets = word.text in ("env", "export", "set", "cross-env", "ENV")
            if assignment := _ASSIGNMENT.match(word.text):
                name = assignment[0][:-1]
                start = self.code.find(name, word.start - self.offset) + self.offset
                variables.append(Word(name, start, start + len(name)))
            elif word.text not in _KEYWORDS and not (
                sets and following and _ASSIGNMENT.match(following.text)
            ):
                break
            first += 1
        rest = tuple(words[first:])
        if rest or variables:
            yield CommandLine(rest, tuple(variables), self.folder, written=tuple(written))
        if rest and rest[0].text in ("cd", "pushd", "popd"):
            self.folder = _folder_after(self.folder, rest[1:])


def _folder_after(folder: str | None, arguments: tuple[Word, ...]) -> str | None:
    if folder is None or len(arguments) != 1 or not arguments[0].is_literal:
        return None
    if arguments[0].text.startswith(("/", "~", "-")):
        return None
    parts = folder.split("/") if folder else []
    for part in arguments[0].text.split("/"):
        if part == ".." and parts and parts[-1] != "..":
            parts.pop()
        elif part not in ("", "."):
            parts.append(part)
    return "/".join(parts)
