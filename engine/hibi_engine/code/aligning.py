"""Lining up two versions of some code, token by token."""

from collections.abc import Sequence

from msgspec import Struct
from tree_sitter import Node

from ..diff import Hunk, hunks, joined
from ..languages.language import source_of
from .normal_form import LOCAL, Form

_FIRST_TOKENS = 100


class Token(Struct, gc=False):
    key: str
    node: Node
    is_hint: bool = False
    is_variable: bool = False


def align(old: Sequence[str], new: Sequence[str], near: int = 0) -> list[Hunk]:
    """Hunks with at most `near` tokens between them are one, unless the first is one token for another."""
    found: list[Hunk] = []
    for hunk in hunks(old, new):
        if found and hunk.old_start - found[-1].old_end <= near and not _is_swap(found[-1]):
            hunk = joined(found.pop(), hunk)
        found.append(hunk)
    return found


def first_hunks(old: Sequence[str], new: Sequence[str], near: int, most: int) -> list[Hunk]:
    """Code that was rewritten has that many soon after the first, and the rest need not be aligned."""
    stop = next((at for at, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), 0) + _FIRST_TOKENS
    found = align(old[:stop], new[:stop], near)
    is_whole = max(len(old), len(new)) <= stop
    return (found if is_whole or len(found) > most else align(old, new, near))[:most]


def _is_swap(hunk: Hunk) -> bool:
    return hunk.old_end - hunk.old_start == hunk.new_end - hunk.new_start == 1


def tokens_of(form: Form) -> list[Token]:
    """What a reader sees, with every local as the same key."""
    hints = {index: hint for index, hint in form.hints if hint.node}
    tokens, references = [], set(form.references)
    for index, (key, node) in enumerate(zip([*form.tokens, ""], [*form.origins, None], strict=True)):
        if (hint := hints.get(index)) and hint.node:
            tokens.append(Token(":" + hint.spelling, hint.node, True))
        if node:
            tokens.append(Token(LOCAL if index in form.locals else key, node, False, index in references))
    return tokens


def keys_of(old: list[Token], new: list[Token], aliases: dict[str, str]) -> tuple[list[str], list[str]]:
    """Locals go by their names again, a renamed one by its old name."""
    were, are = ({source_of(t.node) for t in tokens if t.key == LOCAL} for tokens in (old, new))
    aliases = dict(aliases)
    if are - were and were - are:
        i = k = 0
        for stop, resume, _, after in [
            *align([t.key for t in old], [t.key for t in new]),
            (len(old), 0, 0, 0),
        ]:
            for before, now in zip(old[i:stop], new[k:], strict=False):
                name, was = source_of(now.node), source_of(before.node)
                if now.key == LOCAL and name not in were and was not in are and was not in aliases.values():
                    aliases.setdefault(name, was)
            i, k = resume, after
    before_keys, after_keys = (
        [source_of(t.node) if t.key == LOCAL else t.key for t in ts] for ts in (old, new)
    )
    return before_keys, [
        aliases.get(key, key) if t.is_variable else key for t, key in zip(new, after_keys, strict=True)
    ]


def differing_leaves(old: Form, new: Form, aliases: dict[str, str]) -> list[int]:
    """Of two forms with one structure, the leaves that differ in more than the numbering of locals."""
    pairs = enumerate(zip(old.tokens, new.tokens, strict=True))
    return [
        index
        for index, (was, now) in pairs
        if was not in (now, aliases.get(now)) and not (index in old.locals and index in new.locals)
    ]
