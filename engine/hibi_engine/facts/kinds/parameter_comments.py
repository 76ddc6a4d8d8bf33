"""The parameters that a doc comment lists are those of what it documents."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from ...index import Entity, Passing, Signatures, State
from ...index.answers import found
from ...index.outline import TYPES
from ...languages import family
from ...languages.doc_comments import Entry, comment_syntax
from ..absence import evidence_of, label_of, lacking, why_unknown
from ..calls import parameters_of, signatures_of
from ..doc_comments import described
from ..following import Follower
from ..model import Correction, Fact, Kind, Statement, holds, in_doubt, unknown
from ..page import Page
from ..project import Project
from ..reasons import Reason
from ..starts import Sureness

_RECEIVERS = ("self", "cls", "this")


class Documented(Statement, frozen=True):
    definition: str
    entries: list[Entry]


def read(page: Page) -> Iterator[Documented]:
    for comment, entries in page.derive(described):
        if entries := [one for one in entries if one.name not in _RECEIVERS]:
            yield Documented(page.path, comment.at, comment.definition, entries)


def judge(statement: Documented, project: Project) -> Iterator[Fact]:
    entities = project.derive(Follower).documented(statement.definition, statement.doc)
    signatures = signatures_of(entities, project.index)
    types = [one for one in entities if one.kind in TYPES]
    for entry in statement.entries:
        at = entry.at, entry.at + len(entry.name)
        # A parameter that is not used is often given an underscore.
        same = (
            pair for pair in parameters_of(signatures) if pair[1].name.strip("_@") == entry.name.strip("_")
        )
        if pair := next(same, None):
            yield holds(entry.name, at, evidence_of(*pair))
        elif types and (members := project.index.descend(found(types), (entry.name,)).entities):
            if (
                entry.section != "attribute"
                and members[0].definition.is_implicit
                and not _is_open(signatures, entry)
            ):
                # The attribute may have outlived the parameter, or be listed as one.
                yield in_doubt(_extra(entry, statement, entities[0], signatures, project), word=entry.name)
            else:
                yield holds(entry.name, at, evidence_of(members[0]))
        elif entry.section == "attribute":
            yield from _attribute(entry, types, project)
        elif (
            _is_open(signatures, entry)
            or _is_stub(signatures, statement.doc)
            or any(_is_within(entry.name, one, project) for one in entities)
        ):
            yield unknown(entry.name, at, Reason.OPEN)
        else:
            yield _extra(entry, statement, entities[0], signatures, project)


def _is_open(signatures: Signatures, entry: Entry) -> bool:
    """A comment may name what the function takes as `*args`, `**kwargs` or `{a, b}`."""
    if signatures.open or not signatures.overloads:
        return True
    for _, parameter in parameters_of(signatures):
        is_positional = parameter.passing == Passing.MORE_POSITIONS and entry.section != "keyword"
        if (
            not parameter.name
            or parameter.name == "_"
            or is_positional
            or parameter.passing == Passing.MORE_KEYWORDS
        ):
            return True
    return False


def _is_stub(signatures: Signatures, path: str) -> bool:
    """A function may declare nothing, and document what its overrides take."""
    return comment_syntax(family(path)).allows_extra_arguments and not any(parameters_of(signatures))


def _is_within(name: str, entity: Entity, project: Project) -> bool:
    """Whether it is the receiver, a type parameter, or a parameter of a function that this one makes."""
    if entity.definition.has_receiver:
        source = project.index.files.content(entity.path)[slice(*entity.definition.span)]
        if re.search(
            rf"{re.escape(entity.name)}(?:<[^()]*>)?\([^(){{}}]*?\b{re.escape(name)}\s*[,)]", source
        ):
            return True
    inner = project.index.files.outline(entity.path).by_owner.get(entity.symbol, {})
    made = (one for same in inner.values() for one in same if one.is_local)
    return name in entity.definition.type_parameters or any(
        p.name == name for one in made for p in one.parameters or ()
    )


def _attribute(entry: Entry, types: list[Entity], project: Project) -> Iterator[Fact]:
    if not types:
        return
    at, answer = (entry.at, entry.at + len(entry.name)), project.index.descend(found(types), (entry.name,))
    if answer.state == State.UNKNOWN:
        yield unknown(entry.name, at, why_unknown(answer))
    else:
        message, known = f"{label_of(types[0])} has no {entry.name}", project.index.members(types[0]).names
        yield lacking(entry.name, at, message, evidence_of(types[0]), Sureness.LIKELY, known, project)


def _extra(
    entry: Entry, statement: Documented, entity: Entity, signatures: Signatures, project: Project
) -> Fact:
    """If one parameter lacks an entry and one entry lacks a parameter, they are probably the same."""
    at = entry.at, entry.at + len(entry.name)
    overloads = signatures.overloads
    own = next(
        (one for one in overloads if (doc := one.entity.definition.doc) and doc[0] <= at[0] < doc[1]), None
    )
    own = own or overloads[0]
    listed = {one.name for one in statement.entries}
    names = {parameter.name for parameter in own.parameters}
    message = f"{label_of(entity)} has no parameter {entry.name}"
    fact = lacking(
        entry.name, at, message, evidence_of(own.entity), Sureness.CERTAIN, names - listed, project
    )
    if not fact.correction and len(names - listed) == len(listed - names) == 1:
        return replace(fact, correction=Correction(at, min(names - listed)))
    return fact


KIND = Kind("parameter", Documented, read, judge)
