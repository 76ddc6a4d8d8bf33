"""The parts of a long span that a sentence is about: a narrower anchor, which gates less often."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from .code.narrow import Excerpt, Part, excerpt_of
from .code.parse import parsed
from .code.symbols import lookup
from .formats.inline import without_code
from .languages.language import field, source_of
from .mentions import KEYWORDS, code_terms, in_plain_words, numbers
from .model import Side, Span
from .text import Text
from .values import NOTHING, occurrences

__all__ = ["Part", "is_long", "looser", "narrower"]

LONG_LINES = 5
MAX_PARTS = 8
MAX_SHARE = 0.6  # of the span's characters
_RETURNS = re.compile(r"\breturn(s|ed|ing)?\b", re.I)
_RAISES = re.compile(r"(?<!than )(?<!of )\b(rais(e|es|ed|ing)|throw(s|n|ing)?)\b", re.I)
_SUPPOSED = re.compile(r"\b(?:if|when|unless)\s+(?:the\s+)?`+(\w+)", re.I)
_EXHAUSTS = re.compile(
    r"(?<![\w-])(only|all|every|exactly|solely|exclusively|except|just|either|limited to|restricted to|"
    r"(no|any) other|nothing (else|but)|one of)\b",
    re.I,
)
_DENIES = re.compile(r"(\bno|\bnot|n't)\b[^.]{0,200}\b(param|argument|option|keyword)", re.I)


def is_long(side: Side) -> bool:
    pins_all = side.node is not None and side.node.aspect in ("whole", "span", "signature")
    return pins_all and side.quote is not None and side.quote.exact.count("\n") + 1 >= LONG_LINES


def narrower(sentence: str, text: Text, span: Span) -> list[Part]:
    """All that the sentence names in the span. Empty if that is nothing, or too much of it to help."""
    if not (source := parsed(text)):
        return []
    parts: list[Part] = []
    for part in sorted(set(_parts(excerpt_of(source, span), sentence)), key=_outermost_first):
        if part.span[0] < span[0] or part.span[1] > span[1] or part.span == span:
            return []
        is_overload = part.symbol and any(part.symbol == other.symbol for other in parts)
        if not is_overload and (not parts or part.span[1] > parts[-1].span[1]):
            parts.append(part)
    size = sum(part.span[1] - part.span[0] for part in parts if not part.symbol.endswith((")", "#signature")))
    return parts if len(parts) <= MAX_PARTS and size <= MAX_SHARE * (span[1] - span[0]) else []


def looser(text: Text, span: Span) -> list[Part]:
    """The signature, and the bare name, of a definition. Only a reader can tell whether they will do."""
    excerpt = excerpt_of(source, span) if (source := parsed(text)) else None
    if not excerpt or not excerpt.owner or excerpt.owner.declared.kind in ("variable", "key"):
        return []
    parts = [excerpt.part("signature"), excerpt.part("exists")]
    return [part for part in parts if span[0] <= part.span[0] and part.span[1] < span[1]]


def _outermost_first(part: Part) -> tuple[int, int, str]:
    return part.span[0], -part.span[1], part.symbol


def _parts(code: Excerpt, sentence: str) -> Iterator[Part]:
    terms, words = code_terms(sentence), in_plain_words(sentence)
    known = {*code.own_names, *KEYWORDS, *(one.name for one in code.parameters)}
    named = [term for term in terms if term not in known]
    denied = (term for term in named if term.isidentifier() and term[0].islower())
    if code.parameters and any(denied) and _DENIES.search(sentence):
        yield code.part("signature")  # only the whole list says what is not in it
        return
    parts = [
        one.part
        for one in code.parameters
        if one.name in terms or (one.is_option and len(one.name) > 2 and in_plain_words(one.name) in words)
    ]
    named += [name for name in code.compounds if name not in known and in_plain_words(name) in words]
    # "If `strict` is set, ..." is about what the parameter does, and not only that it exists.
    nodes = [node for term in (*named, *_SUPPOSED.findall(sentence)) for node in code.spelled(term)]
    nodes += code.valued(numbers(sentence))
    # Whatever else the sentence names, what it says is returned or raised can change at any such statement.
    if _RAISES.search(sentence) and (parts or nodes) and not any(_has(node, named) for node in code.raises):
        nodes += code.raises
    if _RETURNS.search(sentence) and (parts or nodes or _returns_nothing(code, terms)):
        nodes += code.returns
        parts += _return_type(code, terms)
    if _EXHAUSTS.search(without_code(sentence)):
        is_about_exits = _RAISES.search(sentence) or _RETURNS.search(sentence)
        if is_about_exits:
            yield Part(code.span)
        elif parts:  # of a class, the constructor's
            name = parts[0].symbol.rpartition("(")[0]
            yield from (code.part("signature", one) for one in lookup(code.source, name))
        yield from (part for node in nodes for part in code.set_around(node))
        return
    yield from parts
    yield from (part for node in nodes for part in code.parts_at(node))


def _has(node: Node, terms: list[str]) -> bool:
    return any(occurrences(source_of(node), term) for term in terms)


def _returns_nothing(code: Excerpt, terms: list[str]) -> bool:
    """Whether the sentence says that `None` is returned, and a statement does so."""
    values = {source_of(node).rstrip(";").removeprefix("return").strip() for node in code.returns}
    return bool(NOTHING.intersection(terms) and values & {"", *NOTHING})


def _return_type(code: Excerpt, terms: list[str]) -> list[Part]:
    written = code.owner and field(code.owner.declared.holder, "return_type", "result", "type")
    return [code.part("signature")] if written and source_of(written).lstrip(": ") in terms else []
