"""Two ways to show that a name is the project's own: its neighbours, and a slip of the keys."""

import re
from collections.abc import Callable, Collection, Iterable
from typing import TypeVar

T = TypeVar("T")

FEWEST_NEIGHBOURS = 3
LEAST_SHARE = 0.7
SHORTEST_SLIP = 5  # shorter words are one key away from too many others


def is_enough(known: int, total: int) -> bool:
    """Whether so many names that belong to one thing show that the rest should, too."""
    return known >= max(FEWEST_NEIGHBOURS, LEAST_SHARE * total)


def bound_owner(
    names: Iterable[str], owners: Iterable[T], members: Callable[[T], Collection[str]]
) -> T | None:
    """The owner that has most of the names. None if it has too few, or a rival has as many others."""
    wanted = set(names)
    shared = [({name for name in wanted if name in members(owner)}, owner) for owner in owners]
    if not shared:
        return None
    # Of owners that have the same names, the smallest fits best.
    best, owner = max(shared, key=lambda pair: (len(pair[0]), -len(members(pair[1]))))
    if not is_enough(len(best), len(wanted)):
        return None
    if any(len(others) == len(best) and others != best for others, _ in shared):
        return None
    return owner


def slip_of(name: str, known: Iterable[str]) -> str:
    """The one known name that this is a mistyping of, or "".

    That is other case or separators, or one letter added, lost, changed or swapped. A digit is never a slip.
    """
    plain = _plain(name)
    others = {other: _plain(other) for other in known if abs(len(other) - len(name)) <= 3}
    if name in others:
        return ""
    found = [other for other, spelled in others.items() if spelled == plain]
    if not found and len(plain) >= SHORTEST_SLIP:
        digits = re.findall(r"\d+", plain)
        near = (other for other, spelled in others.items() if _is_one_key_away(plain, spelled))
        found = [other for other in near if re.findall(r"\d+", other) == digits]
    return found[0] if len(found) == 1 else ""


def _plain(name: str) -> str:
    return name.lower().replace("_", "").replace("-", "")


def _is_one_key_away(one: str, other: str) -> bool:
    if abs(len(one) - len(other)) > 1:
        return False
    same = 0
    while same < min(len(one), len(other)) and one[same] == other[same]:
        same += 1
    one, other = one[same:], other[same:]
    is_swap = one[:2] == other[1::-1] and one[2:] == other[2:]
    return is_swap or one[1:] in (other, other[1:]) or one == other[1:]
