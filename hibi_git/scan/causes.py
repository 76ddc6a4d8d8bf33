"""The commit that made a statement stale, and the name that the thing probably has now."""

import posixpath
from bisect import bisect_left
from collections.abc import Iterator
from itertools import chain, islice, takewhile
from typing import NamedTuple

from hibi_engine.scan.absence import has_vanished
from hibi_engine.scan.codebase import Codebase
from hibi_engine.scan.defaults import evaluated
from hibi_engine.scan.files import SourceFile
from hibi_engine.scan.judging import Drift
from hibi_engine.scan.roles import role_of
from hibi_engine.scan.successors import successor
from hibi_engine.scan.things import Thing
from hibi_engine.scan.values import Value, value_of

from ..paths import is_under
from .bisecting import first_failing
from .versions import Edit, Versions

_MAX_MOVES = 8
_TRIED_IN_TURN = 4  # of the newest edits, before bisecting the rest
_MAX_FILES = 40  # of one commit, searched for a new name


class Cause(NamedTuple):
    commit: str  # empty when it is not committed
    file: str  # the last that had it
    new_name: str = ""


def cause_of(drift: Drift, versions: Versions, written: str) -> Cause:
    index, thing, since = versions.index, drift.was, written
    if drift.kind == "path" and (cause := _of_path(thing.file, versions)):
        return cause
    for _ in range(_MAX_MOVES * (drift.kind != "path")):
        if not (edit := _ending(thing, since, drift, versions)):
            break
        after = index.at(edit.commit) if edit.commit else index.now
        places = {(one.file, one.label) for one in _holding(index.at(versions.before(edit)), drift)}
        # It has moved if it is somewhere new, or if a copy of it lives on. A mere namesake is neither.
        moved = [
            one
            for one in _holding(after, drift)
            if one.label == thing.label or (one.file, one.label) not in places
        ]
        moved = [one for one in moved if one.kind == thing.kind or "setting" not in (one.kind, thing.kind)]
        if not moved:
            return Cause(edit.commit, thing.file, "" if drift.values else _new_name(edit, thing, versions))
        thing, since = moved[0], edit.commit or since
    return _bisected(drift, versions, written)


def _bisected(drift: Drift, versions: Versions, written: str) -> Cause:
    """For a change outside the definition: an export that was dropped, or a constant that it uses."""
    index = versions.index

    def holding(commit: str) -> list[Thing]:
        return _holding(index.at(commit), drift)

    last = index.present.commit
    commit, last = (
        ("", last) if holding(last) else first_failing(index.snapshots.repo, written, last, holding)
    )
    thing = next(iter(holding(last)), drift.was)
    edit = next((edit for edit in versions.of_commit[commit] if edit.path == thing.file), None)
    return Cause(commit, thing.file, _new_name(edit, thing, versions) if edit and not drift.values else "")


def _holding(code: Codebase, drift: Drift) -> list[Thing]:
    """What makes the statement true there."""
    things = code.find(drift.reading)
    return [one for one in things if not drift.values or _is_quoted(evaluated(one, code), drift.values[0])]


def _is_quoted(value: Value | None, quoted: Value) -> bool:
    return value is not None and value.literal == quoted.literal


def _ending(thing: Thing, since: str, drift: Drift, versions: Versions) -> Edit | None:
    """The edit that took it from its file, which had it at the commit `since`."""

    def has(blob: str) -> bool:
        same = _same(versions.index.file(thing.file, blob), thing)
        return any(not drift.values or _is_quoted(value_of(one.value), drift.values[0]) for one in same)

    def likeliest_first() -> Iterator[Edit]:
        edits = versions.touching(thing.file, thing.name.lstrip("-"))
        yield from islice(edits, _TRIED_IN_TURN)
        # A common word is in hundreds of edits, and each try parses the file.
        older, history = list(edits), versions.of_path[thing.file]
        blob = versions.index.snapshots.at(since).blob(thing.file)
        later = set(takewhile(lambda edit: edit.new != blob, history))
        end = sum(edit in later for edit in older)
        at = bisect_left(older, True, hi=end, key=lambda edit: has(edit.old[0]))
        yield from chain(older[at:end], reversed(older[:at]), older[end:])

    return next((edit for edit in likeliest_first() if not has(edit.new) and all(map(has, edit.old))), None)


def _same(file: SourceFile, thing: Thing) -> list[Thing]:
    if thing.kind == "module" and not thing.line:
        return [thing] if file.load().blob else []
    if thing.kind in ("flag", "setting"):
        return file.strings(thing.name) or file.strings(thing.name.lstrip("-"))
    return [one for one in file.named(thing.name) if one.label == thing.label]


def _new_name(edit: Edit, thing: Thing, versions: Versions) -> str:
    index = versions.index
    others = [
        one
        for one in versions.of_commit[edit.commit]
        if one != edit and role_of(one.path) == role_of(edit.path)
    ]
    edits = [edit, *others[:_MAX_FILES]]
    index.snapshots.prefetch(blob for one in edits for blob in (one.old[0], one.new))
    pairs = [(index.file(one.path, one.old[0]), index.file(one.path, one.new)) for one in edits]
    name = successor(next(iter(_same(pairs[0][0], thing)), thing)._replace(symbol=thing.symbol), pairs)
    return name if name and not has_vanished(index.now, name.lstrip("-")) else ""


def _of_path(path: str, versions: Versions) -> Cause | None:
    """Of a folder, the commit that took its last file."""
    last = {edits[0] for file, edits in versions.of_path.items() if edits and is_under(file, path)}
    edits = (edit for edits in versions.of_commit.values() for edit in edits)
    if not (edit := next((edit for edit in edits if not edit.new and edit in last), None)):
        return None
    rest, name = edit.path[len(path) :], posixpath.basename(edit.path)
    added = [one for one in versions.of_commit[edit.commit] if one.new and not any(one.old)]
    same = [one for one in added if one.new in edit.old]
    moved = same or [one for one in added if posixpath.basename(one.path) == name]
    new = moved[0].path.removesuffix(rest) if len(moved) == 1 and moved[0].path.endswith(rest) else ""
    return Cause(edit.commit, path, new if new and versions.index.now.files.has_path(new) else "")
