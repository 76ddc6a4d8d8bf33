"""The forms in which two texts are compared: what is left once presentation is set aside."""

import re
from functools import cache, lru_cache
from itertools import pairwise
from unicodedata import normalize

from .formats import ANY, Format
from .inline import CODE_SPAN, LINK_TARGET, STRUCK, UNSPACED, emphasis
from .patterns import lazy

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
    rf"(?=[:`\\{{])(?:(?P<role>(?<![\w:])(?::[\w-]++){{1,2}}:)?{CODE_SPAN}(?P<tail>__?(?!\w))?"
    r"|\\(?P<escaped>[!-/:-@\[-`{-~\n])"
    r"|\{@(?:code|literal|link|linkplain)\s(?P<javadoc>[^{}]*+)\})"
)
_ASIDE = lazy(rf"<!--(?:(?!<!--|-->).)*+-->|\{{/\*(?:(?!/\*|\*/).)*+\*/\}}|{STRUCK}", re.DOTALL)
_LINK_TEXT = r"((?:[^\[\]]|\[[^\[\]]*+\])*+)"
_LINK = lazy(
    rf"\[(?<![A-Za-z0-9]\[){_LINK_TEXT}\]{LINK_TARGET}"
    # `rows()[0][1]`, `grid_[a][b]` and `[a-z][0-9]` only look like references.
    rf"|\[(?<![A-Za-z0-9)\]]\[)(?<!\w_\[)(?!\^?(?:\w-\w)++[^\s\]]{{0,4}}\]|\d++\]){_LINK_TEXT}\]\[[^\[\]]*+\]"
    r"|(?<![^\s(*_])(?:https?:|link:|xref:)[^\s\[\]()*]{1,500}+\[([^\[\]^]++)\^?\](?![(\[])"
    r"|<<[\w#.-]++,([^<>]++)>>"
    r"|<(https?://[^\s<>]++)>"
)
_ATTRIBUTE_TARGET = lazy(r"(?<![^\s(*_])\{[\w-]++\}(?=[^\s\[]{0,500}+\[[^\]])")
_CODE_LINK = lazy(r"(?<![^\s(*_])\[(`[^`\s]++`)\](?![(\[:`])")
_TAG = lazy(
    r"</?(?:(?:a|b|i|u|em|strong|code|tt|kbd|span|small|mark)|(br|p|pre|div|li|ul|ol|h[1-6]|summary|details))"
    r"(?:\s[^<>=]*+=[^<>]*+|\s*+/?)>"
)
_DUNDER = lazy(r"\b__[^\W_]\w*+(?<=__)")
_HYPHEN_BREAK = lazy(r"- (?<=[^\s\d]- )(?<!\s-- )(?=[^\W\d])")
_COMMENT_ENDS = lazy(r"""\A\s*+(?:/\*[*!]*+|<!--|[rRuU]?(?:"{3}|'{3}))|(?:\*?\*/|-->|"{3}|'{3})\s*+\Z""")
_BULLET = lazy(r"\n[ \t]*+[-+*][ \t]")


def words(text: str) -> list[str]:
    """The equivalence form of a piece of prose, which may be a whole comment with its markers."""
    return prose_form(
        _BULLET.sub("\n", unmargin("\n" + _COMMENT_ENDS.sub("", text), ANY)), ANY, False
    ).split()


def unmargin(raw: str, form: Format) -> str:
    """Without the quote or comment markers that open each line after the first."""
    return _margin(form.margin).sub("\n", raw) if form.margin and "\n" in raw else raw


@lru_cache(maxsize=1 << 14)
def prose_form(raw: str, form: Format, margins: bool = True) -> str:
    """The words, numbers, signs and code of `raw`, with single spaces and no closing stop."""
    text = unmargin(raw, form) if margins else raw
    if has_markup := _HAS_MARKUP.search(text):
        parts = _BREAK.split(text) if "\n" in text else (text,)
        text = " ".join([_without_markup(part, form) for part in parts])
    text = " ".join(text.split()).removesuffix(" :::")
    if not text.isascii():
        text = _needless_space().sub("", normalize("NFC", text.translate(_TYPOGRAPHY)))
    if "- " in text:
        text = _HYPHEN_BREAK.sub("-", text)
    text = _without_stop(text) if text != ":::" else ""
    return text.translate(_SHOW) if has_markup and not text.isprintable() else text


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


def _without_stop(text: str) -> str:
    bare = text.removesuffix("::") if text.endswith("::") else text[:-1]
    return bare.rstrip() if text.endswith((".", ":", "。")) and not text.endswith("..") else text


def _without_markup(text: str, form: Format) -> str:
    if "[`" in text:
        text = _CODE_LINK.sub(r"\1", text)
    if "`" in text or "\\" in text or "{@" in text:
        text = _LITERAL.sub(lambda match: _hide_literal(match, form), text)
    if "<" in text or "[" in text or "~" in text or "{" in text:
        text = _ASIDE.sub("", text)
        if form.name == "asciidoc":
            text = _ATTRIBUTE_TARGET.sub("link:.", text)
        for _ in range(2):  # an image inside a link
            text = _LINK.sub(lambda link: link[link.lastindex or 0], text)
        text = _TAG.sub(lambda tag: " " if tag[1] else "", text)
    if "__" in text and form.name not in ("markdown", "mdx"):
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


def _hide_literal(match: re.Match[str], form: Format) -> str:
    if match["code"] is None:
        literal = match["escaped"] or match["javadoc"]
        return literal if literal in ".:" else literal.translate(_HIDE)
    code, tail = match["code"].strip(), match["tail"] or ""
    title, bracket, _ = code.rpartition("<")
    # Other roles hold code, in which `List<T>` has no target.
    has_title = title[-1:].isspace() or (title and match["role"] in (":ref:", ":doc:"))
    if (match["role"] or tail) and bracket and has_title and code.endswith(">"):
        return title.rstrip().translate(_HIDE)
    return code.translate(_HIDE) + ("" if form.name == "rst" else tail)


@cache
def _margin(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\n{pattern}")


@cache
def _needless_space() -> re.Pattern[str]:
    return re.compile(rf" (?:(?<=[{UNSPACED}—] )|(?=[{UNSPACED}—]))")
