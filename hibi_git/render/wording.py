"""Phrases that every format shares. They hold users' text as it is: each format escapes it."""

from collections.abc import Mapping

from msgspec import UNSET, UnsetType

from ..check.rows import Since, Summary, VerdictRow, Weakened
from ..phrases import plural, shorten
from ..results import CommitInfo

_STATES = {"changed": "changed", "orphaned": "is gone", "ambiguous": "is ambiguous"}


def inert(line: str) -> str:
    """The line as no CI runner takes for a command, which is one that starts with `::`, however indented."""
    return line.replace("::", ": :", 1) if line.lstrip().startswith("::") else line


def headline(verdict: VerdictRow) -> str:
    """Why a claim needs attention, or that it does not."""
    causes = [
        f"{side} {_STATES[state]}"
        for side, state in (("sentence", verdict.doc), ("code", verdict.code))
        if state in _STATES
    ]
    if verdict.expired:
        causes.append("expired")
    if verdict.behavior in ("at-risk", "refuted"):
        causes.append(verdict.behavior)
    if verdict.ungraded:
        causes.append("not graded")
    asides = ["pending"] if verdict.pending else []
    if verdict.enforcement != "enforced":
        asides.append(verdict.enforcement)
    return ", ".join(causes or ["holds"]) + (f" ({', '.join(asides)})" if asides else "")


def blame(verdict: VerdictRow, commits: Mapping[str, CommitInfo]) -> str:
    if verdict.broken_by is None:
        is_stale = (verdict.doc in _STATES or verdict.code in _STATES) and not verdict.graded_by
        return "not committed yet" if is_stale and not verdict.pending and verdict.severity != "clean" else ""
    commit = commits.get(verdict.broken_by)
    details = f" {commit.subject} ({commit.author}, {commit.date[:10]})" if commit else ""
    return f"broken by {verdict.broken_by[:10]}{details}"


def who_weakened(one: Weakened) -> str:
    reason = f'"{shorten(one.reason)}"' if one.reason else "no reason given"
    return f"{one.author} {one.how} ({one.date[:10]}, {reason})"


def tally(summary: Summary, since: Since | UnsetType = UNSET) -> str:
    counts = {
        "gating": summary.gating,
        plural(summary.warning, "warning"): summary.warning,
        "clean": summary.clean,
    }
    others = {"pending": summary.pending, "retired": summary.retired}
    aside = ", ".join(f"{number:,} {name}" for name, number in others.items() if number)
    graded = ", ".join(f"{number:,} {name}" for name, number in counts.items() if number)
    nothing = "nothing got worse" if since and since.preexisting else "no claims in force"
    return (graded or nothing) + (f" ({aside})" if aside else "")
