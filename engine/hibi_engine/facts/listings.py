"""The lists of names on a page: tables, lists, runs of headings or of code spans, and copied `--help`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ..formats.patterns import lazy
from ..model import Span
from .command_lines import SHELLS, UNLABELLED
from .editions import is_about_more
from .model import Statement
from .page import Page, Passage
from .stated_values import stated_default

Form = Literal["table", "list", "words", "headings", "run", "help"]  # `words`: a list with no markup
FLAG = r"-{1,3}[A-Za-z][\w-]*+(?:\.[A-Za-z][\w-]*+)*+"

_MARKS = r"(?:[\s`*\[]|_(?=[_`*-])|</?(?:code|b|strong|tt|a)\b[^>]*+>|:\w++:(?=`))*+"
_FIRST_FLAG = lazy(rf"{_MARKS}({FLAG})")
_VALUE = r"(?:=[^\s,`|]++|[ =]?(?:<[^<>\n]++>|\[[^\[\]\n]++\]|\{[^{}\n]++\})| [A-Z_]++\b|\.\.\.)*+"
_NEXT_FLAG = lazy(rf"{_VALUE}(?:[ `*,|/()\\]|</?code>|\bor\b){{1,12}}+({FLAG})")
_NAME = r"[^\W\d][\w:-]*+(?:[./]\w[\w-]*+)*+"
_MARKED_NAME = lazy(
    rf"(?=\s*+(?:[`*<]|\[`|__|:\w++:`)){_MARKS}_?({_NAME})(?:\(\)|/)?(?:[`*<?=]| [=<\[(]|(?<=:) )"
)
_BARE_NAME = lazy(rf"\s*+\[?({_NAME})(?:\]\([^()]*+\)|\\?\*)?\s*+$")
_HELP_FLAG = lazy(r"(?m)^[ \t│*]*+(?=--?[A-Za-z]).*+")
_OPTION_LINE = lazy(r"--?[A-Za-z][^\n]{0,80}?(?:  |\n )")  # of an option list in reStructuredText
_HELP_COMMANDS = lazy(r"(?im)^[\w ]*commands:?[ \t]*+\n((?:[ \t]++\S.*+\n?)++)")
_BARE_DEFAULT = lazy(r"[\[(]default: ([\w./-]++)[\])]")
_BETWEEN = lazy(r"[`\"']*+\s*+(?:,\s*+(?:(?:and|or)\s++)?|(?:and|or)\s++|[|/]\s*+)[`\"']*+")
_COMPLETE = lazy(
    r"(?i)\b(?:(?:complete|full|exhaustive) (?:list|set)\b|(?:list of|here are|these are|below are) all\b)"
)
_CHOICES = lazy(
    r"(?i)\b(?:valid|supported|supports|possible|available|allowed|accept\w*|values|one of|either|following"
    r"|these|options|choices|commands|(?:can|may|must) be|are)\b"
)
_PARTIAL = lazy(
    r"(?i)\b(?:such as|e\.g|for (?:example|instance)|includ\w+|some|most|common\w*|etc|like|few|main|key"
    r"|important|useful|notabl\w+|see|additional\w*|also|other)\b|\.\.\.|…"
)
_LONGEST_LEAD = 600
_LONGEST_SECTION = 30_000


class Mention(Struct, frozen=True, array_like=True, gc=False):
    text: str
    at: Span


class Entry(Struct, frozen=True, array_like=True, gc=False):
    names: tuple[Mention, ...]  # a flag may have several
    default: Mention | None = None


class Listing(Statement, frozen=True):
    form: Form
    entries: tuple[Entry, ...]
    headings: tuple[str, ...]  # the nearest few, and then the sentence that introduces it
    scope: Literal["all", "some", ""] = ""  # what it says of itself
    section: Span = (0, 0)
    is_about_more: bool = False  # than this repository has

    @property
    def names(self) -> list[str]:
        return [entry.names[0].text for entry in self.entries]

    @property
    def has_flags(self) -> bool:
        return self.entries[0].names[0].text.startswith("-")


def listings(page: Page) -> list[Listing]:
    return [*_Reader(page).listings()]


class _Reader:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.section_ends: dict[Passage, int] = {}
        for passage in page.passages:
            self.section_ends.update(dict.fromkeys(passage.headings, passage.at[1]))

    def listings(self) -> Iterator[Listing]:
        for table in self.page.tables:
            titles = [cell.text.strip("* ").lower().removesuffix(" value") for cell in table.header]
            column = titles.index("default") if "default" in titles else 0
            yield from self.of_items("table", [row for row in table.rows if row], table.before, column)
        for items in self.page.lists:
            yield from self.of_items("list", items.items, items.before)
        runs: dict[tuple[Passage | None, str], list[list[Passage]]] = {}
        for passage in self.page.passages:
            if passage.kind == "heading" or passage.info in ("option", "cmdoption", "confval", "envvar"):
                runs.setdefault((next(iter(passage.headings), None), passage.info), []).append([passage])
            elif passage.kind == "sentence" and not passage.parents and _OPTION_LINE.match(passage.text):
                runs.setdefault((next(iter(passage.headings), None), "option"), []).append([passage])
            elif passage.kind == "sample" and passage.language in SHELLS | UNLABELLED:
                yield from self.of_help(passage)
            elif len(passage.code) > 2:
                yield from self.of_run(passage)
        for run in runs.values():
            yield from self.of_items("headings", run, None)

    def of_items(
        self, form: Form, items: Sequence[list[Passage]], before: Passage | None, column: int = 0
    ) -> Iterator[Listing]:
        """`column` is that of the defaults, in a table that has one."""
        flags = [entry for item in items if (entry := _flag_entry(item, form, column))]
        # An item in other markup than the rest is a remark, or a title between them.
        in_code = [item for item in items if item[0].code and item[0].code[0].at[0] - item[0].at[0] < 12]
        alike = in_code if len(in_code) * 2 > len(items) else items
        names = [entry for item in alike if (entry := _name_entry(item, form))]
        if flags:
            yield self.listing(form, flags, items[0][0], before)
        elif len(names) >= max(2, len(items) * 0.7):
            if form == "list" and all(
                re.fullmatch(r"\[[^\]]++\]\(#[^)]*+\)", item[0].text) for item in items
            ):
                return  # a table of contents
            is_bare = form == "list" and not in_code and not items[0][0].text.startswith(("*", "_", "<"))
            listing = self.listing("words" if is_bare else form, names, items[0][0], before)
            # Capitalised words without markup are likelier the names of things than those in code.
            is_prose = not in_code and all(name.istitle() and name.isalpha() for name in listing.names)
            yield replace(listing, form="words", scope="some") if is_prose else listing

    def of_help(self, sample: Passage) -> Iterator[Listing]:
        text, offset = sample.text, sample.at[0]
        lines = [line for line in _HELP_FLAG.finditer(text) if text[max(0, line.start() - 2)] not in "\\`^"]
        # A long name may be set in as far as `-x, ` takes. A line further in is part of a description.
        columns = [len(line[0].expandtabs(4)) - len(line[0].expandtabs(4).lstrip(" │*")) for line in lines]
        deepest = min(columns, default=0) + len("-x, ")
        lines = [line for line, column in zip(lines, columns, strict=True) if column <= deepest]
        flags = [
            Entry(
                names, _default(text[line.start() : _end_of_description(text, line)], offset + line.start())
            )
            for line in lines
            if not line[0].rstrip().endswith("\\")
            and (names := leading_flags(line[0].replace("│", " "), offset + line.start()))
        ]
        if len(flags) > 2:
            yield self.listing("help", flags, sample, None)
        for block in _HELP_COMMANDS.finditer(text):
            indent = re.match(r"\s*", block[1])
            found = re.finditer(
                rf"(?m)^{indent[0] if indent else ''}([a-z][\w:-]*+)(?:, \w++)*+(?:  |\t)", block[1]
            )
            commands = [_mention(name, offset + block.start(1)) for name in found]
            if len(commands) > 2:
                yield self.listing("help", [Entry((name,)) for name in commands], sample, None)

    def of_run(self, sentence: Passage) -> Iterator[Listing]:
        runs: list[list[Entry]] = [[]]
        end = sentence.at[0]
        for code in sentence.code:
            gap = sentence.text[end - sentence.at[0] : code.at[0] - sentence.at[0]]
            name = re.fullmatch(rf"""["']?({_NAME})["']?""", code.text)
            if not name or not _BETWEEN.fullmatch(gap):
                runs.append([])
            if name:
                runs[-1].append(Entry((_mention(name, code.at[0]),)))
            end = code.at[1]
        yield from (self.listing("run", run, sentence, sentence) for run in runs if len(run) > 2)

    def listing(
        self, form: Form, entries: Iterable[Entry], first: Passage, before: Passage | None
    ) -> Listing:
        listed, lead = tuple(entries), before.text[:_LONGEST_LEAD] if before else ""
        at = listed[0].names[0].at[0], listed[-1].names[-1].at[1]
        heading = next(iter(first.headings), None)
        section = (heading.at[0], self.section_ends[heading]) if heading else (0, len(self.page.text.content))
        section = max(section[0], at[0] - _LONGEST_SECTION), min(section[1], at[1] + _LONGEST_SECTION)
        scope: Literal["all", "some", ""] = (
            "some" if _PARTIAL.search(lead) else "all" if _COMPLETE.search(lead) else ""
        )
        if form == "run" and not scope and not _CHOICES.search(lead):
            scope = "some"
        headings = (*(one.text for one in first.headings[:3]), lead)
        return Listing(
            self.page.path, at, form, listed, headings, scope, section, is_about_more(self.page, first)
        )


def _mention(match: re.Match[str], offset: int) -> Mention:
    name = match[1].rstrip(":")
    return Mention(name, (offset + match.start(1), offset + match.start(1) + len(name)))


def leading_flags(text: str, offset: int) -> tuple[Mention, ...]:
    """Those that the text starts with, as in `-o, --out <file>`."""
    found = []
    match = _FIRST_FLAG.match(text)
    while match:
        found.append(_mention(match, offset))
        match = _NEXT_FLAG.match(text, match.end())
    return tuple(found)


def _flag_entry(item: list[Passage], form: Form, column: int) -> Entry | None:
    names = leading_flags(item[0].text, item[0].at[0])
    if form == "table" and item[1:] and len(item[1].text) < 40 and (names or not item[0].text.strip()):
        # The short names, or the long ones, may have a column of their own.
        others = leading_flags(item[1].text, item[1].at[0])
        names += (
            others
            if not any(len(one.text) > 2 for one in names) or all(len(one.text) == 2 for one in others)
            else ()
        )
    if not names:
        return None
    if column and column < len(item):
        cell = item[column]
        return Entry(names, Mention(cell.text, cell.at) if cell.text.strip(" -–—") else None)
    defaults = [default for one in item if (default := _default(one.text, one.at[0]))]
    return Entry(names, defaults[0] if len(defaults) == 1 else None)


def _default(description: str, offset: int) -> Mention | None:
    stated, bare = stated_default(description), _BARE_DEFAULT.search(description)
    start, end = stated[1] if stated else bare.span(1) if bare else (0, 0)
    return Mention(description[start:end], (offset + start, offset + end)) if end else None


def _name_entry(item: list[Passage], form: Form) -> Entry | None:
    first = item[0]
    name = _MARKED_NAME.match(first.text) or _BARE_NAME.match(first.text)
    is_title = " " in first.text.strip() or first.text.strip("[*")[:1].isupper()
    if not name or (form == "headings" and is_title and not first.code):
        return None
    return Entry((_mention(name, first.at[0]),))


def _end_of_description(text: str, line: re.Match[str]) -> int:
    following = re.compile(r"\n[ \t│*]*+-|\n\S|\Z").search(text, line.end())
    return following.start() if following else len(text)
