"""What a definition that left its file may have become, and what else goes by its name."""

import re

from .. import thresholds as limit
from ..languages import can_become
from ..languages.marks import Effect, Rebinding
from ..model import Located, Side
from ..text import Text, digest
from .bindings import rebindings_in
from .duplicates import altered, recorded
from .in_scope import Search
from .locate import under_the_name_of
from .parse import Source, parsed
from .places import NAMED_ASPECTS, whole
from .renames import with_its_body
from .rewording import form_of_node
from .symbols import Symbol, lookup, outline
from .text_search import fit_of_each_side, similarity, squeeze

_MOST_USES = 16


def successor(side: Side, before: Text, home: Text) -> Located | None:
    """A new definition in the side's own file that has taken over: its uses, its name, or its place."""
    old, new = parsed(before), parsed(home)
    lost = lookup(old, side.node.symbol) if old and side.node else []
    if not old or not new or not lost:
        return None
    known = {symbol.path for symbol in outline(old, False)}
    for symbol in outline(new, False):
        is_new = symbol.path not in known and symbol.declared.kind == lost[-1].declared.kind
        if is_new and _takes_over(before, old, lost[-1], new, symbol):
            span = new.span(symbol.start, whole(new, symbol).end)
            return altered(side, home.content, span, digest(squeeze(home.slice(span))), renamed=symbol.path)
    return None


def rebound(side: Side, before: Text, home: Text) -> Located | None:
    """A new statement in the side's own file that changes the definition, which the file now imports."""
    old, new, node = parsed(before), parsed(home), side.node
    if not old or not new or not node or node.aspect not in NAMED_ASPECTS or node.aspect == "exists":
        return None
    path = tuple(node.symbol.split("."))
    is_variable = any(one.declared.kind == "variable" for one in lookup(old, node.symbol))
    known = {form_of_node(old, one.node).semantic_hash(()) for one in _changing(old, path, is_variable)}
    for one in _changing(new, path, is_variable):
        content = form_of_node(new, one.node).semantic_hash(())
        if content not in known:
            return altered(side, home.content, new.span(*one.node.byte_range), content)
    return None


def _changing(source: Source, path: tuple[str, ...], with_parts: bool) -> list[Rebinding]:
    """The statements at the top of a file that assign or add to a name."""
    return [
        one
        for one in rebindings_in(source, source.root).get(path[0], ())
        if one.effect in (Effect.ASSIGNS, Effect.ADDS)
        and (one.path == path or (with_parts and one.path[: len(path)] == path))
    ]


def _takes_over(before: Text, old: Source, lost: Symbol, new: Source, symbol: Symbol) -> bool:
    name, new_name = (one.path.rpartition(".")[2] for one in (lost, symbol))
    quote, span = before.quote(old.span(lost.start, lost.end)), new.span(symbol.start, symbol.end)
    alike = similarity(quote.exact, new.content[span[0] : span[1]])
    is_variable = lost.declared.kind in ("variable", "key")
    is_alike = alike >= (limit.SUCCESSOR_SIMILARITY if is_variable else limit.SAME_CODE_SIMILARITY)
    if name == new_name:
        return is_alike and is_variable
    if _uses(new, name):  # the file still needs the old one, wherever that is
        return False
    for line in _uses(old, name, lost)[:_MOST_USES]:
        renamed = re.sub(rf"\b{re.escape(name)}\b", new_name.replace("\\", "\\\\"), line)
        if renamed in _uses(new, new_name, symbol):
            return True
    return is_alike and max(fit_of_each_side(quote, new.content, span)) >= limit.SAME_PLACE_FIT


def _uses(source: Source, name: str, own: Symbol | None = None) -> list[str]:
    """The lines that have the name as code, outside its own definition."""
    lines, data = [], source.data
    for use in source.uses(name, 0, len(data)):
        if not (own and own.start <= use.start_byte < own.end):
            end = data.find(b"\n", use.end_byte) % (len(data) + 1)
            lines.append(source.between(data.rfind(b"\n", 0, use.start_byte) + 1, end).strip())
    return lines


def namesake_line(side: Side, text: Text) -> int:
    """The line on which a file defines the side's symbol as something comparable, or 0."""
    source, node = parsed(text), side.node
    for symbol in lookup(source, node.symbol) if source and node and node.symbol else ():
        assert source and node
        start, end = source.span(symbol.start, symbol.end)
        is_value = symbol.declared.kind in ("variable", "key") and symbol.nodes[-1].type == node.node_type
        is_alike = similarity(recorded(side).exact, text.content[start:end]) >= limit.SUCCESSOR_SIMILARITY
        if node.aspect in NAMED_ASPECTS and (is_value or is_alike):
            return text.line_at(start)
    return 0


def renamed_in(side: Side, text: Text) -> Located | None:
    """The function or type in another file that has the side's body under another name."""
    source, node = parsed(text), side.node
    if not source or not node or lookup(source, node.symbol) or not can_become(side.file, text.path):
        return None
    found = [
        symbol
        for symbol in with_its_body(source, node, recorded(side))
        if symbol.declared.kind not in ("variable", "key")
        and len(squeeze(source.between(symbol.start, symbol.end))) >= limit.MIN_RENAMED_CHARS
    ]
    return under_the_name_of(Search(side, node, source), found[0]) if len(found) == 1 else None
