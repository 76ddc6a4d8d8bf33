"""The value that a thing has, and whether a sentence that quoted it is now wrong."""

from .codebase import Codebase
from .mentions import Reading, is_distinct
from .things import Thing
from .values import Value, places, quoted_at, value_of

_UNSET = ("0", "-1", "")  # what code compares an option with before it applies the default


def stated(thing: Thing, code: Codebase) -> Value | None:
    """The value in its definition, or that of the constant which is named there."""
    if thing.value and thing.value.isidentifier() and not value_of(thing.value) and is_distinct(thing.value):
        constants = code.find(Reading("name", (thing.value,)))
        return value_of(constants[0].value) if len(constants) == 1 and not constants[0].parameter else None
    return value_of(thing.value)


def evaluated(thing: Thing, code: Codebase) -> Value | None:
    """A field that states none has a default if the code only ever gives it one value."""
    if thing.value is not None or thing.kind != "variable" or not thing.owner:
        return stated(thing, code)
    given = (value_of(one) for file in code.sources(thing.name) for one in file.given_to(thing.name))
    values = {value.literal: value for value in given if value and value.literal not in _UNSET}
    # A lone `true` is as likely to switch an option on as to be its default.
    return next((value for value in values.values() if len(values) == 1 and value.kind != "truth"), None)


def is_constant(thing: Thing) -> bool:
    return thing.kind == "key" or (thing.kind == "variable" and (thing.name.isupper() or not thing.owner))


def may_misquote(sentence: str, things: list[Thing], now: Codebase) -> bool:
    if not ("efault" in sentence or "|" in sentence or (sentence and any(map(is_constant, things)))):
        return False
    values = [value for thing in things if (value := evaluated(thing, now))]
    return bool(values) and not any(places(sentence, value) for value in values)


def revalued(
    sentence: str, reading: Reading, then: Codebase, now: Codebase
) -> tuple[Thing, Thing, Value, Value] | None:
    """The thing then and now, and its two values, if the sentence quotes only the old one."""
    if not may_misquote(sentence, now.find(reading), now):
        return None
    before, after = _settled(reading, then), _settled(reading, now)
    for label, (was, old) in before.items():
        if label in after and quoted_at(sentence, old, is_constant(was)):
            thing, new = after[label]
            if (new.kind, new.shape) == (old.kind, old.shape):
                return was, thing, old, new
    return None


def _settled(reading: Reading, code: Codebase) -> dict[str, tuple[Thing, Value]]:
    """Without what has several values, by platform or by use."""
    found: dict[str, dict[str, tuple[Thing, Value]]] = {}
    for thing in code.find(reading):
        if value := evaluated(thing, code):
            found.setdefault(thing.label, {}).setdefault(value.literal, (thing, value))
    return {label: one for label, values in found.items() for one in values.values() if len(values) == 1}
