"""Markup inside a paragraph. Every pattern here runs in linear time, whatever the text."""

from collections.abc import Iterator

from ..model import Span
from .patterns import lazy

# Scripts written without spaces, where a line may break between any two characters.
UNSPACED = (
    "\u0e00-\u0eff\u2e80-\u312f\u3190-\u9fff\uf900-\ufaff\ufe30-\ufe4f\uff00-\uff9f\U00020000-\U0003ffff"
)

CODE_SPAN = r"(?<![`\\])(?P<ticks>`{1,3}+)(?!`)(?P<code>(?s:.+?))(?<!`)(?P=ticks)(?!`)"
LINK_TARGET = r"\((?:[^()]|\([^()]*+\))*+\)"
STRUCK = (
    r"~~(?<!~~~)(?=[^\s~])(?:[^~\n]|~(?!~)|\n(?![ \t>]*+\n))++(?<=\S)~~(?!~)"
    r"|<(?:del|s|strike)>(?:[^<]|<(?!/?(?:del|s|strike)>))*+</(?:del|s|strike)>"
    r"|\[\.?line-through\]#[^#]*+#"
)

_DELIMITERS = lazy(r"\*+|_+")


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
