"""An import, dotted name or cross-reference leads to something that the project has."""

from collections import Counter
from collections.abc import Iterator
from string import ascii_lowercase

from msgspec.structs import replace

from ...index import Kind as Sort
from ...index import State
from ...index.outline import TYPES
from ...model import Span
from ..absence import evidence_of, excused, is_in_source, label_of, lacking, near_miss, unsettled
from ..following import Follower, Stop, Sureness, is_built_in
from ..model import Correction, Fact, Kind, Statement, false, holds, in_doubt, unknown
from ..page import Page
from ..project import Project
from ..reasons import Reason
from ..references import Mention, Setting, is_distinct, mentions_of
from ..samples.scope import Step

_LONG_NAME = 10
_FEWEST_SIBLINGS = 2  # members of a variable that have to be its supposed type's, to bind it


class Names(Statement, frozen=True):
    setting: Setting
    mentions: list[Mention]


def read(page: Page) -> Iterator[Names]:
    for at, setting, mentions in page.derive(mentions_of):
        yield Names(page.path, at, setting, mentions)


def judge(statement: Names, project: Project) -> Iterator[Fact]:
    return excused(_judge(statement, project), statement.setting)


def _judge(statement: Names, project: Project) -> Iterator[Fact]:
    follower = project.derive(Follower)
    followed = [(one, follower.follow(one, statement.setting, statement.doc)) for one in statement.mentions]
    members = {
        (mention.reference.steps[0].name, stops[0].step.name)
        for mention, stops in followed
        if mention.source == "sample" and stops and stops[0].is_of_value and stops[0].answer.entities
    }
    siblings = Counter(variable for variable, _ in members)
    for mention, stops in followed:
        if not stops:
            yield from _free(mention, statement, project)
        for stop in stops:
            if stop.step.call:
                continue
            if stop is stops[0] and siblings[mention.reference.steps[0].name] >= _FEWEST_SIBLINGS:
                stop = stop._replace(sureness=max(stop.sureness, Sureness.LIKELY))
            yield from _followed(stop, mention, statement, project)


def _followed(stop: Stop, mention: Mention, statement: Names, project: Project) -> Iterator[Fact]:
    answer, at = stop.answer, _span(stop.step)
    subject = _written(mention, stop.step)
    if answer.state == State.FOUND:
        if _is_meant(stop, mention):
            yield holds(subject, at, evidence_of(answer.entities[0]))
    elif answer.state == State.UNKNOWN:
        yield unsettled(subject, at, answer, project)
    else:
        yield _absent(stop, subject, mention, project)


def _is_meant(stop: Stop, mention: Mention) -> bool:
    """A plain word, such as `Time` or `get()`, is not the project's just because something has its name."""
    if stop.sureness > Sureness.GUESS or stop.step is not mention.reference.steps[0] or stop.is_of_value:
        return True
    if is_distinct(stop.step.name):
        return True
    return any(
        one.kind in (*TYPES, Sort.FUNCTION) and not one.definition.owner for one in stop.answer.entities
    )


def _absent(stop: Stop, subject: str, mention: Mention, project: Project) -> Fact:
    answer, at, index = stop.answer, _span(stop.step), project.index
    name = (answer.name or stop.step.name).rpartition(".")[2]
    if name != stop.step.name and name in stop.step.name:  # one part of a module's name
        at = at[0] + stop.step.name.rindex(name), at[0] + stop.step.name.rindex(name) + len(name)
    if stop.step.is_local and (
        stop.is_of_value or (mention.source != "import" and stop.sureness < Sureness.CERTAIN)
    ):
        return unknown(subject, _span(stop.step), Reason.LOCAL)
    if (
        mention.source in ("code", "entry", "word")
        and not project.is_probe
        and _is_a_string(subject, project)
    ):
        return unknown(subject, _span(stop.step), Reason.IN_SOURCE)
    sureness = (
        min(stop.sureness, Sureness.LIKELY)
        if stop.may_be_heir and mention.source != "link"
        else stop.sureness
    )
    owner = answer.owners[0] if answer.owners else None
    reference = mention.reference
    is_imported = (
        owner
        and owner.kind == Sort.MODULE
        and stop.step in reference.steps[1:2]
        and mention.source == "import"
    )
    label = reference.module if is_imported else label_of(owner) if owner else ""
    message = f"{label} has no {name}" if label else f"there is no module {name}"
    known = (one for holder in answer.owners for one in index.members(holder).names)
    fact = lacking(
        name, at, message, evidence_of(owner) if owner else None, sureness, known, project, subject
    )
    return replace(fact, at=_span(stop.step))


def _is_a_string(dotted: str, project: Project) -> bool:
    """Files, loggers, events, entry points and settings have dotted names too."""
    files = project.index.files
    if dotted in files.by_name:
        return True
    quoted = (f"{quote}{dotted}" for quote in "\"'")
    return "." in dotted and any(
        one in files.content(path) for one in quoted for path in files.containing(dotted)
    )


def _free(mention: Mention, statement: Names, project: Project) -> Iterator[Fact]:
    """A name that leads nowhere is false if it is a slip of the keys, or was ours and has left the source."""
    reference, follower = mention.reference, project.derive(Follower)
    step = reference.steps[0] if reference.steps else None
    if step is None or reference.module or reference.own or step.is_local:
        return
    name, at = step.name, _span(step)
    if follower.is_about_others(statement.setting, statement.doc):
        return
    if mention.source == "word" and (len(reference.steps) > 1 or follower.named(name[0].lower() + name[1:])):
        return
    if not (is_distinct(name) or name[0].isupper() or any(one.call for one in reference.steps[1:2])):
        return
    if is_built_in(name, follower.families) or (
        reference.family and reference.family not in follower.families
    ):
        return
    if mention.source == "entry" and name.isupper():
        return  # a list of settings, which scripts may read
    if project.is_probe:
        yield in_doubt(false(name, at, f"{name} is not in the code"))
        return
    if is_in_source(name, project):
        if mention.source not in ("sample", "word"):
            yield unknown(name, at, Reason.IN_SOURCE)
        return
    alike = (one for one in _neighbours(name, statement, project) if _is_slip(name, one))
    meant = near_miss(name, alike) if mention.source in ("code", "link") else ""
    if meant and (entities := follower.named(meant)):
        message = f"there is no {name}, but there is {meant}"
        yield false(name, at, message, evidence_of(entities[0]), correction=Correction(at, meant))
    else:
        yield in_doubt(false(name, at, f"{name} is no longer in the code"), word=name)


def _is_slip(name: str, meant: str) -> bool:
    """Another convention, such as `maxSize` for `max_size`, is how some other layer spells it."""
    is_restyled = ("_" in name) != ("_" in meant) or name[0] != meant[0] or name.isupper() != meant.isupper()
    return is_distinct(meant) and not is_restyled and not name.startswith("_")


def _neighbours(name: str, statement: Names, project: Project) -> Iterator[str]:
    """The names of what a passage is about: its topic's members, and what its own file defines."""
    index = project.index
    for type in project.derive(Follower).topic_type(statement.setting, statement.doc).entities:
        yield type.name
        yield from index.members(type).names
    if statement.setting.definition is not None and statement.doc in project.files:
        yield from (one.name for one in index.files.outline(statement.doc).definitions if not one.is_local)
    yield from statement.setting.topics
    if name[0].isupper() and len(name) >= _LONG_NAME:  # it is one key away from no other word by chance
        yield from (one for one in _mistypings(name) if index.files.with_word(one))


def _mistypings(name: str) -> Iterator[str]:
    """The words that it would be with one inner letter dropped, added or swapped with the next."""
    for cut in range(2, len(name) - 2):
        head, tail = name[:cut], name[cut:]
        if tail[:2].isalpha() and tail[:2].islower():  # `Router` is no slip for `Route`
            yield head + tail[1:]
            yield head + tail[1] + tail[0] + tail[2:]
        if tail[0].islower():
            yield from (head + letter + tail for letter in ascii_lowercase)


def _span(step: Step) -> Span:
    return step.at, step.at + len(step.name)


def _written(mention: Mention, last: Step) -> str:
    """The names of the mention up to a step, back to the last call."""
    names: list[str] = []
    for step in mention.reference.steps[mention.reference.own :]:
        names = [] if step.call else [*names, step.name]
        if step is last:
            break
    return ".".join(names) or last.name


KIND = Kind("name", Names, read, judge)
