"""Follow a reference through the index, step by step, and keep track of how sure it is that it is ours."""

import re
from collections.abc import Callable, Iterator
from enum import IntEnum
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from ..index import Answer, Chain, Entity, Kind, Reason, State
from ..index.answers import combined, found, unknown
from ..index.files import folder_of, grouped, name_of
from ..index.outline import TYPES
from ..languages import family as family_of_path
from ..languages.samples import sample_syntax
from .project import Project
from .references import Mention, Setting
from .samples.scope import INSTANCE, Reference, Step
from .topics import split

_NOTHING = unknown(Reason.UNBOUND)
_MOST_PACKAGES = 4
_PROGRAM = "main"  # a package that nothing can import
_SELF = ("self", "this", "cls", "Self")


class Sureness(IntEnum):
    GUESS = 0  # the project has something of that name
    LIKELY = 1  # it is in scope, or was bound in another sample
    CERTAIN = 2  # an import or the project's own name leads to it


class Stop(NamedTuple):
    """What one step stands for. For a call, that is what is called."""

    step: Step
    answer: Answer
    sureness: Sureness
    is_of_value: bool = False  # it was reached through a value, and not through a type or module
    may_be_heir: bool = False  # the value's type is declared, so it may be of a type that inherits from it


class _Start(NamedTuple):
    answer: Answer
    steps: int  # how many it stands for
    sureness: Sureness
    is_value: bool = False


class Follower:
    """Get it with `project.derive(Follower)`."""

    def __init__(self, project: Project) -> None:
        self.index = project.index
        self._stops: dict[tuple[Mention, Setting, str], list[Stop]] = {}
        self._named: dict[str, list[Entity]] = {}
        self._top_names: dict[str, dict[str, list[str]]] = {}

    @cached_property
    def families(self) -> list[str]:
        """Those of the product's code that samples can be in."""
        present = dict.fromkeys(map(family_of_path, self.index.files.product))
        return [family for family in present if sample_syntax(family)]

    def named(self, name: str, family: str = "") -> list[Entity]:
        """The definitions in the product's programs that have this name."""
        if name not in self._named:
            self._named[name] = [one for one in self.index.named(name) if one.kind != Kind.KEY]
        return [one for one in self._named[name] if not family or family_of_path(one.path) == family]

    def follow(self, mention: Mention, setting: Setting, doc: str) -> list[Stop]:
        """A stop for each step that is written in the mention, up to the first that is not found."""
        key = mention, setting, doc
        if key not in self._stops:
            reference = mention.reference
            is_ours = not reference.family or reference.family in self.families
            start = self._start(mention, setting, doc) if is_ours else None
            self._stops[key] = list(self._walk(reference, start)) if start else []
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

    def is_about_others(self, setting: Setting, doc: str) -> bool:
        """Whether a directive has made another project's module the current one."""
        answers = (self.index.imported(family, setting.module, near=doc) for family in self.families)
        return bool(setting.module) and all(one.reason == Reason.FOREIGN for one in answers)

    def documented(self, symbol: str | None, doc: str) -> list[Entity]:
        definitions = (
            self.index.files.outline(doc).by_symbol.get(symbol, ())
            if symbol and doc in self.index.files.blobs
            else ()
        )
        return [Entity(doc, definition) for definition in definitions]

    def topic_type(self, setting: Setting, doc: str) -> Answer:
        """The type that a passage is about, or whose member it is about."""
        entities = self.topic(setting, doc).entities
        owners = (
            owner for one in entities if one.definition.owner for owner in self.index.owner_of(one).entities
        )
        types = [one for one in entities if one.kind in TYPES] or [o for o in owners if o.kind in TYPES]
        return found(types) if types else _NOTHING

    def _walk(self, reference: Reference, start: _Start) -> Iterator[Stop]:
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
                    answer = self._of_heirs(answer)
                is_value, may_be_heir = is_value or bool(answer.by_type), may_be_heir or bool(answer.by_type)
                if is_own:
                    yield Stop(step, answer, sureness, is_value, may_be_heir)
                is_value = is_value and not any(one.kind in TYPES for one in answer.entities)

    def _of_heirs(self, lack: Answer) -> Answer:
        """The members of that name in the types that inherit from one that lacks it."""
        members = [
            member
            for member in self.named(lack.name)
            for heir in (self.index.owner_of(member).entities if member.definition.owner else ())
            if heir.kind in TYPES and not set(lack.owners).isdisjoint(self.index.lineage(heir))
        ]
        return found(members) if members else lack

    def _result(self, function: Answer) -> Answer:
        """Unknown unless every overload returns a type of ours."""
        results = [self.index.type_of(one) for one in function.entities if one.kind == Kind.FUNCTION]
        is_known = len(results) == len(function.entities) and all(one.entities for one in results)
        return combined(results) if is_known else unknown(Reason.UNTYPED)

    def _start(self, mention: Mention, setting: Setting, doc: str) -> _Start | None:
        reference = mention.reference
        if mention.is_member:
            return self._member_of_topic(mention, setting, doc)
        if reference.module:
            start = self._imported(mention, doc)
        else:
            names = tuple(step.name for step in takewhile(_is_name, reference.steps))
            start = (
                self._in_file(names, mention, setting, doc)
                or self._from_top(names, mention, doc)
                or self._in_scope(names, mention, setting, doc)
                or self._by_name(mention, setting, doc)
            )
        if start and reference.is_loose:
            return start._replace(sureness=min(start.sureness, Sureness.LIKELY))
        return start

    def _imported(self, mention: Mention, doc: str) -> _Start | None:
        reference = mention.reference
        answer = self.index.imported(reference.family, reference.module, near=doc)
        if answer.reason == Reason.FOREIGN:
            return None
        if reference.is_default and mention.source != "import":
            default = self.index.descend(answer, ("default",))
            if default.entities:  # `require` gives either, so a name after it may be the member of either
                is_owner = bool(reference.steps) and _is_name(reference.steps[0])
                answer = combined([default, answer]) if is_owner else default
        return _Start(answer, int(mention.source == "import"), Sureness.CERTAIN)

    def _member_of_topic(self, mention: Mention, setting: Setting, doc: str) -> _Start | None:
        owner = self.topic_type(setting, doc)
        if not owner.entities:
            return None
        if mention.source == "link":  # it may be a member of a type around that one
            types = list(owner.entities)
            for type in types:
                outer = self.index.owner_of(type).entities if type.definition.owner else ()
                types += (one for one in outer if one.kind in TYPES and one not in types)
            owner = found(types)
        return _Start(owner, 0, Sureness.CERTAIN if mention.source == "link" else Sureness.GUESS, True)

    def _in_file(self, names: Chain, mention: Mention, setting: Setting, doc: str) -> _Start | None:
        """A name in a doc comment, as its file would write it."""
        if setting.definition is None or doc not in self.index.files.blobs:
            return None
        if mention.source != "link" and (names[0] in _SELF or is_built_in(names[0], [family_of_path(doc)])):
            return None
        scope = setting.definition
        sureness = Sureness.CERTAIN if mention.source == "link" else Sureness.LIKELY
        parameters = (p.name for one in self.documented(scope, doc) for p in one.definition.parameters or ())
        if names[0] in parameters and mention.source != "link":
            return _Start(unknown(Reason.UNTYPED), 1, sureness)
        return _shortest(names, lambda chain: self.index.lookup(doc, chain, scope), sureness)

    def _from_top(self, names: Chain, mention: Mention, doc: str) -> _Start | None:
        """A name that starts with that of the project's package."""
        for family in [mention.reference.family] if mention.reference.family else self.families:
            for top in self._tops(family).get(names[0], ()):
                length = max(1, len(split(top)) if "/" not in top else 1)
                if length > 1 and names[:length] != split(top):
                    continue
                # `celery.conf` may be about a variable or a logger that is named after the package.
                is_plain = len(names) > length and names[-1].islower() and mention.source != "link"
                is_used = mention.source == "sample" or len(mention.reference.steps) > len(names)
                doubtful = Sureness.LIKELY if is_used else Sureness.GUESS
                sureness = doubtful if is_plain else Sureness.CERTAIN
                answer = self.index.imported(family, top, near=doc)
                if answer.entities and answer.entities[0].name != _PROGRAM:
                    return _Start(answer, length, sureness)
        return None

    def _tops(self, family: str) -> dict[str, list[str]]:
        """The modules that code can name without an import, by their first name."""
        if family not in self._top_names:
            syntax, tops = sample_syntax(family), self._top_names.setdefault(family, {})
            for top in self.index.top_names(family) if syntax else ():
                if syntax and (name := syntax.name_of_module(top)):
                    tops.setdefault(name, []).append(top)
        return self._top_names[family]

    def _in_scope(self, names: Chain, mention: Mention, setting: Setting, doc: str) -> _Start | None:
        """A member of what the passage stands under, or a name of a module that the page has opened."""
        if mention.source != "sample" and (len(names) == 1 or mention.source == "link"):
            member = self.index.descend(self.topic_type(setting, doc), names[:1])
            if member.entities:
                return _Start(member, 1, Sureness.LIKELY)
        for module in filter(None, (setting.module, *setting.wildcards)):
            for family in [mention.reference.family] if mention.reference.family else self.families:
                answer = self.index.imported(family, module, names[:1], doc)
                if answer.entities:
                    is_certain = mention.source in ("link", "sample") and not names[0].islower()
                    return _Start(answer, 1, Sureness.CERTAIN if is_certain else Sureness.LIKELY)
        return None

    def _by_name(self, mention: Mention, setting: Setting, doc: str) -> _Start | None:
        """Whatever the project has of that name, or the type that a variable seems to be named after."""
        reference = mention.reference
        name, is_owner = reference.steps[0].name, len(reference.steps) > 1 and _is_name(reference.steps[1])
        families = [reference.family] if reference.family else self.families
        if is_built_in(name, families) or self.is_about_others(setting, doc):
            return None
        if is_owner and name[0].islower():
            if packages := self._packages(name, reference.family):
                return _Start(found(packages), 1, Sureness.GUESS)
            if mention.source == "word":
                return None
            types = [one for one in self.named(_type_name(name), reference.family) if one.kind in TYPES]
            return _Start(found(types), 1, Sureness.GUESS, is_value=True) if types else None
        exported = self._exported(name, reference.family, doc) if name[0].isupper() else []
        entities = exported or self.named(name, reference.family)
        if is_owner:
            entities = [one for one in entities if one.kind in TYPES]
        elif mention.source == "sample":
            entities = [one for one in entities if not one.definition.owner]
            if (
                name[0].islower()
                and setting.definition is None
                and not self._exported(name, reference.family, doc)
            ):
                return None  # `do_work()` stands for a function of the reader's
        if not entities:
            return None
        is_link = mention.source == "link" and is_owner
        return _Start(found(entities), 1, Sureness.LIKELY if is_link else Sureness.GUESS)

    def _packages(self, name: str, family: str) -> list[Entity]:
        """The folders of that name, in a language whose files are known by their folder's name."""
        modules = (self.index.module_of(path) for path in self._first_files.get(name, ()))
        return [one for one in modules if one.name == name and family in ("", one.family)]

    @cached_property
    def _first_files(self) -> dict[str, list[str]]:
        """One source file of each folder, by the folder's name."""
        files = (path for path in self.index.files.product if family_of_path(path) in self.families)
        by_folder = {folder_of(path): path for path in files}
        return grouped((name_of(folder), path) for folder, path in by_folder.items())

    def _exported(self, name: str, family: str, doc: str) -> list[Entity]:
        """What the project's packages offer under that name. Asking them spares reading every user of it."""
        tops = [
            (one, top) for one in ([family] if family else self.families) for top in self.index.top_names(one)
        ]
        if len(tops) > _MOST_PACKAGES:
            return [one for one in self.named(name, family) if not one.definition.owner]
        answers = (self.index.imported(one, top, (name,), doc) for one, top in tops)
        return list(dict.fromkeys(entity for answer in answers for entity in answer.entities))


def is_built_in(name: str, families: list[str]) -> bool:
    return any(name in syntax.built_in for syntax in map(sample_syntax, families) if syntax)


def _is_name(step: Step) -> bool:
    return step.name not in ("", INSTANCE)


def _type_name(variable: str) -> str:
    return re.sub(r"(?:^|_)(\w)", lambda letter: letter[1].upper(), variable)


def _shortest(names: Chain, ask: Callable[[Chain], Answer], sureness: Sureness) -> _Start | None:
    """The fewest names that lead somewhere. In `com.acme.Retry`, `com` alone is nothing."""
    for length in range(1, len(names) + 1):
        answer = ask(names[:length])
        if answer.state != State.UNKNOWN:
            return _Start(answer, length, sureness)
    return (
        _Start(answer, 1, sureness) if answer.reason in (Reason.FOREIGN, Reason.UNRESOLVED_IMPORT) else None
    )
