"""A review with a person: show a change, then take one key for each sentence that rests on it."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Protocol

from hibi_engine.errors import HibiError

from ..record.confining import ReachesEveryBranch
from ..record.misquotes import Misquoted
from ..record.revising import Moves
from .as_json import changes_of, is_routine
from .changes import CodeChange
from .question import Question
from .session import Answer, Session, Step

Act = Callable[[], Question | None]  # gives the question to go on with, if it is still open
Choice = tuple[str, Act]  # a key with no label works, but is not in the menu


class View(Protocol):
    """What the person sees, and what they type."""

    def group(self, number: int, total: int, questions: Sequence[Question]) -> None: ...

    def changes(self, changes: Sequence[CodeChange], whole: bool = False) -> None: ...

    def is_cut(self) -> bool:
        """Whether a part of this group's changes was left out."""

    def question(self, question: Question, unseen: Sequence[CodeChange], number: int, total: int) -> None: ...

    def key(self, labels: Mapping[str, str], allowed: Sequence[str] = ()) -> str:
        """Show the menu, and wait for a key: one of those allowed, if any are given. "" ends the input."""

    def looser(self, question: Question, by_key: Mapping[str, Moves]) -> None: ...

    def place(self, question: Question) -> str:
        """Ask where the side in focus should point."""

    def reaches_every_branch(self) -> None: ...

    def misquoted(self, refusal: Misquoted) -> None: ...

    def failed(self, error: HibiError) -> None: ...

    def done(self, step: Step) -> None: ...

    def undone(self, step: Step | None) -> None: ...

    def help(self) -> None: ...

    def close(self) -> None: ...


class Quit(Exception):
    pass


class Dialogue:
    def __init__(self, session: Session, view: View) -> None:
        self.session, self.view = session, view
        self.groups: list[list[str]] = []
        self.group: list[str] = []
        self.seen: set[CodeChange] = set()  # in this group
        self.listed: dict[str, str] = {}  # the sentences that were shown with them

    def run(self) -> None:
        try:
            while claim := self._next():
                self._review(claim)
        except Quit:
            pass
        finally:
            if self.groups:
                self.view.close()

    def _next(self) -> str | None:
        """An edit can unsettle other claims, so the list is drawn up again when it runs out."""
        settled = {decision.claim_id for decision in self.session.decisions}
        for _ in range(2):
            if claim := next((id for group in self.groups for id in group if id not in settled), None):
                return claim
            self.groups += [[question.id for question in group] for group in self.session.agenda()]
        return None

    def _review(self, claim: str) -> None:
        group = next(group for group in self.groups if claim in group)
        question = self.session.question(claim)
        if not question:
            group.remove(claim)
        elif group is not self.group:
            self._open(group)
        while question:
            unseen = [change for change in question.changes if change not in self.seen]
            self.view.question(question, unseen, group.index(claim) + 1, len(group))
            self.seen.update(unseen)
            question = self._answer(question)

    def _waiting(self) -> list[str]:
        settled = {decision.claim_id for decision in self.session.decisions}
        return [id for id in self.group if id not in settled]

    def _open(self, group: list[str]) -> None:
        self.group = group
        questions = self.session.questions(self._waiting())
        self.listed = {question.id: question.sentence for question in questions}
        self.seen = set(changes_of(questions))
        self.view.group(self.groups.index(group) + 1, len(self.groups), questions)

    def _answer(self, question: Question) -> Question | None:
        choices = self._choices(question)
        labels = {key: label for key, (label, _) in choices.items() if label}
        _, act = choices[self.view.key(labels, list(choices)) or "q"]
        before = len(self.session.steps)
        try:
            after = self._attempt(act, question)
        except HibiError as error:
            self.view.failed(error)
            return self.session.question(question.id)
        for step in self.session.steps[before:]:
            if step.decisions:
                self.view.done(step)
        return after

    def _attempt(self, act: Act, question: Question) -> Question | None:
        """Where a command would need `--force` or `--everywhere`, ask, and try again."""
        session = self.session
        try:
            return act()
        except Misquoted as refusal:
            self.view.misquoted(refusal)
            if self.view.key({"t": "it is true all the same", "any other key": "goes back"}) != "t":
                return session.question(question.id) if not question.moves else question
            session.force = True
            try:
                return self._attempt(act, question)
            finally:
                session.force = False
        except ReachesEveryBranch:
            self.view.reaches_every_branch()
            key = self.view.key({"y": "do it", "a": "do it, and do not ask again", "n": "go back"})
            if key not in ("y", "a"):
                return question
            session.everywhere = True
            try:
                return self._attempt(act, question)
            finally:
                session.everywhere = key == "a"

    def _choices(self, question: Question) -> dict[str, Choice]:
        session = self.session
        choices = self._repairs(question)
        if question.can_confirm:
            answer: Answer = "repointed" if question.moves else "confirmed"
            choices["y"] = "still true", partial(session.confirm, [question], answer)
            if len(self._waiting()) > 1 and not question.moves:
                choices["a"] = "all true", partial(self._confirm_all, question)
            if question.narrower or question.looser:
                choices["n"] = "narrow", partial(self._narrow, question)
        if session.root and question.snapshot.blob(question.document):
            choices["e"] = "edit", partial(session.edit, question)
        can_undo = session.steps or question.moves
        is_out_of_sight = question.changes and (self.view.is_cut() or len(self.group) > 1)
        choices["p"] = "point elsewhere", partial(self._point, question)
        choices["r"] = "retire", partial(session.retire, question)
        choices["s"] = "skip", partial(session.skip, question)
        choices["u"] = "undo" if can_undo else "", partial(self._undo, question)
        choices["d"] = "diff" if is_out_of_sight else "", partial(self._show_whole, question)
        choices["q"] = "quit", self._quit
        choices["?"] = "help", partial(self._help, question)
        return choices

    def _repairs(self, question: Question) -> dict[str, Choice]:
        """What hibi proposes: a successor, dropping a lost span, or a corrected sentence."""
        choices: dict[str, Choice] = {}
        label = "take it" if question.lost and len(question.successors) == 1 else "take the first"
        for number, one in enumerate(question.successors if question.lost else (), 1):
            moved = question.moved(question.focus, one.spot)
            choices[str(number)] = label if number == 1 else "", partial(self._take, moved)
        if question.can_drop:
            choices["x"] = "drop this span", partial(question.moved, question.focus)
        if question.proposal and self.session.root:
            choices["f"] = "fix", partial(self.session.fix, [question])
        return choices

    def _take(self, question: Question) -> Question | None:
        """A sentence was read in full when it was chosen. Code is shown first."""
        if not question.can_confirm or not self.seen.issuperset(question.changes):
            return question
        self.session.confirm([question], "repointed")
        return None

    def _confirm_all(self, question: Question) -> None:
        """Only what was on the screen, as it was there."""
        self.listed[question.id] = question.sentence
        shown = [
            one
            for one in self.session.questions(self._waiting())
            if self.listed.get(one.id) == one.sentence and self.seen.issuperset(one.changes)
        ]
        if agreed := [one for one in shown if is_routine(one) or (one.id == question.id and one.can_confirm)]:
            self.session.confirm(agreed)

    def _narrow(self, question: Question) -> Question | None:
        moves = question.narrower
        if not moves:
            by_key = {str(number): one for number, one in enumerate(question.looser, 1)}
            self.view.looser(question, by_key)
            key = self.view.key({", ".join(by_key): "take that one", "any other key": "goes back"})
            moves = by_key.get(key, {})
        if not moves:
            return question
        self.session.confirm([question], "narrowed", moves)
        return None

    def _point(self, question: Question) -> Question | None:
        typed = self.view.place(question)
        if re.fullmatch("[1-9]", typed) and int(typed) <= len(question.successors):
            return question.moved(question.focus, question.successors[int(typed) - 1].spot)
        return question.moved(question.focus, question.spot(typed)) if typed else question

    def _undo(self, question: Question) -> Question | None:
        if question.moves:
            return Question(question.writer, question.verdict)
        self.view.undone(self.session.undo())
        return None

    def _show_whole(self, question: Question) -> Question:
        self.view.changes(question.changes, whole=True)
        return question

    def _help(self, question: Question) -> Question:
        self.view.help()
        return question

    def _quit(self) -> None:
        raise Quit
