"""What the report formats say about one place in a document. They hold users' text as it is."""

import io
import sys
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from ..check.rows import Proposal, VerdictRow
from ..commands.check import CheckResult
from ..console import printable
from ..phrases import shorten
from ..results import CommitInfo
from .wording import blame, headline

SENTENCE_CHARS = 400


class Rule(NamedTuple):
    id: str
    description: str


class Remark(NamedTuple):
    """The code that an annotation is about, and what happened to it."""

    file: str
    line: int | None
    text: str


class Annotation(NamedTuple):
    rule: Rule
    level: Literal["error", "warning"]
    title: str  # hibi's own words, and never the user's
    file: str  # from the root
    line: int | None
    sentence: str
    id: str = ""  # stays the same when the sentence moves
    code: Sequence[Remark] = ()
    notes: Sequence[str] = ()
    proposal: Proposal | None = None
    remedies: Sequence[tuple[str, str]] = ()  # when to run it, and the command

    def lines(self) -> list[str]:
        """All but the title and place, as plain text."""
        rows = [f'"{self.sentence}"']
        rows += [f"{place(remark.file, remark.line)}: {remark.text}" for remark in self.code]
        rows += self.notes
        rows += [f"proposed: {shorten(self.proposal.new, SENTENCE_CHARS)}"] if self.proposal else []
        rows += [f"{title}: {command}" for title, command in self.remedies]
        return [printable(row) for row in rows]


SENTENCE_CHANGED = Rule("sentence-changed", "The sentence was edited since it was attested.")
SENTENCE_LOST = Rule("sentence-lost", "The sentence is gone, or fits several places.")
CODE_CHANGED = Rule("code-changed", "The code that the sentence describes has changed.")
CODE_LOST = Rule("code-lost", "The code that the sentence describes is gone, or fits several places.")
REFUTED = Rule("refuted", "A verifier of the sentence failed.")
EXPIRED = Rule("expired", "The sentence is due for review.")
NOT_GRADED = Rule("not-graded", "A selector or verifier of the claim gave no result.")
AT_RISK = Rule("at-risk", "Code that the described behavior depends on has changed.")


def print_in_utf8() -> None:
    """A report is read on another machine, so the locale of this one does not count."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")


def place(file: str, line: int | None) -> str:
    return f"{file}:{line}" if line else file


def of_check(result: CheckResult) -> list[Annotation]:
    return [of_verdict(one, result.commits) for one in result.verdicts if one.severity != "clean"]


def of_verdict(verdict: VerdictRow, commits: Mapping[str, CommitInfo]) -> Annotation:
    doc, sides = verdict.locations.doc, verdict.sides or []
    stale = [s for s in sides if s.role == "code" and s.state not in ("unchanged", "moved", "skipped")]
    said = {note for side in stale for note in side.notes}
    notes = [f'now "{shorten(side.now, SENTENCE_CHARS)}"' for side in sides if side.now]
    notes += [note for note in (*verdict.notes, blame(verdict, commits)) if note and note not in said]
    actions = verdict.remediation.actions if verdict.remediation else []
    return Annotation(
        _rule(verdict),
        "error" if verdict.gates else "warning",
        headline(verdict),
        doc.file,
        doc.line,
        shorten(verdict.text, SENTENCE_CHARS),
        verdict.assertion_id,
        [Remark(side.file, side.line, "; ".join(side.notes) or side.state) for side in stale],
        notes,
        verdict.proposal or None,
        [(action.title, action.command) for action in actions],
    )


def _rule(verdict: VerdictRow) -> Rule:
    causes = {
        SENTENCE_CHANGED: verdict.doc == "changed",
        SENTENCE_LOST: verdict.doc in ("orphaned", "ambiguous"),
        CODE_CHANGED: verdict.code == "changed",
        CODE_LOST: verdict.code in ("orphaned", "ambiguous"),
        REFUTED: verdict.behavior == "refuted",
        EXPIRED: verdict.expired,
        NOT_GRADED: verdict.ungraded,
    }
    return next((rule for rule, applies in causes.items() if applies), AT_RISK)
