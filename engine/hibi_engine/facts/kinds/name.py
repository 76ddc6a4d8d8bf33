"""An import, dotted name or cross-reference leads to something that the project has."""

from collections.abc import Iterator

from msgspec.structs import replace

from ...index import Entity, State
from ...index import Kind as Sort
from ...index.files import name_of
from ...index.outline import TYPES
from ...model import Span
from ..absence import evidence_of, excused, label_of, lacking, unsettled
from ..following import Follower, Stop
from ..model import Fact, Kind, Statement, holds, unknown
from ..page import Page
from ..project import Project
from ..reasons import Reason
from ..references import Mention, is_distinct, is_placeholder, mentions_of
from ..samples.scope import Step
from ..starts import Sureness
from ..surroundings import Setting
from .name_unowned import judge_unowned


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
    setting, doc = statement.setting, statement.doc
    for mention in statement.mentions:
        if mention.is_listed and follower.topic_type(setting, doc).entities:
            continue  # it is judged with its neighbours
        stops = follower.follow(mention, setting, doc)
        if not stops:
            yield from judge_unowned(mention, setting, doc, project)
        for stop in stops:
            if not stop.step.call:
                yield from _followed(stop, mention, project)


def _followed(stop: Stop, mention: Mention, project: Project) -> Iterator[Fact]:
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
    if stop.sureness > Sureness.GUESS or stop.step != mention.reference.steps[0] or stop.is_of_value:
        return True
    if is_distinct(stop.step.name):
        return True
    return any(
        one.kind in (*TYPES, Sort.FUNCTION) and not one.definition.owner for one in stop.answer.entities
    )


def _absent(stop: Stop, subject: str, mention: Mention, project: Project) -> Fact:
    step, answer = stop.step, stop.answer
    if reason := _excuse(stop, subject, mention, project):
        return unknown(subject, _span(step), reason)
    name = (answer.name or step.name).rpartition(".")[2]
    start = step.at + max(0, step.name.rfind(name))  # an import has its whole module in one step
    owner = answer.owners[0] if answer.owners else None
    message = f"{_label(owner, step, mention)} has no {name}" if owner else f"there is no module {name}"
    sureness = stop.sureness
    if stop.may_be_heir and mention.source != "link":
        sureness = min(sureness, Sureness.LIKELY)
    known = (one for holder in answer.owners for one in project.index.members(holder).names)
    evidence = evidence_of(owner) if owner else None
    fact = lacking(name, (start, start + len(name)), message, evidence, sureness, known, project)
    return replace(fact, subject=subject, at=_span(step))


def _excuse(stop: Stop, subject: str, mention: Mention, project: Project) -> Reason | None:
    is_sure = not stop.is_of_value and stop.sureness == Sureness.CERTAIN
    if stop.step.is_local and not is_sure:
        return Reason.LOCAL
    if mention.source == "word" and _is_plural(stop, project):
        return Reason.AMBIGUOUS
    if is_placeholder(stop.step.name):
        return Reason.PLACEHOLDER
    if mention.source in ("code", "entry", "word") and _is_a_string(subject, project):
        return Reason.IN_SOURCE
    return None


def _is_plural(stop: Stop, project: Project) -> bool:
    """Running text inflects a name, as in "all log.Writers"."""
    name = stop.step.name
    singulars = {name.removesuffix("s"), name.removesuffix("es")} - {name}
    return any(project.index.member(owner, one).entities for owner in stop.answer.owners for one in singulars)


def _is_a_string(dotted: str, project: Project) -> bool:
    """Files, packages, loggers, events, entry points and settings have dotted names too."""
    if "." not in dotted or project.is_probe:
        return False
    if dotted in project.index.files.by_name or dotted in project.derive(_package_names):
        return True
    sources = project.sources_with(dotted)
    return any(f"{quote}{dotted}" in text.content for text in sources for quote in "\"'")


def _package_names(project: Project) -> set[str]:
    """Those of its folders, packages and dependencies, and each way that they start."""
    packages = project.index.packages.all()
    names = {name_of(folder) for folder in project.index.files.folders}
    names.update(one.name.value for one in packages if one.name)
    names.update(name for one in packages for name in one.dependencies)
    return {".".join(name.split(".")[:count]) for name in names for count in range(2, name.count(".") + 2)}


def _label(owner: Entity, step: Step, mention: Mention) -> str:
    """A module goes by the name that the sample imports it by, and not that of its main file."""
    reference = mention.reference
    first = int(mention.source == "import")
    return (
        reference.module
        if reference.module and step in reference.steps[first : first + 1]
        else label_of(owner)
    )


def _span(step: Step) -> Span:
    return step.at, step.at + len(step.name)


def _written(mention: Mention, last: Step) -> str:
    """The names of the mention up to a step, back to the last call."""
    names: list[str] = []
    for step in mention.reference.steps[mention.reference.own :]:
        names = [] if step.call else [*names, step.name]
        if step == last:
            break
    return ".".join(names) or last.name


KIND = Kind("name", Names, read, judge)
