"""The parts of a long span that a sentence is about: a narrower anchor, which gates less often."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tree_sitter import Node

from .code.language import descend, field, source_of
from .code.naming import CONSTRUCTORS
from .code.places import Place, part_of, whole
from .code.snapping import snap
from .code.spans import header, unit, units_in
from .code.symbols import Symbol, enclosing, members
from .code.syntax import Source, memoised, parsed
from .mentions import COMMON_WORDS, bare, code_terms, in_plain_words, numbers, occurrences, plain_number
from .model import Side, Span
from .text import Text

LONG_LINES = 5
MAX_FACTS = 8
MAX_SHARE = 0.6  # of the span's characters
SHORT_GUARD_LINES = 4
# These are in most code, and pick out nothing in it.
EMPTY_VALUES = frozenset(("None", "null", "nil", "undefined"))
KEYWORDS = EMPTY_VALUES | {"True", "False", "true", "false", "self", "this", "str", "bytes", "int", "string"}
_RETURNS = re.compile(r"\breturn(s|ed|ing)?\b", re.I)
_RAISES = re.compile(r"\b(rais(e|es|ed|ing)|throw(s|n|ing)?)\b", re.I)
_SUPPOSED = re.compile(r"\b(?:if|when|unless)\s+(?:the\s+)?`+(\w+)", re.I)
_DENIES = re.compile(r"(\bno|\bnot|n't)\b[^.]*\b(param|argument|option|keyword)", re.I)
_CONDITIONAL = re.compile(
    r"(if|elif|else|unless|guard|except|catch|rescue|case|when)(_\w+)?|match_arm|\w+_case"
)
_EXIT = re.compile(r"(raise|throw|return)(_statement|_expression)?")


class Fact(NamedTuple):
    span: Span
    symbol: str = ""  # as `--code-symbol` takes it; empty for a statement


class _Index(NamedTuple):
    """What one span has that a sentence can name."""

    owner: Symbol | None
    parameters: list[tuple[str, bool, Fact]]  # each name, and whether it has a default
    leaves: dict[str, list[Node]]  # names, strings and numbers, as a sentence would spell them
    phrases: dict[str, str]  # the names of several words, by those words
    exits: list[Node]


def is_long(side: Side) -> bool:
    pins_all = side.node is not None and side.node.aspect in ("whole", "span", "signature")
    return pins_all and side.quote is not None and side.quote.exact.count("\n") + 1 >= LONG_LINES


def narrower(sentence: str, text: Text, span: Span) -> list[Fact]:
    """All that the sentence names in the span. Empty if that is nothing, or too much of it to help."""
    source = parsed(text)
    if not source:
        return []
    start, end = source.byte_range(span)
    found = sorted(set(_facts(source, _index(source, start, end), sentence)), key=_outermost_first)
    facts: list[Fact] = []
    for fact in found:
        if fact.span[0] < span[0] or fact.span[1] > span[1]:
            return []
        if not facts or fact.span[1] > facts[-1].span[1]:
            facts.append(fact)
    size = sum(last - first for (first, last), _ in facts)
    is_small = size <= MAX_SHARE * (span[1] - span[0]) or all("#" in fact.symbol for fact in facts)
    return facts if len(facts) <= MAX_FACTS and is_small and [f.span for f in facts] != [span] else []


def looser(text: Text, span: Span) -> list[Fact]:
    """The signature and the bare name of the definition that a span is. Only its author knows if they will do."""
    source = parsed(text)
    owner = source and enclosing(source, *source.byte_range(span))
    if not source or not owner:
        return []
    parts = (_part(source, owner, aspect) for aspect in ("signature", "exists"))
    return [fact for fact in parts if span[0] <= fact.span[0] and fact.span[1] < span[1]]


def _outermost_first(fact: Fact) -> tuple[int, int]:
    return fact.span[0], -fact.span[1]


def _facts(source: Source, index: _Index, sentence: str) -> Iterator[Fact]:
    terms, words, owner = code_terms(sentence), in_plain_words(sentence), index.owner
    names = {name for name, _, _ in index.parameters}
    if owner and names and _DENIES.search(sentence) and _names_absent(index, terms, names):
        yield _part(source, owner, "signature")  # only the whole list says what is not in it
        return
    facts = [
        fact
        for name, is_option, fact in index.parameters
        if name in terms or (is_option and len(name) > 2 and in_plain_words(name) in words)
    ]
    own = owner.path.split(".") if owner else ()
    named = [term for term in terms if term not in names and term not in own and term not in KEYWORDS]
    named += [name for phrase, name in index.phrases.items() if phrase in words and name not in own]
    # "If `strict` is set, ..." is about what the parameter does, not only that it exists.
    for term in (*named, *numbers(sentence), *_SUPPOSED.findall(sentence)):
        for leaf in index.leaves.get(term, ()):
            facts += _facts_at(source, index, leaf)
    # Whatever else the sentence names, what it says is returned or raised can change at any such statement.
    returns = [node for node in index.exits if node.type.startswith("return")]
    raises = [node for node in index.exits if node not in returns]
    exits = []
    if _RETURNS.search(sentence) and (facts or _promises_nothing(returns, terms)):
        exits += returns
        facts += _return_type(source, index, terms)
    if _RAISES.search(sentence) and facts and not any(_has(node, named) for node in raises):
        exits += raises
    yield from facts
    yield from (fact for node in exits for fact in _facts_at(source, index, node))


def _has(node: Node, terms: list[str]) -> bool:
    return any(occurrences(source_of(node), term) for term in terms)


def _names_absent(index: _Index, terms: list[str], parameters: set[str]) -> bool:
    own = index.owner.path.split(".") if index.owner else ()
    return any(term.isidentifier() and term.islower() and term not in (*parameters, *own) for term in terms)


def _promises_nothing(returns: list[Node], terms: list[str]) -> bool:
    """Whether the sentence says that `None` is returned, and a statement does so."""
    values = {source_of(node).rstrip(";").removeprefix("return").strip() for node in returns}
    return bool(EMPTY_VALUES.intersection(terms) and values & {"", *EMPTY_VALUES})


def _return_type(source: Source, index: _Index, terms: list[str]) -> list[Fact]:
    written = index.owner and field(index.owner.declared.holder, "return_type", "result", "type")
    is_named = written and source_of(written).lstrip(": ") in terms
    return [_part(source, index.owner, "signature")] if index.owner and is_named else []


def _facts_at(source: Source, index: _Index, node: Node) -> list[Fact]:
    start, end = source.span(*node.byte_range)
    if defaults := [fact for _, _, fact in index.parameters if fact.span[0] <= start and end <= fact.span[1]]:
        return defaults
    place = snap(source, *node.byte_range)
    if not place:
        return [Fact((0, len(source.content)))]  # what cannot be pinned must not be left out
    if place.symbol and place.aspect in ("whole", "signature"):
        is_name = place.symbol.declared.label == node
        return [_part(source, place.symbol, "whole" if is_name else place.aspect)]
    if place.aspect == "header" and _CONDITIONAL.fullmatch(
        place.kind
    ):  # a test means nothing without its branch
        place = unit(source, place.pieces[0].nodes, place.symbol)
    places = [place, *_conditions(source, place, index.owner)]
    return [Fact(source.span(one.start, one.end)) for one in places]


def _conditions(source: Source, place: Place, owner: Symbol | None) -> Iterator[Place]:
    """What decides whether the place is reached: the branches that it is in, and the early returns above an exit."""
    first = owner.start if owner else 0
    path = [node for node in source.path_to(place.start, place.end) if node.start_byte > first]
    leaves = _EXIT.fullmatch(path[-1].type) if path else None
    for node in path:
        if node.is_named and _CONDITIONAL.fullmatch(node.type) and node.start_byte < place.start:
            yield from _head(source, node)
        elif leaves and node.type in source.language.blocks:
            above = (one for one in units_in(source, node, None) if one.end <= place.start)
            for statement in (one.pieces[0].nodes[-1] for one in above):
                exits = _exits_in(source, statement) if _CONDITIONAL.fullmatch(statement.type) else ()
                if any(one.type.startswith("return") for one in exits):
                    yield from _head(source, statement)


def _head(source: Source, branch: Node) -> Iterator[Place]:
    place = snap(source, *branch.byte_range)
    if place and (place.start, place.aspect) == (branch.start_byte, "span"):
        is_short = branch.end_point.row - branch.start_point.row < SHORT_GUARD_LINES
        yield place if is_short else header(source, place) or place


def _exits_in(source: Source, root: Node) -> Iterator[Node]:
    def inside(node: Node) -> list[Node]:
        is_nested = node != root and source.language.scopes.get(node.type) == "function"
        return [] if is_nested else node.named_children

    return (node for node in descend(root, inside) if _EXIT.fullmatch(node.type))


def _part(source: Source, symbol: Symbol, aspect: str) -> Fact:
    place = part_of(source, symbol, aspect) or whole(source, symbol)  # type: ignore[arg-type]
    return Fact(source.span(place.start, place.end), symbol.path + f"#{aspect}" * (aspect != "whole"))


@memoised
def _index(source: Source, start: int, end: int) -> _Index:
    language, owner = source.language, enclosing(source, start, end)
    callables = [owner, *(m for m in members(source, owner) if _is_constructor(m, owner))] if owner else []
    parameters = [
        (name, default is not None, Fact(source.span(*node.byte_range), f"{symbol.path}({name})"))
        for symbol in callables
        for node, label, default in language.parameters(symbol.declared.holder)
        if start <= node.start_byte and (name := source_of(label)) not in KEYWORDS
    ]

    def inside(node: Node) -> list[Node]:
        if node.type in language.comments or (language.is_docstring and language.is_docstring(node)):
            return []
        return [child for child in node.named_children if child.end_byte > start and child.start_byte < end]

    root, leaves = source.path_to(start, end)[-1], dict[str, list[Node]]()
    for node in descend(root, inside):
        if node.type in language.literals or not node.child_count:
            written = source_of(node)
            if (spelling := plain_number(written) or bare(written)) not in COMMON_WORDS:
                leaves.setdefault(spelling, []).append(node)
    is_function = owner and owner.declared.kind == "function"
    exits = _exits_in(source, owner.declared.holder) if owner and is_function else ()
    names = leaves.keys() - {name for name, _, _ in parameters}
    worded = (
        (in_plain_words(name), name) for name in sorted(names) if name.isidentifier() and name[0].isupper()
    )
    phrases = {phrase: name for phrase, name in worded if " " in phrase.strip()}
    return _Index(
        owner, parameters, leaves, phrases, [node for node in exits if start <= node.start_byte < end]
    )


def _is_constructor(member: Symbol, owner: Symbol) -> bool:
    return owner.declared.kind != "function" and member.declared.name in (*CONSTRUCTORS, owner.declared.name)
