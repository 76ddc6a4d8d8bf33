"""The rule of docs/ledger.md, "Which event is in force", for one claim, with numbers in place of files.

It states the rule and ignores cost. It shares no code with hibi, and is the oracle for hibi's own.

A span is "doc", or the name of a piece of code. A sentence is a number, and another number is a rewording
of it. Text in its place that is not the sentence at all is a string. A demand is the name of a piece of
code, or a term such as "enforced".
"""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

DROPPED, KEPT, REVERTED = range(3)  # of two changes with one sequence number, the higher wins


@dataclass(frozen=True, eq=False)
class Commit:
    spans: dict  # a span that is absent has no key
    parents: tuple = ()
    time: int = 0
    files: dict = field(default_factory=dict)  # for a span: which file it is in, and the rest of that file

    @cached_property
    def ancestors(self):
        return set(self.parents).union(*(parent.ancestors for parent in self.parents))

    def contains(self, other):
        return other is self or other in self.ancestors

    def file(self, span):
        return self.spans.get(span), *self.files.get(span, (0, 0))

    def has_sentence(self):
        return isinstance(self.spans.get("doc"), int)


@dataclass(frozen=True, eq=False)
class Event:
    seq: int
    retires: bool
    saw: dict  # the spans, as its author saw them
    base: Commit
    time: int
    replaces: frozenset
    demands: frozenset = frozenset()
    changes: dict = field(default_factory=dict)  # when each demand was last added or dropped; 0 if never
    sentence: int | None = None  # that it attests, or that it retires
    rank: object = 0  # breaks a tie between sequence numbers

    @property
    def order(self):
        return self.seq, self.rank

    def matches(self, commit):
        return commit not in self.base.ancestors and all(self.holds(span, commit) for span in self.saw)

    def holds(self, span, commit):
        return commit.spans.get(span) == self.saw[span]

    def before(self, span):
        """The commit that shows a side's code as it was before this event."""
        return self.base.parents[0] if self.holds(span, self.base) and self.base.parents else self.base


class Change(NamedTuple):
    seq: int
    state: int
    event: Event  # the last that said so


class Standing(NamedTuple):
    event: Event | None
    changes: dict  # the newest Change of each demand that has arrived

    @property
    def demands(self):
        if not self.event or self.event.retires:
            return {}
        return {name: change.event for name, change in self.changes.items() if change.state == KEPT}


class Rule:
    def __init__(self, events):
        self.events = sorted(events, key=lambda event: event.order, reverse=True)
        self.attestations = [event for event in self.events if not event.retires]
        self._known = {}

    def standing(self, commit):
        if commit not in self._known:
            self._known[commit] = self._decide(commit)
        return self._known[commit]

    def holds(self, commit):
        event, demands = (standing := self.standing(commit)).event, standing.demands
        sides = [(name, by) for name, by in demands.items() if name in by.saw]
        return all(by.holds(name, commit) for name, by in [("doc", event), *sides])

    def status(self, commit):
        event = self.standing(commit).event
        if not event or event.retires:
            return "retired" if event else "pending"
        if self.holds(commit):
            return "holds"
        return "gates" if "enforced" in self.standing(commit).demands else "warns"

    def _decide(self, commit):
        changes = {}
        for parent in commit.parents:
            for name, change in self.standing(parent).changes.items():
                changes[name] = max(change, changes.get(name, change), key=lambda c: (*c[:2], c.event.order))
        undone = set()
        for name, change in changes.items():
            if change.state == KEPT and self._is_reverted(name, change, commit):
                changes[name] = change = change._replace(state=REVERTED)
            if change.state == REVERTED:
                undone.add(self._adder(name, change))

        inherited = self._inherit(commit, undone)
        barred = inherited.replaces if inherited and inherited not in undone else ()
        matching = [event for event in self.events if event.matches(commit) and event not in barred]
        event = next(iter(matching), None) or inherited or self._arrival(commit)

        for other in reversed(self.attestations):
            is_brought = event and self._brings(other, commit)
            for name, change in _changes(other).items():
                known = changes[name][:2] if name in changes else ()
                is_added = change.state == KEPT and not _is_still_to_come(name, other, commit)
                if (
                    change[:2] >= known
                    if other in matching
                    else is_brought and is_added and change[:2] > known
                ):
                    changes[name] = change
        for name in event.demands if event else ():
            own, kept = event.changes.get(name, 0), name in changes and changes[name].state == KEPT
            changes[name] = Change(max(own, changes[name].seq) if kept else own, KEPT, event)
        return Standing(event, changes)

    def _inherit(self, commit, undone):
        offers = {parent: self.standing(parent).event for parent in commit.parents}
        offers = {p: event for p, event in offers.items() if event and not self._revives(event, p, commit)}
        replacing = [e for parent, e in offers.items() if parent.contains(e.base) and e not in undone]
        replaced = {old for event in replacing for old in event.replaces}
        offers = {parent: event for parent, event in offers.items() if event not in replaced}

        def rank(parent):
            event = offers[parent]
            is_about_this = not event.retires and event.holds("doc", commit)
            return self._is_untouched(parent, commit), is_about_this, parent.contains(event.base), event.order

        return offers[max(offers, key=rank)] if offers else None

    def _revives(self, event, parent, commit):
        """Whether the event retired a sentence that had gone, and the commit brings the sentence back."""
        if not event.retires or event.saw["doc"] == event.sentence:
            return False
        return any(self._gains_sentence(other, [parent], commit) for other in self.attestations)

    def _gains_sentence(self, event, parents, commit):
        if commit in event.base.ancestors:
            return False
        if event.holds("doc", commit):
            return not any(event.holds("doc", parent) for parent in parents)
        return commit.has_sentence() and not any(parent.has_sentence() for parent in parents)

    def _arrival(self, commit):
        """With nothing inherited and no match: the attestation that comes into force as stale."""
        retired = [parent for parent in commit.parents if self.standing(parent).event]
        for exact in (True, False):
            for event in self.attestations:
                if event.holds("doc", commit) != exact or not commit.has_sentence():
                    continue
                if any(self._gains_sentence(event, [parent], commit) for parent in retired):
                    return event
                if commit is not event.base and self._gains_sentence(event, commit.parents, commit):
                    return event
                is_touched = not any(self._is_untouched(parent, commit) for parent in commit.parents)
                if _is_later(commit, event) and is_touched and (exact or _is_edited("doc", commit)):
                    return event
        return None

    def _is_untouched(self, parent, commit):
        def looks(at):
            spans = {span: at.spans.get(span) for event in self.events for span in event.saw}
            return spans | {"doc": at.has_sentence() and spans["doc"]}

        return looks(parent) == looks(commit)

    def _brings(self, event, commit):
        """Whether the commit may bring the event's change, though it does not match."""
        edited = [span for span in event.saw if _is_edited(span, commit)]
        if event.base.contains(commit):
            return False
        if any(event.holds(span, commit) for span in edited):
            return True
        return bool(edited) and event.holds("doc", commit) and _is_later(commit, event)

    def _adder(self, name, change):
        return next((e for e in self.attestations if e.seq == change.seq == e.changes.get(name)), None)

    def _is_reverted(self, name, change, commit):
        """Whether the commit takes a side's code back to how it was before the side was added."""
        adder, event = self._adder(name, change), change.event
        if not adder or name not in adder.saw or event.holds(name, commit):
            return False
        if commit.spans.get(name) != adder.before(name).spans.get(name):
            return False
        lost = {
            span
            for span in event.saw
            if _is_edited(span, commit) and any(event.holds(span, parent) for parent in commit.parents)
        }
        is_same_file = commit.file(name) == adder.before(name).file(name)
        return bool(lost - {name}) or (name in lost and is_same_file)


def _is_still_to_come(name, event, commit):
    """Whether a side's code is not as attested, but as in the event's base."""
    is_side = name in event.saw
    return is_side and not event.holds(name, commit) and commit.spans.get(name) == event.base.spans.get(name)


def _is_edited(span, commit):
    """Whether the span is as no parent has it. All that is not the sentence looks alike."""

    def look(at):
        return at.spans.get(span) if span != "doc" or at.has_sentence() else None

    return all(look(parent) != look(commit) for parent in commit.parents)


def _is_later(commit, event):
    """Only where neither the commit nor the event's base contains the other does a clock decide."""
    if event.base.contains(commit):
        return False
    return commit.contains(event.base) or commit.time >= event.time


def _changes(event):
    names = event.demands | event.changes.keys()
    return {n: Change(event.changes.get(n, 0), KEPT if n in event.demands else DROPPED, event) for n in names}


def attest(events, commit, base, demands, time=0, rank=0):
    """The event that `record` or `reanchor` writes, for someone who knows of these events."""
    rule, seq = Rule(events), _next_seq(events)
    standing = rule.standing(commit)
    saw = {span: commit.spans[span] for span in ("doc", *demands) if span in commit.spans}
    replaces = _replaced(events, commit, standing)

    def following(before):
        changes = {name: change.seq for name, change in before.items() if change.seq}
        had = {name for name, change in before.items() if change.state == KEPT}
        reverted = {name for name, change in before.items() if change.state == REVERTED}
        changes |= dict.fromkeys(had.symmetric_difference(demands) | reverted if before else (), seq)
        return Event(seq, False, saw, base, time, replaces, frozenset(demands), changes, saw["doc"], rank)

    # A claim that is pending is reanchored from the attestation that fits best.
    present = [one for one in rule.attestations if one.holds("doc", commit)]
    whole = [one for one in present if all(one.holds(span, commit) for span in one.saw)]
    fitting = next(iter(whole or present or rule.attestations), None)
    event = following(standing.changes or (_changes(fitting) if fitting else {}))
    after = Rule([*events, event]).standing(commit)
    return event if after.demands.keys() == event.demands else following(after.changes)


def retire(events, commit, base, time=0, rank=0):
    standing = Rule(events).standing(commit)
    sentence = standing.event.sentence
    if commit.spans.get("doc") == sentence:
        spans, replaces = [name for name, by in standing.demands.items() if name in by.saw], frozenset(events)
    else:
        spans, replaces = [], _replaced(events, commit, standing)
    saw = {span: commit.spans.get(span) for span in ("doc", *spans)}
    return Event(_next_seq(events), True, saw, base, time, replaces, sentence=sentence, rank=rank)


def _next_seq(events):
    return 1 + max((event.seq for event in events), default=0)


def _replaced(events, commit, standing):
    matching = {event for event in events if event.matches(commit)}
    return frozenset(matching | (standing.event.replaces if standing.event else set()))
