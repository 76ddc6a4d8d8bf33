"""The result of `hibi gate`, for a person."""

import os
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from ...console import printable
from ...phrases import count, shorten
from .. import Output
from ..wording import inert, who_weakened

if TYPE_CHECKING:
    from ...check.rows import VerdictRow
    from ...commands.gate import GateResult
    from ...gate.report import Named, RefReport
    from ...gate.weakenings import WeakenedOnRef
    from ...results import CommitInfo


LISTED = 20


DENIAL_STEPS = (
    "Undo each with `hibi revoke EVENT`, or record a revoked claim again. Then run `hibi sync`.",
    "To end a claim, delete its sentence on a branch, and run `hibi retire` there.",
)
NEXT_STEPS = (
    "To fix it, check out what you pushed, and:",
    "  1. Run `hibi sync`, to share any fix that you have made and fetch the claims.",
    "  2. Mend each claim as above, and commit.",
    "  3. Run `hibi sync --with-head`, then `git push`.",
)


def show_gate(result: "GateResult", output: Output) -> None:
    if result.weakened or any(report.verdicts for report in result.refs):
        from ..annotations import print_in_utf8

        print_in_utf8()
    # GitLab shows a person who merges or edits in the browser only the lines that start so.
    prefix = "GL-HOOK-ERR: " if result.exit_code and os.environ.get("GL_PROTOCOL") == "web" else ""
    for row in _gate(result, output):
        print(prefix + inert(printable(row)))


def _gate(result: "GateResult", output: Output) -> Iterator[str]:
    verdict = "push rejected" if result.exit_code else "warning"
    if result.error:
        yield f"hibi: {verdict}: the gate could not judge it: {result.error}. {result.hint or ''}".rstrip()
        return
    yield from (f"hibi: {notice}" for notice in result.notices)
    if result.refusal:
        yield f"hibi: {verdict}: {result.refusal.reason}."
        yield result.refusal.hint
    if result.denied:
        denied = [one for one in result.weakened if one.takes_effect]
        yield f"hibi: {verdict}: this server lets no claim be weakened while its sentence is there:"
        yield from _weakened(denied)
        yield from DENIAL_STEPS if output.hints else ()
    elif not result.exit_code:
        if brought := [one for one in result.weakened if one.takes_effect]:
            yield f"hibi: this push asks less of {_claims(len(brought))}:"
            yield from _weakened(brought)
        if ahead := [one for one in result.weakened if not one.takes_effect]:
            verb = "would" if all(one.would_gate for one in ahead) else "may"
            yield f"hibi: this push {verb} have broken {_claims(len(ahead))}, weakened earlier:"
            yield from _weakened(ahead)
    for report in result.refs:
        yield from _asides(report)
    for report in result.refs:
        if report.gating:
            yield from _rejection(report, verdict, result.commits)
    if output.hints and result.exit_code and any(report.gating for report in result.refs):
        yield from NEXT_STEPS


def _weakened(claims: Sequence["WeakenedOnRef"]) -> Iterator[str]:
    for one in claims[:LISTED]:
        yield f'  {_place(one)} on {_short(one.ref)}: "{shorten(one.text)}" {one.assertion_id}'
        yield f"    {who_weakened(one)} {one.event_id}"
        yield from (f"    {shorten(note)}" for note in one.notes[:1])
    if more := len(claims[LISTED:]):
        yield f"  ... and {more:,} more"


def _asides(report: "RefReport") -> Iterator[str]:
    ref = _short(report.ref)
    if report.excused:
        yield f"hibi: {ref} has {count(report.excused, 'stale claim')}, but not through this push."
    for claims, what in (
        (report.left_out, "left out the custom selectors of {}, which only a resolver can grade"),
        (report.warnings, "new warnings for {}; `hibi check` says more"),
    ):
        if claims:
            yield f"hibi: on {ref}, {what.format(_claims(len(claims)))}:"
            yield from _first([f"  {_place(one)} {one.assertion_id}" for one in claims])


def _rejection(report: "RefReport", verdict: str, commits: Mapping[str, "CommitInfo"]) -> Iterator[str]:
    yield f"hibi: {verdict}: {_claims(report.gating)} would be stale on {_short(report.ref)}."
    if report.forced:
        yield "A forced push keeps the claims of the commit that it replaces."
    for one in report.verdicts:
        yield ""
        yield from _claim(one, commits)
    if more := report.gating - len(report.verdicts):
        yield ""
        yield f"... and {more:,} more, which `hibi check` lists."
    yield ""


def _claim(verdict: "VerdictRow", commits: Mapping[str, "CommitInfo"]) -> Iterator[str]:
    from ..annotations import of_verdict, place

    one = of_verdict(verdict, commits)
    # All of a push is committed, though no one commit may be known to have broken the claim.
    notes = [note for note in one.notes if verdict.broken_by or note != "not committed yet"]
    yield f"{place(one.file, one.line)}: {one.title}"
    yield from (f"  {row}" for row in one._replace(notes=notes, remedies=()).lines())
    titles: dict[str, str] = {}
    for title, command in one.remedies:
        titles.setdefault(command, title)
    yield from (f"  $ {command.ljust(max(map(len, titles)))}  # {title}" for command, title in titles.items())
    if not titles:
        yield f"  {one.id}"


def _first(rows: Sequence[str]) -> list[str]:
    more = [f"  ... and {len(rows) - LISTED:,} more"] if len(rows) > LISTED else []
    return [*rows[:LISTED], *more]


def _place(claim: "Named | WeakenedOnRef") -> str:
    return claim.location.file + (f":{claim.location.line}" if claim.location.line else "")


def _claims(number: int) -> str:
    return count(number, "claim")


def _short(ref: str) -> str:
    return ref.removeprefix("refs/heads/")
