"""Markup inside a block that the formats share. All of it is read in linear time, whatever the text."""

import re
from collections.abc import Callable, Iterable, Iterator

from ..model import Span
from .block import Inline
from .patterns import lazy
from .tags import TAGS, tag_inlines

# Scripts written without spaces, where a line may break between any two characters.
UNSPACED = (
    "\u0e00-\u0eff\u2e80-\u312f\u3190-\u9fff\uf900-\ufaff\ufe30-\ufe4f\uff00-\uff9f\U00020000-\U0003ffff"
)
LINK_TARGET = r"\((?:[^()]|\([^()]*+\))*+\)"
HTML_COMMENT = r"<!--(?:-?>|(?:[^<-]|<(?!!--)|-(?!->))*+-->)"
STRUCK = (
    r"~~(?<!~~~)(?=[^\s~])(?:[^~\n]|~(?!~)|\n(?![ \t>]*+\n))++(?<=\S)~~(?!~)"
    r"|<(?:del|s|strike)>(?:[^<]|<(?!/?(?:del|s|strike)>))*+</(?:del|s|strike)>"
)
FILLER = "\x1a"  # stands for each character of a code span while the markup around it is read

_TICKS = lazy(r"(\\*+)(`++)|\\++")
_DELIMITERS = lazy(r"\*+|_+")
_BRACKETS = lazy(r"\\.|!?\[|\]")
_DESTINATION = lazy(
    r"\(\s*+(?:<([^<>\n]*+)>|((?:[^\s()]|\([^\s()]*+\))*+))\s*+(?:(?:\"[^\"]*+\"|'[^']*+'|\([^()]*+\))\s*+)?\)"
)
_LABEL = lazy(r"\[([^\[\]]*+)\]")
_ADDRESS = lazy(r"<([a-z][a-z+.-]{1,20}+:[^\s<>]++)>|\bhttps?://(?:[^\s<>()\[\]\"'`|\x1a\0]|\([^\s()]*+\))++")
_ESCAPE = lazy(r"\\([!-/:-@\[-`{-~])|&#?\w{1,32};")
_LONGEST_LABEL = 999


def code_spans(text: str) -> list[tuple[int, int, int]]:
    """The start and end of each code span, with its backticks, and how many are on each side."""
    if "`" not in text:
        return []
    runs = [(run.start(2), run.end(), len(run[1]) % 2) for run in _TICKS.finditer(text) if run[2]]
    closers: list[int | None] = [None] * len(runs)
    nearest: dict[int, int] = {}  # by length, the first run after this one
    for index in reversed(range(len(runs))):
        start, end, escaped = runs[index]
        closers[index] = nearest.get(end - start - escaped)
        nearest[end - start] = index
    found, index = [], 0
    while index < len(runs):
        closer = closers[index]
        if closer is not None:
            start, end, escaped = runs[index]
            found.append((start + escaped, runs[closer][1], end - start - escaped))
            index = closer
        index += 1
    return found


def without_code(text: str) -> str:
    """The text, as long as it was, with filler between the backticks of its code spans."""
    if "`" not in text:
        return text
    if "``" not in text and "\\`" not in text:  # the usual case, in which every second part is code
        parts = text.split("`")
        parts[1:-1:2] = [FILLER * len(code) for code in parts[1:-1:2]]
        return "`".join(parts)
    return overwrite(text, ((start + ticks, end - ticks) for start, end, ticks in code_spans(text)), FILLER)


def overwrite(text: str, spans: Iterable[Span], filler: str = "\0") -> str:
    """The text with filler in the spans, which are in order."""
    parts, position = [], 0
    for start, end in spans:
        start = max(start, position)
        parts += [text[position:start], filler * (end - start)]
        position = max(end, position)
    return "".join(parts) + text[position:]


def code_inline(text: str, start: int, end: int, ticks: int) -> Inline:
    """A code span, without the one space of padding that it may have on both sides."""
    at, code = start + ticks, text[start + ticks : end - ticks]
    if "\n" in code:
        code = re.sub(r"\n[ \t]*+", " ", code)
    if code[0] == code[-1] == " " and code.strip():
        at, code = at + 1, code[1:-1]
    return Inline("code", start, end, code, at=at)


def bracket_links(text: str, masked: str) -> Iterator[Inline]:
    """`[text](address)`, `[text][label]` and `[label]`, and the same as images."""
    opened: list[re.Match[str]] = []
    done = 0
    for sign in _BRACKETS.finditer(masked):
        if sign.start() < done or sign[0][0] == "\\":
            continue
        if sign[0] != "]":
            opened.append(sign)
            continue
        if not opened:
            continue
        opener = opened.pop()
        start, is_image = opener.start(), opener[0] == "!["
        if sign.start() - start > _LONGEST_LABEL:
            continue
        shown, name = text[opener.end() : sign.start()], "image" if is_image else ""
        if address := _DESTINATION.match(masked, sign.end()):
            at, last = address.span(1 if address[1] is not None else 2)
            done = address.end()
            yield Inline("image" if is_image else "link", start, done, shown, text[at:last], at)
        elif (label := _LABEL.match(masked, sign.end())) and not label[1].startswith("^"):
            done = label.end()
            at, last = label.span(1) if label[1] else (opener.end(), sign.start())
            yield Inline("reference", start, done, shown, text[at:last], at, name)
        elif shown.strip() and shown[0] != "^":
            yield Inline("reference", start, sign.end(), shown, shown, opener.end(), name)


def html_inlines(text: str, masked: str) -> Iterator[Inline]:
    for tag in TAGS.finditer(masked):
        if not masked.endswith(("\\", "]("), 0, tag.start()):
            yield from tag_inlines(tag["tag"], text[slice(*tag.span("attributes"))], *tag.span())


def with_addresses(masked: str, found: list[Inline]) -> list[Inline]:
    """The inlines, and the addresses that are links by themselves, in order."""
    if ":" in masked:
        rest = overwrite(masked, sorted((inline.start, inline.end) for inline in found))
        for address in _ADDRESS.finditer(rest):
            target = address[1] or address[0].rstrip(".,;:!?*_~")
            start = address.start()
            end = address.end() if address[1] else start + len(target)
            found.append(Inline("link", start, end, target, target, start + bool(address[1])))
    return sorted(found, key=lambda inline: inline.start)


def plain_text(text: str, inlines: Callable[[str], list[Inline]], in_link: bool = False) -> str:
    """What a reader sees of the text: no tags, images, addresses, emphasis or escapes."""
    from html import unescape

    found = inlines(text)
    masked = overwrite(text, ((inline.start, inline.end) for inline in found), FILLER)
    edits = [(start, end, "") for pair in emphasis(masked) for start, end in pair]
    for sign in _ESCAPE.finditer(masked):
        edits.append((*sign.span(), sign[1] or unescape(sign[0])))
    for inline in found:
        shown = "" if inline.kind in ("tag", "image") or inline.name == "image" else inline.text
        if inline.kind in ("link", "reference") and shown != inline.target and not in_link:
            shown = plain_text(shown, inlines, in_link=True)
        elif inline.kind == "reference":
            shown = shown.replace("`", "")
        edits.append((inline.start, inline.end, shown))
    parts, position = [], 0
    for start, end, shown in sorted(edits, key=lambda edit: (edit[0], -edit[1])):
        if start >= position:
            parts += [text[position:start], shown]
            position = end
    return "".join(parts) + text[position:]


def emphasis(text: str) -> Iterator[tuple[Span, Span]]:
    """The runs of `*` or `_` that open and close emphasis. Those in `2*3`, `*args` or `a_b` do neither."""
    waiting: dict[str, list[Span]] = {"*": [], "_": []}
    for run in _DELIMITERS.finditer(text):
        start, end = run.span()
        if end - start > 3:
            continue
        before, after = text[start - 1 : start] or " ", text[end : end + 1] or " "
        openers, strong = waiting[run[0][0]], run[0] == "**"
        if openers and not before.isspace() and before != "/" and _is_edge(after, strong):
            while openers and start < end:
                first, last = openers.pop()
                width = min(last - first, end - start)
                yield (last - width, last), (start, start + width)
                start += width
                if last - width > first:
                    openers.append((first, last - width))
        elif not after.isspace() and before not in "/." and _is_edge(before, strong):
            openers.append((start, end))


def _is_edge(outside: str, strong: bool) -> bool:
    return not outside.isalnum() or outside >= "\u0e00" or (strong and outside.isalpha())
