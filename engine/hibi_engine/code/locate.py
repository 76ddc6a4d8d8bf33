"""Finding a code side in one version of a file: under its symbol, or else wherever it has strayed."""

from msgspec.structs import replace

from .. import thresholds as limit
from ..languages import can_become
from ..languages.language import source_of
from ..languages.marks import Effect
from ..model import Located, Side
from ..text import Text
from . import as_text
from .bindings import bound_by
from .duplicates import displaced, intact, recorded
from .equivalence import implied_by
from .in_scope import Search
from .marks import marks_of
from .parse import Source, parsed
from .places import NAMED_ASPECTS, Place, whole
from .renames import new_name
from .snapping import snap
from .spans import contenders, untouched
from .surroundings import compare, usable
from .symbols import Symbol, lookup, members
from .syntax_errors import salvage
from .text_search import fit_of_each_side, loose_occurrences, squeeze


def locate(side: Side, text: Text, elsewhere: bool = False) -> Located | None:
    side = usable(side)
    node = side.node
    if not node or not can_become(side.file, text.path):
        return None
    if node.language == "text":
        return as_text.locate(side, text, elsewhere)
    source = parsed(text)
    if not source:  # a script may lose its ending
        return as_text.locate(_as_text(side), text, elsewhere) if text.content.startswith("#!") else None
    place = None if elsewhere else untouched(source, node, recorded(side))
    if place and not implied_by(source, place) and not node.implied and not compare(source, place, node):
        return intact(side, text.content, source.span(place.start, place.end))
    search = Search(side, node, source)
    if elsewhere:
        return _as_newcomer(search)
    located = search.in_scope() if search.has_scope() else _in_local_function(search) or _renamed(search)
    if located and _says_the_same(located):
        return located
    if located and _is_now_imported(search):
        return None
    if source.root.has_error and (salvaged := salvage(side, node, source, located)):
        return salvaged
    is_same_code = located and (located.renamed or _is_similar(located))
    return located if is_same_code else _in_another_definition(search) or located


def _as_text(side: Side) -> Side:
    """For a file that was renamed to one without a grammar."""
    prefix, exact, suffix = recorded(side).prefix, recorded(side).exact, recorded(side).suffix
    return as_text.pin(Text(side.file, prefix + exact + suffix), (len(prefix), len(prefix) + len(exact)))


def _says_the_same(located: Located) -> bool:
    return located.equivalent or located.is_displaced


def _is_now_imported(search: Search) -> bool:
    """Whether its name is left only to an import that looks like a definition: `const a = require("a")`."""
    source, name = search.source, search.node.symbol
    if search.node.aspect not in NAMED_ASPECTS or not name.isidentifier():
        return False
    for symbol in lookup(source, name)[-1:]:
        for one in bound_by(source, symbol.nodes[-1]):
            if one.path == (name,) and one.effect is Effect.IMPORTS and one.value:
                return source_of(one.value.children[0]) + "(" not in search.quote.exact
    return False


def _is_similar(located: Located) -> bool:
    return located.scores["text-quote"] >= limit.SAME_CODE_SIMILARITY


def _is_distinctive(search: Search) -> bool:
    return len(squeeze(search.quote.exact)) >= limit.MIN_TRAVELLING_CHARS


def _as_newcomer(search: Search) -> Located | None:
    """In another file, a name alone or a few characters are a coincidence."""
    symbol = search.node.symbol
    located = search.in_scope() if search.has_scope() and (symbol or _is_distinctive(search)) else None
    needed = limit.SAME_CODE_SIMILARITY if symbol else limit.NAMELESS_SIMILARITY
    return (
        located if located and (_says_the_same(located) or located.scores["text-quote"] >= needed) else None
    )


def _in_local_function(search: Search) -> Located | None:
    """A function inside another is a local variable, so a span in it outlives its name."""
    source, node = search.source, search.node
    if node.aspect in NAMED_ASPECTS:
        return None
    outer = lookup(source, node.symbol.rpartition(".")[0])
    paths = {inner.path for one in outer if one.declared.kind == "function" for inner in members(source, one)}
    for path in sorted(paths.difference(node.hints.lookalikes)):
        located = Search(search.side, replace(node, symbol=path), source).in_scope()
        if located and _says_the_same(located):
            fits = fit_of_each_side(search.quote, source.content, located.span)
            if (sum(fits) / 2 if node.hints.repeated else max(fits)) >= limit.SAME_PLACE_FIT:
                return located
    return None


def _renamed(search: Search) -> Located | None:
    symbol = new_name(search.source, search.node, search.quote)
    return under_the_name_of(search, symbol) if symbol else None


def under_the_name_of(search: Search, symbol: Symbol) -> Located:
    """The side in the definition that its own has become."""
    source, node = search.source, search.node
    search.add(contenders(source, replace(node, symbol=symbol.path), search.quote) or [whole(source, symbol)])
    return search.changed(search.places, symbol.path)


def _in_another_definition(search: Search) -> Located | None:
    """A span that had no duplicate. It holds only where its old definition still leads to it."""
    source, node, quote, content = search.source, search.node, search.quote, search.content
    if node.aspect in NAMED_ASPECTS or node.hints.repeated or not _is_distinctive(search):
        return None
    spans = loose_occurrences(content, quote.exact)
    place = snap(source, *source.byte_range(spans[0])) if len(spans) == 1 else None
    if not place or not search.is_at(place):
        return None
    span = source.span(place.start, place.end)
    call = _call_of(search, place)
    if call or _was_inlined(search, place):
        differences = compare(source, place, node, marks_of(source, call) if call else ())
        if differences:
            return displaced(search.side, content, span, differences.hashes)
        return intact(search.side, content, span)
    if not search.has_scope() and place.symbol:
        search.add([place])
        return search.changed([span], place.symbol.path)
    return None


def _was_inlined(search: Search, place: Place) -> bool:
    """Whether it was in a nested function that is gone, and is in a function that was around that."""
    symbol = place.symbol
    is_outer = (
        symbol and symbol.declared.kind == "function" and search.node.symbol.startswith(f"{symbol.path}.")
    )
    return bool(is_outer) and not search.has_scope()


def _call_of(search: Search, place: Place) -> Place | None:
    """The statement by which the span's old definition names its new one, after a helper is lifted out."""
    source, helper = search.source, place.symbol
    if not helper or helper.declared.kind != "function" or not search.node.symbol:
        return None
    for scope in lookup(source, search.node.symbol):
        for use in source.uses(source_of(helper.declared.label), scope.start, scope.end):
            is_call = _is_called(source, use.end_byte) and not helper.start <= use.start_byte < helper.end
            call = snap(source, *use.byte_range) if is_call else None
            if call and call.aspect in ("span", "header"):
                return call
    return None


def _is_called(source: Source, end: int) -> bool:
    """Whether the name that ends there is called, or stands alone as a command or an argument does."""
    following = source.data[end : end + 80].lstrip(b" \t")
    return not following.startswith((b".", b"=", b":", b"[")) or following.startswith(b"::<")
