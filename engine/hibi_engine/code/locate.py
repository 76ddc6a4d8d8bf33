"""Finding a code side in one version of a file: under its symbol, or else wherever it has strayed."""

import re
from itertools import accumulate

from msgspec.structs import replace

from .. import thresholds as limit
from ..model import Located, Side
from ..text import Text
from . import as_text
from .duplicates import intact, recorded
from .in_scope import Search
from .parse import parsed
from .places import NAMED_ASPECTS, Place, whole
from .renames import new_name
from .snapping import snap
from .spans import contenders
from .symbols import lookup, members
from .syntax_errors import salvage
from .text_search import fit, loose_occurrences, squeeze


def locate(side: Side, text: Text, elsewhere: bool = False) -> Located | None:
    node = side.node
    if not node:
        return None
    if node.language == "text":
        return as_text.locate(side, text, elsewhere)
    source = parsed(text)
    if not source:
        return as_text.locate(_as_text(side), text, elsewhere)
    search = Search(side, node, source)
    if elsewhere:
        return _as_newcomer(search)
    located = search.in_scope() if search.has_scope() else _in_local_function(search) or _renamed(search)
    if located and located.equivalent:
        return located
    if source.root.has_error and (salvaged := salvage(side, node, source, located)):
        return salvaged
    is_same_code = located and (located.renamed or _is_similar(located))
    return located if is_same_code else _displaced(search, located) or located


def _as_text(side: Side) -> Side:
    """For a file that was renamed to one without a grammar."""
    prefix, exact, suffix = recorded(side).prefix, recorded(side).exact, recorded(side).suffix
    return as_text.pin(Text(side.file, prefix + exact + suffix), (len(prefix), len(prefix) + len(exact)))


def _is_similar(located: Located) -> bool:
    return located.scores["text-quote"] >= limit.SAME_CODE_SIMILARITY


def _is_distinctive(search: Search) -> bool:
    return len(squeeze(search.quote.exact)) >= limit.MIN_TRAVELLING_CHARS


def _as_newcomer(search: Search) -> Located | None:
    """In another file, a name alone or a few characters are a coincidence."""
    symbol = search.node.symbol
    located = search.in_scope() if search.has_scope() and (symbol or _is_distinctive(search)) else None
    needed = limit.SAME_CODE_SIMILARITY if symbol else limit.NAMELESS_SIMILARITY
    return located if located and (located.equivalent or located.scores["text-quote"] >= needed) else None


def _in_local_function(search: Search) -> Located | None:
    """A function inside another is a local variable, so a span in it outlives its name."""
    source, node = search.source, search.node
    if node.aspect in NAMED_ASPECTS:
        return None
    outer = lookup(source, node.symbol.rpartition(".")[0])
    paths = {inner.path for one in outer if one.declared.kind == "function" for inner in members(source, one)}
    for path in sorted(paths.difference(node.hints.lookalikes)):
        located = Search(search.side, replace(node, symbol=path), source).in_scope()
        placed = fit(search.quote, source.content, located.span) if located else 0
        if located and located.equivalent and (placed >= limit.SAME_PLACE_FIT or not node.hints.repeated):
            return located
    return None


def _renamed(search: Search) -> Located | None:
    source, node = search.source, search.node
    symbol = new_name(source, node)
    if not symbol:
        return None
    search.add(contenders(source, replace(node, symbol=symbol.path), search.quote) or [whole(source, symbol)])
    return search.changed(search.places, symbol.path)


def _displaced(search: Search, seen: Located | None) -> Located | None:
    """A span that had no twin, and now stands in another definition. `seen` is in its old one."""
    source, node, quote, content = search.source, search.node, search.quote, search.content
    if node.aspect in NAMED_ASPECTS or node.hints.repeated or not _is_distinctive(search):
        return None
    spans = loose_occurrences(content, quote.exact)
    place = snap(source, *source.byte_range(spans[0])) if len(spans) == 1 else None
    if not place or not search.is_at(place):
        return None
    span = source.span(place.start, place.end)
    if _shares_a_function(search, place):
        return intact(search.side, content, span)
    if not search.has_scope() and place.symbol:
        search.add([place])
        return search.changed([span], place.symbol.path)
    placed = fit(quote, content, span)
    kept_neighbours = placed >= limit.SAME_PLACE_FIT and not (
        seen and fit(quote, content, seen.span) >= placed
    )
    return intact(search.side, content, span) if kept_neighbours or _is_reached(search, place) else None


def _shares_a_function(search: Search, place: Place) -> bool:
    """Whether one function holds both places, whatever the nested ones between are called."""
    paths = accumulate(search.node.symbol.split("."), "{}.{}".format)
    owners = (symbol for path in paths for symbol in lookup(search.source, path))
    return any(one.declared.kind == "function" and one.start <= place.start < one.end for one in owners)


def _is_reached(search: Search, place: Place) -> bool:
    """Whether the span's old definition names its new one, as it does after a helper is lifted out."""
    if not place.symbol:
        return True
    name = re.compile(rb"\b%s\b" % re.escape(place.symbol.declared.label.text or b""))
    scopes = lookup(search.source, search.node.symbol) if search.node.symbol else []
    return any(name.search(search.source.data, scope.start, scope.end) for scope in scopes)
