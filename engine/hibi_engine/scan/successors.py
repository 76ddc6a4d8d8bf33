"""What a removed thing was probably renamed to, among those that the same commit added."""

import re
from collections.abc import Iterator

from .files import SourceFile
from .things import Thing

_ALIKE = 0.72
_TELLING_BODY = 12  # characters; a shorter body is like too many others
_STRING = re.compile(r"""["']([\w.-]{2,80})["']""")
Pair = tuple[SourceFile, SourceFile]  # before and after


def successor(old: Thing, pairs: list[Pair]) -> str:
    """The first pair is the file that had the thing."""
    from rapidfuzz.distance import Indel

    def body(thing: Thing, file: SourceFile) -> str:
        return " ".join(file.load().slice(thing.span).replace(thing.name, "").split())[:2000]

    scored, before = [], body(old, pairs[0][0])
    for pair in pairs[:1] if old.parameter else pairs:
        for new in _added(old, pair):
            by_name = Indel.normalized_similarity(old.name.lower(), new.name.lower())
            by_body = Indel.normalized_similarity(before, body(new, pair[1])) if before else 0
            if old.kind == "variable" and old.owner:  # one field is much like another
                by_body = 0
            elif old.parameter:
                by_body = float(_position(old, pair[0]) == _position(new, pair[1]) and old.value == new.value)
            if max(by_name, by_body * (bool(old.parameter) or len(before) > _TELLING_BODY)) >= _ALIKE:
                scored.append((by_name + by_body + (new.owner == old.owner) / 4, new.name))
    return max(scored)[1] if scored else ""


def _added(old: Thing, pair: Pair) -> Iterator[Thing]:
    before, after = pair
    if old.kind in ("flag", "setting"):
        for name in set(_STRING.findall(after.load().content)) - set(_STRING.findall(before.load().content)):
            for thing in after.strings(name):
                is_long_flag = name.islower() and len(name.lstrip("-")) > 1  # not `-p`, nor a placeholder
                if thing.kind == old.kind and (is_long_flag or old.kind != "flag"):
                    yield thing._replace(symbol="--" * old.name.startswith("--") + name.lstrip("-"))
        return
    known = {one.label for thing in before.things for one in (thing, *thing.parameters)}
    for thing in after.things:
        for one in (thing.parameters if thing.symbol == old.symbol else ()) if old.parameter else (thing,):
            is_alike = (
                one.kind == old.kind and (one.owner == old.owner or not old.owner) and one.name != old.name
            )
            if is_alike and one.label not in known and one.parameter not in ("self", "cls"):
                yield one


def _position(parameter: Thing, file: SourceFile) -> int:
    holders = (thing for thing in file.things if parameter in thing.parameters)
    return next((holder.parameters.index(parameter) for holder in holders), -1)
