"""A stated default or value is the one in the code."""

import re
from collections import Counter
from collections.abc import Iterator

from ...corrections import correct
from ...values import Value as Spelled
from ..absence import evidence_of
from ..calls import parameters_of, signatures_of
from ..following import Follower
from ..holder_search import holders_by_owner, option_name, setter_field
from ..holders import Comparison, Holder, compare, plain, unmarked
from ..model import Correction, Evidence, Fact, Kind, false, holds, in_doubt, unknown
from ..neighbours import FEWEST_NEIGHBOURS
from ..project import Project
from ..reasons import Reason
from ..references import is_distinct
from .default_statements import Defaults, Said, read


def judge(statement: Defaults, project: Project) -> Iterator[Fact]:
    by_owner = None
    for said in statement.said:
        holders, is_certain = _in_topic(said, statement, project)
        is_settled = any(one.parameter or one.entity.definition.value for one in holders)
        if not is_settled and statement.basis == "page":
            by_owner = by_owner or _ByOwner(statement, project)
            holders, is_certain = by_owner.holders(said)
        elif not is_settled and not said.name:
            holders, is_certain = _elsewhere(said, statement, project)
        yield _fact(said, holders, is_certain, project)


def _elsewhere(said: Said, statement: Defaults, project: Project) -> tuple[list[Holder], bool]:
    """An option is often declared in one place and given its default in another."""
    name = option_name((statement.setting.definition or "").rpartition(".")[2])
    owners = holders_by_owner([name], project) if name.isidentifier() else {}
    holders = [one for members in owners.values() for one in members[name]]
    defaults = [one for one in holders if "default" in one.entity.definition.owner.lower()]
    return defaults or holders, bool(defaults) and said.is_entry and is_distinct(name)


def _in_topic(said: Said, statement: Defaults, project: Project) -> tuple[list[Holder], bool]:
    """The parameter or member of what the statement stands under, or is a signature of."""
    follower, index = project.derive(Follower), project.index
    if statement.callee:
        stops = follower.follow(statement.callee, statement.setting, statement.doc)
        is_reached = bool(stops) and stops[-1].step == statement.callee.reference.steps[-1]
        entities = stops[-1].answer.entities if is_reached else ()
    elif statement.basis == "comment":
        entities = tuple(follower.documented(statement.setting.definition, statement.doc))
    else:
        entities = follower.topic(statement.setting, statement.doc).entities
    if not said.name:
        if own := [Holder(one) for one in entities if one.definition.parameters is None]:
            # The comment of a constant such as `TTL_HEADER` gives the default of what it names.
            is_option = all(one.definition.owner or "default" in one.name.lower() for one in entities)
            return own, said.is_entry and is_option
        return [field for one in entities for field in setter_field(one, index)], False
    signatures = signatures_of(entities, index)
    holders = [Holder(function, one) for function, one in parameters_of(signatures) if one.name == said.name]
    holders = holders or [
        Holder(one) for owner in entities for one in index.member(owner, said.name).entities
    ]
    return holders, len({one.symbol for one in entities}) == 1 and said.is_entry


class _ByOwner:
    """Whose the names of a statement are. The values that hold show it: many types have a `name`."""

    def __init__(self, statement: Defaults, project: Project) -> None:
        self.owners = holders_by_owner([said.name for said in statement.said], project)
        self.agreeing, self.differing = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
        for owner, members in self.owners.items():
            for said in statement.said:
                verdicts = {compare(said.value, one, project).agrees for one in members.get(said.name, ())}
                self.agreeing[owner] += True in verdicts
                self.differing[owner] += verdicts == {False}
        title = plain(statement.title)

        def fit(owner: tuple[str, str]) -> tuple[int, bool, int]:
            is_titled = len(title) > 1 and title in plain("".join(owner))
            return self.agreeing[owner] + is_titled, is_titled, len(self.owners[owner])

        best = max(map(fit, self.owners), default=None)
        self.best = [owner for owner in self.owners if fit(owner) == best and len(self.owners[owner]) > 1]

    def holders(self, said: Said) -> tuple[list[Holder], bool]:
        bound = [owner for owner in self.best if said.name in self.owners[owner] and self.agreeing[owner]]
        owners = bound or [owner for owner, members in self.owners.items() if said.name in members]
        holders = [one for owner in owners for one in self.owners[owner][said.name]]
        least = FEWEST_NEIGHBOURS - 1
        if bound and all(self.agreeing[one] >= max(least, 2 * self.differing[one]) for one in bound):
            return holders, said.is_entry
        # Only one thing is called `MAX_RETRIES` or `web.pullPolicy`.
        is_telling = "." in said.name or ("_" in said.name and said.name.isupper())
        is_exact = len(holders) == 1 and holders[0].entity.symbol.endswith(said.name)
        return holders, is_telling and is_exact and said.is_entry


def _fact(said: Said, holders: list[Holder], is_certain: bool, project: Project) -> Fact:
    subject = said.name or "default"
    compared = [(holder, compare(said.value, holder, project)) for holder in holders]
    for holder, comparison in compared:
        if comparison.agrees:
            return holds(subject, said.at, _evidence(holder, comparison))
    if not holders:
        return unknown(subject, said.at, Reason.NOT_OURS)
    compared = [pair for pair in compared if pair[1].written]  # an overload or a stub may leave it out
    if not compared or any(comparison.agrees is None for _, comparison in compared):
        return unknown(subject, said.at, Reason.NO_LITERAL)
    if len({one.actual.literal if one.actual else one.written for _, one in compared}) > 1:
        return unknown(subject, said.at, Reason.AMBIGUOUS)
    holder, comparison = compared[0]
    if not (is_certain or holder.entity.symbol) and comparison.written.lower() == "true":
        return unknown(subject, said.at, Reason.AMBIGUOUS)  # it is as likely to switch the option on
    old = unmarked(said.value)
    fact = false(
        subject,
        said.at,
        f"{holder.label} is {comparison.written}, not {old}",
        _evidence(holder, comparison),
        cause=f"{holder.label} is {comparison.written}",
        correction=_correction(said, comparison.said, comparison.actual, is_certain),
        values=(old, comparison.written),
    )
    return fact if is_certain else in_doubt(fact, Reason.UNBOUND, _word_beside(comparison, project))


def _word_beside(comparison: Comparison, project: Project) -> str:
    """The longest name before the value. If that has changed, a line with the name has gone."""
    text = project.text(comparison.path)
    line = text.slice(text.span_of_lines(comparison.line, comparison.line)) if text else ""
    names = re.findall(r"\w+", line.partition(comparison.written[:20])[0])
    return max(names, key=len, default="")


def _evidence(holder: Holder, comparison: Comparison) -> Evidence:
    if comparison.path and comparison.path != holder.entity.path:
        return Evidence(comparison.path, comparison.line)
    return Evidence(holder.entity.path, comparison.line, evidence_of(*holder).symbol)


def _correction(said: Said, old: Spelled | None, new: Spelled | None, is_certain: bool) -> Correction | None:
    edit = correct(said.sentence, old, new, said.following) if old and new else None
    if edit is None:
        return None
    start, end = (said.sentence_at + offset for offset in edit.span)
    return (
        Correction((start, end), edit.text, edit.certain and is_certain)
        if said.at[0] <= start < said.at[1]
        else None
    )


KIND = Kind("default", Defaults, read, judge)
