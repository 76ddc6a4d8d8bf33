"""Where hibi's own banners lie in a text."""

import re
from collections.abc import Iterator

from ..model import Span
from .patterns import lazy

_MARKER = lazy(r"HIBI:(BEGIN|END) v1 (\S++)(?: sha=\w++)?(?: (?:-->|\*/\}?))?[ \t]*+(?![^\r\n])")
_OPENER = lazy(r"(?<![^\r\n\ufeff])(<!--(?:\r\n|\r|\n))?(?:[^\w\s]{1,4} )?\Z")


def spans(content: str, nonce: str | None = None) -> Iterator[Span]:
    """Where the banners are, each with the line ends that came with it. Those of any nonce by default."""
    if "HIBI:END" not in content:
        return
    begin: tuple[re.Match[str], re.Match[str]] | None = None
    for marker in _MARKER.finditer(content):
        opener = _OPENER.search(content, max(0, marker.start() - 12), marker.start())
        if not opener or nonce not in (None, marker[2]):
            continue
        if marker[1] == "BEGIN":
            begin = opener, marker
        elif begin and begin[1][2] == marker[2]:
            yield _extent(content, *begin, marker.end())
            begin = None


def _extent(content: str, opener: re.Match[str], begin: re.Match[str], end: int) -> Span:
    start = opener.start()
    eol = "\r\n" if content.startswith("\r\n", begin.end()) else content[begin.end()]
    if opener[1] and content.startswith(eol + "-->", end):
        end += len(eol + "-->")
    elif opener[1]:
        start += len(opener[1])
    if end == len(content) and content.endswith(eol, 0, start):
        return start - len(eol), end
    for _ in range(2):
        end += len(eol) * content.startswith(eol, end)
    return start, end
