"""The commit since which a fact has been false, and what that commit did with its subject."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import chain, groupby
from typing import Literal

from msgspec import Struct

from hibi_engine.facts.judging import Judged
from hibi_engine.facts.model import Evidence, Fact
from hibi_engine.facts.successors import successor
from hibi_engine.languages import is_program

from ..cache import Table
from ..git import history
from ..snapshot import Snapshot
from .mainline import Mainline
from .past import Past, last_name, line_of

Story = Literal["drifted", "never-true", "unknown"]
_MOVED_OUT = (
    r"(?i)\b(?:own|separate|stand-?alone|self-contained|external|dedicated) (?:\w+ )?"
    r"(?:package|repo|repository|project|library|crate|plugin)\b"
)


class Blame(Struct, array_like=True, gc=False):
    story: Story = "never-true"
    written_in: str = ""  # commits are empty for what is not committed, or not known
    since: str = ""
    meant: Evidence | None = None  # when it was written
    successor: str = ""  # the name or path that probably took its subject's place
    outlived_page: bool = False  # no commit has edited the page since it became false
    moved_out: bool = False  # its subject left for another package, which the page may well mean


def blame(facts: Sequence[Judged], past: Past) -> list[Blame]:
    known: Table[Blame] = past.tip.snapshots.cache.table("blames", Blame)
    head = past.tip.snapshots.at(past.tip.commit)
    files = ([one.doc, one.fact.evidence.file] if one.fact.evidence else [one.doc] for one in facts)
    keys = [past.key(one, " ".join(map(head.blob, paths))) for one, paths in zip(facts, files, strict=True)]
    is_in_history = cache(
        lambda commit: head.repo.is_commit(commit) and head.repo.descends(head.commit, commit)
    )

    def is_current(answer: Blame | None) -> bool:
        return answer is not None and (
            is_in_history(answer.since) if answer.since else answer.story == "unknown"
        )

    unknown = {key: one for key, one in zip(keys, facts, strict=True) if not is_current(known.get(key))}
    fresh: dict[str, Blame] = {}
    if unknown and past.tip.commit:
        for one in unknown.values():
            past.trail(one)
        # The places of one cause ask about the same commits.
        by_cause = sorted(unknown, key=lambda key: unknown[key].fact.cause)
        batches = [list(same) for _, same in groupby(by_cause, key=lambda key: unknown[key].fact.cause)]

        def of_cause(batch: list[str]) -> list[Blame]:
            guesses: list[int] = []
            return [_blame(unknown[key], past, guesses) for key in batch]

        for batch, found in past.each(of_cause, batches, list[Blame]):
            fresh.update(zip(batch, found, strict=True))
    for key in () if past.is_incomplete else fresh:
        known.put(key, fresh[key])
    return [fresh.get(key) or known.get(key) or Blame() for key in keys]


def _blame(judged: Judged, past: Past, guesses: list[int]) -> Blame:
    """`guesses` has the steps that broke other places of its cause, and gets this one's."""
    mainline, origin = past.mainline, past.trail(judged)[-1]
    written, start = mainline.commit(origin.step), origin.step
    then = past.fact_at(judged, start)
    if not _holds(then) and start and _holds(before := past.fact_at(judged, start - 1)):
        start, then = start - 1, before
    held = _holds(then)

    def is_bad(fact: Fact | None) -> bool:
        return not _holds(fact) if held else bool(fact and (fact.state == "false" or fact.is_in_doubt))

    if is_bad(then) or start == mainline.last:
        if not origin.is_own:
            return Blame("unknown")
        words = past.words(judged)
        written = _within_merge(
            written, lambda one: mainline.has(origin.path, one.blob(origin.path), words), past
        )
        return Blame("never-true", written, written)
    meant = then.evidence if then and held else None
    is_bad_at = cache(lambda step: step == mainline.last or is_bad(past.fact_at(judged, step)))
    likely = (
        step for step in chain(guesses, _likely_steps(judged.fact, meant, start, mainline)) if step > start
    )
    step = next((step for step in likely if is_bad_at(step) and not is_bad_at(step - 1)), 0)
    if not step:
        step = _first_bad(judged, meant, start, is_bad_at, past)
    if step not in guesses:
        guesses.append(step)
    since = _within_merge(mainline.commit(step), lambda one: is_bad(past.fact_in(judged, one, step)), past)
    new_name = (
        _successor(judged, meant, mainline.snapshot(step - 1), mainline.snapshot(step)) if meant else ""
    )
    outlived = not any(step <= one.step < len(mainline.commits) for one in mainline.versions[judged.doc])
    moved_out = bool(meant and judged.fact.word and _moved_out(meant.file, step, since, past))
    return Blame("drifted" if held else "never-true", written, since, meant, new_name, outlived, moved_out)


def _holds(fact: Fact | None) -> bool:
    return bool(fact and fact.state == "holds")


def _likely_steps(fact: Fact, meant: Evidence | None, start: int, mainline: Mainline) -> Iterator[int]:
    """Where the subject or its line left the old evidence, or entered the new. Text is cheap to search."""
    name = last_name(fact).encode(errors="replace")
    sides = [(one, step) for one, step in ((meant, start), (fact.evidence, mainline.last)) if one]
    lines = [line_of(mainline.data(one.file, mainline.blob(one.file, step)), one) for one, step in sides]
    if meant and name in lines[0]:  # such as `def name(`, which outlasts edits to the rest of the line
        yield mainline.last_seen(meant.file, lines[0][: lines[0].index(name) + len(name) + 1], start)
    for file in dict.fromkeys(one.file for one, _ in reversed(sides)):
        for clue in (name, *lines):
            yield mainline.turning_point(file, clue, start)
    if meant and meant.file in mainline.versions and not mainline.blob(meant.file, mainline.last):
        yield mainline.versions[meant.file][-1].step


def _first_bad(
    judged: Judged, meant: Evidence | None, good: int, is_bad: Callable[[int], bool], past: Past
) -> int:
    """By bisection: first among the edits of its evidence, whose other versions need no new parse."""
    mainline, bad = past.mainline, past.mainline.last
    files = {one.file for one in (meant, judged.fact.evidence) if one}
    edits = sorted({v.step for file in files for v in mainline.versions.get(file, ()) if good < v.step})
    index = bisect_left(edits, True, key=is_bad)
    good, bad = edits[index - 1] if index else good, edits[index] if index < len(edits) else bad
    if not is_bad(bad - 1):
        return bad
    return bisect_left(range(bad), True, good + 1, key=is_bad)


def _within_merge(commit: str, is_bad: Callable[[Snapshot], bool], past: Past) -> str:
    """The commit on a merged branch that did it, or else the merge itself."""
    repo, snapshots = past.tip.repo, past.tip.snapshots
    while commit and len(parents := repo.commit(commit).parents) > 1 and is_bad(snapshots.at(parents[1])):
        branch = list(history.commits(repo, parents[1:2], parents[:1], first_parent=True))
        if not branch:
            break
        commit = branch[
            bisect_left(branch, True, 0, len(branch) - 1, key=lambda one: is_bad(snapshots.at(one)))
        ]
    return commit


def _moved_out(file: str, step: int, commit: str, past: Past) -> bool:
    """Whether the commit says so, or deleted the source file and gave the project a new dependency."""
    if not is_program(file):
        return False
    if commit and re.search(_MOVED_OUT, past.tip.repo.authorship(commit).subject):
        return True
    if past.mainline.blob(file, step):
        return False
    projects = (past.scanner.probe(past.mainline.snapshot(one)) for one in (step - 1, step))
    before, after = (
        {name for one in project.index.packages.all() for name in one.dependencies} for project in projects
    )
    return bool(after - before)


def _successor(judged: Judged, meant: Evidence, before: Snapshot, after: Snapshot) -> str:
    from ..match.renames import Renames

    if judged.kind.name in ("path", "link"):
        return (
            Renames(after.snapshots).new_path(before, after, meant.file) if not after.blob(meant.file) else ""
        )
    old, new = before.readable(meant.file), after.readable(meant.file)
    if not old or not new or judged.fact.values or judged.kind.name in ("fragment", "version", "example"):
        return ""
    name = last_name(judged.fact)
    return successor(name, old.content, new.content) if name in old.content else ""
