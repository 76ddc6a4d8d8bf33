"""What changed, in the user's terms."""

import re
from collections.abc import Iterator

from msgspec.structs import replace
from tree_sitter import Node

from .. import model
from .. import thresholds as limit
from ..diff import WordDiff
from ..languages.language import field, source_of
from ..languages.marks import Kind
from ..model import About, Cause, Change, Match, Side, Span
from ..text import Text
from . import as_text
from .aligning import Token, align, differing_leaves, first_hunks, keys_of, tokens_of
from .duplicates import recorded
from .equivalence import implied_by, matches
from .normal_form import Form
from .parse import Source, parsed
from .places import NAMED_ASPECTS, Place, comment_words, form_of
from .renames import old_names
from .reparse import recall
from .snapping import snap
from .spans import contenders
from .surroundings import compare, usable
from .symbols import enclosing
from .text_search import fit_of_each_side

_PIECE = re.compile(r"""\d+(?:\.\d+)*\b|\w+|"[^"\n]*"|\S""")
_NUMBER = re.compile(r"\d+(?:\.\d+)*")
_SHOWN_CHARS = 100
_NEAR = 2  # edits with so few tokens between them are one


def changes(side: Side, text: Text, match: Match) -> tuple[Change, ...]:
    if not match.span or match.holds:
        return ()
    side = usable(side)
    node, exact = side.node, recorded(side).exact
    if node and match.renamed:
        return (Change("name", node.symbol, match.renamed),)
    source = parsed(text) if node and node.language != "text" else None
    is_displaced = match.cause is Cause.SURROUNDINGS
    if not source or not node:
        if is_displaced:
            return _few(
                _notes(
                    as_text.differences(side, text, match.span).notes(text.content.encode(errors="replace"))
                )
            )
        return _few(_text_changes(exact, text.slice(match.span)))
    extent = source.byte_range(match.span)
    places = contenders(source, node, recorded(side))
    if node.aspect == "parameter" and not places:
        return (Change("edit", _brief(exact), "", node.symbol, About.PARAMETER),)
    place = next((p for p in places if (p.start, p.end) == extent), None) or snap(source, *extent)
    if place and is_displaced:
        return _few(_notes(_what_is_around(source, place, node, places)))
    if place and node.aspect == "comment":
        old, new = (" ".join(comment_words(one)) for one in (exact, text.slice(match.span)))
        return _few(_text_changes(old, new))
    past = recall(side, source, place) if place else None
    if not place or not past:
        return _few(_text_changes(exact, text.slice(match.span)))
    found = _code_changes(side, past, source, place)
    if (implied := implied_by(source, place)) != node.implied:
        found.append(Change("edit", node.implied, implied, node.symbol))
    if node.aspect not in NAMED_ASPECTS and not _stands_in_place(side, text, match.span):
        found = [replace(change, kind="edit") for change in found]
    found = found or [Change("edit", _brief(exact), _brief(text.slice(match.span)))]
    return _few([*found, *_notes(_what_is_around(source, place, node, places, is_edited=True))])


def _what_is_around(
    source: Source, place: Place, node: model.Node, places: list[Place], is_edited: bool = False
) -> list[str]:
    """How the place's surroundings differ. An edit of the place has told of its traits already."""
    was_alone = is_edited and node.aspect in NAMED_ASPECTS and node.namesakes == 1
    if was_alone and any(one.end <= place.start and matches(source, one, node) for one in places):
        line = source.data.count(b"\n", 0, place.start) + 1
        return [f"bound again on line {line}"]
    differences = compare(source, place, node)
    if is_edited:
        differences.gained = [mark for mark in differences.gained if mark.kind is not Kind.TRAIT]
        differences.lost = [one for one in differences.lost if one[0] is not Kind.TRAIT]
    notes = differences.notes(source.data)
    if place.symbol and place.symbol.path != node.symbol and not is_edited:
        notes.insert(0, f"now in `{place.symbol.path}`")
    return notes


def _notes(notes: list[str]) -> list[Change]:
    return [Change("edit", "", note, about=About.PLACE) for note in notes]


def _stands_in_place(side: Side, text: Text, span: Span) -> bool:
    """Otherwise it may be a statement that was always there, with a value of its own."""
    return max(fit_of_each_side(recorded(side), text.content, span)) >= limit.SAME_PLACE_FIT


def _few(found: list[Change]) -> tuple[Change, ...]:
    return tuple(found[: limit.MAX_CHANGES])


def _brief(code: str) -> str:
    line = " ".join(code.split())
    return line if len(line) <= _SHOWN_CHARS else line[: _SHOWN_CHARS - 3] + "..."


def _text_changes(old: str, new: str) -> list[Change]:
    words, found = WordDiff(old, new, _PIECE), []
    for hunk in words.hunks[: limit.MAX_CHANGES]:
        (start, end), (new_start, new_end) = words.spans(hunk)
        was, now = old[start:end], new[new_start:new_end]
        alone = len(words.hunks) == 1 and old[:start] + now + old[end:] == new
        if alone and _NUMBER.fullmatch(was) and _NUMBER.fullmatch(now):
            key = re.search(r"([\w.-]+)\W*$", old[:start].rpartition("\n")[2][-_SHOWN_CHARS:])
            found.append(Change("value", was, now, key[1] if key else ""))
        else:
            found.append(Change("edit", _brief(was), _brief(now)))
    return found or ([Change("edit", _brief(old), _brief(new), about=About.SPACING)] if old != new else [])


def _code_changes(side: Side, past: tuple[Source, Place], source: Source, place: Place) -> list[Change]:
    assert side.node
    old_form, new_form = form_of(*past), form_of(source, place)
    old, new = tokens_of(old_form), tokens_of(new_form)
    aliases = old_names(source, place.symbol, side.node.hints.variables)
    old_keys, new_keys = keys_of(old, new, aliases)
    edits = align(old_keys, new_keys) if new_form.hinted != old_form.hinted else []
    added = {
        index
        for i, j, k, m in edits
        for index in range(k, m)
        if new[index].is_hint and not any(token.is_hint for token in old[i:j])
    }
    if added:  # a hint where there was none is no change
        new = [token for index, token in enumerate(new) if index not in added]
        new_keys = [key for index, key in enumerate(new_keys) if index not in added]
    edits = first_hunks(old_keys, new_keys, _NEAR, limit.MAX_CHANGES)
    found = [_describe(past[0], old[i:j], source, new[k:m], place) for i, j, k, m in edits]
    only_swaps = len(found) < limit.MAX_CHANGES and all(change.kind != "edit" for change in found)
    if only_swaps and old_form.structural_hash != new_form.structural_hash:
        found += _regrouping(past[0], old_form, source, new_form)
    elif only_swaps and len(found) < len(differing := differing_leaves(old_form, new_form, aliases)):
        # The names read the same, yet one of them now means another variable.
        index = differing[-1]
        found.append(
            Change("edit", _line(past[0], old_form, index), _line(source, new_form, index), about=About.SCOPE)
        )
    return found


def _describe(past: Source, old: list[Token], source: Source, new: list[Token], place: Place) -> Change:
    was, now = _written(past, old), _written(source, new)
    where, node = (source, new[0].node) if new else (past, old[0].node)
    if was != now and was.split() == now.split():  # inside a string, where it would not show
        return Change("edit", repr(was[:_SHOWN_CHARS]), repr(now[:_SHOWN_CHARS]), about=About.SPACING)
    if len(old) == len(new) == 1 and not old[0].is_hint:
        literals = source.language.literals
        if old[0].node.type in literals and new[0].node.type in literals:
            return Change("value", was, now, _subject(where, node) or _entry_name(place, node))
        if was.isidentifier() and now.isidentifier() and old[0].node.is_named and new[0].node.is_named:
            return Change("name", was, now, _subject(where, node))
    symbol = place.symbol
    if symbol and not (old and new) and _is_in_a_parameter(where, node):
        return Change("edit", _brief(was), _brief(now), symbol.path, About.PARAMETER)
    return Change("edit", _brief(was), _brief(now), _subject(where, node) if old and new else "")


def _is_in_a_parameter(source: Source, node: Node) -> bool:
    symbol = enclosing(source, *node.byte_range)
    parameters = source.language.parameters(symbol.declared.holder) if symbol else ()
    return any(one.node.start_byte <= node.start_byte < one.node.end_byte for one in parameters)


def _written(source: Source, tokens: list[Token]) -> str:
    if not tokens:
        return ""
    return source.between(
        min(t.node.start_byte for t in tokens), max(t.node.end_byte for t in tokens)
    ).strip()


def _subject(source: Source, node: Node) -> str:
    """The constant, parameter or key that the node is in the value of."""
    for parent in reversed([*source.ancestry(node)][:-1]):
        if parent.type in source.language.blocks:
            break
        is_binding = parent.type in source.language.surroundings.rebinders
        is_operation = field(parent, "arguments") or (field(parent, "operator") and not is_binding)
        label = None if is_operation else field(parent, "key", "name", "left", "pattern", "declarator")
        if label and label.end_byte <= node.start_byte:
            return _brief(source_of(label)).strip("\"'")
    return ""


def _entry_name(place: Place, node: Node) -> str:
    """For grammars that give a key no field."""
    value = place.symbol.declared.value if place.symbol else None
    is_its_value = value and value.start_byte <= node.start_byte < value.end_byte
    return place.symbol.declared.name if place.symbol and is_its_value else ""


def _regrouping(past: Source, old: Form, source: Source, new: Form) -> Iterator[Change]:
    """The same tokens in another tree: indentation or parentheses."""
    pairs = zip(old.origins, new.origins, old.tokens, new.tokens, strict=False)
    index = next((i for i, (was, now, a, b) in enumerate(pairs) if a != b and not (was and now)), 0)
    yield Change("edit", _line(past, old, index), _line(source, new, index), about=About.NESTING)


def _line(source: Source, form: Form, index: int) -> str:
    node = next(filter(None, [*form.origins[index:], *reversed(form.origins)]), None)
    if not node:
        return ""
    start = max(source.data.rfind(b"\n", 0, node.start_byte) + 1, node.start_byte - _SHOWN_CHARS // 2)
    return source.between(start, start + _SHOWN_CHARS).partition("\n")[0].rstrip()
