"""The names and values of code that a sentence has."""

import re
from collections.abc import Iterable, Iterator

from .model import Change, Span

NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
# A string with one of these values is in most sentences by chance.
COMMON_WORDS = frozenset(
    "a all an and any are as at be by for from if in is it no not of off on one or the this to with".split()  # noqa: SIM905
)
NOTHING = frozenset(("None", "null", "nil", "undefined"))
# These are in most code, and pick out nothing in it.
KEYWORDS = NOTHING | {"True", "False", "true", "false", "self", "this", "str", "bytes", "int", "string"}
_NAME = r"(?<![\w$])[^\W\d][\w$]*+"
_MARKED = r"`+([^`]+)`+|<code>(.+?)</code>|\{@\w+ ([^}]+)\}"
_QUOTED = r"""(?<!\w)(?:"([^"]{1,80})"|“([^”]{1,80})”|'([^']{1,80})')(?!\w)"""
_NUMBER = r"(?<![\w./-])\d++(?:[.,_]\d++)*+"


def bare(literal: str) -> str:
    """A literal as a sentence would write it."""
    quoted = len(literal) > 2 and literal[0] == literal[-1] and literal[0] in "'\"`"
    return literal[1:-1] if quoted else literal


def occurrences(sentence: str, term: str) -> list[Span]:
    """Where the term stands whole: 5 is not in 50, 1.5, 5,000 or v5. A unit may follow a number."""
    found, start = [], sentence.find(term) if term else -1
    while start >= 0:
        end = start + len(term)
        if not _joins(term[0], sentence[max(0, start - 2) : start][::-1], False) and not _joins(
            term[-1], sentence[end : end + 2], True
        ):
            found.append((start, end))
        start = sentence.find(term, end)
    return found


def _joins(edge: str, beyond: str, may_be_unit: bool) -> bool:
    """Whether what lies beyond a term's edge, nearest first, makes it part of something longer."""
    near = beyond[:1]
    if edge.isdigit() and near in (".", ",") and beyond[1:].isdigit():
        return True
    if near.isalpha() and edge.isdigit() and may_be_unit:
        return False
    return near.isascii() and (near.isalnum() or near == "_")


def unlinked(sentence: str) -> str:
    """Without the targets of its links, which say nothing."""
    return re.sub(r"\]\([^()\s]*\)", "]", sentence) if "](" in sentence else sentence


def is_marked(sentence: str, span: Span) -> bool:
    """Whether the span is set off as code or by quotes."""
    marks = re.finditer(f"{_MARKED}|{_QUOTED}", sentence)
    return any(mark.start() <= span[0] and span[1] <= mark.end() for mark in marks)


def plain_number(literal: str) -> str:
    """`5` for `5.0`, and `1000` for `1_000` or `1,000`. Empty for what is no number."""
    digits = re.sub(r"_|,(?=\d{3}\b)", "", literal)
    if not re.fullmatch(r"-?\d+(\.\d+)?", digits):
        return ""
    return digits.rstrip("0").rstrip(".") if "." in digits else digits


def spellings(old: str, new: str) -> Iterator[tuple[str, str]]:
    """Each way that a sentence may write the old literal, with the new one written the same way."""
    yield bare(old), bare(new)
    if old.lower() in ("true", "false") and new.lower() in ("true", "false"):
        yield old.lower(), new.lower()
    elif was := plain_number(old):
        now = plain_number(new) or bare(new)
        yield was, now
        yield _grouped(was), _grouped(now)
        if was != "1":  # "one" is more often a pronoun
            yield _in_words(was), _in_words(now)


def _grouped(number: str) -> str:
    return re.sub(r"(?<=\d)(?=(\d{3})+$)", ",", number) if number.isdigit() else number


def _in_words(number: str) -> str:
    return {str(value): word for value, word in enumerate(NUMBER_WORDS)}.get(number, number)


def quoted(sentence: str, change: Change) -> list[tuple[Span, str]]:
    """Where the sentence has a change's old value or name, and what it would have to say there."""
    found: dict[Span, str] = {}
    pairs = [(change.old, change.new)] if change.kind == "name" else spellings(change.old, change.new)
    for old, new in pairs if change.kind != "edit" else ():
        for span in occurrences(sentence, old):
            if old.lower() not in COMMON_WORDS or is_marked(sentence, span):
                found.setdefault(span, new)
    if change.kind == "name" and not found:  # `Client.send` is mostly written `send`
        (scope, _, old), (new_scope, _, new) = change.old.rpartition("."), change.new.rpartition(".")
        if scope and scope == new_scope:
            return quoted(sentence, Change("name", old, new))
    return sorted(found.items())


def mentioned(sentence: str, changes: Iterable[Change]) -> list[str]:
    """The old values and names that the sentence has, as it spells them."""
    spans = (span for change in changes for span, _ in quoted(sentence, change))
    return list(dict.fromkeys(sentence[start:end] for start, end in spans))


def code_terms(sentence: str) -> list[str]:
    """What the sentence sets off as code, or spells as only code does. `response.text` is about `text`."""
    sentence = unlinked(sentence)
    marked = ["".join(groups) for groups in re.findall(_MARKED, sentence)]
    terms = [name for code in marked for name in re.findall(rf"{_NAME}(?!\.[^\W\d])", code)]
    terms += [code for code in marked if " " not in code]
    terms += re.findall(rf"({_NAME})(?:\(|=(?!=))", sentence)
    terms += [name for name in re.findall(_NAME, sentence) if "_" in name.strip("_") or _has_humps(name)]
    terms += ["".join(groups) for groups in re.findall(_QUOTED, sentence)]
    return list(dict.fromkeys(terms))


def _has_humps(name: str) -> bool:
    return name[1:] != name[1:].lower()


def numbers(sentence: str) -> set[str]:
    """As `plain_number` spells them."""
    sentence = unlinked(sentence)
    words = set(re.findall(r"[a-z]+", sentence.lower())) - COMMON_WORDS
    spelled = {str(value) for value, word in enumerate(NUMBER_WORDS) if word in words}
    return spelled | set(filter(None, map(plain_number, re.findall(_NUMBER, sentence))))


def in_plain_words(text: str) -> str:
    """The same for a name and its words: "follow redirects" and `followRedirects`, "HTTP/2" and `http2`."""
    words = re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\d_A-Z]+|\d+", unlinked(text))
    return f" {' '.join(words).lower()} "


def touched(sentence: str, changes: Iterable[Change], before: str, after: str) -> list[str]:
    """The sentence's terms that an edit of the code added, removed, or gave another value."""
    subjects = {change.subject for change in changes if change.kind == "value"}
    acronyms = {word for word in re.findall(r"\b[A-Z]+\b", sentence) if f"`{word}" not in sentence}
    return [
        term
        for term in code_terms(sentence)
        if term not in KEYWORDS and (term not in acronyms or term in subjects)
        if term in subjects or len(occurrences(before, term)) != len(occurrences(after, term))
    ]
