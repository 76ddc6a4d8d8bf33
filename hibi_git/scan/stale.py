"""The statements that history shows to be stale."""

from collections.abc import Iterator
from itertools import chain

from hibi_engine.scan.elsewhere import announces_move, became_a_dependency
from hibi_engine.scan.judging import Drift, judge, meaning, suspected
from hibi_engine.scan.mentions import RESULT, Mention
from hibi_engine.scan.statements import Statement

from ..results import Location
from .baselines import baselines, versions_of_owner
from .causes import Cause, cause_of
from .index import Index
from .report import Stale
from .versions import Versions

Suspect = tuple[Statement, Mention]


def suspects_in(statements: list[Statement], index: Index) -> Iterator[Suspect]:
    for statement in statements:
        for mention in statement.mentions:
            if suspect := suspected(statement, mention, index.now):
                yield statement, suspect


def find_stale(suspects: list[Suspect], versions: Versions) -> list[Stale]:
    index = versions.index
    versions.prefetch({statement.doc for statement, _ in suspects})
    dated = [
        (*suspect, baselines(*suspect, versions))
        for suspect in versions.index.snapshots.console.track(suspects, "Dating sentences")
    ]
    index.prefetch({commit for _, _, commits in dated for commit in commits})
    causes: dict[object, Cause] = {}
    rows: dict[object, Stale] = {}
    for statement, mention, commits in versions.index.snapshots.console.track(dated, "Reading old code"):
        tried = chain(commits, versions_of_owner(mention, versions)) if commits else ()
        commit = next((commit for commit in tried if meaning(mention, index.at(commit))), None)
        drift = judge(statement, mention, index.at(commit), index.now) if commit else None
        if commit and drift:
            key = drift.reading, drift.was.file, drift.values
            cause = causes[key] = causes.get(key) or cause_of(drift, versions, commit)
            if not _lives_outside(drift, cause, index):
                row = _row(statement, mention, drift, cause, commit, index)
                rows.setdefault((row.doc, statement.passage.start + mention.offset), row)
    distinct = {(row.doc, row.line, row.symbol): row for row in reversed(rows.values())}
    return [distinct[key] for key in sorted(distinct)]


def _lives_outside(drift: Drift, cause: Cause, index: Index) -> bool:
    """A path that is now generated, or code that left for a project of its own and is not named as ours."""
    repo = index.snapshots.repo
    if drift.kind == "path":
        return repo.ignores(drift.was.file) or repo.ignores(drift.was.file + "/")
    if drift.values or drift.reading.parts[0] in index.packages:
        return False
    subject = repo.authorship(cause.commit).subject if cause.commit else ""
    return announces_move(subject, drift.was, index.now) or became_a_dependency(cause.file, index.now)


def _row(
    statement: Statement, mention: Mention, drift: Drift, cause: Cause, written: str, index: Index
) -> Stale:
    text = index.text(statement.doc, index.present.blob(statement.doc))
    old, new = (value.written for value in drift.values) if drift.values else (None, None)
    return Stale(
        doc=statement.doc,
        line=text.line_at(statement.passage.start + mention.offset),
        text=text.slice(statement.span_of(mention)),
        kind="renamed" if drift.kind == "removed" and cause.new_name else drift.kind,
        name=mention.written,
        symbol=drift.was.label,
        evidence=_evidence(drift, cause),
        new_name=cause.new_name or None,
        old_value=old,
        new_value=new,
        code=Location(drift.now.file, drift.now.line) if drift.now else Location(cause.file, None),
        written_in=written,
        commit=cause.commit or None,
    )


def _evidence(drift: Drift, cause: Cause) -> str:
    was, new_name = drift.was, cause.new_name
    if drift.values:
        return f"{was.label}: {drift.values[0].written} -> {drift.values[1].written}"
    if was.parameter:
        callee = was.symbol.removesuffix(".__init__").removesuffix(".constructor")
        if drift.reading.kind == "parameter" and drift.reading.parts[-1] not in was.symbol.split("."):
            callee = drift.reading.parts[-1]  # which passed it on, or inherited it
        return f"{callee} no longer takes {was.parameter}" + f"; it is probably {new_name} now" * bool(
            new_name
        )
    if drift.now and len(parts := drift.reading.parts) > 1 and RESULT not in parts:
        return f"{'.'.join(parts[:-1])} no longer has {was.name}, which is in {drift.now.file}"
    if new_name:
        return f"{was.label} was probably {'moved' if drift.kind == 'path' else 'renamed'} to {new_name}"
    return f"{was.label} was removed" + f" from {cause.file}" * (drift.kind != "path")
