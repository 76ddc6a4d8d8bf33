"""The parts of a long span that a sentence is about: a narrower anchor, which gates less often."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from .code.narrow import Fact, Stretch, stretch_of
from .code.parse import parsed
from .languages.language import field, source_of
from .mentions import KEYWORDS, code_terms, in_plain_words, numbers
from .model import Side, Span
from .text import Text
from .values import NOTHING, occurrences

__all__ = ["Fact", "is_long", "looser", "narrower"]

LONG_LINES = 5
MAX_FACTS = 8
MAX_SHARE = 0.6  # of the span's characters
_RETURNS = re.compile(r"\breturn(s|ed|ing)?\b", re.I)
_RAISES = re.compile(r"(?<!than )(?<!of )\b(rais(e|es|ed|ing)|throw(s|n|ing)?)\b", re.I)
_SUPPOSED = re.compile(r"\b(?:if|when|unless)\s+(?:the\s+)?`+(\w+)", re.I)
_DENIES = re.compile(r"(\bno|\bnot|n't)\b[^.]{0,200}\b(param|argument|option|keyword)", re.I)


def is_long(side: Side) -> bool:
    pins_all = side.node is not None and side.node.aspect in ("whole", "span", "signature")
    return pins_all and side.quote is not None and side.quote.exact.count("\n") + 1 >= LONG_LINES


def narrower(sentence: str, text: Text, span: Span) -> list[Fact]:
    """All that the sentence names in the span. Empty if that is nothing, or too much of it to help."""
    if not (source := parsed(text)):
        return []
    facts: list[Fact] = []
    for fact in sorted(set(_facts(stretch_of(source, span), sentence)), key=_outermost_first):
        if fact.span[0] < span[0] or fact.span[1] > span[1] or fact.span == span:
            return []
        is_overload = fact.symbol and any(fact.symbol == other.symbol for other in facts)
        if not is_overload and (not facts or fact.span[1] > facts[-1].span[1]):
            facts.append(fact)
    size = sum(fact.span[1] - fact.span[0] for fact in facts if not fact.symbol.endswith((")", "#signature")))
    return facts if len(facts) <= MAX_FACTS and size <= MAX_SHARE * (span[1] - span[0]) else []


def looser(text: Text, span: Span) -> list[Fact]:
    """The signature, and the bare name, of a definition. Only a reader can tell whether they will do."""
    stretch = stretch_of(source, span) if (source := parsed(text)) else None
    if not stretch or not stretch.owner or stretch.owner.declared.kind in ("variable", "key"):
        return []
    parts = [stretch.part("signature"), stretch.part("exists")]
    return [fact for fact in parts if span[0] <= fact.span[0] and fact.span[1] < span[1]]


def _outermost_first(fact: Fact) -> tuple[int, int, str]:
    return fact.span[0], -fact.span[1], fact.symbol


def _facts(code: Stretch, sentence: str) -> Iterator[Fact]:
    terms, words = code_terms(sentence), in_plain_words(sentence)
    known = {*code.own_names, *KEYWORDS, *(one.name for one in code.parameters)}
    named = [term for term in terms if term not in known]
    denied = (term for term in named if term.isidentifier() and term[0].islower())
    if code.parameters and any(denied) and _DENIES.search(sentence):
        yield code.part("signature")  # only the whole list says what is not in it
        return
    facts = [
        one.fact
        for one in code.parameters
        if one.name in terms or (one.is_option and len(one.name) > 2 and in_plain_words(one.name) in words)
    ]
    named += [name for name in code.compounds if name not in known and in_plain_words(name) in words]
    # "If `strict` is set, ..." is about what the parameter does, and not only that it exists.
    nodes = [node for term in (*named, *_SUPPOSED.findall(sentence)) for node in code.spelled(term)]
    nodes += code.valued(numbers(sentence))
    # Whatever else the sentence names, what it says is returned or raised can change at any such statement.
    if _RAISES.search(sentence) and (facts or nodes) and not any(_has(node, named) for node in code.raises):
        nodes += code.raises
    if _RETURNS.search(sentence) and (facts or nodes or _returns_nothing(code, terms)):
        nodes += code.returns
        facts += _return_type(code, terms)
    yield from facts
    yield from (fact for node in nodes for fact in code.facts_at(node))


def _has(node: Node, terms: list[str]) -> bool:
    return any(occurrences(source_of(node), term) for term in terms)


def _returns_nothing(code: Stretch, terms: list[str]) -> bool:
    """Whether the sentence says that `None` is returned, and a statement does so."""
    values = {source_of(node).rstrip(";").removeprefix("return").strip() for node in code.returns}
    return bool(NOTHING.intersection(terms) and values & {"", *NOTHING})


def _return_type(code: Stretch, terms: list[str]) -> list[Fact]:
    written = code.owner and field(code.owner.declared.holder, "return_type", "result", "type")
    return [code.part("signature")] if written and source_of(written).lstrip(": ") in terms else []
