"""Settle facts in doubt. One that held when its words were written is false; the rest stay unknown."""

from itertools import groupby

from msgspec import Struct

from hibi_engine.facts.judging import Judged, proved_false
from hibi_engine.facts.model import Fact, unknown
from hibi_engine.facts.reasons import Reason

from .. import parallel
from ..cache import Table
from .lost_words import key_of, lost_words
from .past import Past


class _Answer(Struct, array_like=True, gc=False):
    held: Fact | None = None  # the fact as it was
    is_cut_off: bool = False  # it was written before a shallow clone begins


def settle(facts: list[Judged], past: Past) -> list[Judged]:
    answers: Table[_Answer] = past.tip.snapshots.cache.table("doubts", _Answer)
    keys = {index: _key(one, past) for index, one in enumerate(facts) if one.fact.is_in_doubt}
    unasked = {key: facts[index] for index, key in keys.items() if answers.get(key) is None}
    for key, answer in _ask(unasked, past).items():
        answers.put(key, answer)
    settled = list(facts)
    for index, key in keys.items():
        fact, answer = facts[index].fact, answers.get(key) or _Answer()
        if answer.held:
            settled[index] = facts[index]._replace(fact=proved_false(fact, answer.held))
        elif answer.is_cut_off:
            settled[index] = facts[index]._replace(fact=unknown(fact.subject, fact.at, Reason.NO_HISTORY))
    return settled


def _key(doubt: Judged, past: Past) -> str:
    """When words were written depends on the page's history. For new words it depends on the last commit."""
    head = past.tip.snapshots.at(past.tip.commit)
    committed = head.blob(doubt.doc)
    is_edited = committed != past.text(doubt.doc).blob
    is_new = is_edited and not past.was_committed(doubt)
    return past.key(doubt, head.commit if is_new else committed)


def _ask(doubts: dict[str, Judged], past: Past) -> dict[str, _Answer]:
    if not doubts or not past.tip.commit:
        return {}
    origins = {key: past.trail(doubt)[-1] for key, doubt in doubts.items()}
    answers = {key: _Answer(is_cut_off=not origin.is_own) for key, origin in origins.items()}
    # An author who changed the code in the same commit may have been looking at its parent.
    steps = {key: [origin.step, origin.step - 1][: origin.step + 1] for key, origin in origins.items()}
    words = {key: key_of(doubt.fact.word) for key, doubt in doubts.items() if key_of(doubt.fact.word)}
    wanted = {step for key in words for step in steps[key]}
    lost = lost_words(past.mainline, wanted, set(words.values())) if words else {}
    asked = [
        (step, key)
        for key in doubts
        for step in steps[key]
        if step < (lost.get(words[key], 0) if key in words else past.mainline.last)
    ]

    def at_origin(keys: list[str]) -> list[Fact | None]:
        facts = ((past.fact_at(doubts[key], step) for step in tries[key]) for key in keys)
        return [next((fact for fact in then if fact and fact.state == "holds"), None) for then in facts]

    tries = {key: [step for step, _ in pairs] for key, pairs in groupby(asked, key=lambda pair: pair[1])}
    by_step = sorted(tries, key=tries.__getitem__)
    batches = [list(keys) for _, keys in groupby(by_step, key=lambda key: tries[key][0])]
    console = past.tip.snapshots.console
    for keys, facts in parallel.each(at_origin, batches, list[Fact | None], console, "Asking history"):
        answers.update({key: _Answer(fact) for key, fact in zip(keys, facts, strict=True) if fact})
    return answers
