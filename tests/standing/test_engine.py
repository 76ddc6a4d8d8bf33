"""The engine's rule gives what the model gives, commit by commit, and so do its shortcuts."""

import os

import pytest

from hibi_engine import standing as rule
from hibi_engine.demands import term_names
from hibi_engine.events import Attest, Gap, Retire, Terms
from hibi_engine.ledger import Ledger
from hibi_engine.model import Match, Node, Quote, Side
from tests.standing.histories import CODE, History, Team, describe
from tests.standing.model import Rule

SEEDS = int(os.environ.get("HIBI_SEEDS", 400))
TTL = next(term_names(Terms(enforcement="suggested", ttl="2999-01-01")))


def side(span, value):
    node = None if span == "doc" else Node("", "", "", "", "", symbol=span)
    return Side("doc" if span == "doc" else "code", span, quote=Quote(f"{span} {value}"), node=node)


class Numbers:
    """A model's history, as the engine asks about it."""

    def __init__(self, history, format=2):
        self.commits = {f"c{index}": commit for index, commit in enumerate(history.commits)}
        self.ids = {commit: id for id, commit in self.commits.items()}
        self.ids |= {event: f"e{event.rank:03}" for event in history.events}
        self.claim = Ledger.of(self._event(event, format) for event in history.events).claim("claim")

    def _event(self, event, format):
        header = {"subject": "claim", "seq": event.seq, "author": "", "time": event.time, "format": format}
        header |= {"base": self.ids[event.base], "id": self.ids[event]}
        header["replaces"] = tuple(self.ids[one] for one in event.replaces)
        spans = ["doc", *sorted(event.saw.keys() - {"doc"})]
        if event.retires:
            sentence = event.saw["doc"]
            if not isinstance(sentence, int):
                gap = Gap("doc", str(sentence)) if format == 2 else None
                return Retire(**header, sides=(side("doc", event.sentence),), saw=(False,), gap=gap)
            saw = [True if sentence == event.sentence else side("doc", sentence)]
            saw += [event.saw[span] is not None for span in spans[1:]]
            sides = (side("doc", event.sentence), *(side(span, event.saw[span]) for span in spans[1:]))
            return Retire(**header, sides=sides, saw=tuple(saw))
        enforcement = "enforced" if "enforced" in event.demands else "suggested"
        header["terms"] = Terms(enforcement=enforcement, ttl="2999-01-01" if "ttl" in event.demands else "")
        if format == 2:
            changes = sorted((TTL if name == "ttl" else name, seq) for name, seq in event.changes.items())
            header |= {"side_names": tuple(spans[1:]), "changes": tuple(changes)}
        sides = tuple(side(span, event.saw[span]) for span in spans)
        return Attest(**header, action="record", proposition="", document="", text="", sides=sides)

    def match(self, pin, commit):
        span = pin.side.file
        value = self.commits[commit].spans.get(span)
        if not isinstance(value, int):
            return Match("orphaned", span)
        state = "unchanged" if pin.side.quote.exact == f"{span} {value}" else "changed"
        return Match(state, span, digest=str(value), scores={"text-quote": 0.9})

    def hold(self, pins, commit):
        return all(self.match(pin, commit).holds for pin in pins)

    def has_gap(self, event, commit):
        return str(self.commits[commit].spans.get("doc")) == event.gap.words

    def blob(self, path, commit):
        return str(self.commits[commit].file(path))

    def parents(self, commit):
        return [self.ids[parent] for parent in self.commits[commit].parents]

    def time(self, commit):
        return self.commits[commit].time

    def is_known(self, base):
        return True

    def precedes(self, commit, base):
        return self.commits[commit] in self.commits[base].ancestors

    def contains(self, commit, base):
        return self.commits[commit].contains(self.commits[base])

    def standings(self):
        found = {}
        for id in self.commits:
            found[id] = rule.decide(self.claim, id, {one: found[one] for one in self.parents(id)}, self)
        return found

    def outcome(self, standing):
        """The status and the demands, in the model's words."""
        if not isinstance(standing.event, Attest):
            return "retired" if standing.event else "pending", []
        event = self.claim.combined(standing.event, standing.demands)
        demands = [side.file for side in event.code]
        demands += ["ttl" if name == TTL else name for name in term_names(event.terms)]
        stale = "gates" if "enforced" in demands else "warns"
        return stale if standing.broken_by else "holds", sorted(demands)


def expected(model, commit):
    return model.status(commit), sorted(model.standing(commit).demands)


def test_the_rule_and_its_shortcuts_agree_with_the_model():
    shortcuts = 0
    for seed in range(SEEDS):
        team = Team(History(seed))
        model, numbers = Rule(team.history.events), Numbers(team.history)
        claim, standings = numbers.claim, numbers.standings()
        for id, commit in numbers.commits.items():
            standing = standings[id]
            assert numbers.outcome(standing) == expected(model, commit), f"{seed} {id}\n{describe(team)}"
            quick = rule.evident(claim, id, numbers)
            if not quick and claim.events and rule.lasts(claim):
                newest = claim.events[0]
                if any(
                    standings[one].event is newest and numbers.contains(one, newest.base)
                    for one in map(numbers.ids.get, commit.ancestors)
                ):
                    quick = rule.lasting(claim, id, numbers)
                    standing = standing._replace(broken_by=standing.broken_by and rule.UNBLAMED)
            assert quick in (None, standing), f"{seed} {id}\n{describe(team)}"
            shortcuts += quick is not None
    assert shortcuts > SEEDS


@pytest.mark.parametrize("span", CODE[1:])
def test_format_1_keeps_a_side_that_another_clone_added(span):
    history = History(0)
    start = history.commit({"doc": 1, "a": 0, "b": 0, "c": 0})
    first = history.attest([], start, start, {"a", "enforced"})
    for added in CODE[1:]:
        history.attest([first], start, start, {"a", added, "enforced"})
    changed = history.change(start, **{span: 9})
    numbers = Numbers(history, format=1)
    assert numbers.outcome(numbers.standings()[numbers.ids[changed]]) == (
        "gates",
        ["a", "b", "c", "enforced"],
    )
