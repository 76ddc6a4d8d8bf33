"""Settle facts in doubt. One that held when its words were written is false; the rest stay unknown."""

from functools import partial
from itertools import groupby

from msgspec import Struct

from hibi_engine.facts.judging import Judged, proved_false
from hibi_engine.facts.model import Fact, unknown
from hibi_engine.facts.reasons import Reason

from ..cache import Table
from .lost_words import key_of, lost_words
from .past import Past, last_name, line_of


class _Answer(Struct, array_like=True, gc=False):
    held: Fact | None = None  # the fact as it was
    is_cut_off: bool = False  # it was written before a shallow clone begins


def settle(facts: list[Judged], past: Past) -> list[Judged]:
    answers: Table[_Answer] = past.tip.snapshots.cache.table("doubts", _Answer)
    keys = {index: _key(one, past) for index, one in enumerate(facts) if one.fact.is_in_doubt}
    unasked = {key: facts[index] for index, key in keys.items() if answers.get(key) is None}
    fresh = _ask(unasked, past)
    for key in () if past.is_incomplete else fresh:
        answers.put(key, fresh[key])
    settled = list(facts)
    for index, key in keys.items():
        fact, answer = facts[index].fact, fresh.get(key) or answers.get(key) or _Answer()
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
    past.mainline.prefetch({doubt.doc for doubt in doubts.values()})
    origins = {key: past.trail(doubt)[-1] for key, doubt in doubts.items()}
    answers = {key: _Answer(is_cut_off=not origin.is_own) for key, origin in origins.items()}
    words = {key: key_of(doubt.fact.word) for key, doubt in doubts.items() if key_of(doubt.fact.word)}
    wanted = {max(0, origins[key].step - back) for key in words for back in (0, 1)}
    lost = lost_words(past.mainline, wanted, set(words.values())) if words else {}
    tries = {}
    for key, doubt in doubts.items():
        until = lost.get(words[key], 0) if key in words else past.mainline.last
        if steps := [step for step in _steps(doubt, origins[key].step, until, past) if step < until]:
            tries[key] = steps

    def at_origin(keys: list[str]) -> list[Fact | None]:
        facts = ((past.fact_at(doubts[key], step) for step in tries[key]) for key in keys)
        return [next((fact for fact in then if fact and fact.state == "holds"), None) for then in facts]

    by_step = sorted(tries, key=tries.__getitem__)
    batches = [list(keys) for _, keys in groupby(by_step, key=lambda key: tries[key][0])]
    for keys, facts in past.each(at_origin, batches, list[Fact | None]):
        answers.update({key: _Answer(fact) for key, fact in zip(keys, facts, strict=True) if fact})
    return answers


def _steps(doubt: Judged, written: int, until: int, past: Past) -> list[int]:
    """Those worth an old index. An author who changed the code too may have seen the commit's parent."""
    file = doubt.fact.evidence.file if doubt.fact.evidence else ""
    blob = partial(past.mainline.blob, file)
    steps = [written]
    if written and (until == written or blob(written) != blob(written - 1)):
        steps.append(written - 1)
    if not blob(past.mainline.last) or (doubt.fact.word and not past.has_word(doubt.fact.word)):
        return steps
    return [step for step in steps if _bears_on(doubt, file, step, past)]


def _bears_on(doubt: Judged, file: str, step: int, past: Past) -> bool:
    """Whether the file of its evidence was different then, in its line or in the uses of its name."""
    fact, mainline = doubt.fact, past.mainline
    old, new = mainline.blob(file, step), mainline.blob(file, mainline.last)
    if old == new or not old:
        return old != new
    before, after = mainline.data(file, old), mainline.data(file, new)
    name = last_name(fact).encode(errors="replace")
    line = line_of(after, fact.evidence)
    is_lacking = fact.at == doubt.statement.at and key_of(fact.subject) not in past.words(doubt)
    if is_lacking and line and line in before:
        return False  # what a list lacks was there when the list was written
    if name not in before:
        return name in after or not fact.word
    return before.count(name) != after.count(name) or line not in before
