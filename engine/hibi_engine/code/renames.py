"""Knowing a definition, or a local variable, under another name."""

from collections.abc import Iterable

from .. import thresholds as limit
from ..model import Node
from ..text import digest
from .normal_form import LOCAL
from .parse import Source, memoised
from .places import NAMED_ASPECTS, Place, body_hash, form_of, whole
from .symbols import Symbol, outline

_ENDING_BYTES = 40
_NEIGHBOURS = 3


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


def new_name(source: Source, node: Node) -> Symbol | None:
    """The one definition that has the body of `node.symbol` and did not have it before."""
    if "*" in node.hints.lookalikes:
        return None
    parent, _, name = node.symbol.rpartition(".")
    index = _by_body(source, parent, ""), _by_body(source, "", name)
    found = {
        s.path: s
        for by in index
        for s in by.get(node.hints.body_hash, ())
        if s.path not in node.hints.lookalikes
    }
    return next(iter(found.values())) if len(found) == 1 else None


@memoised
def _by_body(source: Source, parent: str, name: str) -> dict[str, list[Symbol]]:
    """Of the definitions with that name or, if none is given, with that parent."""
    index: dict[str, list[Symbol]] = {}
    for symbol in outline(source, True):
        if symbol.path.rpartition(".")[2 if name else 0] == (name or parent):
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
