"""Follow a reference through the index, step by step, and keep track of how sure it is that it is ours."""

from collections.abc import Iterator
from typing import NamedTuple

from ..index import Answer, Entity, Kind, Reason, State
from ..index.answers import combined, found, unknown
from ..index.outline import TYPES
from ..languages.samples import sample_syntax
from .catalogue import Catalogue
from .project import Project
from .references import Mention
from .samples.scope import INSTANCE, Reference, Step
from .starts import Search, Start, Sureness
from .surroundings import Setting
from .topics import split

_NOTHING = unknown(Reason.UNBOUND)


class Stop(NamedTuple):
    """What one step stands for. For a call, that is what is called."""

    step: Step
    answer: Answer
    sureness: Sureness
    is_of_value: bool = False  # it was reached through a value, and not through a type or module
    may_be_heir: bool = False  # the value's type is declared, so it may be of a type that inherits from it


class Follower:
    """Get it with `project.derive(Follower)`."""

    def __init__(self, project: Project) -> None:
        self.index, self._catalogue = project.index, project.derive(Catalogue)
        self._stops: dict[tuple[Mention, Setting, str], list[Stop]] = {}
        self._types: dict[tuple[Setting, str], Answer] = {}

    def follow(self, mention: Mention, setting: Setting, doc: str) -> list[Stop]:
        """A stop for each step that is written in the mention, up to the first that is not found."""
        key = mention, setting, doc
        if key not in self._stops:
            start = Search(
                mention, setting, doc, self._catalogue, lambda: self.topic_type(setting, doc)
            ).start()
            self._stops[key] = list(self._walk(mention.reference, start)) if start else []
        return self._stops[key]

    def topic(self, setting: Setting, doc: str) -> Answer:
        """What a passage is about: the definition that it documents, or the nearest name over it."""
        for position, name in enumerate(setting.topics):
            outer = setting._replace(topics=setting.topics[position + 1 :])
            steps = tuple(Step(part, 0) for part in split(name))
            stops = self.follow(Mention(Reference(steps), "entry"), outer, doc)
            if stops and stops[-1].step == steps[-1] and stops[-1].answer.entities:
                return stops[-1].answer
        documented = self.documented(setting.definition, doc)
        return found(documented) if documented else _NOTHING

    def topic_type(self, setting: Setting, doc: str) -> Answer:
        """The type that a passage is about, or whose member it is about."""
        if (setting, doc) not in self._types:
            entities = self.topic(setting, doc).entities
            members = (one for one in entities if one.definition.owner)
            owners = (owner for one in members for owner in self.index.owner_of(one).entities)
            types = [one for one in entities if one.kind in TYPES] or [o for o in owners if o.kind in TYPES]
            self._types[setting, doc] = found(types) if types else _NOTHING
        return self._types[setting, doc]

    def documented(self, symbol: str | None, doc: str) -> list[Entity]:
        """What a doc comment documents. An earlier snapshot may lack its file."""
        if not symbol or doc not in self.index.files.blobs:
            return []
        return [Entity(doc, one) for one in self.index.files.outline(doc).by_symbol.get(symbol, ())]

    def _walk(self, reference: Reference, start: Start) -> Iterator[Stop]:
        answer, sureness, is_value, may_be_heir = start.answer, start.sureness, start.is_value, start.is_value
        syntax = sample_syntax(reference.family)
        if start.steps > reference.own and not start.is_value:
            yield Stop(reference.steps[start.steps - 1], answer, sureness)
        is_unwrapping = False
        for position, step in enumerate(reference.steps[start.steps :], start.steps):
            if answer.state != State.FOUND:
                return
            is_own = position >= reference.own
            if is_unwrapping or (is_value and syntax and step.name in syntax.unwrappers):
                is_unwrapping = step.call is None
            elif step.name == INSTANCE:
                is_value = may_be_heir = True
            elif step.call:
                if is_value and not step.call.sets_fields and answer.entities[0].kind in TYPES:
                    return  # a value that can be called
                if is_own:
                    yield Stop(step, answer, sureness, is_value, may_be_heir)
                is_constructed = all(one.kind in TYPES for one in answer.entities)
                answer = answer if is_constructed else self._result(answer)
                is_value, may_be_heir = True, not is_constructed
            else:
                answer = self.index.descend(answer, (step.name,))
                if answer.state == State.ABSENT and (may_be_heir or answer.by_type):
                    answer = self.of_heirs(answer)
                is_value, may_be_heir = is_value or bool(answer.by_type), may_be_heir or bool(answer.by_type)
                if is_own:
                    yield Stop(step, answer, sureness, is_value, may_be_heir)
                is_value = is_value and not any(one.kind in TYPES for one in answer.entities)

    def of_heirs(self, lack: Answer) -> Answer:
        """The members of that name in the types that inherit from one that lacks it."""
        members = [
            member
            for member in self._catalogue.named(lack.name)
            for heir in (self.index.owner_of(member).entities if member.definition.owner else ())
            if heir.kind in TYPES and not set(lack.owners).isdisjoint(self.index.lineage(heir))
        ]
        return found(members) if members else lack

    def _result(self, function: Answer) -> Answer:
        """Unknown unless every overload returns a type of ours."""
        results = [self.index.type_of(one) for one in function.entities if one.kind == Kind.FUNCTION]
        is_known = len(results) == len(function.entities) and all(one.entities for one in results)
        return combined(results) if is_known else unknown(Reason.UNTYPED)
