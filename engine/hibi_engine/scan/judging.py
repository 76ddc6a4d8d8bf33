"""Whether a mention has gone stale, from the code when it was written and the code now."""

import re
from typing import Literal, NamedTuple

from .absence import lacks
from .codebase import Codebase
from .mentions import Mention, Reading, is_distinct
from .statements import Statement
from .things import OWNER_KINDS, Thing
from .values import Value, may_quote, places, quoted_at, value_of

_OTHERS = re.compile(
    r"(?i)\b(?:unlike|whereas|instead of|similar to|equivalent|plugin|third.party|extension|package|library|crate)\b"
)
_CODE_WORD = re.compile(r"[_.]|^[a-z]{3,}[A-Z][a-z]|(?:[A-Z][a-z]+){3}|[a-z](?:Error|Exception)$")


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
            if reading.kind != "path" and _may_misquote(statement, things, now):
                count += 1
            elif reading.kind == "path" or not is_gone:
                return None
            return mention._replace(readings=mention.readings[:count], lives_on=reading.kind != "member")
        is_gone = is_gone or (not mention.is_topic and lacks(now, reading))
    return mention if is_gone else None


def _may_misquote(statement: Statement, things: list[Thing], now: Codebase) -> bool:
    sentence = statement.passage.shown
    if statement.passage.kind == "code-block" or not may_quote(sentence, any(map(is_constant, things))):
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
        return _revalued(statement, reading, were, are, then, now)
    was = next((one for one in were if _is_meant(statement, mention, reading, one)), None)
    if was is None or mention.is_topic or not lacks(now, reading):
        return None
    return Drift("parameter" if was.parameter else "path" if was.kind == "path" else "removed", reading, was)


def speaks_of_others(statement: Statement, mention: Mention) -> bool:
    """Whether a bare name may be another project's, or one that left for a project of its own."""
    is_bare = len(mention.readings[-1].parts) == 1 and statement.passage.kind != "code-block"
    return is_bare and bool(_OTHERS.search(statement.passage.shown))


def homes(mention: Mention, now: Codebase) -> list[str]:
    """The files of the types or functions that the mention says it belongs to."""
    reading = mention.readings[0]
    if not reading.firm or not lacks(now, reading):
        return []
    if reading.kind == "parameter":
        return sorted({callee.file for callee in now.callees(reading.parts)})
    return sorted({owner.file for owner in now.types(reading.parts[:-1])}) if len(reading.parts) > 1 else []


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
