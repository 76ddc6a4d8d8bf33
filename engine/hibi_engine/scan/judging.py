"""Whether a mention has gone stale, from the code when it was written and the code now."""

from typing import Literal, NamedTuple

from ..code import family
from .absence import has_vanished, lacks
from .codebase import Codebase
from .defaults import may_misquote, revalued
from .elsewhere import went_elsewhere
from .intent import is_meant
from .mentions import Mention, Reading, split
from .roles import module_path
from .statements import Statement
from .things import OWNER_KINDS, Thing
from .values import Value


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
            if reading.kind != "path" and may_misquote(statement.said_of(mention), things, now):
                count += 1
            elif reading.kind == "path" or not is_gone:
                return None
            # Under a heading `.next()` is the class's own, but a doc comment often means a neighbour's.
            lives_on = reading.kind != "member" or bool(statement.passage.subject)
            return mention._replace(readings=mention.readings[:count], lives_on=lives_on)
        is_gone = is_gone or (not mention.is_topic and lacks(now, reading))
    return mention if is_gone else None


def meaning(mention: Mention, code: Codebase) -> Reading | None:
    """The first reading that names something there."""
    return next((reading for reading in mention.readings if code.find(reading)), None)


def judge(statement: Statement, mention: Mention, then: Codebase, now: Codebase) -> Drift | None:
    if not (reading := meaning(mention, then)):
        return None
    if now.find(reading):
        change = revalued(statement.said_of(mention), reading, then, now)
        return Drift("value", reading, change[0], change[1], change[2:]) if change else None
    was = next((one for one in then.find(reading) if is_meant(statement, mention, reading, one)), None)
    if was is None or mention.is_topic or not _is_gone(reading, was, then, now):
        return None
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
    return sorted({owner.file for owner in now.owners(reading.parts[:-1])}) if len(reading.parts) > 1 else []


def _is_gone(reading: Reading, was: Thing, then: Codebase, now: Codebase) -> bool:
    if not lacks(now, reading) or went_elsewhere(was, then, now):
        return False
    if _joined_the_keywords(was, then, now) or _became_a_method(was, now):
        return False
    kept = now.named(was.name) if was.parameter and not reading.home else []
    if any((one.file, one.label) == (was.file, was.label) for one in kept):
        return False  # only the guess at what is called has changed
    if len(reading.parts) == 1 and _names_a_family(was, then, now):
        return False
    if reading.kind == "member" and len(reading.parts) > 1:
        # With its type gone, the receiver is of another, which may have such a member.
        return not has_vanished(now, was.owner.partition(".")[0])
    if reading.kind == "parameter" and not then.declares(reading, was):
        return has_vanished(now, was.name)
    if was.parameter and reading.kind == "parameter" and not reading.home and not was.file.endswith(".py"):
        # Callers that pass it by position do not notice a new name.
        before, after = (sum(len(one.parameters) for one in code.callees(reading)) for code in (then, now))
        return after < before or has_vanished(now, was.name)
    return True


def _joined_the_keywords(was: Thing, then: Codebase, now: Codebase) -> bool:
    """Whether its function has since come to take any keyword, and so still takes this one."""
    parameter = was.parameters[0] if was.kind == "attribute" and was.parameters else was
    if not parameter.parameter or not was.file.endswith(".py"):
        return False
    function = Reading("name", split(parameter.symbol), home=was.file)
    before, after = (any(one.is_open for one in code.find(function)) for code in (then, now))
    return after and not before


def _names_a_family(was: Thing, then: Codebase, now: Codebase) -> bool:
    """Docs say `Query` for any kind of `BaseQuery`, and for what is made from the prototype in `query.js`."""
    namesakes = now.files.under(was.name.lower()) if was.name.istitle() else []
    if family(was.file) == "script" and any(file.module[-1] == was.name.lower() for file in namesakes):
        return True
    bases = ((f"{prefix}{was.name}",) for prefix in ("Base", "Abstract"))
    return was.kind in OWNER_KINDS and any(then.types(base) and now.types(base) for base in bases)


def _became_a_method(was: Thing, now: Codebase) -> bool:
    """A key `Json` in a table of handlers, where the file now looks up `convert_Json` by name."""
    files = now.files.under("".join(module_path(was.file)[-1:])) if was.kind == "setting" else []
    methods = (one for file in files if file.path == was.file for one in file.things)
    return any(one.kind == "function" and one.name.endswith(f"_{was.name}") for one in methods)
