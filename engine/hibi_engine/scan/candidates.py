"""The claim that a statement could be recorded as: its best mention, with the narrowest anchor that fits."""

import re
from typing import Literal, NamedTuple

from ..prose import is_document
from .codebase import Codebase
from .defaults import is_constant, stated
from .judging import meaning
from .mentions import Mention, Reading, is_distinct
from .statements import Statement
from .things import OWNER_KINDS, Thing
from .values import quoted_at

Basis = Literal["value", "parameter", "signature", "name"]
_WORTH: dict[Basis, float] = {"value": 0.9, "parameter": 0.7, "signature": 0.6, "name": 0.4}


class Proposal(NamedTuple):
    score: float
    mention: Mention
    thing: Thing
    basis: Basis

    @property
    def symbol(self) -> str | None:
        """None for what has no symbol, and is anchored by its span."""
        if self.thing.kind in ("flag", "setting", "attribute"):
            return None
        return self.thing.label + ("" if self.thing.parameter else _ASPECTS[self.basis])


_ASPECTS = {"value": "", "parameter": "#exists", "signature": "#signature", "name": "#exists"}


def proposals(statement: Statement, now: Codebase) -> list[Proposal]:
    """Best first."""
    found = (proposal for mention in statement.mentions if (proposal := _proposal(statement, mention, now)))
    return sorted(found, key=lambda one: (-one.score, one.mention.offset, -len(one.mention.written)))


def _proposal(statement: Statement, mention: Mention, now: Codebase) -> Proposal | None:
    reading = meaning(mention, now)
    if not reading or not _is_one(now.find(reading)):
        return None
    thing = now.find(reading)[0]
    basis = _basis(statement, mention, thing, now)
    is_passed_on = thing.parameter and reading.kind == "parameter" and not now.declares(reading, thing)
    if basis == "value" and (mention.marked or is_distinct(thing.name)):  # the value bears the name out
        thing = thing.parameters[0] if thing.kind == "attribute" and thing.parameters else thing
    elif mention.is_topic or is_passed_on or not _is_certain(statement, mention, reading, thing):
        return None
    score = _WORTH[basis] + 0.06 * is_document(statement.doc) + 0.02 * (len(reading.parts) > 1)
    score += 0.02 * (statement.passage.kind != "code-block") - 0.1 * mention.is_topic
    return Proposal(round(score, 2), mention, thing, basis)


def _is_one(things: list[Thing]) -> bool:
    """Overloads are one thing."""
    return len({(thing.file, thing.label) for thing in things}) == 1 and things[0].line > 0


def _is_certain(statement: Statement, mention: Mention, reading: Reading, thing: Thing) -> bool:
    passage = statement.passage
    if thing.symbol == passage.subject and not thing.parameter:
        return False  # a doc comment that names its own definition claims nothing
    if thing.kind == "setting" and not thing.name.isupper() and not thing.value:
        return False
    if thing.parameter and reading.kind == "name":
        # Its function is not named, so the sentence has to say what it is.
        return bool(re.search(rf"{re.escape(thing.name)}`+\s+(?:param|argument|keyword)", passage.shown))
    if not mention.marked:
        return is_distinct(thing.name) and (mention.called or "_" in mention.written or bool(passage.subject))
    if reading.kind in ("flag", "key") or (reading.kind == "parameter" and not mention.called):
        return True
    if len(reading.parts) > 1 or is_distinct(thing.name):
        return True
    return not thing.owner and (thing.kind in OWNER_KINDS or (thing.kind == "function" and mention.called))


def _basis(statement: Statement, mention: Mention, thing: Thing, now: Codebase) -> Basis:
    sentence, value = statement.passage.shown, stated(thing, now)
    if value and quoted_at(statement.said_of(mention), value, is_constant(thing)):
        return "value"
    if thing.parameter or thing.kind == "flag":
        return "parameter"
    has_arguments = re.match(r"\(\s*[^\s)]", sentence[mention.offset + len(mention.written) :])
    return "signature" if thing.kind == "function" and has_arguments else "name"
