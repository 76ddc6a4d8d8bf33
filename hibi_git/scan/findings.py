"""Turn judged facts into the rows of a report."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple, cast

from hibi_engine.facts.files import relative
from hibi_engine.facts.judging import Judged
from hibi_engine.facts.model import Correction, Evidence
from hibi_engine.facts.summary import Summary, around
from hibi_engine.formats import is_document
from hibi_engine.index.files import folder_of
from hibi_engine.path_kinds import PathKind, kind_of
from hibi_engine.text import Text, digest

from ..check.rows import Proposal
from ..results import Location
from .blaming import Blame
from .report import FactKind, Silent, Stale, StaleKind

# A page is abandoned once so many of its names have gone, over so many commits, with no edit to it.
ABANDONED_CAUSES, ABANDONED_COMMITS, ABANDONED_SHARE = 5, 3, 0.2
MOST_TEXT_CHARS = 2000
_OLDER_KINDS = {"default": "value", "link": "path"}


class Finding(NamedTuple):
    judged: Judged
    blame: Blame

    def correction(self, text: Text) -> Correction | None:
        """Its kind's, unless history shows what became of the subject."""
        fact, new = self.judged.fact, self.blame.successor
        if not new:
            return fact.correction
        written = text.slice(fact.at)
        if self.judged.kind.name == "link":
            is_relative = written.startswith(fact.subject) and not written.startswith("/") and " " not in new
            at = fact.at[0], fact.at[0] + len(fact.subject)
            return Correction(at, relative(new, folder_of(text.path))) if is_relative else None
        if self.judged.kind.name == "path":
            return Correction(fact.at, "./" * written.startswith("./") + new)
        last = (
            re.search(r"-{0,2}\w+(?:-\w+)*(?=\W*$)", written)
            if "\n" not in written and len(written) < 200
            else None
        )
        is_subject = last and fact.subject.rstrip("()").endswith(last[0])
        return (
            Correction((fact.at[0] + last.start(), fact.at[0] + last.end()), new)
            if last and is_subject
            else None
        )


def abandoned_pages(findings: Sequence[Finding], facts: Sequence[Judged]) -> set[str]:
    lost: dict[str, dict[str, str]] = defaultdict(dict)
    for judged, blame in findings:
        if blame.outlived_page and blame.story == "drifted":
            lost[judged.doc][judged.fact.cause] = blame.since
    holding = Counter(
        doc
        for doc, _ in {
            (one.doc, one.fact.subject) for one in facts if one.doc in lost and one.fact.state == "holds"
        }
    )
    return {
        doc
        for doc, causes in lost.items()
        if len(causes) >= ABANDONED_CAUSES and len(set(causes.values())) >= ABANDONED_COMMITS
        if len(causes) >= ABANDONED_SHARE * (len(causes) + holding[doc])
        if is_document(doc) and kind_of(doc) is not PathKind.AGENT and "readme" not in doc.lower()
    }


def causes(findings: Sequence[Finding]) -> list[str]:
    """An id for each. Places share one if their kind says so, or one commit made one name false in both."""
    by_cause: dict[tuple[str, str], str] = {}
    by_commit: dict[tuple[str, str, str], str] = {}
    for (kind, _, fact), blame in findings:
        if (kind.name, fact.cause) not in by_cause:
            id = digest(kind.name, fact.cause)
            if blame.since and not fact.values:
                id = by_commit.setdefault((kind.name, fact.subject, blame.since), id)
            by_cause[kind.name, fact.cause] = id
    return [by_cause[judged.kind.name, judged.fact.cause] for judged, _ in findings]


def stale_row(finding: Finding, cause: str, text: Text, summary: Summary, may_be_written: bool) -> Stale:
    (kind, _, fact), blame = finding
    line = text.line_at(fact.at[0])
    passage = None if around(summary.samples, fact.at[0]) else around(summary.passages, fact.at[0])
    code = fact.evidence or blame.meant or Evidence(text.path)
    old_value, new_value = fact.values or (None, None)
    renamed = f"; it is probably {blame.successor} now" if blame.successor else ""
    return Stale(
        doc=text.path,
        line=line,
        text=text.slice(passage or text.span_of_lines(line, line))[:MOST_TEXT_CHARS].strip(),
        kind=_stale_kind(kind.name, blame),
        name=fact.subject,
        symbol=(blame.meant and blame.meant.symbol) or code.symbol or fact.subject,
        evidence=fact.message + renamed,
        new_name=blame.successor or None,
        old_value=old_value,
        new_value=new_value,
        code=Location(code.file, code.line or None),
        written_in=blame.written_in or None,
        commit=blame.since or None,
        fact=cast(FactKind, kind.name),
        cause=cause,
        story=blame.story,
        proposal=_proposal(finding.correction(text), text, may_be_written),
    )


def silent_row(judged: Judged, text: Text, dismissal: str = "") -> Silent:
    fact = judged.fact
    rule, reason = (fact.reason.name, fact.reason.value) if fact.reason else ("dismissed", dismissal)
    line, kind = text.line_at(fact.at[0]), cast(FactKind, judged.kind.name)
    return Silent(text.path, line, kind, fact.subject, rule.lower().replace("_", "-"), reason)


def _stale_kind(kind: str, blame: Blame) -> StaleKind:
    if kind in ("name", "flag", "setting") and blame.story == "drifted":
        return "renamed" if blame.successor else "removed"
    return cast(StaleKind, _OLDER_KINDS.get(kind, kind))


def _proposal(correction: Correction | None, text: Text, may_be_written: bool) -> Proposal | None:
    if not correction or "\n" in text.slice(correction.at) + correction.text:
        return None
    line = text.line_at(correction.at[0])
    start, end = text.span_of_lines(line, line)
    if end - start > MOST_TEXT_CHARS:
        return None
    new = text.content[start : correction.at[0]] + correction.text + text.content[correction.at[1] : end]
    return Proposal(text.path, line, text.content[start:end], new, correction.is_certain and may_be_written)
