"""The warning at the top of a stale document. It works on a file's exact text, BOM and CRLF included.

Hibi removes only the words that it writes itself. Whatever else is between the markers stays in the file.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from enum import Enum

from .formats import Format, format_of, is_document, suffix
from .formats.banners import banner_spans, head_of
from .formats.format import EOL
from .formats.patterns import lazy
from .model import Span

HEADLINE = "This document may be out of date. Run hibi check for details."
_AGENT_FILES = ("agents.md", "claude.md")

IsOwn = Callable[[str], bool]  # whether a listed sentence can go with no loss


class Why(Enum):
    """Why a sentence is listed."""

    DOC = "changed or removed since it was checked"
    CODE = "the code it describes has changed"
    VERIFIER = "its verifier fails"
    DUE = "due for review"


def sentence_notice(sentence: str, why: Why) -> str:
    # The first `" (` has to be the end of the sentence.
    return '"{}" ({})'.format(_one_line(sentence).replace('" (', "” ("), why.value)


def lifecycle_notice(lifecycle: str, successor: str) -> str:
    if successor:
        return f"This document is {lifecycle}. Read {successor} instead."
    return f"This document is {lifecycle}."


def more_notice(count: int) -> str:
    return f"and {count:,} more"


def _loose(phrase: str) -> str:
    """A pattern for the phrase, however a format has escaped it and a formatter has wrapped it."""
    signs = (re.escape(sign) if sign.isalnum() else rf"\\?{re.escape(sign)}" for sign in phrase)
    return "".join(signs).replace(r"\\?\ ", _GAP)


_GAP = rf"(?:[ \t]*+{EOL}[>#/; \t]*+| ++)"
# Any text, as long as it is one item of the list.
_ITEM = rf"(?:[^\r\n]|{EOL}>? {{2,}}+(?![-*+] )(?=\S)){{0,1500}}?"
_REASONS = "|".join(_loose(f" ({why.value})") for why in Why)
_NOTICE = (
    rf'\\?"{_ITEM}"(?:{_REASONS})'
    rf"|{_loose('This document is ')}(?:superseded|archived|amended|retracted)\\?\."
    rf"(?:{_loose(' Read ')}{_ITEM}{_loose(' instead.')})?"
    r"|and [\d,]++ more"
)
_LISTED = lazy(rf'("{_ITEM}")(?:{_REASONS})')
_OWN_WORDS = lazy(
    rf"(?:WARNING: )?{_loose(HEADLINE)}(?:(?:;? (?:{_NOTICE}))++)?"
    rf"|[-*+] (?:{_NOTICE})|\* pass:c\[(?:{_NOTICE}) \]"
)
# The banners of the original hibi, whose end has a checksum, list claims below one line of their own.
_ORIGINAL_WORDS = lazy(r"\A[^\r\n]*+|\[[^\]\r\n]++\] \([\w-]++\) [^\r\n]*+")
_LINES = lazy(rf"[^\r\n]*+{EOL}|[^\r\n]++")
_REMOVED = "\0"


def spans(content: str, nonce: str | None = None, path: str = "") -> Iterator[Span]:
    """Where the banners are, each with the line ends that came with it. Those of any nonce by default."""
    return banner_spans(content, format_of(path), nonce)


def with_banner(path: str, content: str, nonce: str, notices: list[str]) -> str:
    """`content` under one banner that lists the notices, or under none when there are none.

    A file with no known place for a remark, such as JSON, gets no banner.
    """
    content, form = without_banner(path, content, nonce), format_of(path)
    if not notices or (form.is_document and not form.banner_in_comments and not is_document(path)):
        return content
    if suffix(path) == "php" and not content.lstrip("\ufeff").startswith(("<?php", "#!")):
        return content  # a template, which would print the comment
    first_eol = re.search(EOL, content)
    eol = first_eol[0] if first_eol else "\n"
    banner = eol.join(_lines(path, form, nonce, [_one_line(notice) for notice in notices]))
    head = head_of(content, form)
    if head.lstrip("\ufeff") and not head.endswith(("\n", "\r")):
        return head + eol + banner
    return head + banner + eol + eol + content[len(head) :]


def without_banner(path: str, content: str, nonce: str, is_own: IsOwn = bool) -> str:
    """`content` as it was before it got a banner with this nonce, with any text that was typed into that."""
    kept, position, form = [], 0, format_of(path)
    for start, end in banner_spans(content, form, nonce):
        kept += [content[position:start], _typed(content[start:end], form, is_own)]
        position = end
    return "".join(kept) + content[position:]


def found_in(texts: Iterable[str]) -> IsOwn:
    """Tells a listed sentence that one of the texts has, however a banner escapes and wraps it."""
    letters = " ".join(map(_letters, texts))
    return lambda listed: _letters(listed) in letters


def nonces_quoting(path: str, content: str, sentences: list[str], why: Why | None = None) -> set[str]:
    """The nonces of the banners that list one of the sentences, for that reason or for any."""
    found = set()
    for start, end in spans(content, path=path):
        banner, reasons = _letters(content[start:end]), [why] if why else list(Why)
        if any(_letters(sentence + reason.value) in banner for sentence in sentences for reason in reasons):
            found.add(content[start:end].partition("HIBI:BEGIN v1 ")[2].split()[0])
    return found


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))


def _typed(banner: str, form: Format, is_own: IsOwn) -> str:
    """What is in a banner besides hibi's own words, as a block of lines. Usually nothing."""
    lines: list[str] = _LINES.findall(banner)
    first = next(at for at, line in enumerate(lines) if "HIBI:BEGIN" in line)
    last = max(at for at, line in enumerate(lines) if "HIBI:END" in line)
    body = "".join(lines[first + 1 : last])
    own = _ORIGINAL_WORDS if " sha=" in lines[last] else _OWN_WORDS
    frame = [line for line in form.warning(HEADLINE, []) if line.strip(" >") and HEADLINE not in line]
    for line in frame:
        body = re.sub(rf"(?<![^\r\n]){re.escape(line)}(?=\s)", _REMOVED, body, count=1)

    def removed(words: re.Match[str]) -> str:
        listed = _LISTED.findall(words[0]) if own is _OWN_WORDS else []
        return _REMOVED if all(map(is_own, listed)) else words[0]

    kept = []
    for line in _LINES.findall(own.sub(removed, body)):
        rest = re.sub(f"{_REMOVED} ?", "", line)
        if _REMOVED not in line or rest.strip(" \t\r\n>" + "".join(form.comment)):
            kept.append(rest)
    filled = [at for at, line in enumerate(kept) if line.strip(" \t\r\n>")]
    if not filled:
        return ""
    typed = "".join(kept[filled[0] : filled[-1] + 1])
    eol = typed[len(typed.rstrip("\r\n")) :]
    if "<!--" in lines[0] and first:  # the whole banner was one comment
        typed = lines[0] + typed + "-->" + eol
    return typed + eol if lines[0].strip() else eol + typed


def _lines(path: str, form: Format, nonce: str, notices: list[str]) -> list[str]:
    markers = [f"HIBI:BEGIN v1 {nonce}", f"HIBI:END v1 {nonce}"]
    if form.banner_in_comments:
        markers = [form.as_comment(marker) for marker in markers]
    escaped = [form.escape(notice) for notice in notices]
    body = form.warning(HEADLINE, escaped)
    if path.rpartition("/")[2].lower() in _AGENT_FILES:
        body = [f"{HEADLINE} {'; '.join(escaped)}"]
    elif not form.is_document:
        body = [form.as_comment(line) for line in body]
    return [markers[0], *body, markers[1]]


def _one_line(notice: str) -> str:
    printable = "".join(char if char.isprintable() else " " for char in notice)
    return " ".join(printable.split()).replace("HIBI:", "HIBI ")
