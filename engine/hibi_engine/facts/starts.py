"""What the first name of a mention stands for, and how sure that is."""

import re
from collections.abc import Callable
from enum import IntEnum
from itertools import takewhile
from typing import NamedTuple

from ..index import Answer, Entity, Kind, Reason, State
from ..index.answers import combined, found
from ..index.outline import TYPES
from ..languages import family as family_of
from .catalogue import Catalogue
from .references import Mention
from .samples.scope import INSTANCE, Step
from .surroundings import Setting
from .topics import split

_PROGRAM = "main"  # a package that nothing can import
_SELF = ("self", "this", "cls", "Self")


class Sureness(IntEnum):
    GUESS = 0  # the project has something of that name
    LIKELY = 1  # it is in scope, or was bound in another sample
    CERTAIN = 2  # an import or the project's own name leads to it


class Start(NamedTuple):
    answer: Answer
    steps: int  # how many of the mention's it stands for
    sureness: Sureness
    is_value: bool = False


def is_about_others(setting: Setting, doc: str, catalogue: Catalogue) -> bool:
    """Whether a directive has made another project's module the current one."""
    answers = (catalogue.index.imported(family, setting.module, near=doc) for family in catalogue.families())
    return bool(setting.module) and all(one.reason == Reason.FOREIGN for one in answers)


class Search:
    """For one mention. `topic_type` gives the type that its passage is about."""

    def __init__(
        self,
        mention: Mention,
        setting: Setting,
        doc: str,
        catalogue: Catalogue,
        topic_type: Callable[[], Answer],
    ) -> None:
        self.mention, self.setting, self.doc = mention, setting, doc
        self.catalogue, self.index, self.topic_type = catalogue, catalogue.index, topic_type
        self.reference, self.source, self.family = mention.reference, mention.source, mention.reference.family
        self.names = tuple(step.name for step in takewhile(_is_name, self.reference.steps))

    def start(self) -> Start | None:
        """The first way that leads somewhere, the surest first."""
        if self.family and not self.catalogue.families(self.family):
            return None
        if self.mention.is_member:
            return self._member_of_topic()
        if self.reference.module:
            start = self._imported()
        else:
            start = self._in_file() or self._from_top() or self._in_scope() or self._by_name()
        if start and self.reference.is_loose:
            return start._replace(sureness=min(start.sureness, Sureness.LIKELY))
        return start

    def _imported(self) -> Start | None:
        if self.reference.module.startswith("."):
            return None  # it is relative to a file of the reader's
        # Even in a doc comment, a sample imports as a user of the package would.
        answer = self.index.imported(self.family, self.reference.module, near=f"{self.doc}.md")
        if answer.reason == Reason.FOREIGN:
            return None
        if self.source == "import":
            return Start(answer, 1, Sureness.CERTAIN)
        if self.reference.is_default and (default := self.index.descend(answer, ("default",))).entities:
            # `require` gives either, so a name after it may be the member of either.
            answer = combined([default, answer]) if self.names else default
        return Start(answer, 0, Sureness.CERTAIN)

    def _member_of_topic(self) -> Start | None:
        types = list(self.topic_type().entities)
        if not types:
            return None
        if self.source != "link":
            return Start(found(types), 0, Sureness.GUESS, is_value=True)
        for type in types:  # a link may be to a member of a type around that one
            outer = self.index.owner_of(type).entities if type.definition.owner else ()
            types += (one for one in outer if one.kind in TYPES and one not in types)
        return Start(found(types), 0, Sureness.CERTAIN, is_value=True)

    def _in_file(self) -> Start | None:
        """A name in a doc comment, as its file would write it. `com` alone may lead nowhere."""
        scope, first = self.setting.definition, self.names[0]
        if scope is None or self.doc not in self.index.files.blobs:
            return None
        is_link = self.source == "link"
        if not is_link and (first in _SELF or self.catalogue.is_built_in(first, family_of(self.doc))):
            return None
        sureness = Sureness.CERTAIN if is_link else Sureness.LIKELY
        for length in range(1, len(self.names) + 1):
            answer = self.index.lookup(self.doc, self.names[:length], scope)
            if answer.state != State.UNKNOWN:
                return Start(answer, length, sureness)
        is_bound = answer.reason in (Reason.FOREIGN, Reason.UNRESOLVED_IMPORT, Reason.UNTYPED)
        return Start(answer, 1, sureness) if is_bound else None

    def _from_top(self) -> Start | None:
        """A name that starts with that of the project's package."""
        names = self.names
        for family in self.catalogue.families(self.family):
            for top in self.catalogue.tops(names[0], family):
                length = 1 if "/" in top else len(split(top))
                if length > 1 and names[:length] != split(top):
                    continue
                answer = self.index.imported(family, top, near=self.doc)
                if answer.entities and answer.entities[0].name != _PROGRAM:
                    return Start(answer, length, self._sureness_of_top(length))
        return None

    def _sureness_of_top(self, length: int) -> Sureness:
        """`celery.conf` may be about a variable, a logger or a setting that is named after the package."""
        if len(self.names) == length or not self.names[-1].islower() or self.source == "link":
            return Sureness.CERTAIN
        is_used = self.source == "sample" or len(self.reference.steps) > len(self.names)
        return Sureness.LIKELY if is_used else Sureness.GUESS

    def _in_scope(self) -> Start | None:
        """A member of what the passage stands under, or a name of a module that the page has opened."""
        first = self.names[0]
        if self.source != "sample" and (len(self.names) == 1 or self.source == "link"):
            types = self.topic_type().entities if self.index.files.with_word(first) else ()
            answers = (self.index.resolver(family_of(one.path)).member(one, first) for one in types)
            if members := [member for answer in answers for member in answer.entities]:
                return Start(found(members), 1, Sureness.LIKELY)
        for module in filter(None, (self.setting.module, *self.setting.wildcards)):
            for family in self.catalogue.families(self.family):
                answer = self.index.resolver(family).imported(module, (first,), self.doc)
                if answer.entities:
                    is_certain = self.source in ("link", "sample") and not first.islower()
                    # `asyncio.Queue` is more likely another project's than the current module's `asyncio`.
                    doubtful = Sureness.GUESS if answer.entities[0].kind == Kind.MODULE else Sureness.LIKELY
                    return Start(answer, 1, Sureness.CERTAIN if is_certain else doubtful)
        return None

    def _by_name(self) -> Start | None:
        """Whatever the project has of that name."""
        name, catalogue = self.names[0], self.catalogue
        if catalogue.is_built_in(name, self.family) or is_about_others(self.setting, self.doc, catalogue):
            return None
        is_owner, is_lower = len(self.names) > 1, name[0].islower()
        if is_owner and is_lower:
            return self._variable(name)
        # In a page's sample, `do_work()` stands for a function of the reader's.
        must_be_exported = is_lower and self.source == "sample" and self.setting.definition is None
        entities: list[Entity] = []
        if must_be_exported or not is_lower:
            entities = catalogue.exported(name, self.family, self.doc)
        if not entities and not must_be_exported:
            entities = catalogue.named(name, self.family)
        if is_owner:
            entities = [one for one in entities if one.kind in TYPES]
        elif self.source == "sample":
            entities = [one for one in entities if not one.definition.owner]
        elif self.setting.definition is not None:  # a doc comment means no field of another file
            entities = [
                one
                for one in entities
                if one.kind != Kind.VARIABLE or not one.definition.owner or one.path == self.doc
            ]
        sureness = Sureness.LIKELY if is_owner and self.source == "link" else Sureness.GUESS
        return Start(found(entities), 1, sureness) if entities else None

    def _variable(self, name: str) -> Start | None:
        """The package of that name, or else a value of the type that it seems to be named after."""
        if packages := self.catalogue.packages(name, self.family):
            return Start(found(packages), 1, Sureness.GUESS)
        if self.source == "word":
            return None
        type_name = re.sub(r"(?:^|_)(\w)", lambda letter: letter[1].upper(), name)
        types = [one for one in self.catalogue.named(type_name, self.family) if one.kind in TYPES]
        return Start(found(types), 1, Sureness.GUESS, is_value=True) if types else None


def _is_name(step: Step) -> bool:
    return step.name not in ("", INSTANCE)
