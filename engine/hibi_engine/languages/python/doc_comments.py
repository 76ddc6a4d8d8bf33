"""Docstrings in the styles of Sphinx, Google and NumPy."""

import re
from collections.abc import Iterator

from ...formats.patterns import lazy
from ...model import Span
from ..doc_comments import CommentSyntax, Entry, Section, spans, tagged
from ..language import kinds

_FIELD = lazy(r"^[ \t]*+[:@](?:param(?:eter)?|arg(?:ument)?) (?:[^:\n]*[ \]])?(?P<name>[^\W\d]\w*) ?:", re.M)
_KEYWORD_FIELD = lazy(r"^[ \t]*+:(?:keyword|kwarg|key) (?:[^:\n]*[ \]])?(?P<name>[^\W\d]\w*) ?:", re.M)
_FIELD_END = lazy(r"^[ \t]*+[:@]\w+(?: [^:\n`]+)?:(?!`)|\n[ \t]*\n", re.M)
_TITLE = lazy(
    r"^(?P<indent>[ \t]*+)\**(?P<title>(?:Keyword |Other )?(?:Arg(?:ument)?s|Param(?:eter)?s)|Kwargs"
    r"|Attributes)"
    r"(?::?\**:?[ \t]*+\n[ \t]*+(?P<rule>-{3,})|:\**|\*\*:)[ \t]*$",
    re.M | re.I,
)
_GOOGLE = lazy(r"(?:[-*] +)?[*`]{0,2}(?<!\\\*)(?P<names>[^\W\d]\w*)[*`]{0,2}(?: ?\(.*\))?(?: ?:| [-–] )")
_NUMPY = lazy(r"(?P<names>[^\W\d]\w*(?:, ?[^\W\d]\w*)*)(?: ?: .*| :|$)")
_STARRED = lazy(r"[\\`]*\*{1,2}[\\*]*\w+`* ?[:(]")
_REMARKS = kinds("none note notes example examples returns return raises yields warning todo see")
_TYPE = lazy(r"^[ \t]*+(?:\w+ \(([^\n]+?)\):|:(?:rtype|type \w+): (.+)|:raises? ([\w.]+):)", re.M)


def _entries(text: str, _: str) -> Iterator[Entry]:
    yield from tagged(text, _FIELD, _FIELD_END)
    yield from (one._replace(section="keyword") for one in tagged(text, _KEYWORD_FIELD, _FIELD_END))
    for title in _TITLE.finditer(text):
        word = title["title"].lower()
        section: Section = "keyword" if word.startswith(("k", "other")) else "parameter"
        yield from _section(text, title, "attribute" if word == "attributes" else section)


def _section(text: str, title: re.Match[str], section: Section) -> Iterator[Entry]:
    """Entries are the lines at the depth of the first. What is deeper describes them."""
    pattern, depth = _NUMPY if title["rule"] else _GOOGLE, -1
    found: list[Entry] = []
    for line in re.compile(r"^([ \t]*+)(\S.*)(\n[ \t]*+---)?", re.M).finditer(text, title.end()):
        indent, words = len(line[1]), line[2].rstrip()
        depth = indent if depth < 0 else depth
        if indent > depth:
            found = [one._replace(end=line.end()) for one in found]
            continue
        yield from found
        found = []
        entry = None if _STARRED.match(words) else pattern.match(words)
        is_flush = indent <= len(title["indent"]) and not title["rule"]
        if indent < depth or line[3] or (is_flush and words[0] not in "-*"):
            return
        for name in re.finditer(r"\w+", entry["names"]) if entry else ():
            if entry and (name[0].islower() or name[0].lower() not in _REMARKS) and "://" not in words[:12]:
                at = line.start(2) + entry.start("names") + name.start()
                found.append(Entry(name[0], at, line.end(), section))
    yield from found


def _types(text: str, _: str) -> Iterator[Span]:
    return spans(_TYPE, text)


COMMENTS = CommentSyntax(_entries, types=_types)
