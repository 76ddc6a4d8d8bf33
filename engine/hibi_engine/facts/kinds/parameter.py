"""A call in a sample or in inline code fits the function that it calls."""

from collections.abc import Iterator

from ...index import Entity, Parameter, Passing, Signatures, State
from ...index.answers import found
from ...index.outline import TYPES
from ...languages import family
from ...model import Span
from ..absence import evidence_of, excused, label_of, lacking, why_unknown
from ..calls import miscount, parameters_of, signatures_of, takes_any_keyword
from ..catalogue import Catalogue
from ..following import Follower, Stop
from ..model import Fact, Kind, Statement, false, holds, in_doubt, unknown
from ..page import Page
from ..project import Project
from ..reasons import Reason
from ..references import Mention, mentions_of
from ..samples.reading import Call, Word
from ..starts import Sureness
from ..surroundings import Setting


class Calls(Statement, frozen=True):
    setting: Setting
    mentions: list[Mention]


def read(page: Page) -> Iterator[Calls]:
    for at, setting, mentions in page.derive(mentions_of):
        if calls := [one for one in mentions if any(map(_says_something, _own_calls(one)))]:
            yield Calls(page.path, at, setting, calls)


def _own_calls(mention: Mention) -> Iterator[Call]:
    return (step.call for step in mention.reference.steps[mention.reference.own :] if step.call)


def _says_something(call: Call) -> bool:
    return bool(call.keywords or call.records or not call.is_partial)


def judge(statement: Calls, project: Project) -> Iterator[Fact]:
    return excused(_judge(statement, project), statement.setting)


def _judge(statement: Calls, project: Project) -> Iterator[Fact]:
    follower = project.derive(Follower)
    for mention in statement.mentions:
        for stop in follower.follow(mention, statement.setting, statement.doc):
            if not (call := stop.step.call):
                continue
            if call.sets_fields:
                yield from _fields(call.keywords, stop.answer.entities, stop.sureness, project)
                continue
            signatures = signatures_of(stop.answer.entities, project.index)
            if signatures.overloads:
                facts = [_keyword(keyword, stop, signatures, project) for keyword in call.keywords]
                yield from facts
                yield from _records(call, stop, signatures, project)
                if not call.is_partial and all(fact.state == "holds" for fact in facts):
                    yield _count(call, stop, signatures, project)


def _keyword(keyword: Word, stop: Stop, signatures: Signatures, project: Project) -> Fact:
    name, at = keyword.text, _span(keyword)
    parameters = list(parameters_of(signatures))
    for function, parameter in parameters:
        if parameter.name == name:
            return holds(name, at, evidence_of(function, parameter))
    # Where no argument can be given by name, `f(size = 5)` is a signature, whose names are free.
    has_keywords = not parameters or any(one.passing != Passing.POSITION for _, one in parameters)
    if signatures.open or takes_any_keyword(signatures) or not has_keywords:
        return unknown(name, at, Reason.OPEN)
    message = f"{label_of(stop.answer.entities[0])} has no parameter {name}"
    known = [parameter.name for _, parameter in parameters]
    evidence = evidence_of(signatures.overloads[0].entity)
    return lacking(name, at, message, evidence, stop.sureness, known, project)


def _count(call: Call, stop: Stop, signatures: Signatures, project: Project) -> Fact:
    callee, at = stop.answer.entities[0], (call.at, call.at + 1)
    subject = f"{callee.name}()"
    faults = [
        miscount(call, one, not stop.is_of_value and callee.kind not in TYPES) for one in signatures.overloads
    ]
    if not all(faults):
        return holds(subject, at, evidence_of(signatures.overloads[faults.index("")].entity))
    if signatures.open or (stop.is_of_value and _has_namesake_that_fits(call, stop, project)):
        return unknown(subject, at, Reason.OPEN)
    fault = (
        faults[0] if len(set(faults)) == 1 else f"has no form that takes these {call.positional} arguments"
    )
    fact = false(subject, at, f"{label_of(callee)} {fault}", evidence_of(signatures.overloads[0].entity))
    if not call.positional and not call.keywords:
        return in_doubt(fact, Reason.PARTIAL, callee.name)  # `connect()` often just names the function
    return fact if stop.sureness == Sureness.CERTAIN else in_doubt(fact, word=callee.name)


def _has_namesake_that_fits(call: Call, stop: Stop, project: Project) -> bool:
    """An heir or an extension method may add a form to a method."""
    callee, index = stop.answer.entities[0], project.index
    if any(index.files.outline(path).has_errors for path in index.files.with_word(callee.name)):
        return True
    owners = set(index.owner_of(callee).entities)
    for other in project.derive(Catalogue).named(callee.name):
        heirs = (one for one in index.owner_of(other).entities if one.kind in TYPES)
        is_heir = stop.may_be_heir and any(owners.intersection(index.lineage(one)) for one in heirs)
        may_add = is_heir or index.resolver(family(callee.path)).modules.has_overloads
        if may_add and any(not miscount(call, one, False) for one in index.signatures(other).overloads):
            return True
    return False


def _records(call: Call, stop: Stop, signatures: Signatures, project: Project) -> Iterator[Fact]:
    """The keys of `{retries: 3}` are members of the parameter's type, in whichever overload."""
    for position, keys in call.records:
        takers = [(one.entity, _at_position(one.parameters, position)) for one in signatures.overloads]
        types = [project.index.type_of(function, one.type) for function, one in takers if one and one.type]
        is_typed = len(types) == sum(1 for _, one in takers if one)
        if types and is_typed and all(one.entities for one in types) and not signatures.open:
            yield from _fields(keys, tuple(t for one in types for t in one.entities), stop.sureness, project)


def _at_position(parameters: tuple[Parameter, ...], position: int) -> Parameter | None:
    rest = next((one for one in parameters[: position + 1] if one.passing == Passing.MORE_POSITIONS), None)
    return rest or (parameters[position] if position < len(parameters) else None)


def _fields(
    keys: tuple[Word, ...], types: tuple[Entity, ...], sureness: Sureness, project: Project
) -> Iterator[Fact]:
    index = project.index
    for key in keys if all(one.kind in TYPES for one in types) else ():
        name, at = key.text, _span(key)
        answer = index.descend(found(types), (name,))
        if answer.state == State.FOUND:
            yield holds(name, at, evidence_of(answer.entities[0]))
        elif answer.state == State.UNKNOWN:
            yield unknown(name, at, why_unknown(answer))
        else:
            known = [one for type in types for one in index.members(type).names]
            message = f"{label_of(types[0])} has no {name}"
            yield lacking(name, at, message, evidence_of(types[0]), sureness, known, project)


def _span(word: Word) -> Span:
    return word.at, word.at + len(word.text)


KIND = Kind("parameter", Calls, read, judge)
