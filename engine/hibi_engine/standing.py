"""Which of a claim's events is in force at a commit. docs/ledger.md states the rule."""

from collections.abc import Collection, Generator, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple, Protocol

from .events import Attest, ClaimEvent
from .model import Cause, Match
from .thresholds import REANCHOR_SIMILARITY

DRAFT = "draft"
"""Stands in for a commit id: the working tree, the index, or a squash that was not made yet."""


class Past(Protocol):
    def find(self, event: ClaimEvent, index: int, commit: str) -> Match:
        """Grade one of the event's sides."""

    def at_home(self, event: ClaimEvent, index: int, commit: str) -> Match:
        """As `find`, but in the side's own file only."""

    def saw(self, event: ClaimEvent, index: int, commit: str) -> bool:
        """Whether the side is, at the commit, as the event's author saw it."""

    def parents(self, commit: str) -> Sequence[str]: ...

    def time(self, commit: str) -> int: ...

    def precedes(self, commit: str, base: str) -> bool:
        """Whether the commit is a proper ancestor of the base."""

    def contains(self, commit: str, base: str) -> bool: ...

    def last_change(
        self, commit: str, paths: Collection[str], bases: Collection[str], stop: str
    ) -> str | None:
        """Down the first parents, the nearest commit that is `stop` or brought a change to a path.

        None when that commit precedes all the bases.
        """

    def had_sentence(self, event: ClaimEvent, commit: str) -> bool:
        """Whether the event's base, below the commit, has the very document that it was made on."""

    def far_end(self, events: Sequence[ClaimEvent], commit: str, bases: Collection[str], stop: str) -> str:
        """An ancestor down to which the events' sides look the same, or the commit. It may be a guess."""

    def versions(
        self, commit: str, paths: frozenset[str], bases: frozenset[str], stop: str = ""
    ) -> Iterator[str]:
        """A commit for each version that the paths have had, from this one down to the bases or `stop`."""


class Standing(NamedTuple):
    event: ClaimEvent | None  # None while the claim is pending
    broken_by: str = ""  # where the event, an attestation, stopped matching


PENDING = Standing(None)
Steps = Generator[str, Standing, Standing]


class Claim:
    """One claim's events, newest first, over one history."""

    def __init__(self, events: Sequence[ClaimEvent], past: Past) -> None:
        self.events = events
        self.past = past
        self.known: dict[str, Standing] = {}
        self.checkpoint = ""  # a commit in `known`, at which a walk may stop early
        self._leaps = isinstance(next(iter(events), None), Attest)

    def evident(self, commit: str) -> Standing | None:
        """The standing, where it needs no history: the newest match, if nothing replaces it."""
        for index, event in enumerate(self.events):
            if self.matches(event, commit):
                if index and any(event.id in other.replaces for other in self.events):
                    return None
                if commit == DRAFT and any(
                    self.past.precedes(p, event.base) for p in self.past.parents(DRAFT)
                ):
                    return None
                return Standing(event)
        return None

    def at(self, commit: str) -> Standing:
        # An explicit stack, because a claim can change more often than Python can recurse.
        stack = [] if commit in self.known else [(commit, self._decide(commit))]
        answer: Standing | None = None
        while stack:
            current, steps = stack[-1]
            try:
                needed = steps.send(answer) if answer else next(steps)
            except StopIteration as done:
                answer = self.known[current] = done.value
                stack.pop()
                continue
            answer = self.known.get(needed)
            if answer is None:
                stack.append((needed, self._decide(needed)))
        return self.known[commit]

    def matches(self, event: ClaimEvent, commit: str) -> bool:
        for index in range(len(event.sides)):
            if not self.past.saw(event, index, commit):
                return False
        return not self.past.precedes(commit, event.base)

    def never_arrived(self, commit: str) -> bool:
        """A quick proof that the claim is pending: no version of its document has had its sentence.

        Abandoned claims pile up, and this spares each the grading of its code and the search of other files.
        """
        stop = self.checkpoint
        if (stop and self.known[stop].event) or not all(
            isinstance(e, Attest) and not e.drifted for e in self.events
        ):
            return False
        if any(self.past.find(event, 0, commit).state != "orphaned" for event in self.events):
            return False
        if any(self.past.had_sentence(event, commit) for event in self.events):
            return False
        paths = frozenset(event.sides[0].file for event in self.events)
        causes = {event.id: self.past.at_home(event, 0, commit).cause for event in self.events}
        for version in self.past.versions(commit, paths, self.bases, stop):
            for event in self.events:
                found = self.past.at_home(event, 0, version)
                if found.state != "orphaned" or (causes[event.id] is Cause.FILE_GONE is not found.cause):
                    return False  # a document that was here once may have been renamed
        return True

    def milestones(self, commit: str) -> Iterator[str]:
        """Commits from this one down to the bases, among which every standing of the claim shows."""
        todo, seen = [commit], {commit}
        while todo:
            yield (current := todo.pop())
            if (start := current if current == DRAFT else self.start_of_run(current)) is None:
                continue
            below = [start] if start != current else self._parents(start)
            todo += [parent for parent in below if parent not in seen]
            seen.update(below)

    def start_of_run(self, commit: str, stop: str = "") -> str | None:
        """The commit from which the claim's files have been as they are here; None if before its bases."""
        paths = self._paths(commit)
        while True:
            start = self.past.last_change(commit, paths, self.bases, stop)
            if start is None or start == commit:
                return start
            # A side that is gone now may have passed through other files on its way out.
            visited = self._paths(start) - paths
            if not visited:
                return start
            paths |= visited

    def _decide(self, commit: str) -> Steps:
        if evident := self.evident(commit):
            return evident
        if commit != DRAFT and (start := self.start_of_run(commit, self.checkpoint)) != commit:
            return self._settle(commit, (yield start) if start else PENDING)

        sides = self._sides(commit)
        if self._leaps and commit != DRAFT:
            far = self.past.far_end(self.events, commit, self.bases, self.checkpoint)
            if far != commit and self._sides(far) == sides:
                # No other parent on the way could offer anything that outranks the newest attestation.
                if (standing := (yield far)).event is self.events[0]:
                    return self._settle(commit, standing)
                self._leaps = False

        parents = self._parents(commit)
        untouched = [parent for parent in parents if self._sides(parent) == sides]
        if commit == DRAFT and untouched and len(parents) == 1:
            return (yield parents[0])
        offered = yield from self._offers(untouched)
        if not offered:
            others = (parent for parent in parents if parent not in untouched)
            offered = yield from self._offers([one for one in others if not self._is_before_it(one, commit)])
        standing = self._settle(commit, _inherit(offered))
        if standing.event or untouched or self._at_floor(commit):
            return standing
        return self._arrive(commit, parents)

    def _offers(self, parents: Sequence[str]) -> Generator[str, Standing, list[Standing]]:
        offered = []
        for parent in parents:
            if (standing := (yield parent)).event:
                offered.append(standing)
                if standing.event is self.events[0] and standing.broken_by:
                    break  # nothing outranks it
        return offered

    def _is_before_it(self, parent: str, commit: str) -> bool:
        """Whether the commit brought the sentence to a line of history that never had it."""
        sentences = (self.past.find(event, 0, commit).state != "orphaned" for event in self.events)
        return parent not in self.known and any(sentences) and self.never_arrived(parent)

    def _settle(self, commit: str, inherited: Standing) -> Standing:
        replaced = inherited.event.replaces if inherited.event else ()
        for event in self.events:
            if event.id not in replaced and self.matches(event, commit):
                return Standing(event)
        if isinstance(inherited.event, Attest):
            return Standing(inherited.event, inherited.broken_by or commit)
        if inherited.event is None:
            for event in self._attestations:
                if event.drifted and self.past.contains(commit, event.base):
                    return Standing(event, event.base or commit)
        return inherited

    def _arrive(self, commit: str, parents: Sequence[str]) -> Standing:
        for event in self._attestations:
            if self.past.time(commit) < event.time:
                continue
            doc = self.past.find(event, 0, commit)
            close = doc.state == "changed" and (doc.scores or {}).get("text-quote", 0) >= REANCHOR_SIMILARITY
            if doc.holds or (
                close and all(self.past.find(event, 0, p).digest != doc.digest for p in parents)
            ):
                return Standing(event, commit)
        return PENDING

    def _parents(self, commit: str) -> Sequence[str]:
        return () if self._at_floor(commit) else self.past.parents(commit)

    def _at_floor(self, commit: str) -> bool:
        return all(commit == base or self.past.precedes(commit, base) for base in self.bases)

    def _findings(self, commit: str) -> Iterator[Match]:
        for event in self.events:
            for index in range(len(event.sides)):
                yield self.past.find(event, index, commit)

    def _sides(self, commit: str) -> list[object]:
        return [found.holds or (found.state, found.digest) for found in self._findings(commit)]

    def _paths(self, commit: str) -> set[str]:
        paths = {side.file for event in self.events for side in event.sides}
        for found in self._findings(commit):
            paths.add(found.file)
            paths.update(file for file, _ in found.rivals)
        return paths

    @cached_property
    def bases(self) -> frozenset[str]:
        return frozenset(event.base for event in self.events)

    @cached_property
    def _attestations(self) -> list[Attest]:
        return [event for event in self.events if isinstance(event, Attest)]


def _inherit(offered: list[Standing]) -> Standing:
    replaced = {id for standing in offered if standing.event for id in standing.event.replaces}

    def rank(standing: Standing) -> tuple[object, ...]:
        assert standing.event
        # Of two parents with one event, the one where it is already broken knows which commit did it.
        attests = isinstance(standing.event, Attest)
        return standing.event.id not in replaced, attests, standing.event.order, bool(standing.broken_by)

    return max(offered, key=rank, default=PENDING)
