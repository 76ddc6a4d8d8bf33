"""A list item is read with its lead-in, and so is a table's row. In another list it says something else."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from ..formats import Block
from ..formats.patterns import lazy
from ..formats.tags import STYLE_TAGS
from ..hints import SideHints
from ..similarity import occurrences
from ..text import fingerprint
from .context import Place
from .page import Page, Run, span_of
from .recorded import Recorded
from .wording import is_about_another_thing, is_reversed, is_same, names_a_rival

# The sign before each lead-in says how it bears on the list.
_LEADS = ":"  # a sentence that ends in a colon or points at the list, a term, or the item that holds the list
_PRECEDES = "."  # any other sentence just above it
_HEADS = (
    "#"  # its section's heading, or a component or directive around it, with neither of those between them
)
_ENCLOSES = "^"  # the same, further up
_DEEPEST = 3
_SIBLINGS = 3  # on each side
_NEAR_LISTS = 12  # on each side
_LONGEST = 200
_POINTS_ON = lazy(r"[:：](?:[*_]|</\w++>)*+\Z|\b(?:[Tt]he following|These|below)\b")
_CONTENTS_ENTRY = lazy(r"\[[^\[\]]*+\]\(#[^()]*+\)")  # of a table of contents, which states nothing


class _Entry(NamedTuple):
    block: Block  # an item or a row
    group: Block  # its list or table


class Lists:
    """The lists and tables of a page."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self._lead_ins: dict[Block, tuple[str, ...]] = {}

    @cached_property
    def groups(self) -> dict[Block, int]:
        found = (block for block in self.page.document.blocks if _is_group(block))
        return {block: index for index, block in enumerate(found)}

    @cached_property
    def led_by(self) -> dict[str, list[Block]]:
        found: dict[str, list[Block]] = {}
        for group in self.groups:
            for lead_in in self.lead_ins(group):
                if lead_in[0] != _ENCLOSES:
                    found.setdefault(lead_in[1:], []).append(group)
        return found

    @cached_property
    def homes(self) -> dict[str, set[Block]]:
        """By an entry's fingerprint, the groups that have one like it."""
        found: dict[str, set[Block]] = {}
        for group in self.groups:
            for entry in group.children:
                found.setdefault(self.mark(entry), set()).add(group)
        return found

    def near(self, group: Block) -> list[Block]:
        at = self.groups[group]
        return [
            other for other in self._ordered[max(0, at - _NEAR_LISTS) : at + _NEAR_LISTS] if other != group
        ]

    def mark(self, entry: Block) -> str:
        return fingerprint(self.page.form_of(entry.span))

    def lead_ins(self, group: Block) -> tuple[str, ...]:
        if group not in self._lead_ins:
            self._lead_ins[group] = tuple(one[:_LONGEST] for one in self._read(group) if one[1:])
        return self._lead_ins[group]

    def texts_above(self, group: Block) -> Iterator[str]:
        """All that an old lead-in may now be a part of: the sentences just above, and the blocks around."""
        for block in (group, *group.ancestors()):
            for above in (block, block.lead_in if _is_group(block) else None):
                if above and above.kind not in ("list", "table", "source-comment"):
                    yield from (piece.form for piece in self.page.overlapping(above.span))

    @cached_property
    def _ordered(self) -> list[Block]:
        return list(self.groups)

    def _read(self, group: Block) -> Iterator[str]:
        holders = [block for block in group.ancestors() if _is_group(block)]
        is_led = False
        for one in (group, *holders[: _DEEPEST - 1]):
            above = one.lead_in
            if above and above.kind in ("paragraph", "item", "term", "field", "markup"):
                lead_in = self._sentence(above)
                is_led = lead_in[0] == _LEADS and above.kind != "item"
                yield lead_in
        for block in group.ancestors():
            is_titled = (
                block.options if block.kind == "tag" and block.name not in STYLE_TAGS else block.argument
            )
            if block.kind == "heading" or (is_titled and block.start < block.end):
                yield (_ENCLOSES if is_led else _HEADS) + self.page.form_of(block.span)
            if block.kind == "heading":
                return

    def _sentence(self, block: Block) -> str:
        pieces, text = self.page.overlapping(block.span), self.page.document.text(block)
        if not pieces:
            return _PRECEDES
        if block.kind == "item" and text[0] == "`" and (name := self.page.document.inlines(block)[:1]):
            return _LEADS + name[0].text
        if _POINTS_ON.search(self.page.shown, pieces[-1].start, block.start + len(text)):
            return _LEADS + pieces[-1].form
        is_label = len(pieces) == 1 and (block.kind != "paragraph" or text[0] == text[-1] == "*")
        return _LEADS + pieces[0].form if is_label else _PRECEDES + pieces[-1].form


def with_list(hints: SideHints, page: Page, run: Run) -> SideHints:
    """The hints, with what introduces the run if it is an item or a row."""
    entry = _entry(page, run)
    if not entry:
        return hints
    lists = page.derive(Lists)
    own = lists.lead_ins(entry.group)
    others = {one[1:] for group in lists.near(entry.group) for one in lists.lead_ins(group)}
    others -= {*lists.texts_above(entry.group), *(one[1:] for one in own)}
    siblings = {lists.mark(block) for block in _beside(entry)} - {lists.mark(entry.block)}
    return replace(
        hints,
        lead_ins=own,
        siblings=tuple(sorted(siblings)),
        other_lead_ins=tuple(sorted(map(fingerprint, others))),
    )


def new_lead_in(recorded: Recorded, place: Place, run: Run) -> tuple[str, str] | None:
    """The old lead-in and the new, if the run is in another list or its list is said to be something else."""
    entry, hints = _entry(place.page, run), recorded.side.hints
    if not entry:
        return None
    lists = place.page.derive(Lists)
    if hints.section:
        return _compare(hints, lists, entry)
    return _compare_context(recorded, place, run, entry)


def _is_group(block: Block) -> bool:
    return block.kind in ("list", "table") or (block.kind == "tag" and block.name in ("ul", "ol"))


def _entry(page: Page, run: Run) -> _Entry | None:
    """The item or row that the run starts in. A later paragraph of an item is in it too."""
    block = page.block_of(run[0])
    if _CONTENTS_ENTRY.fullmatch(page.shown, block.start, block.end):
        return None
    if block.parent and block.parent.kind == "tag" and _is_group(block.parent):
        return _Entry(block, block.parent)
    if block.kind == "paragraph" and block.parent:
        block = block.parent
    return _Entry(block, block.parent) if block.kind in ("item", "row") and block.parent else None


def _beside(entry: _Entry) -> list[Block]:
    entries = entry.group.children
    at = bisect_left(entries, entry.block.start, key=lambda block: block.start)
    first = 1 if entry.block.kind == "row" else 0  # tables often share their header
    return entries[max(first, at - _SIBLINGS) : at + _SIBLINGS + 1]


def _compare(hints: SideHints, lists: Lists, entry: _Entry) -> tuple[str, str] | None:
    now = lists.lead_ins(entry.group)
    if now == hints.lead_ins:
        return None
    around = [*(one[1:] for one in now), *lists.texts_above(entry.group)]
    gone = [one for one in hints.lead_ins if not any(is_same(one[1:], text) for text in around)]
    come = [one for one in now if not any(is_same(one[1:], old[1:]) for old in hints.lead_ins)]
    if not gone and not come:
        return None
    homes = {group for sibling in hints.siblings for group in lists.homes.get(sibling, ())}
    if homes and entry.group not in homes and gone:
        return gone[0][1:], come[0][1:] if come else ""
    gone, come = ([one for one in side if one[0] != _ENCLOSES] for side in (gone, come))
    old, new = (side[0][1:] if side else "" for side in (gone, come))
    if any(one[0] != _PRECEDES and fingerprint(one[1:]) in hints.other_lead_ins for one in come):
        return old, new
    for one in gone:
        # It still introduces a list. That is a new one if all of the old list is here.
        still = set(lists.led_by.get(one[1:], ()))
        if one[0] != _PRECEDES and come and still and (still & homes or not homes):
            return one[1:], new
    return (old, new) if _says_otherwise(gone, come) else None


def _says_otherwise(gone: list[str], come: list[str]) -> bool:
    """Whether the lead-ins that were edited in place now say something else of the list."""
    for signs in (_LEADS + _PRECEDES, _HEADS):
        old, new = (next((one for one in side if one[0] in signs), "") for side in (gone, come))
        if old and new and is_reversed(old[1:], new[1:]):
            return True
        if old[:1] == new[:1] == _LEADS and is_about_another_thing(old[1:], new[1:]):
            return True
        if old[:1] == new[:1] == _HEADS and names_a_rival(old[1:], new[1:]):
            return True
        if not (old and new) and (old + new)[:1] == _LEADS and is_reversed(old[1:], new[1:]):
            return True
    return False


def _compare_context(recorded: Recorded, place: Place, run: Run, entry: _Entry) -> tuple[str, str] | None:
    """For a side that recorded no lead-in: as much as the text just before its quote tells."""
    fit, lists = place.fit(span_of(run)), place.page.derive(Lists)
    if fit.before == 1:
        return None
    outer = _outermost(entry.group)
    new = next(iter(lists.lead_ins(outer)), " ")
    was = _entry(recorded.excerpt, recorded.run) if recorded.run else None
    if was and fit.after < 1 and (home := _old_group(recorded, place.page)) and home != outer:
        old = next(iter(lists.lead_ins(home)), " ")
        if not any(is_same(old[1:], text) for text in (new[1:], *lists.texts_above(outer))):
            return old[1:], new[1:]
    seen = recorded.excerpt.derive(Lists).lead_ins(was.group)[:1] if was else ()
    if not seen or seen[0][0] == _PRECEDES or entry.group != outer:
        return None
    if recorded.is_cut(was.group.lead_in if was else None):
        # Only its last words were recorded.
        count = len(seen[0].split()) - 1
        seen, new = (seen[0][0] + " ".join(seen[0].split()[1:]),), new[0] + " ".join(new[1:].split()[-count:])
        if not count or not fit.before:
            return None
    if any(is_same(seen[0][1:], text) for text in (new[1:], *lists.texts_above(outer))):
        return None
    return (seen[0][1:], new[1:]) if _says_otherwise([seen[0]], [new]) else None


def _old_group(recorded: Recorded, page: Page) -> Block | None:
    """The list or table that now follows, or holds, what came just before the quote."""
    before = recorded.quote.prefix.rpartition("\n")[0].rstrip().replace("\n", " ")
    hits = occurrences(page.unwrapped, before)
    first, second = next(hits, None), next(hits, None)
    if not first or second:
        return None
    for index in page.blocks_beside(first[1]):
        block = page.blocks[index] if 0 <= index < len(page.blocks) else None
        if block and block.kind in ("item", "row") and block.parent:
            return _outermost(block.parent)
    return None


def _outermost(group: Block) -> Block:
    return [group, *(block for block in group.ancestors() if _is_group(block))][-1]
