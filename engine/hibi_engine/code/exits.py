"""The statements above a span that leave its block: always, so that it is dead, or on a condition."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from tree_sitter import Node

from ..languages.guards import conditions_of, is_always, is_negated, terms
from ..languages.language import field, named
from ..languages.marks import Kind, Mark
from .parse import Source, memoised

_NEAREST = 8  # of the conditional exits above a span
_LONGEST_CHAIN = 16


class _Exits(NamedTuple):
    """Those of one block, in order."""

    dead: list[tuple[int, int, Node]]  # from and to which byte nothing is reached, and after what
    conditional: list[tuple[int, Node]]  # where each `if` ends, and its clause that leaves


@cache
def _pattern(*starts: str) -> re.Pattern[bytes]:
    words = "|".join(filter(None, starts)) or "(?!)"
    return re.compile(rf"(?:{words})(?![\w$]|\s*(?:[-+:]?=|\.\w))".encode())


def starts_with(source: Source, node: Node, *starts: str) -> bool:
    """Whether a statement starts as one of a row's patterns says, and has no condition of its own."""
    is_match = _pattern(*starts).match(source.data, node.start_byte, node.end_byte)
    return is_match is not None and node.type not in source.language.surroundings.guards


def leaves(source: Source, node: Node) -> bool:
    row = source.language.surroundings
    return starts_with(source, node, row.returns, row.raises, row.jumps)


def _ends_in_exit(source: Source, body: Node | None) -> bool:
    for _ in range(_LONGEST_CHAIN):
        if not body or (body.type in source.language.surroundings.guards and conditions_of(body)):
            return False
        if body.type not in source.language.blocks and leaves(source, body):
            return True
        row, parts = source.language.surroundings, named(body)
        is_holder = body.type in source.language.blocks or (body.type in row.compound and len(parts) == 1)
        body = parts[-1] if parts and is_holder else None
    return False


def _clauses(source: Source, statement: Node) -> Iterator[Node]:
    """The clauses of an `if` that leave the block."""
    guards = source.language.surroundings.guards
    stack = [statement]
    for node in stack:
        if node.type in guards and conditions_of(node):
            if _ends_in_exit(source, field(node, "consequence", "body")):
                yield node
            stack += node.children_by_field_name("alternative") if len(stack) < _LONGEST_CHAIN else ()
        elif node.type in source.language.surroundings.compound and node.named_child_count == 1:
            stack += node.named_children


@memoised
def _exits_of(source: Source, block: Node) -> _Exits:
    language, found = source.language, _Exits([], [])
    row, exit, previous = language.surroundings, None, ""
    for node in named(block):
        if exit and node.type in row.reachable:
            found.dead.append((exit.end_byte, node.start_byte, exit))
            exit = None
        if not exit and previous not in language.leading:
            clauses = [*_clauses(source, node)]
            found.conditional.extend((node.end_byte, clause) for clause in clauses)
            if (
                leaves(source, node)
                or any(map(_is_certain, clauses[:1]))
                or _all_leave(source, node, clauses)
            ):
                exit = node
        previous = node.type
    if exit:
        found.dead.append((exit.end_byte, block.end_byte, exit))
    return found


def _is_certain(clause: Node) -> bool:
    return (
        not is_negated(clause) and "while" not in clause.type and all(map(is_always, conditions_of(clause)))
    )


def _all_leave(source: Source, statement: Node, clauses: list[Node]) -> bool:
    """Whether these clauses, which leave, are all those of an `if`, and its `else` leaves too."""
    if not clauses or not all(field(clause, "consequence") for clause in clauses):
        return False
    if clauses[0].start_byte != statement.start_byte:
        return False
    others = []
    for other in (one for clause in clauses for one in clause.children_by_field_name("alternative")):
        if other not in clauses and not any(part in clauses for part in named(other)[:1]):
            others.append(other)
    return bool(others) and all(_ends_in_exit(source, other) for other in others)


def is_left_after(source: Source, block: Node, node: Node) -> bool:
    """Whether the block never runs to its end, once it is past the node."""
    dead = _exits_of(source, block).dead
    return bool(dead) and dead[-1][0] >= node.end_byte and dead[-1][1] == block.end_byte


def unreached(source: Source, block: Node, child: Node) -> Iterator[Mark]:
    dead = _exits_of(source, block).dead
    index = bisect_right(dead, child.start_byte, key=lambda stretch: stretch[0]) - 1
    if index >= 0 and child.start_byte < dead[index][1]:
        declared = named(child)[-1:] if child.type in source.language.wrappers else []
        if not any(one.type in source.language.surroundings.hoisted for one in (child, *declared)):
            note = "no longer reached, after `{code}` on line {line}"
            yield Mark(Kind.SWITCH, (("dead",),), dead[index][2].byte_range, note)


def passed(source: Source, block: Node, child: Node) -> Iterator[Mark]:
    """After `if a: return`, code stands under `not a` as much as it would in an `else`."""
    conditional = _exits_of(source, block).conditional
    index = bisect_right(conditional, child.start_byte, key=lambda pair: pair[0])
    return (_failed(source, clause) for _, clause in conditional[max(0, index - _NEAREST) : index])


@memoised
def _failed(_: Source, clause: Node) -> Mark:
    keys = (term for condition in conditions_of(clause) for term in terms(condition, is_negated(clause)))
    return Mark(Kind.KNOWN, tuple(keys))
