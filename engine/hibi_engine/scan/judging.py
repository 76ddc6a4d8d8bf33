"""Whether a mention has gone stale, from the code when it was written and the code now."""

import re
from typing import Literal, NamedTuple

from .absence import lacks
from .codebase import Codebase
from .mentions import Mention, Reading, is_distinct
from .statements import Statement
from .things import OWNER_KINDS, Thing
from .values import Value, may_quote, places, quoted_at, value_of

_CODE_WORD = re.compile(r"[_.]|^[a-z]{3,}[A-Z][a-z]|(?:[A-Z][a-z]+){3}|[a-z](?:Error|Exception)$")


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
        if lacks(now, reading):
            return reading.kind != "path" or all(lacks(now, one) for one in mention.readings)
    return False


def meaning(mention: Mention, code: Codebase) -> Reading | None:
    """The first reading that names something there."""
    return next((reading for reading in mention.readings if code.find(reading)), None)


def judge(statement: Statement, mention: Mention, then: Codebase, now: Codebase) -> Drift | None:
    if not (reading := meaning(mention, then)):
        return None
    were = then.find(reading)
    if are := now.find(reading):
        return _revalued(statement, reading, were, are, then, now)
    was = next((one for one in were if _is_meant(statement, mention, reading, one)), None)
    if was is None or mention is statement.topic or not lacks(now, reading):
        return None
    return Drift("parameter" if was.parameter else "path" if was.kind == "path" else "removed", reading, was)


def homes(mention: Mention, now: Codebase) -> set[str]:
    """The files of the types and functions that the mention says it belongs to."""
    found: list[Thing] = []
    for reading in mention.readings:
        if reading.firm and reading.kind == "parameter":
            found += now.callees(reading.parts)
        elif reading.firm and reading.kind == "name" and len(reading.parts) > 1:
            found += now.types(reading.parts[:-1])
    return {thing.file for thing in found}


def evaluated(thing: Thing, code: Codebase) -> Value | None:
    """Its value, or that of the constant which it is set to."""
    if thing.value and thing.value.isidentifier() and not value_of(thing.value) and is_distinct(thing.value):
        constants = code.find(Reading("name", (thing.value,)))
        return value_of(constants[0].value) if len(constants) == 1 and not constants[0].parameter else None
    return value_of(thing.value)


def is_constant(thing: Thing) -> bool:
    return thing.kind == "key" or (thing.kind == "variable" and (thing.name.isupper() or not thing.owner))


def is_plainly_code(statement: Statement, mention: Mention) -> bool:
    """Of a word with no backticks. `WebSocket` and `macOS` have other meanings."""
    word, passage = mention.written, statement.passage
    stands_alone = passage.kind != "heading" and passage.shown == word
    return (
        mention.called
        or bool(_CODE_WORD.search(word))
        or (is_distinct(word) and (stands_alone or bool(passage.subject)))
    )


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
        return is_plainly_code(statement, mention)
    if is_distinct(thing.name) or reading.kind == "key":
        return True
    return statement.passage.kind != "code-block" and (thing.kind in OWNER_KINDS or thing.kind == "function")
