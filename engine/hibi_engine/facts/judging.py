"""Judge a page's statements, and compare a fact with those that its statement gives in another snapshot."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from .model import Fact, Kind, Statement, unknown
from .project import Project
from .reasons import Reason
from .summary import Summary, around


class Judged(NamedTuple):
    kind: Kind[Any]
    statement: Statement
    fact: Fact

    @property
    def doc(self) -> str:
        return self.statement.doc

    def against(self, project: Project, doc: str) -> Fact | None:
        """The same fact in another snapshot, where its page was at `doc`."""
        facts = self.kind.judge(replace(self.statement, doc=doc), project)
        return counterpart(self.fact, self.statement, facts)


def judge_page(
    summary: Summary, kinds: Sequence[Kind[Any]], project: Project, known: dict[int, list[Fact]]
) -> Iterator[Judged]:
    """Each fact once. None is false in a passage about the past.

    `known` has the facts that depend on the code alone, by the number of their statement. It is filled in.
    """
    seen = set()
    for number, (kind, statement) in enumerate(summary.statements_of(kinds)):
        if (facts := known.get(number)) is None:
            facts = list(kind.judge(statement, project))
            if not kind.reads_pages:
                known[number] = facts
        for fact in facts:
            if (key := (kind.name, fact.subject, fact.at)) in seen:
                continue
            seen.add(key)
            may_be_false = fact.state == "false" or fact.is_in_doubt
            if may_be_false and not kind.is_timeless and around(summary.past, fact.at[0]):
                fact = unknown(fact.subject, fact.at, Reason.PAST)
            yield Judged(kind, statement, fact)


def counterpart(fact: Fact, statement: Statement, others: Iterable[Fact]) -> Fact | None:
    """The one with its subject and span, or else one that says that the whole statement holds."""
    whole = None
    for other in others:
        if (other.subject, other.at) == (fact.subject, fact.at):
            return other
        if other.at == statement.at and other.state == "holds":
            whole = other
    return whole


def proved_false(doubt: Fact, earlier: Fact) -> Fact:
    """A fact in doubt, once it is shown to have held."""
    evidence = doubt.evidence or (earlier.evidence and replace(earlier.evidence, line=0))
    return replace(doubt, state="false", reason=None, is_in_doubt=False, evidence=evidence)
