"""A review on a terminal: show a change, then take one key for each sentence that rests on it."""

import re
from collections.abc import Callable
from functools import partial

from hibi_engine.errors import HibiError

from ...results import commit_infos
from ...review.as_json import changes_of, is_routine
from ...review.changes import CodeChange
from ...review.question import Question
from ...review.session import Answer, ReachesEveryBranch, Session
from .. import Output
from ..keys import read_key
from ..terminal import Terminal, count
from ..wording import blame
from . import asking
from .review import DIFF_LINES, code_change, rule

WHOLE = 5_000
Choice = tuple[str, Callable[[], Question | None]]  # its label, and what gives the question to go on with


class Quit(Exception):
    pass


class Dialogue:
    def __init__(self, session: Session, output: Output) -> None:
        self.session, self.screen = session, Terminal(output)
        self.groups: list[list[str]] = []
        self.group: list[str] = []
        self.seen: set[CodeChange] = set()  # in this group
        self.listed: dict[str, str] = {}  # the sentences that were shown with them
        self.is_cut = False

    def run(self) -> None:
        try:
            while claim := self._next():
                self._review(claim)
        except Quit:
            pass
        finally:
            if self.groups:
                self.screen.line()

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
        question = next(iter(self.session.questions([claim])), None)
        if not question:
            return group.remove(claim)
        if group is not self.group:
            self._open(group)
        while question:
            self._present(question)
            question = self._answer(question)
        return None

    def _waiting(self) -> list[str]:
        settled = {decision.claim_id for decision in self.session.decisions}
        return [id for id in self.group if id not in settled]

    def _open(self, group: list[str]) -> None:
        self.group, self.seen, self.is_cut, screen = group, set(), False, self.screen
        questions = self.session.questions(self._waiting())
        self.listed = {question.id: question.sentence for question in questions}
        screen.line()
        rule(screen, f"Change {self.groups.index(group) + 1} of {len(self.groups)}")
        self._show(changes_of(questions))
        commits = commit_infos(self.session.workspace.repo, (one.row.broken_by for one in questions))
        for cause in list(dict.fromkeys(filter(None, (blame(one.row, commits) for one in questions))))[:3]:
            screen.paragraph((cause, "dim"), indent=2)
        if len(questions) > 1:
            screen.line()
            screen.line((f"{count(len(questions), 'sentence')} rest on it:", "bold"))
            for question in questions:
                asking.statement(screen, question, "  ")

    def _show(self, changes: list[CodeChange], limit: int = DIFF_LINES) -> None:
        for change in changes:
            self.is_cut |= code_change(self.screen, change, limit)
        self.seen.update(changes)

    def _present(self, question: Question) -> None:
        self.screen.line()
        self._show([change for change in question.changes if change not in self.seen])
        turn = f"{self.group.index(question.id) + 1}/{len(self.group)} " * (len(self.group) > 1)
        asking.statement(self.screen, question, (f"? {turn}", "bold cyan"))
        asking.options(self.screen, question)

    def _answer(self, question: Question) -> Question | None:
        choices = self._choices(question)
        asking.menu(self.screen, {key: label for key, (label, _) in choices.items() if label})
        while (key := read_key() or "q") not in choices:
            pass
        before = len(self.session.steps)
        try:
            after = self._attempt(choices[key][1], question)
        except HibiError as error:
            self.screen.paragraph(
                self.screen.sign("gating"), f" {error.message}. {error.hint or ''}", indent=2
            )
            return next(iter(self.session.questions([question.id])), None)
        for step in self.session.steps[before:]:
            if step.decisions:
                answer, many = step.decisions[0].answer, len(step.decisions)
                sign = self.screen.sign("warning" if answer == "skipped" else "clean")
                self.screen.line("  ", sign, f" {answer.capitalize()}", f" {many} sentences" * (many > 1))
        return after

    def _attempt(self, act: Callable[[], Question | None], question: Question) -> Question | None:
        try:
            return act()
        except ReachesEveryBranch:
            self.screen.paragraph(
                ("The trunk has this claim as it is here, so this would apply on every branch.", "yellow"),
                indent=2,
            )
        asking.menu(self.screen, {"y": "do it", "a": "do it, and do not ask again", "n": "go back"})
        if (key := read_key()) not in ("y", "a"):
            return question
        self.session.everywhere = True
        try:
            return act()
        finally:
            self.session.everywhere = key == "a"

    def _choices(self, question: Question) -> dict[str, Choice]:
        session, choices = self.session, dict[str, Choice]()
        if question.lost:
            for number, one in enumerate(question.successors, 1):
                label = f"take {'it' if len(question.successors) == 1 else 'the first'}" * (number == 1)
                choices[str(number)] = label, partial(self._take, question.moved(question.focus, one.spot))
        if question.can_drop:
            choices["x"] = "drop this span", partial(question.moved, question.focus)
        if question.proposal and session.root:
            choices["f"] = "fix", partial(session.fix, [question])
        if question.can_confirm:
            answer: Answer = "repointed" if question.moves else "confirmed"
            choices["y"] = "still true", partial(session.confirm, [question], answer)
            if len(self._waiting()) > 1 and not question.moves:
                choices["a"] = "all true", partial(self._confirm_all, question)
            if question.narrower or question.looser:
                choices["n"] = "narrow", partial(self._narrow, question)
        if session.root and question.snapshot.blob(
            question.doc.file if question.doc else question.found[0].file
        ):
            choices["e"] = "edit", partial(session.edit, question)
        choices["p"] = "point elsewhere", partial(self._point, question)
        choices["r"] = "retire", partial(session.retire, question)
        choices["s"] = "skip", partial(session.skip, question)
        choices["u"] = "undo" * bool(session.steps or question.moves), partial(self._undo, question)
        choices["d"] = (
            "diff" * bool(question.changes and (self.is_cut or len(self.group) > 1)),
            partial(self._show_whole, question),
        )
        choices["q"] = "quit", self._quit
        choices["?"] = "help", partial(self._help, question)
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
            self.screen.paragraph("The sentence names nothing inside this code. Will less do?")
            by_key = {str(number): one for number, one in enumerate(question.looser, 1)}
            for key, one in by_key.items():
                asking.narrower(self.screen, question, key, one)
            asking.menu(self.screen, {", ".join(by_key): "take that one", "any other key": "goes back"})
            moves = by_key.get(read_key(), {})
        if not moves:
            return question
        self.session.confirm([question], "narrowed", moves)
        return None

    def _point(self, question: Question) -> Question | None:
        at, successors = question.focus, question.successors
        if not question.lost:
            asking.candidates(self.screen, successors, is_code=bool(at))
        forms = "FILE::SYMBOL or FILE:L10:L20" if at else "DOC:LINE or DOC::WORDS"
        try:
            typed = input(f"  {'A number, or ' * bool(successors)}{forms} (Enter goes back): ").strip()
        except EOFError:
            typed = ""
        if re.fullmatch("[1-9]", typed) and int(typed) <= len(successors):
            return question.moved(at, successors[int(typed) - 1].spot)
        return question.moved(at, question.spot(typed)) if typed else question

    def _undo(self, question: Question) -> Question | None:
        if question.moves:
            return Question(question.writer, question.verdict)
        step = self.session.undo()
        undone = (step.decisions[0].answer if step.decisions else "edited") if step else ""
        self.screen.line(
            "  ", self.screen.sign("warning"), f" Undone: {undone}" if step else " Nothing to undo"
        )
        return None

    def _show_whole(self, question: Question) -> Question:
        self._show(question.changes, WHOLE)
        return question

    def _help(self, question: Question) -> Question:
        asking.explain(self.screen)
        return question

    def _quit(self) -> None:
        raise Quit
