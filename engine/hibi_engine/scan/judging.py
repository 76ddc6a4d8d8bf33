"""Whether a mention has gone stale, from the code when it was written and the code now."""

from typing import Literal, NamedTuple

from .absence import has_vanished, lacks, went_elsewhere
from .codebase import Codebase
from .intent import is_meant
from .mentions import Mention, Reading, is_distinct
from .statements import Statement
from .things import Thing
from .values import Value, may_quote, places, quoted_at, value_of


class Drift(NamedTuple):
    kind: Literal["removed", "parameter", "value", "path"]
    reading: Reading
    was: Thing
    now: Thing | None = None
    values: tuple[Value, Value] | None = None


def suspected(statement: Statement, mention: Mention, now: Codebase) -> Mention | None:
    """The mention with only the readings that could be stale, whose history is worth reading; or None."""
    is_gone = False
    for count, reading in enumerate(mention.readings):
        if things := now.find(reading):
            if reading.kind != "path" and _may_misquote(statement.said_of(mention), things, now):
                count += 1
            elif reading.kind == "path" or not is_gone:
                return None
            return mention._replace(readings=mention.readings[:count], lives_on=reading.kind != "member")
        is_gone = is_gone or (not mention.is_topic and lacks(now, reading))
    return mention if is_gone else None


def _may_misquote(sentence: str, things: list[Thing], now: Codebase) -> bool:
    if not sentence or not may_quote(sentence, any(map(is_constant, things))):
        return False
    values = [value for thing in things if (value := evaluated(thing, now))]
    return bool(values) and not any(places(sentence, value) for value in values)


def meaning(mention: Mention, code: Codebase) -> Reading | None:
    """The first reading that names something there."""
    return next((reading for reading in mention.readings if code.find(reading)), None)


def judge(statement: Statement, mention: Mention, then: Codebase, now: Codebase) -> Drift | None:
    if not (reading := meaning(mention, then)):
        return None
    were = then.find(reading)
    if are := now.find(reading):
        return _revalued(statement.said_of(mention), reading, were, are, then, now)
    was = next((one for one in were if is_meant(statement, mention, reading, one)), None)
    if was is None or mention.is_topic or not lacks(now, reading) or went_elsewhere(now, was):
        return None
    if was.parameter and reading.kind == "parameter" and not reading.home and not was.file.endswith(".py"):
        before, after = (
            max((len(one.parameters) for one in code.callees(reading)), default=0) for code in (then, now)
        )
        if after >= before and not has_vanished(now, was.name):
            return None  # only renamed, which callers that pass it by position do not notice
    if reading.kind == "member" and len(reading.parts) > 1 and has_vanished(now, was.owner.partition(".")[0]):
        return None  # the receiver is of another type now, which may have such a member
    if was.kind == "path" or was.parameter:
        return Drift("parameter" if was.parameter else "path", reading, was)
    namesakes = [one for one in now.named(was.name) if one.label == was.label]
    return Drift("removed", reading, was, namesakes[0] if len(namesakes) == 1 else None)


def homes(mention: Mention, now: Codebase) -> list[str]:
    """The files of the types or functions that the mention says it belongs to."""
    reading = mention.readings[0]
    if not reading.firm or not lacks(now, reading):
        return []
    if reading.kind == "parameter":
        return sorted({callee.file for callee in now.callees(reading)})
    return sorted({owner.file for owner in now.types(reading.parts[:-1])}) if len(reading.parts) > 1 else []


def evaluated(thing: Thing, code: Codebase) -> Value | None:
    """Its value, or that of the constant which it is set to."""
    if thing.value and thing.value.isidentifier() and not value_of(thing.value) and is_distinct(thing.value):
        constants = code.find(Reading("name", (thing.value,)))
        return value_of(constants[0].value) if len(constants) == 1 and not constants[0].parameter else None
    return value_of(thing.value)


def is_constant(thing: Thing) -> bool:
    return thing.kind == "key" or (thing.kind == "variable" and (thing.name.isupper() or not thing.owner))


def _revalued(
    sentence: str, reading: Reading, were: list[Thing], are: list[Thing], then: Codebase, now: Codebase
) -> Drift | None:
    current = [(thing, value) for thing in are if (value := evaluated(thing, now))]
    if any(places(sentence, value) for _, value in current):
        return None
    if len({(thing.label, value.literal) for thing, value in current}) > len(
        {thing.label for thing, _ in current}
    ):
        return None  # it has several values, by platform or by use
    for was in were:
        olds = [value for one in were if one.label == was.label and (value := evaluated(one, then))]
        old = olds[0] if len({value.literal for value in olds}) == 1 else None
        if old and quoted_at(sentence, old, is_constant(was)):
            for thing, new in current:
                if thing.label == was.label and (new.kind, new.shape) == (old.kind, old.shape):
                    return Drift("value", reading, was, thing, (old, new))
    return None
