"""Knowing a definition, or a local variable, under another name."""

from collections.abc import Iterable

from .. import thresholds as limit
from ..model import Node, Quote
from ..text import WORD, digest
from .normal_form import LOCAL
from .parse import Source, memoised
from .places import NAMED_ASPECTS, Place, body_hash, form_of, whole
from .symbols import Symbol, outline

_ENDING_BYTES = 40
_NEIGHBOURS = 3
_MOST_READ = 200  # definitions; more are all hashed once, for every side that asks
_TELLING_WORDS = 16
_KEPT_WORDS = 0.5
_MOST_GROWTH = 3  # by comments and layout, in the edit that renames a definition
_NEW_COMMENT_BYTES = 1000


def _ending(source: Source, symbol: Symbol) -> bytes:
    start = max(symbol.declared.label.end_byte, symbol.end - 4 * _ENDING_BYTES)
    return b"".join(source.data[start : symbol.end].split())[-_ENDING_BYTES:]


@memoised
def _by_ending(source: Source) -> dict[bytes, list[str]]:
    index: dict[bytes, list[str]] = {}
    for symbol in outline(source, False):
        index.setdefault(_ending(source, symbol), []).append(symbol.path)
    return index


def lookalikes(source: Source, symbol: Symbol) -> tuple[str, ...]:
    """The definitions that end as this one does. Its twins are among them, and this needs no normal form."""
    paths = _by_ending(source).get(_ending(source, symbol), [])
    if len(paths) > limit.MAX_LOOKALIKES:
        return ("*",)
    return tuple(dict.fromkeys(path for path in paths if path != symbol.path))


def new_name(source: Source, node: Node, quote: Quote) -> Symbol | None:
    """The one definition that has the body of `node.symbol` and did not have it before."""
    if "*" in node.hints.lookalikes:
        return None
    found = {
        one.path: one for one in with_its_body(source, node, quote) if one.path not in node.hints.lookalikes
    }
    return next(iter(found.values())) if len(found) == 1 else None


def with_its_body(source: Source, node: Node, quote: Quote) -> list[Symbol]:
    """Among the definitions with the symbol's parent, or with its name."""
    parent, _, name = node.symbol.rpartition(".")
    near = [*_by_part(source, 0).get(parent, ()), *_by_part(source, 2).get(name, ())]
    if len(near) > _MOST_READ:
        return [
            *_by_body(source, 0, parent).get(node.hints.body_hash, ()),
            *_by_body(source, 2, name).get(node.hints.body_hash, ()),
        ]
    if node.aspect == "whole":  # a class has the words of each of its methods, and is slow to hash
        most = _MOST_GROWTH * len(quote.exact) + _NEW_COMMENT_BYTES
        near = [one for one in near if one.end - one.start <= most]
    # Most lack the quote's words, which shows without a normal form.
    words = (
        set(WORD.findall(quote.exact)).difference(WORD.findall(name)) if node.aspect != "comment" else set()
    )
    telling = [word.encode() for word in sorted(words, key=lambda word: (-len(word), word))[:_TELLING_WORDS]]
    return [
        one
        for one in near
        if sum(source.data.find(word, one.start, one.end) >= 0 for word in telling)
        >= len(telling) * _KEPT_WORDS
        and body_hash(source, one) == node.hints.body_hash
    ]


@memoised
def _by_part(source: Source, part: int) -> dict[str, list[Symbol]]:
    """Every definition by its parent's path (part 0), or by its own name (part 2)."""
    index: dict[str, list[Symbol]] = {}
    for symbol in outline(source, True):
        index.setdefault(symbol.path.rpartition(".")[part], []).append(symbol)
    return index


@memoised
def _by_body(source: Source, part: int, wanted: str) -> dict[str, list[Symbol]]:
    index: dict[str, list[Symbol]] = {}
    for symbol in _by_part(source, part).get(wanted, ()):
        index.setdefault(body_hash(source, symbol), []).append(symbol)
    return index


@memoised
def _uses(source: Source, scope: Symbol) -> dict[str, str]:
    """For each local of a function, a hash of the tokens around every use."""
    form = form_of(source, whole(source, scope))
    seen: dict[str, list[str]] = {}
    for index, name in form.locals.items():
        around = form.tokens[max(0, index - _NEIGHBOURS) : index + _NEIGHBOURS + 1]
        seen.setdefault(name, []).extend(LOCAL if token.startswith(LOCAL) else token for token in around)
    return {name: digest(*tokens)[:8] for name, tokens in seen.items()}


def variables_of(source: Source, place: Place, others: Iterable[str]) -> tuple[tuple[str, str], ...]:
    """For `NodeHints.variables`: the locals among the names in the place, and among the others."""
    if place.aspect in NAMED_ASPECTS or not place.symbol:
        return ()
    form, uses = form_of(source, place), _uses(source, place.symbol)
    names = dict.fromkeys([*(form.tokens[index] for index in form.references), *others])
    return tuple((name, uses[name]) for name in names if name in uses)


@memoised
def old_names(source: Source, scope: Symbol | None, variables: tuple[tuple[str, str], ...]) -> dict[str, str]:
    """By new name, the locals whose old name is gone and whose every use is as it was."""
    if not scope or not variables:
        return {}
    form, uses = form_of(source, whole(source, scope)), _uses(source, scope)
    present = {form.tokens[index] for index in form.references}.union(uses)
    aliases = {}
    for old, hashed in variables:
        renamed = [new for new in uses if uses[new] == hashed and new not in dict(variables)]
        if old not in present and len(renamed) == 1:
            aliases[renamed[0]] = old
    return aliases
