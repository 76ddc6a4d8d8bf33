"""Lining up two versions of some code, token by token."""

from collections.abc import Sequence

from msgspec import Struct
from rapidfuzz.distance import Indel
from tree_sitter import Node

from ..languages.language import source_of
from .normal_form import LOCAL, Form

_MOST_TOKENS = 20_000  # that are worth aligning
Edit = tuple[int, int, int, int]  # from and to in the old, then in the new


class Token(Struct, gc=False):
    key: str
    node: Node
    is_hint: bool = False
    is_variable: bool = False


def align(old: Sequence[str], new: Sequence[str], near: int = 0) -> list[Edit]:
    head = next(
        (i for i, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), min(len(old), len(new))
    )
    if len(old) - head > _MOST_TOKENS or len(new) - head > _MOST_TOKENS:
        # Too long to align whole. The first differences are what is shown anyway.
        stop = head + _MOST_TOKENS
        edits = align(old[:stop], new[:stop], near)
        return edits if old[stop:] == new[stop:] or edits[1:] else [(head, len(old), head, len(new))]
    edits = []
    for step in Indel.opcodes(old[head:], new[head:]):
        if step.tag == "equal":
            continue
        i, j, k, m = (head + at for at in (step.src_start, step.src_end, step.dest_start, step.dest_end))
        if edits and (i == edits[-1][1] or (i - edits[-1][1] <= near and not _is_swap(edits[-1]))):
            i, _, k, _ = edits.pop()
        edits.append((i, j, k, m))
    return edits


def _is_swap(edit: Edit) -> bool:
    return edit[1] - edit[0] == edit[3] - edit[2] == 1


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
