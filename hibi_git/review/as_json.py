"""The review as data, with the commands that answer it, for whoever has no terminal."""

from collections.abc import Iterator, Sequence

from msgspec import UNSET, UnsetType

from hibi_engine.policy import Severity

from ..check.events import Pinned
from ..check.rows import Action, Proposal
from ..record import narrowing
from ..record.revising import command, flags
from ..record.spec import Spec
from ..record.suggestions import Suggestion, suggestion
from ..results import Data, Location
from . import fixing
from .changes import CodeChange
from .question import Question
from .session import Session


class Item(Data):
    """A sentence that rests on a group's changes."""

    claim_id: str
    severity: Severity
    text: str
    location: Location
    broken_by: str | None
    mentioned: list[str]  # its names and values that the change touches
    notes: list[str]
    answers: list[Action]
    now: str | UnsetType = UNSET  # what the sentence has become
    proposal: Proposal | UnsetType = UNSET
    narrower: list[Pinned] | UnsetType = UNSET
    successors: list[Suggestion] | UnsetType = UNSET


class Group(Data):
    changes: list[CodeChange]
    claims: list[Item]
    all_true: str | UnsetType = UNSET  # one command for the claims that need nothing but confirming


def group(questions: Sequence[Question], session: Session) -> Group:
    ref = session.ref
    backing = flags(Spec(ref=ref))  # a claim that needs more, a span or a TTL, has a command of its own
    plain = [one.id for one in questions if is_routine(one) and flags(one.spec(ref)) == backing]
    all_true = command(questions[0].writer.checker, "reanchor", *plain, *backing) if plain[1:] else UNSET
    return Group(changes_of(questions), [_item(one, session) for one in questions], all_true)


def changes_of(questions: Sequence[Question]) -> list[CodeChange]:
    return list(dict.fromkeys(change for one in questions for change in one.changes))


def is_routine(question: Question) -> bool:
    """Whether it may be confirmed with others. One that has what the change touched needs its own look."""
    return (
        not question.lost
        and not question.misquotes
        and not (question.row.mentioned and question.found[0].holds)
        and question.can_confirm
    )


def _item(question: Question, session: Session) -> Item:
    row, ref = question.row, session.ref
    return Item(
        question.id,
        row.severity,
        question.event.text,
        row.locations.doc,
        row.broken_by,
        row.mentioned or [],
        row.notes,
        list(_answers(question, session)),
        question.sentence if row.doc == "changed" else UNSET,
        question.proposal or UNSET,
        narrowing.shown(question.snapshot, question.narrower) or UNSET,
        _successors(question, ref) if question.lost else UNSET,
    )


def _successors(question: Question, ref: str) -> list[Suggestion]:
    """A command has to place every lost side, so it takes the likeliest span for the others."""
    rest, first = question.moved(question.focus), question.focus
    while rest.lost:
        rest = rest.moved(rest.focus, *(one.spot for one in rest.successors[:1]))
    checker = question.writer.checker
    return [
        suggestion(checker, question.verdict, first, one, {**rest.moves, first: [one.spot]}, ref)
        for one in question.successors
    ]


def _answers(question: Question, session: Session) -> Iterator[Action]:
    checker, claim, ref = question.writer.checker, question.id, session.ref
    reanchor = command(checker, "reanchor", claim, *flags(question.spec(ref)))
    if session.root and question.is_certain and fixing.certain([question], session.neighbours)[0]:
        why = "One value changed, and the sentence does nothing but state it."
        yield Action("fix", "Take the proposed sentence", why, command(checker, "review", "--fix", claim))
    if question.can_confirm and question.misquotes:
        why = "This is refused while the sentence quotes the old value."
        yield Action("confirm", "Correct the sentence first", why, reanchor)
    elif question.can_confirm:
        why = "The review backs it, so trust is kept."
        yield Action("confirm", "It is true, or you have edited it", why, reanchor)
    if question.can_confirm and question.narrower and not question.misquotes:
        narrow = command(checker, "reanchor", claim, *flags(question.spec(ref, question.narrower)))
        yield Action("narrow", "It is true; pin only what it names", "It will gate less often.", narrow)
    find = command(checker, "reanchor", claim, "--suggest")
    yield Action("point", "It is about something else", "This lists spans, each with its command.", find)
    retire = command(checker, "retire", claim, f"--reason={ref}")
    yield Action("retire", "It no longer applies", "It then stops gating.", retire)
