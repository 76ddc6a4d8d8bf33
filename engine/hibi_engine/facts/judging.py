"""Judge a statement, and settle its doubts against the snapshot in which it was written."""

from collections.abc import Iterable

from msgspec.structs import replace

from .model import Fact, Statement


def held(doubt: Fact, statement: Statement, then: Iterable[Fact]) -> Fact | None:
    """The fact, among those that the statement gave in another snapshot, that shows that this one held."""
    then = list(then)
    same = [fact for fact in then if (fact.subject, fact.at) == (doubt.subject, doubt.at)]
    same = same or [fact for fact in then if fact.at == statement.at]
    return next((fact for fact in same if fact.state == "holds"), None)


def proved_false(doubt: Fact, earlier: Fact) -> Fact:
    evidence = doubt.evidence or (earlier.evidence and replace(earlier.evidence, line=0))
    return replace(doubt, state="false", reason=None, is_in_doubt=False, evidence=evidence)
