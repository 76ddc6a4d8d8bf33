"""Where hibi's own banners lie in a text, and where one may go."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from ..model import Span
from .document import Document, front_matter
from .format import EOL, LINE, Format
from .patterns import lazy

_MARKER = lazy(r"HIBI:(BEGIN|END) v1 (\S++)(?: sha=\w++)?(?: (?:-->|\*/\}?))?[ \t]*+(?![^\r\n])")
_OPENER = lazy(r"(?<![^\r\n\ufeff])(<!--(?:\r\n|\r|\n))?(?:[^\w\s\ufeff]{1,4} )?\Z")


def head_of(content: str, form: Format) -> str:
    """What has to stay first in a file for other tools to understand it. A banner goes after it."""
    end = _after(rf"\ufeff?(?:#!(?!\[){LINE})?", content, 0)
    if not form.is_source and (front := front_matter(content, end)):
        end = _after(EOL, content, front.end())
    return content[: _after(form.head, content, end)]


def _after(pattern: str, content: str, start: int) -> int:
    found = re.compile(pattern).match(content, start)
    return found.end() if found else start


def banner_spans(content: str, form: Format, nonce: str | None = None) -> Iterator[Span]:
    """Where the banners are, each with the line ends that came with it. Those of any nonce by default."""
    if "HIBI:END" not in content:
        return
    begin: tuple[re.Match[str], re.Match[str]] | None = None
    examples = _fenced(content, form)
    for marker in _MARKER.finditer(content):
        opener = _OPENER.search(content, max(0, marker.start() - 12), marker.start())
        if not opener or nonce not in (None, marker[2]) or bisect_right(examples, marker.start()) % 2:
            continue
        if marker[1] == "BEGIN":
            begin = opener, marker
        elif begin and begin[1][2] == marker[2]:
            yield _extent(content, *begin, marker.end())
            begin = None


def _fenced(content: str, form: Format) -> list[int]:
    """The start and end of each closed block of code, in turn. A banner in one is an example."""
    if not form.is_document:
        return []
    # The same offsets, with the line ends that the reader expects.
    unified = content.replace("\r\n", " \n").replace("\r", "\n").replace("\ufeff", "\n")
    return [edge for block in Document(unified, form).blocks if block.fence for edge in block.span]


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
        if content.startswith(eol, end):
            end += len(eol)
    return start, end
