"""The forms in which two texts are compared: what is left once presentation is set aside."""

import re
from functools import cache, lru_cache
from itertools import pairwise
from unicodedata import normalize

from ..formats import ANY, Format
from ..formats.inline import FILLER, LINK_TARGET, STRUCK, UNSPACED, emphasis, without_code
from ..formats.patterns import lazy
from ..formats.tags import TAGS, normal_tag
from ..text import WORD

# While markup is removed, the signs inside code hide as control characters, which no prose holds.
_SIGNS = "*_[]<>&~\\|`{.:‘’“”"
_HIDDEN = "".join(map(chr, [*range(0x01, 0x09), *range(0x0E, 0x18)]))
_HIDE, _SHOW = str.maketrans(_SIGNS, _HIDDEN), str.maketrans(_HIDDEN, _SIGNS)
# Hints on breaking, direction and emoji style. An override of direction stays: it reorders what is read.
_INVISIBLE = (
    "\u00ad\u061c\u200b\u200e\u200f\u202a\u202b\u202c\u2060\u2066\u2067\u2068\u2069\ufe0e\ufe0f\ufeff"
)
_TYPOGRAPHY = str.maketrans("‘’‚‛“”„‟", "''''\"\"\"\"", _INVISIBLE)

_HAS_MARKUP = lazy(r"[*_\[<&~\\|`{]")
_BREAK = lazy(r"\n[ \t]*+(?:(?:```++[^`\n]*+|~~~++[^~\n]*+|\[[^\]\n^]++\]:[ \t]*+\S++)?(?=\n|\Z))")
_LITERAL = lazy(
    rf"(?=[:`\\{{])(?:(?P<role>(?<![\w:])(?::[\w-]++){{1,2}}:)?(?<!`)`++(?P<code>{FILLER}++)`++"
    r"(?P<tail>__?(?!\w))?"
    r"|\\(?P<escaped>[!-/:-@\[-`{-~\n])"
    r"|\{@(?:code|literal|link|linkplain)\s(?P<javadoc>[^{}]*+)\})"
)
_ASIDE = lazy(
    rf"<!--(?:(?!<!--|-->).)*+-->|\{{/\*(?:(?!/\*|\*/).)*+\*/\}}|{STRUCK}|\[\.?line-through\]#[^#]*+#",
    re.DOTALL,
)
_LINK_TEXT = r"((?:[^\[\]]|\[[^\[\]]*+\])*+)"
_LINK = lazy(
    rf"\[(?<![A-Za-z0-9]\[){_LINK_TEXT}\]{LINK_TARGET}"
    # `rows()[0][1]`, `grid_[a][b]` and `[a-z][0-9]` only look like references.
    rf"|\[(?<![A-Za-z0-9)\]]\[)(?<!\w_\[)(?!\^?(?:\w-\w)++[^\s\]]{{0,4}}\]|\d++\]){_LINK_TEXT}\]\[[^\[\]]*+\]"
    r"|(?<![^\s(*_])(?:https?:|link:|xref:)[^\s\[\]()*]{1,500}+\[([^\[\]^]++)\^?\](?![(\[])"
    r"|<<[\w#.-]++,([^<>]++)>>"
    r"|<(https?://[^\s<>]++)>"
)
_CODE_LINK = lazy(r"(?<![^\s(*_])\[(`[^`\s]++`)\](?![(\[:`])")
_STYLE_TAG = lazy(
    r"</?(?:(?:a|b|i|u|em|strong|code|tt|kbd|span|small|mark)|(br|p|pre|div|li|ul|ol|h[1-6]|summary|details))"
    r"(?:\s[^<>=]*+=[^<>]*+|\s*+/?)>"
)
_ENDS_LINE = lazy(r"(?:[ \t]*+</[\w.-]++>){0,8}+[ \t]*+(?:\n|\Z)")
_DUNDER = lazy(r"\b__[^\W_]\w*+(?<=__)")
_HYPHEN_BREAK = lazy(r"- (?<=[^\s\d]- )(?<!\s-- )(?=[^\W\d])")
_COMMENT_ENDS = lazy(r"""\A\s*+(?:/\*[*!]*+|<!--|[rRuU]?(?:"{3}|'{3}))|(?:\*?\*/|-->|"{3}|'{3})\s*+\Z""")
_BULLET = lazy(r"\n[ \t]*+[-+*][ \t]")
_ITEM_NUMBER = lazy(r"\n[ \t]*+\d{1,9}[.)] ")
_ASCII_SIGNS = bytes(code for code in range(128) if not chr(code).isalnum())


def words(text: str) -> list[str]:
    """The words of a piece of prose, which may be a whole comment with its markers.

    Ids are made from these, so the result for a text must never change.
    """
    return _wording(_BULLET.sub("\n", unmargin("\n" + _COMMENT_ENDS.sub("", text), ANY)), ANY).split()


def unmargin(raw: str, form: Format) -> str:
    """Without the quote or comment markers that open each line after the first."""
    return _margin(form.margin).sub("\n", raw) if form.margin and "\n" in raw else raw


@lru_cache(maxsize=1 << 14)
def prose_form(raw: str, form: Format) -> str:
    """The words, numbers, signs and code of `raw`, with single spaces and no closing stop."""
    text = unmargin(raw, form)
    if "<" in text:
        tag = TAGS.fullmatch(raw.strip()) or TAGS.fullmatch(text.strip())
        if tag and tag["attributes"]:
            return normal_tag(tag)
        text = _with_normal_tags(text).rstrip() or text
    if "[" in text or "{" in text:
        text = _without(form.filler, text)
    return _wording(text, form)


def code_form(raw: str, form: Format) -> list[tuple[int, str]]:
    """The indent and the text of each line that has any."""
    text = "\n" + raw
    if form.margin:
        # Only what opens every line is a margin. On some lines, it is part of the code.
        bare, count = _margin(form.margin).subn("\n", text)
        text = bare if count == text.count("\n") else text
    lines = text.expandtabs(4).split("\n")
    return [(len(line) - len(line.lstrip()), " ".join(line.split())) for line in lines if line.strip()]


def nested(lines: list[tuple[int, str]]) -> list[str]:
    """Lines of code, indented by depth alone."""
    depth = {indent: rank for rank, indent in enumerate(sorted({indent for indent, _ in lines}))}
    return [" " * depth[indent] + line for indent, line in lines]


def backwards(before: str, asked: int) -> str:
    """The letters before a span, read from it outwards."""
    return letters(before)[::-1] + edge(before, asked)


def forwards(after: str, asked: int) -> str:
    return letters(after) + edge(after, asked)


def letters(context: str) -> str:
    """The letters and digits: all that survives both re-wrapping and a cut at any character."""
    context = _ITEM_NUMBER.sub("", context)
    if context.isascii():
        return context.encode().translate(None, _ASCII_SIGNS).decode()
    return "".join(WORD.findall(normalize("NFC", context)))


def edge(context: str, asked: int) -> str:
    """A sign for the start or end of the file, which counts as a neighbour."""
    return "$" if len(context) < asked else ""


def _with_normal_tags(text: str) -> str:
    """With each tag spelled in one way, and without those that close a component at the end of a line."""
    parts, position = [], 0
    for tag in TAGS.finditer(without_code(text)):
        if tag["tag"][0] == "/" and _ENDS_LINE.match(text, tag.end()):
            is_aside = tag["tag"] in ("/del", "/s", "/strike", "/sup", "/sub")
            spelled = tag[0] if is_aside or _STYLE_TAG.fullmatch(tag[0]) else " "
        elif tag["attributes"] and FILLER not in tag[0] and "=" in tag[0]:
            spelled = normal_tag(tag)
        else:
            continue
        parts += [text[position : tag.start()], spelled]
        position = tag.end()
    return "".join(parts) + text[position:]


def _without(pattern: str, text: str) -> str:
    """The text without what the pattern finds outside code."""
    if not pattern or not re.search(pattern, text):
        return text
    cuts = [(0, 0), *(found.span() for found in re.finditer(pattern, without_code(text))), (len(text), 0)]
    return "".join(text[left[1] : right[0]] for left, right in pairwise(cuts))


def _wording(text: str, form: Format) -> str:
    has_markup = _HAS_MARKUP.search(text)
    if has_markup:
        parts = _BREAK.split(text) if "\n" in text else (text,)
        text = " ".join([_without_markup(part, form) for part in parts])
    text = " ".join(text.split()).removesuffix(" :::")
    if not text.isascii():
        text = _needless_space().sub("", normalize("NFC", text.translate(_TYPOGRAPHY)))
    if "- " in text:
        text = _HYPHEN_BREAK.sub("-", text)
    text = _without_stop(text) if text != ":::" else ""
    return text.translate(_SHOW) if has_markup and not text.isprintable() else text


def _without_stop(text: str) -> str:
    bare = text.removesuffix("::") if text.endswith("::") else text[:-1]
    return bare.rstrip() if text.endswith((".", ":", "。")) and not text.endswith("..") else text


def _without_markup(text: str, form: Format) -> str:
    if "[`" in text:
        text = _CODE_LINK.sub(r"\1", text)
    if "`" in text or "\\" in text or "{@" in text:
        text = _hide_literals(text, form)
    if "<" in text or "[" in text or "~" in text or "{" in text:
        text = _ASIDE.sub("", text) if form.has_html else _without(form.aside, text)
        if form.link_variable:
            text = re.sub(form.link_variable, "link:.", text)
        for _ in range(2):  # an image inside a link
            text = _LINK.sub(lambda link: link[link.lastindex or 0], text)
        text = _STYLE_TAG.sub(lambda tag: " " if tag[1] else "", text)
    if "__" in text and not form.underscores_embolden:
        text = _DUNDER.sub(lambda name: name[0].translate(_HIDE), text)
    if "*" in text or "_" in text:
        cuts = [(0, 0), *sorted(run for pair in emphasis(text) for run in pair), (len(text), 0)]
        text = "".join(text[left[1] : right[0]] for left, right in pairwise(cuts))
    if "|" in text:
        text = text.strip().removeprefix("|").removesuffix("|").replace("|", " | ")
    if "&" in text:
        from html import unescape

        text = re.sub(r"&#?\w{1,32};", lambda entity: unescape(entity[0]), text)
    return text


def _hide_literals(text: str, form: Format) -> str:
    """Unwrap code spans, roles and escapes, and hide the signs in them from the steps that follow."""
    parts, position = [], 0
    for match in _LITERAL.finditer(without_code(text)):
        parts += [text[position : match.start()], _literal(text, match, form)]
        position = match.end()
    return "".join(parts) + text[position:]


def _literal(text: str, match: re.Match[str], form: Format) -> str:
    if match["code"] is None:
        literal = match["escaped"] or text[match.start("javadoc") : match.end("javadoc")]
        return literal if literal in ".:" else literal.translate(_HIDE)
    code, tail = text[match.start("code") : match.end("code")].strip(), match["tail"] or ""
    title, bracket, _ = code.rpartition("<")
    # Other roles hold code, in which `List<T>` has no target.
    has_title = title[-1:].isspace() or (title and match["role"] in (":ref:", ":doc:"))
    if (match["role"] or tail) and bracket and has_title and code.endswith(">"):
        return title.rstrip().translate(_HIDE)
    return code.translate(_HIDE) + ("" if form.underscore_links else tail)


@cache
def _margin(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\n{pattern}")


@cache
def _needless_space() -> re.Pattern[str]:
    return re.compile(rf" (?:(?<=[{UNSPACED}—] )|(?=[{UNSPACED}—]))")
