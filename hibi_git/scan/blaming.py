"""The commit since which a fact has been false, and what that commit did with its subject."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import chain
from typing import Literal

from msgspec import Struct

from hibi_engine.facts.judging import Judged
from hibi_engine.facts.model import Evidence, Fact
from hibi_engine.index.files import grouped

from ..cache import Table
from ..git import history
from ..snapshot import Snapshot
from .fates import moved_out, successor_of
from .mainline import Mainline
from .past import Past, last_name, line_of

Story = Literal["drifted", "never-true", "unknown"]


class Blame(Struct, array_like=True, gc=False):
    story: Story = "never-true"
    written_in: str = ""  # commits are empty for what is not committed, or not known
    since: str = ""
    meant: Evidence | None = None  # when it was written
    successor: str = ""  # the name or path that probably took its subject's place
    outlived_page: bool = False  # no commit has edited the page since it became false
    moved_out: bool = False  # its subject left for another package, which the page may well mean


def blame(facts: Sequence[Judged], past: Past) -> list[Blame]:
    """An answer is kept while its page and its evidence stay as they are, and its commit is in history."""
    known: Table[Blame] = past.tip.snapshots.cache.table("blames", Blame)
    head = past.tip.snapshots.at(past.tip.commit)

    @cache
    def is_in_history(commit: str) -> bool:
        return bool(commit) and head.repo.is_commit(commit) and head.repo.descends(head.commit, commit)

    keys, unasked = [], {}
    for one in facts:
        evidence = head.blob(one.fact.evidence.file) if one.fact.evidence else ""
        keys.append(past.key(one, head.blob(one.doc) + evidence))
        answer = known.get(keys[-1])
        if not answer or not (answer.story == "unknown" or is_in_history(answer.since)):
            unasked[keys[-1]] = one
    fresh = _ask(unasked, past) if head.commit else {}
    for key in () if past.is_incomplete else fresh:
        known.put(key, fresh[key])
    return [fresh.get(key) or known.get(key) or Blame() for key in keys]


def _ask(facts: dict[str, Judged], past: Past) -> dict[str, Blame]:
    """The places of one cause go together, as they ask about the same commits."""
    if not facts:
        return {}
    evidence = {one.fact.evidence.file for one in facts.values() if one.fact.evidence}
    past.mainline.prefetch(evidence | {one.doc for one in facts.values()})
    for one in facts.values():
        past.trail(one)  # before the work is shared out

    def of_cause(keys: list[str]) -> list[Blame]:
        guesses: list[int] = []
        return [_blame(facts[key], past, guesses) for key in keys]

    batches = list(grouped((one.fact.cause, key) for key, one in facts.items()).values())
    answered = past.each(of_cause, batches, list[Blame])
    return {key: answer for keys, answers in answered for key, answer in zip(keys, answers, strict=True)}


def _blame(judged: Judged, past: Past, guesses: list[int]) -> Blame:
    """`guesses` has the steps that broke other places of its cause, and gets this one's."""
    mainline, origin = past.mainline, past.trail(judged)[-1]
    fact_at = cache(partial(past.fact_at, judged))
    written, start = mainline.commit(origin.step), origin.step
    if start and not _holds(fact_at(start)) and _holds(fact_at(start - 1)):
        start -= 1  # its author changed the code too
    then = fact_at(start)

    def is_bad(fact: Fact | None) -> bool:
        if _holds(then):
            return not _holds(fact)
        return bool(fact and (fact.state == "false" or fact.is_in_doubt))

    def is_bad_at(step: int) -> bool:
        return step == mainline.last or is_bad(fact_at(step))

    def has_words(snapshot: Snapshot) -> bool:
        return mainline.has(origin.path, snapshot.blob(origin.path), past.words(judged))

    if is_bad_at(start):
        written = _within_merge(written, has_words, past)
        return Blame("never-true", written, written) if origin.is_own else Blame("unknown")
    meant = then.evidence if then and _holds(then) else None
    likely = chain(guesses, _likely_steps(judged.fact, meant, start, mainline))
    step = next((step for step in likely if step > start and is_bad_at(step) and not is_bad_at(step - 1)), 0)
    step = step or _first_bad(judged, meant, start, is_bad_at, past)
    if step not in guesses:
        guesses.append(step)
    since = _within_merge(mainline.commit(step), lambda one: is_bad(past.fact_in(judged, one, step)), past)
    answer = Blame("drifted" if _holds(fact_at(step - 1)) else "never-true", written, since, meant)
    edits = (version.step for version in mainline.versions[judged.doc])
    answer.outlived_page = not any(step <= edit < len(mainline.commits) for edit in edits)
    last = fact_at(step - 1)
    if last and last.evidence and _holds(last):
        answer.successor = successor_of(judged, last.evidence.file, step, past)
        answer.moved_out = bool(judged.fact.word) and moved_out(last.evidence.file, step, since, past)
    return answer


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
        first = bisect_left(branch, True, 0, len(branch) - 1, key=lambda one: is_bad(snapshots.at(one)))
        commit = branch[first]
    return commit
