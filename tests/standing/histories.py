"""Random work on one claim: edits, reverts, moves, events and merges, with clocks that disagree."""

import random

from tests.standing.model import Commit, Rule, attest, retire

CODE = ("a", "b", "c")
TERMS = ("enforced", "ttl")
EDITS = ["", "a", "a", "b", "c", "doc", "doc a", "doc b", "cut", "rewrite", "remove", "move", "nearby"]


def merged(ours, theirs, fork, winner):
    """Three ways, key by key. A conflict goes to the winner."""
    keys = sorted({*ours, *theirs})
    edited = {
        key: [side.get(key) for side in (ours, theirs) if side.get(key) != fork.get(key)] for key in keys
    }
    values = {key: edits[winner % len(edits)] if edits else fork[key] for key, edits in edited.items()}
    return {key: value for key, value in values.items() if value is not None}


class History:
    """A subclass can repeat each commit and event in a real repository."""

    may_record_twice = True

    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.events, self.commits, self._clock, self._values = [], [], 0, 0

    def fresh(self):
        self._values += 1
        return self._values

    def now(self):
        self._clock += 1
        return self._clock + self.rng.choice([0, 0, 0, -30, 30])

    def commit(self, spans, parents=(), files=None):
        spans = {span: value for span, value in spans.items() if value is not None}
        files = parents[0].files if files is None and parents else files or {}
        self.commits.append(commit := Commit(spans, tuple(parents), self.now(), files))
        return commit

    def start(self):
        return self.commit({"doc": self.rng.choice([self.fresh()] * 4 + [None]), "a": 0, "b": 0})

    def change(self, tip, **spans):
        return self.commit(tip.spans | spans, [tip])

    def edit(self, tip):
        kind, span = self.rng.choice(EDITS), self.rng.choice(["doc", *CODE])
        if kind in ("move", "nearby"):
            path, rest = tip.files.get(span, (0, 0))
            file = (self.fresh(), rest) if kind == "move" else (path, self.fresh())
            return self.commit(tip.spans, [tip], tip.files | {span: file})
        if kind in ("cut", "rewrite"):
            return self.change(tip, doc=None if kind == "cut" else f"other {self.fresh()}")
        if kind == "remove":
            return self.change(tip, **{self.rng.choice(CODE[1:]): None})
        return self.change(tip, **{span: self.fresh() for span in kind.split()})

    def revert(self, tip):
        """Of one of the last three commits."""
        undone = tip
        for _ in range(self.rng.choice([0, 0, 1, 2])):
            undone = next(iter(undone.parents), undone)
        if not undone.parents:
            return tip
        before = undone.parents[0]
        files = merged(tip.files, before.files, undone.files, 1)
        return self.commit(merged(tip.spans, before.spans, undone.spans, 1), [tip], files)

    def merge(self, ours, theirs, fork, squash=False, winner=0):
        spans = merged(ours.spans, theirs.spans, fork.spans, winner)
        files = merged(ours.files, theirs.files, fork.files, winner)
        return self.commit(spans, [ours] if squash else [ours, theirs], files)

    def attest(self, known, tip, base, demands):
        self.events.append(event := attest(known, tip, base, demands, self.now(), len(self.events)))
        return event

    def retire(self, known, tip, base):
        self.events.append(event := retire(known, tip, base, self.now(), len(self.events)))
        return event

    def can_write(self, tip, base):
        return True

    def work(self, tip, fork, most, hidden=()):
        """Some steps on one line. `fork` is None on the trunk, and `hidden` are events not synced yet."""
        for _ in range(self.rng.randrange(most)):
            known = [event for event in self.events if event not in hidden]
            step = self.rng.choices(["edit", "revert", "attest", "retire"], [10, 3, 8, 1.5])[0]
            if step == "edit":
                tip = self.edit(tip)
            elif step == "revert":
                tip = self.revert(tip)
            elif not self.can_write(tip, fork or tip):
                continue
            elif step == "attest" and tip.has_sentence():
                self.attest(known, tip, fork or tip, self._demands(Rule(known).standing(tip), tip))
            elif step == "retire" and Rule(known).standing(tip).demands:
                self.retire(known, tip, fork or tip)
        return tip

    def _demands(self, standing, tip):
        demands = set(standing.demands) or {"a", "enforced"}
        # A side that is added just as another is lost would be its successor, which the model lacks.
        if self.rng.random() < 0.5 and demands.intersection(CODE) <= tip.spans.keys():
            demands ^= {self.rng.choice([*CODE, *CODE, *TERMS])}
        demands -= set(CODE) - tip.spans.keys()
        return demands if demands.intersection(CODE) else demands | {"a"}


class Team:
    """The trunk works, and so does a branch, perhaps in a clone that has not synced. Then it lands."""

    def __init__(self, history):
        self.history, rng = history, history.rng
        self.fork = history.work(history.start(), None, 7)
        shared = len(history.events)
        self.main = history.work(self.fork, None, 6)
        self.trunk_events = list(history.events)
        self.old = rng.choice([commit for commit in history.commits if self.main.contains(commit)])
        hidden = (
            history.events[shared:] if rng.random() < 0.3 and (shared or history.may_record_twice) else ()
        )
        self.branch = history.work(self.fork, self.fork, 7, hidden)
        self.landed_events = list(history.events)
        winner = rng.randrange(2)
        self.merge = history.merge(self.main, self.branch, self.fork, False, winner)
        self.squash = history.merge(self.main, self.branch, self.fork, True, winner)
        self.end = history.work(rng.choice([self.merge, self.squash]), None, 6)
        self.unrelated = history.merge(self.end, history.change(self.old), self.old)


def describe(team):
    """For the message of a test that fails."""
    history, rule = team.history, Rule(team.history.events)
    number = {one: index for ones in (history.commits, history.events) for index, one in enumerate(ones)}
    lines = [
        f"e{number[e]} seq {e.seq} {'retires' if e.retires else sorted(e.demands)} saw {e.saw} {e.changes} "
        f"base c{number[e.base]} replaces {sorted(map(number.get, e.replaces))} at {e.time}"
        for e in history.events
    ]
    for commit in history.commits:
        standing, names = rule.standing(commit), [name for name, one in vars(team).items() if one is commit]
        parents = [number[parent] for parent in commit.parents]
        lines.append(
            f"c{number[commit]} on {parents} {commit.spans} {commit.files} at {commit.time}: "
            f"{rule.status(commit)} e{number.get(standing.event)} {sorted(standing.demands)} {names}"
        )
    return "\n".join(lines)
