"""The invariants of the in-force rule, on the model. HIBI_SEEDS=20000 tries more histories."""

import os

from tests.standing.histories import History, Team, describe
from tests.standing.model import Rule

SEEDS = int(os.environ.get("HIBI_SEEDS", 600))
STALE = ("gates", "warns")


class Checked(History):
    """Holds each write to its stated result."""

    def attest(self, known, tip, base, demands):
        event = super().attest(known, tip, base, demands)
        rule = Rule([*known, event])
        assert rule.status(tip) == "holds" and rule.standing(tip).demands.keys() == demands
        return event

    def retire(self, known, tip, base):
        event = super().retire(known, tip, base)
        assert Rule([*known, event]).status(tip) == "retired"
        return event


def has_matched(event, commit):
    return any(event.matches(one) for one in (commit, *commit.ancestors))


def may_lose(rule, name, commit):
    """Whether an event that drops the demand has arrived, or the change with its code was reverted."""
    line = commit, *commit.ancestors
    for event in rule.attestations:
        if name in event.changes and name not in event.demands and has_matched(event, commit):
            return True
        if event.changes.get(name) == event.seq and name in event.saw:
            before = event.before(name)
            reverts = (one for one in line if any(event.holds(name, older) for older in one.ancestors))
            if before.spans.get(name) != event.saw[name] and any(
                one.spans.get(name) == before.spans.get(name) for one in reverts
            ):
                return True
    return False


def violations(seed):
    team = Team(Checked(seed))
    history = team.history
    rule, trunk, landed = Rule(history.events), Rule(team.trunk_events), Rule(team.landed_events)

    for commit in history.commits:
        standing = rule.standing(commit)
        event, demands = standing.event, standing.demands
        for parent in commit.parents:
            before = rule.standing(parent)
            if before.event and not event:
                yield "a claim that has been in force is never pending again"
            if demands and any(not may_lose(rule, name, commit) for name in before.demands - demands.keys()):
                yield "a side or term stays until it is dropped on purpose"
        if event and event.retires and not has_matched(event, commit):
            yield "a retirement acts only where its change arrives"
        if event and event.retires and event.saw["doc"] != event.sentence == commit.spans.get("doc"):
            yield "a sentence that returns is enforced again"
        for one in rule.attestations:
            is_brought = one.holds("doc", commit) and not any(one.holds("doc", p) for p in commit.parents)
            if is_brought and not one.base.contains(commit) and not event:
                yield "a commit that brings the sentence brings the claim"

    def outcome(rule, commit):
        return rule.status(commit), sorted(rule.standing(commit).demands)

    # An old branch is not unrelated if it happens to be just as someone saw the claim later.
    found = [e for e in rule.events if e.matches(team.unrelated.parents[1]) and not e.matches(team.old)]
    is_related = any(event.retires or not has_matched(event, team.end) for event in found)
    lost = rule.standing(team.end).demands.keys() - rule.standing(team.unrelated).demands.keys()
    was_dropped = (
        lost
        and all(may_lose(rule, name, team.end) for name in lost)
        and rule.standing(team.unrelated).demands
    )
    is_as_strict = not lost and rule.status(team.old) in STALE and rule.status(team.unrelated) in STALE
    is_excused = is_related or was_dropped or is_as_strict
    if not is_excused and outcome(rule, team.unrelated) != outcome(rule, team.end):
        yield "an unrelated merge changes nothing"

    new = team.landed_events[len(team.trunk_events) :]
    if not any(has_matched(event, team.main) for event in new):
        before, after = trunk.standing(team.main), landed.standing(team.main)
        if before.demands.keys() - after.demands.keys() or (
            trunk.status(team.main) in STALE and landed.status(team.main) == "holds"
        ):
            yield "unmerged work never disarms the trunk"
        rests = all(
            one.spans == team.fork.spans for one in (team.main, *team.main.ancestors - team.fork.ancestors)
        )
        if rests and landed.status(team.main) == "gates" != trunk.status(team.main):
            yield "unmerged work never stops a trunk that rests"

    is_attested = all(event.holds("doc", team.merge) for event in new[-1:] or landed.attestations[:1])
    attested = {span for event in new for span in event.saw}
    is_felt = any(team.squash.spans.get(span) != team.main.spans.get(span) for span in attested)
    if is_attested and is_felt and not any(event.retires for event in landed.events):
        excused = ["gates", "warns"] if may_lose(landed, "enforced", team.squash) else ["gates"]
        if landed.status(team.merge) == "gates" and landed.status(team.squash) not in excused:
            yield "a squash hides no drift"

    clocks = [(one, one.time) for one in history.commits]
    for one, _ in clocks:
        if all(one.contains(event.base) or event.base.contains(one) for event in history.events):
            object.__setattr__(one, "time", history.rng.randrange(-100, 100))
    retimed = Rule(history.events)
    if any(outcome(retimed, commit) != outcome(rule, commit) for commit in history.commits):
        yield "no clock counts where ancestry can decide"


def test_the_invariants_hold():
    for seed in range(SEEDS):
        assert not set(violations(seed)), f"seed {seed}\n{describe(Team(History(seed)))}"
