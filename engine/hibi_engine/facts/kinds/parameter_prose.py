"""The parameters that prose names: in a written signature, in a list or table, or beside their function."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Literal

from ...formats.patterns import lazy
from ...index import Entity, Passing, Signatures
from ...index import Kind as Sort
from ...index.outline import TYPES
from ...model import Span
from ..absence import evidence_of, excused, is_in_source, label_of, lacking, near_miss
from ..calls import parameters_of, signatures_of, takes_any_keyword
from ..doc_comments import fields
from ..following import Follower
from ..model import Fact, Kind, Statement, holds, unknown
from ..neighbours import FEWEST_NEIGHBOURS, is_enough
from ..page import Code, Page, Passage
from ..project import Project
from ..reasons import Reason
from ..references import Mention, Mentions, is_distinct, mentions_of
from ..samples.reading import Word
from ..starts import Sureness
from ..surroundings import Setting, is_contrast, setting_of
from ..topics import NAME, Topics, listed

_NAMED = lazy(rf"({NAME})(\s?=(?!=).*)?", re.S)
_NOUN = r"(?:keyword[ -])?(?:param(?:eter)?|arg(?:ument)?|keyword|kwarg)s?"
_CALLED_ONE = lazy(rf"`*+\s++{_NOUN}\b")
_TITLE = lazy(rf"\b(?:{_NOUN}|options?)\b", re.I)
_MOST_CALLEES = 8


class Parameters(Statement, frozen=True):
    basis: Literal["signature", "fields", "list", "sentence"]
    setting: Setting
    callees: list[Mention]  # besides what it stands under
    names: list[Word]
    named_as_such: tuple[str, ...] = ()  # those that a sentence calls parameters, or gives a value


def read(page: Page) -> Iterator[Parameters]:
    topics = page.derive(Topics)
    mentions = {one.at: one for one in page.derive(mentions_of)}
    for passage in page.passages:
        topic, own = topics.of(passage) if passage.at in mentions else None, mentions.get(passage.at)
        if topic and topic.parameters and own and own.mentions[0].source in ("entry", "link"):
            names = [
                Word(one.name, one.at[0])
                for one in listed(page.text.content, topic.parameters)
                if not one.value
            ]
            if (names and passage.kind != "sentence") or (names and passage.parents):
                yield Parameters(page.path, passage.at, "signature", own.setting, own.mentions[:1], names)
    for directive, entries in page.derive(fields):
        if entries and (own := mentions.get(directive.at)):
            names, at = [Word(one.name, one.at) for one in entries], (entries[0].at, entries[-1].end)
            yield Parameters(page.path, at, "fields", own.setting, own.mentions[:1], names)
    in_lists: set[int] = set()
    for one in _lists(page, mentions):
        in_lists.update(name.at for name in one.names)
        yield one
    for _, paragraph in groupby(page.of_kind("sentence", "cell"), key=lambda passage: passage.paragraph):
        yield from _paragraph(page, list(paragraph), mentions, in_lists)


def _lists(page: Page, mentions: dict[Span, Mentions]) -> Iterator[Parameters]:
    topics = page.derive(Topics)
    groups = [(one.before, one.header[:1], [row[0] for row in one.rows if row]) for one in page.tables]
    groups += [(one.before, [], [item[0] for item in one.items]) for one in page.lists]
    for before, header, firsts in groups:
        entries = [topic for passage in firsts if (topic := topics.of(passage)) and not topic.parameters]
        names = [
            Word(one.name, one.at[0]) for one in entries if one.name.isidentifier() and not one.is_member
        ]
        if len(names) < FEWEST_NEIGHBOURS or firsts[0].definition is not None:
            continue
        titles = filter(None, (before, *header, *firsts[0].parents[1:2], *firsts[0].headings[:1]))
        if any(_TITLE.search(title.text) for title in titles):
            at = firsts[0].at[0], firsts[-1].at[1]
            over = topics.over(firsts[0])
            yield Parameters(page.path, at, "list", Setting(None, over), _callees([before], mentions), names)


def _paragraph(
    page: Page, passages: list[Passage], mentions: dict[Span, Mentions], skipped: set[int]
) -> Iterator[Parameters]:
    names, named = [], []
    for passage in passages:
        for code in passage.code:
            match = _NAMED.fullmatch(code.text) if _is_plain(code) and code.at[0] not in skipped else None
            if match and match[1][0].islower():
                is_named = bool(match[2] or _CALLED_ONE.match(page.text.content, code.at[1]))
                if is_named or is_distinct(match[1]):
                    names.append(Word(match[1], code.at[0]))
                named += [match[1]] if is_named else []
    if names:
        first = passages[0]
        setting = setting_of(first, page)._replace(is_contrast=any(map(is_contrast, passages)))
        callees = _callees([*passages, first.before], mentions)
        if callees or setting.definition or setting.topics:
            yield Parameters(page.path, first.paragraph, "sentence", setting, callees, names, tuple(named))


def _is_plain(code: Code) -> bool:
    return code.role in ("", "code") and not code.is_linked


def _callees(passages: list[Passage | None], mentions: dict[Span, Mentions]) -> list[Mention]:
    own = (mentions[passage.at] for passage in passages if passage and passage.at in mentions)
    return [mention for one in own for mention in one.mentions][:_MOST_CALLEES]


def judge(statement: Parameters, project: Project) -> Iterator[Fact]:
    return excused(_judge(statement, project), statement.setting)


def _judge(statement: Parameters, project: Project) -> Iterator[Fact]:
    callables = _callables(statement, project)
    if statement.basis == "list":
        wanted = {name.text for name in statement.names}
        callables = [one for one in callables if is_enough(len(wanted & _names(one[1])), len(wanted))][:1]
    for name in statement.names if callables else ():
        at = name.at, name.at + len(name.text)
        takers = (pair for _, one in callables for pair in parameters_of(one) if pair[1].name == name.text)
        if pair := next(takers, None):
            yield holds(name.text, at, evidence_of(*pair))
        else:
            yield from _missing(name.text, at, statement, callables, project)


def _callables(statement: Parameters, project: Project) -> list[tuple[Entity, Signatures]]:
    follower, found = project.derive(Follower), []
    for mention in statement.callees:
        stops = [
            one for one in follower.follow(mention, statement.setting, statement.doc) if not one.step.call
        ]
        last = [step for step in mention.reference.steps if step.name][-1:]
        if (
            stops
            and [stops[-1].step] == last
            and len({label_of(one) for one in stops[-1].answer.entities}) == 1
        ):
            found.append(stops[-1].answer.entities)
    if statement.basis in ("list", "sentence"):
        topic = follower.topic(statement.setting, statement.doc).entities
        found.insert(0 if statement.setting.definition else len(found), topic)
        found.append(follower.topic_type(statement.setting, statement.doc).entities)
    pairs = (
        (same[0], signatures_of(same, project.index))
        for same in found
        if same and same[0].kind != Sort.MODULE
    )
    return [pair for pair in pairs if pair[1].overloads]


def _names(signatures: Signatures) -> set[str]:
    return {parameter.name for _, parameter in parameters_of(signatures)}


def _missing(
    name: str, at: Span, statement: Parameters, callables: list[tuple[Entity, Signatures]], project: Project
) -> Iterator[Fact]:
    known = {one for _, signatures in callables for one in _names(signatures)}
    meant = near_miss(name, known)
    callee, signatures = next((one for one in callables if meant in _names(one[1]) and meant), callables[0])
    is_a_parameter = statement.basis != "sentence" or name in statement.named_as_such
    if name in ("self", "cls") or not (is_a_parameter or not is_in_source(name, project)):
        return
    if callee.kind in TYPES and project.index.member(callee, name).entities:
        return
    is_open = any(one.open or takes_any_keyword(one) for _, one in callables)
    by_name = any(one.passing != Passing.POSITION for _, one in parameters_of(signatures))
    longest = max(len(one.parameters) for one in signatures.overloads)
    is_renamed = not by_name and len(statement.names) <= longest  # callers do not see the names of these
    has_fields = signatures.overloads[0].entity.kind in TYPES  # then a "parameter" is as often a setting
    if (is_open or is_renamed or (has_fields and statement.basis == "sentence")) and is_in_source(
        name, project
    ):
        yield unknown(name, at, Reason.OPEN)
        return
    is_sure = statement.basis in ("list", "fields") and not is_open
    message = f"{label_of(callee)} has no parameter {name}"
    sureness = Sureness.LIKELY if is_sure else Sureness.GUESS
    known = {one for one in known if ("_" in one) == ("_" in name)}
    yield lacking(name, at, message, evidence_of(signatures.overloads[0].entity), sureness, known, project)


KIND = Kind("parameter", Parameters, read, judge)
