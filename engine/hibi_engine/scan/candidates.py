"""The claim that a statement could be recorded as: its best mention, with the narrowest anchor that fits."""

import re
from typing import Literal, NamedTuple

from ..prose import is_document
from .codebase import Codebase
from .defaults import is_constant, stated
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
    found = []
    for mention in statement.mentions:
        reading = next((one for one in mention.readings if now.find(one)), None)
        things = now.find(reading) if reading else []
        if reading and _is_one(things) and _is_certain(statement, mention, reading, things[0]):
            if things[0].parameter and reading.kind == "parameter" and not now.declares(reading, things[0]):
                continue
            basis = _basis(statement, mention, things[0], now)
            if basis == "value" or not mention.is_topic:
                bonus = 0.06 * is_document(statement.doc) + 0.02 * (len(reading.parts) > 1)
                bonus += 0.02 * (statement.passage.kind != "code-block")
                bonus -= 0.1 * mention.is_topic  # on its own, such a sentence says little
                is_copy = basis == "value" and things[0].kind == "attribute" and things[0].parameters
                holder = things[0].parameters[0] if is_copy else things[0]
                found.append(Proposal(round(_WORTH[basis] + bonus, 2), mention, holder, basis))
    return sorted(found, key=lambda one: (-one.score, one.mention.offset, -len(one.mention.written)))


def _is_one(things: list[Thing]) -> bool:
    """Overloads are one thing."""
    return len({(thing.file, thing.label) for thing in things}) == 1 and things[0].line > 0


def _is_certain(statement: Statement, mention: Mention, reading: Reading, thing: Thing) -> bool:
    passage = statement.passage
    if thing.symbol == passage.subject and not thing.parameter and not mention.is_topic:
        return False  # a doc comment that names its own definition claims nothing
    if thing.kind == "setting" and not thing.name.isupper() and not thing.value:
        return False
    if thing.parameter and reading.kind == "name":
        return False  # of a function that the sentence does not name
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
