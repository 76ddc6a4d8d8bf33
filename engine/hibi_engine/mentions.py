"""The names and values of code that a sentence has."""

import re
from collections.abc import Iterable

from .corrections import comparable
from .model import Change, Span
from .values import (
    COMMON_WORDS,
    MARKED,
    NOTHING,
    QUOTED,
    Value,
    bare,
    is_marked,
    numbers_in,
    occurrences,
    places,
    plain_number,
    respell,
    unit_in,
    value_of,
)

# These are in most code, and pick out nothing in it.
KEYWORDS = NOTHING | {"True", "False", "true", "false", "self", "this", "str", "bytes", "int", "string"}
_NAME = r"(?<![\w$])[^\W\d][\w$]*+"


def unlinked(sentence: str) -> str:
    """Without the targets of its links, which say nothing."""
    return re.sub(r"\]\([^()\s]*\)", "]", sentence) if "](" in sentence else sentence


def values_of(change: Change) -> tuple[Value, Value]:
    """The old and new value of a `value` change, in the unit that its constant's name gives."""
    old, new = (value_of(one) or Value(one, "string", bare(one)) for one in (change.old, change.new))
    unit = unit_in(change.name)
    return comparable(old._replace(unit=unit), new._replace(unit=unit))


def quoted(sentence: str, change: Change) -> list[tuple[Span, str]]:
    """Where the sentence has a change's old value or name, and what it would have to say there."""
    if change.kind == "value":
        old, new = values_of(change)
        return [(span, respell(sentence, span, old, new)) for span in places(sentence, old)]
    if change.kind != "name":
        return []
    spans = occurrences(sentence, change.old)
    if change.old.lower() in COMMON_WORDS:
        spans = [span for span in spans if is_marked(sentence, span)]
    (scope, _, name), (new_scope, _, new_name) = change.old.rpartition("."), change.new.rpartition(".")
    if not spans and scope and scope == new_scope:  # `Client.send` is mostly written `send`
        return quoted(sentence, Change("name", name, new_name))
    return [(span, change.new) for span in spans]


def mentioned(sentence: str, changes: Iterable[Change]) -> list[str]:
    """The old values and names that the sentence has, as it spells them."""
    spans = (span for change in changes for span, _ in quoted(sentence, change))
    return list(dict.fromkeys(sentence[start:end] for start, end in spans))


def misquoted(was: str, sentence: str, change: Change) -> str:
    """What the sentence says in place of a change's new value or name, or "". `was` is its old wording."""
    spans = [span for span, _ in quoted(sentence, change)]
    if change.kind == "name":  # a plain word may be just that
        spans = [span for span in spans if sentence[span[0] : span[1]] in code_terms(sentence)]
    if sentence != was and quoted(sentence, Change(change.kind, change.new, change.old, change.name)):
        return ""  # it was edited, and has the new one: "It retries 50 times, not 5."
    if spans:
        return sentence[spans[0][0] : spans[0][1]]
    for (start, end), _ in quoted(was, change):  # it may have been corrected to a third number
        if sentence.startswith(was[:start]) and sentence.endswith(was[end:]):
            said = sentence[start : len(sentence) - len(was[end:])]
            if sentence != was and plain_number(said):
                return said
    return ""


def code_terms(sentence: str) -> list[str]:
    """What the sentence sets off as code, or spells as only code does. `response.text` is about `text`."""
    sentence = unlinked(sentence)
    marked = ["".join(groups) for groups in re.findall(MARKED, sentence)]
    terms = [name for code in marked for name in re.findall(rf"{_NAME}(?!\.[^\W\d])", code)]
    terms += [code for code in marked if " " not in code]
    terms += re.findall(rf"({_NAME})(?:\(|=(?!=))", sentence)
    terms += [name for name in re.findall(_NAME, sentence) if "_" in name.strip("_") or _has_humps(name)]
    terms += ["".join(groups) for groups in re.findall(QUOTED, sentence)]
    return list(dict.fromkeys(terms))


def _has_humps(name: str) -> bool:
    return name[1:] != name[1:].lower()


def numbers(sentence: str) -> set[str]:
    """As `plain_number` spells them."""
    return {one.literal for _, one in numbers_in(unlinked(sentence)) if one.written.lower() != "one"}


def in_plain_words(text: str) -> str:
    """The same for a name and its words: "follow redirects" and `followRedirects`, "HTTP/2" and `http2`."""
    words = re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\d_A-Z]+|\d+", unlinked(text))
    return f" {' '.join(words).lower()} "


def touched(sentence: str, changes: Iterable[Change], before: str, after: str) -> list[str]:
    """The sentence's terms that an edit of the code added, removed, or gave another value."""
    subjects = {change.name for change in changes if change.kind == "value"}
    acronyms = {word for word in re.findall(r"\b[A-Z]+\b", sentence) if f"`{word}" not in sentence}
    return [
        term
        for term in code_terms(sentence)
        if term not in KEYWORDS and (term not in acronyms or term in subjects)
        if term in subjects or len(occurrences(before, term)) != len(occurrences(after, term))
    ]
