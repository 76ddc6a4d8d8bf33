"""A passage's words alone, which re-wrapping, markup and comment markers leave as they are."""

import re

from ..model import Span

NEAR_WORDS = 2
_NEAR_CHARS = 80
_WORD_BYTES = bytes(byte if byte > 127 or chr(byte).isalnum() or byte == 95 else 32 for byte in range(256))
_ROLE = rb":(?:\w{1,9}:){1,2}`"


def words_of(data: bytes) -> list[bytes]:
    return data.translate(_WORD_BYTES).split()


def wording(data: bytes) -> bytes:
    data = data.removeprefix(b"\xef\xbb\xbf")
    return b" %s " % b" ".join(words_of(re.sub(_ROLE, b" ", data) if b":`" in data else data))


def wording_around(content: str, at: Span, passage: Span) -> bytes:
    """The words of a span and the few beside it in its passage. An edit further off does not reword it."""
    start = max(min(passage[0], at[0]), at[0] - _NEAR_CHARS)
    end = min(max(passage[1], at[1]), at[1] + _NEAR_CHARS)
    whole = wording(content[start:end].encode()).split()
    first = len(wording(content[start : at[0]].encode()).split())
    last = len(whole) - len(wording(content[at[1] : end].encode()).split())
    return b" %s " % b" ".join(whole[max(0, first - NEAR_WORDS) : last + NEAR_WORDS])
