"""One version of one file, as text."""

import re
from bisect import bisect_right
from functools import cached_property
from hashlib import blake2b
from itertools import accumulate

from .deriving import Deriving
from .errors import HibiError
from .model import Quote, Span
from .thresholds import CONTEXT_CHARS

WORD = re.compile(r"[^\W_]+")


def digest(*parts: str) -> str:
    """Sixteen hex digits that stand for the parts."""
    return blake2b("\0".join(parts).encode(errors="surrogatepass"), digest_size=8).hexdigest()


def fingerprint(text: str) -> str:
    """Six hex digits that tell a text from the few others that it is compared with."""
    return digest(text)[:6]


def unify_newlines(content: str) -> str:
    return content.replace("\r\n", "\n").replace("\r", "\n") if "\r" in content else content


def decode(name: str, data: bytes) -> str:
    """The bytes as text, without a BOM and with `\\n` line ends."""
    try:
        content = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise HibiError(f"{name} is not UTF-8 text (line {line})", "Save it as UTF-8.") from None
    if "\0" in content:
        raise HibiError(f"{name} is binary or UTF-16, not UTF-8 text", "Save it as UTF-8.")
    return unify_newlines(content)


class Text(Deriving):
    def __init__(self, path: str, content: str, blob: str = "") -> None:
        self.path = path
        self.content = content
        self.blob = blob

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *accumulate(len(line) + 1 for line in self.content.removesuffix("\n").split("\n")[:-1])]

    def line_at(self, offset: int) -> int:
        return bisect_right(self.line_starts, offset)

    def lines_of(self, span: Span) -> tuple[int, int]:
        return self.line_at(span[0]), self.line_at(max(span[0], span[1] - 1))

    def span_of_lines(self, first: int, last: int) -> Span:
        """From the start of the first line to the end of the last, without its line end."""
        starts = self.line_starts
        if not 1 <= first <= last <= len(starts):
            raise HibiError(
                f"{self.path} has no line {last if first >= 1 else first}",
                f"Give lines from 1 to {len(starts)}.",
            )
        end = self.content.find("\n", starts[last - 1])
        return starts[first - 1], len(self.content) if end < 0 else end

    def slice(self, span: Span) -> str:
        return self.content[span[0] : span[1]]

    def quote(self, span: Span) -> Quote:
        start, end = span
        before = self.content[max(0, start - CONTEXT_CHARS) : start]
        return Quote(self.content[start:end], before, self.content[end : end + CONTEXT_CHARS])
