"""The members that are listed under a type's heading are members of it."""

from collections.abc import Iterator
from typing import NamedTuple

from ...index import State
from ..absence import evidence_of, label_of, lacking, unsettled
from ..catalogue import Catalogue
from ..following import Follower
from ..model import Fact, Kind, Statement, holds
from ..neighbours import is_enough
from ..page import Page, Passage
from ..project import Project
from ..starts import Sureness
from ..surroundings import Setting
from ..topics import Topics


class Listed(NamedTuple):
    name: str
    at: int
    is_member: bool  # it is written `.name`, or has a member's directive


class Members(Statement, frozen=True):
    setting: Setting
    members: list[Listed]


def read(page: Page) -> Iterator[Members]:
    topics = page.derive(Topics)
    groups: dict[Passage, list[Listed]] = {}
    for passage in page.passages:
        if (owner := topics.owner(passage)) and (topic := topics.of(passage)):
            groups.setdefault(owner, []).append(Listed(topic.name, topic.at[0], topic.is_member))
    for owner, members in groups.items():
        if topic := topics.of(owner):
            setting = Setting(None, (topic.name, *topics.over(owner)), topics.modules.get(owner, ""))
            yield Members(
                page.path, (members[0].at, members[-1].at + len(members[-1].name)), setting, members
            )


def judge(statement: Members, project: Project) -> Iterator[Fact]:
    index = project.index
    owner = project.derive(Follower).topic_type(statement.setting, statement.doc)
    if not owner.entities:
        return
    answers = {one.name: index.descend(owner, (one.name,)) for one in statement.members}
    known = sum(answer.state == State.FOUND for answer in answers.values())
    is_bound = is_enough(known, len(answers))
    for name, start, is_member in statement.members:
        at, answer, type = (start, start + len(name)), answers[name], owner.entities[0]
        if answer.state == State.ABSENT:
            answer = project.derive(Follower).of_heirs(answer)
        if answer.state == State.FOUND:
            yield holds(name, at, evidence_of(answer.entities[0]))
        elif answer.state == State.UNKNOWN:
            yield unsettled(name, at, answer, project)
        elif is_member or not project.derive(Catalogue).named(name):
            if is_bound and is_member and not project.derive(Catalogue).named(name):
                sureness = Sureness.CERTAIN
            else:
                sureness = Sureness.LIKELY if is_bound or (is_member and known) else Sureness.GUESS
            message = f"{label_of(type)} has no {name}"
            names = (one for each in owner.entities for one in index.members(each).names)
            yield lacking(name, at, message, evidence_of(type), sureness, names, project)


KIND = Kind("name", Members, read, judge)
