"""Whether a mention has gone stale, from the code when it was written and the code now."""

from typing import Literal, NamedTuple

from .codebase import Codebase
from .mentions import Mention, Reading, is_distinct
from .statements import Statement
from .things import OWNER_KINDS, Thing
from .values import Value, may_quote, places, quoted_at, value_of


class Drift(NamedTuple):
    kind: Literal["removed", "parameter", "value", "path"]
    reading: Reading
    was: Thing
    now: Thing | None = None
    values: tuple[Value, Value] | None = None


def is_suspect(statement: Statement, mention: Mention, now: Codebase) -> bool:
    """Whether it could be stale. Only then is its history worth reading."""
    for reading in mention.readings:
        if things := now.find(reading):
            sentence = statement.passage.shown
            if statement.passage.kind == "code-block" or not may_quote(sentence):
                return False
            values = [value for thing in things if (value := evaluated(thing, now))]
            return bool(values) and not any(places(sentence, value) for value in values)
        if now.lacks(reading):
            return reading.kind != "path" or all(map(now.lacks, mention.readings))
    return False


def judge(statement: Statement, mention: Mention, then: Codebase, now: Codebase) -> Drift | None:
    """The first reading that meant something when the passage was written is the one that it means."""
    for reading in mention.readings:
        if were := then.find(reading):
            if are := now.find(reading):
                return _revalued(statement, reading, were, are, then, now)
            was = next((one for one in were if _is_meant(statement, mention, reading, one)), None)
            if was is None or mention is statement.topic or not now.lacks(reading):
                return None
            return Drift(
                "parameter" if was.parameter else "path" if was.kind == "path" else "removed", reading, was
            )
    return None


def evaluated(thing: Thing, code: Codebase) -> Value | None:
    """Its value, or that of the constant which it is set to."""
    if thing.value and thing.value.isidentifier() and not value_of(thing.value) and is_distinct(thing.value):
        constants = code.find(Reading("name", (thing.value,)))
        return value_of(constants[0].value) if len(constants) == 1 and not constants[0].parameter else None
    return value_of(thing.value)


def is_constant(thing: Thing) -> bool:
    return thing.kind == "key" or (thing.kind == "variable" and (thing.name.isupper() or not thing.owner))


def _revalued(
    statement: Statement, reading: Reading, were: list[Thing], are: list[Thing], then: Codebase, now: Codebase
) -> Drift | None:
    sentence = statement.passage.shown
    current = [(thing, value) for thing in are if (value := evaluated(thing, now))]
    if statement.passage.kind == "code-block" or any(places(sentence, value) for _, value in current):
        return None
    for was in were:
        old = evaluated(was, then)
        if old and quoted_at(sentence, old, is_constant(was)):
            for thing, new in current:
                if thing.label == was.label and (new.kind, new.shape) == (old.kind, old.shape):
                    return Drift("value", reading, was, thing, (old, new))
    return None


def _is_meant(statement: Statement, mention: Mention, reading: Reading, thing: Thing) -> bool:
    """Whether the mention names the thing, and does not just share a word with it."""
    if reading.kind == "path":
        return reading.firm or "/" in mention.written.strip("/") or is_distinct(mention.written)
    if mention.called and thing.kind in ("parameter", "setting", "key", "flag"):
        return False
    if reading.kind in ("flag", "parameter") or (len(reading.parts) > 1 and mention.marked):
        return True
    if not mention.marked:
        is_code = mention.called or "_" in mention.written or "." in mention.written
        return is_code or (is_distinct(mention.written) and bool(statement.passage.subject))
    if is_distinct(thing.name) or reading.kind == "key":
        return True
    return statement.passage.kind != "code-block" and (thing.kind in OWNER_KINDS or thing.kind == "function")
