"""Whether a mention names a thing, and does not just share a word with it."""

import posixpath
import re

from ..prose import is_document
from .mentions import Mention, Reading, is_distinct
from .statements import Statement
from .things import OWNER_KINDS, Thing

_CODE_WORD = re.compile(
    r"[_.]|^[a-z]{3,}[A-Z][a-z]|(?:[A-Z][a-z]+){3}|[a-z](?:Error|Exception)$|[a-z][A-Z]\w*(?<=\w{15})"
)
_REPLACED = re.compile(
    r"(?i)(?:instead of|rather than|replace[sd]|replacement for|equivalent to|\bnot)"
    r"(?:\s+\w+ing)?(?:\s+the)?[\s`]*\Z"
)
_SETTING = re.compile(r"(?i)\b(?:option|setting|key|config\w*|variable|propert(?:y|ies)|hook|event)s?\b")
_OTHERS = re.compile(
    r"(?i)\b(?:unlike|whereas|instead of|similar to|equivalent"
    r"|plugin|third.party|extension|package|library|crate)\b"
)


def is_meant(statement: Statement, mention: Mention, reading: Reading, thing: Thing) -> bool:
    passage = statement.passage
    if reading.kind == "path":
        return reading.firm or "/" in mention.written.strip("/") or is_distinct(mention.written)
    if mention.called and thing.kind in ("parameter", "setting", "key", "flag"):
        return False
    is_prefix = not mention.marked and passage.shown.startswith(
        ("...", "* "), mention.offset + len(mention.written)
    )
    if is_prefix or _REPLACED.search(passage.shown, max(0, mention.offset - 40), mention.offset):
        return False
    if not mention.marked and not is_plainly_code(statement, mention):
        return False
    if thing.kind == "setting" and not thing.name.isupper():  # any string of the code is found as one
        return bool(thing.value or _SETTING.search(passage.shown)) or passage.kind == "code-block"
    if reading.kind in ("flag", "parameter", "key") or len(reading.parts) > 1:
        return True
    if thing.kind == "module":  # often named after the library that it wraps
        return "module" in passage.shown
    if passage.kind == "code-block":
        return (is_distinct(thing.name) or mention.called) and not thing.owner
    if passage.subject and not _is_within_reach(statement.doc, thing):
        return False
    if is_distinct(thing.name) or thing.kind in ("function", *OWNER_KINDS):
        return True
    return bool(
        re.search(rf"\b{re.escape(thing.name)}`+ (?:option|param|argument|attribute|field)", passage.shown)
    )


def is_plainly_code(statement: Statement, mention: Mention) -> bool:
    """Of a word with no backticks. `WebSocket` and `macOS` have other meanings."""
    word, passage = mention.written, statement.passage
    stands_alone = passage.kind != "heading" and passage.shown == word
    if mention.called or word.startswith("--") or _CODE_WORD.search(word):
        return True
    return is_distinct(word) and (stands_alone or not is_document(statement.doc))


def speaks_of_others(statement: Statement, mention: Mention) -> bool:
    """Whether a bare name may be another project's, or one that left for a project of its own."""
    is_bare = len(mention.readings[-1].parts) == 1 and statement.passage.kind != "code-block"
    return is_bare and bool(_OTHERS.search(statement.passage.shown))


def _is_within_reach(doc: str, thing: Thing) -> bool:
    """A doc comment means a bare field of its own file, and a plain word of its own folder."""
    (folder, name), (other_folder, other_name) = posixpath.split(doc), posixpath.split(thing.file)
    if thing.owner and thing.kind not in ("function", *OWNER_KINDS):
        return name == other_name
    return is_distinct(thing.name) or name == other_name or folder == other_folder
