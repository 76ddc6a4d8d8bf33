"""What a file's documentation says about code: each passage with its mentions."""

import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple

from ..text import Text
from . import context
from .examples import Examples
from .mentions import Mention, Reading, split
from .passages import Passage, passages
from .roles import is_about_the_past

# Apart, because a pattern that starts with a literal is many times quicker.
_NOT_WORDING = [re.compile(one) for one in (rb"\]\([^()\s]*+\)", rb":[a-z:]++(?<=:)`", rb"\{@[a-z]++")]
_SIGNATURE = [re.compile(r"`def "), re.compile(r"(?:\.\. \S+:: +|`?(?:def |class )?)[\w.]+\(")]
_MODULE = re.compile(r"\.\. (?:py:)?(?:current)?module:: +(\w+)")
_DEFAULT = re.compile(r"\w+(?::[^,=]+)? ?= ?([^,)]+)")
_WORD_BYTES = bytes(byte if chr(byte).isalnum() or byte == 95 or byte > 127 else 32 for byte in range(256))


class Statement(NamedTuple):
    doc: str
    passage: Passage
    mentions: list[Mention]
    package: str = ""  # that a Sphinx page says it is describing here

    def said_of(self, mention: Mention) -> str:
        """The text that may give its value. A signature gives each parameter's default."""
        shown, kind = self.passage.shown, self.passage.kind
        if kind == "code-block":
            return ""
        if mention.readings[0].kind == "parameter" and _SIGNATURE[kind in ("heading", "markup")].match(shown):
            default = _DEFAULT.match(shown, mention.offset)
            return f"default {default[1]}" if default else ""
        return shown

    def span_of(self, mention: Mention) -> tuple[int, int]:
        """The sentence, or the line of an example."""
        start, end, kind, shown = self.passage[:4]
        if kind != "code-block":
            return start, end
        first, last = shown.rfind("\n", 0, mention.offset) + 1, (shown + "\n").index("\n", mention.offset)
        line = shown[first:last]
        return start + last - len(line.lstrip()), start + first + len(line.rstrip())


def statements(text: Text) -> list[Statement]:
    everything = list(passages(text))
    examples, found = Examples(everything), []
    package = ""
    for passage in everything:
        if passage.kind == "markup" and (module := _MODULE.match(passage.shown)):
            package = "" if module[1] == "None" else module[1]
        if passage.past:
            continue
        is_example = passage.kind == "code-block"
        read = examples.mentions(passage) if is_example else context.mentions(passage, text.path)
        mentions = [located for one in read if (located := _located(one, text.path, examples, is_example))]
        if not is_example and (topic := context.topic_of(passage, text.path)):
            mentions.append(topic._replace(offset=passage.shown.index("efault"), is_topic=True))
        if mentions:
            found.append(Statement(text.path, passage, mentions, package))
    return found


def words_of(data: bytes) -> list[bytes]:
    return data.translate(_WORD_BYTES).split()


def wording(data: bytes) -> bytes:
    """The words alone, which re-wrapping, markup and comment markers leave as they are."""
    for markup in _NOT_WORDING:
        data = markup.sub(b" ", data)
    return b" %s " % b" ".join(words_of(data))


def _located(mention: Mention, doc: str, examples: Examples, is_example: bool) -> Mention | None:
    """With its paths from the root, and what the page's examples say of its name. None if it is theirs."""
    first, last = mention.readings[0], mention.readings[-1]
    if first.kind == "path":
        return mention._replace(readings=tuple(_paths(first, doc))) if any(_paths(first, doc)) else None
    if first.kind == "flag":
        return None if first.name[2:] in examples.flags else mention
    if is_example:
        return mention
    head, *rest = split(mention.written) or ("",)
    if len(origin := examples.imports.get(head, ())) > 1 and last.kind != "parameter":
        return mention._replace(readings=(Reading("name", (*origin, *rest), firm=True),))
    return None if head in examples.own and mention.offset and not rest else mention


def _paths(reading: Reading, doc: str) -> Iterator[Reading]:
    written = reading.parts[0]
    beside = posixpath.normpath(posixpath.join(posixpath.dirname(doc), written))
    from_root = posixpath.normpath(written.lstrip("/") or ".")
    for path in dict.fromkeys((beside, from_root)):
        if path != "." and not path.startswith(("..", "/")) and not is_about_the_past(path + "/"):
            yield reading._replace(parts=(path,))
