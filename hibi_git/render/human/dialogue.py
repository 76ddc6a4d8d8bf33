"""How a review looks on a terminal, and how its keys are read."""

from collections.abc import Mapping, Sequence

from hibi_engine.errors import HibiError

from ...phrases import count
from ...record.misquotes import Misquoted
from ...record.revising import Moves
from ...results import commit_infos
from ...review.as_json import changes_of
from ...review.changes import CodeChange
from ...review.question import Question
from ...review.session import Step
from .. import Output
from ..keys import read_key
from ..terminal import Terminal
from ..wording import blame
from . import asking
from .review import DIFF_LINES, code_change, rule

WHOLE_DIFF_LINES = 5_000
SHOWN_CAUSES = 3


class TerminalView:
    def __init__(self, output: Output) -> None:
        self.screen = Terminal(output)
        self._is_cut = False

    def group(self, number: int, total: int, questions: Sequence[Question]) -> None:
        screen, self._is_cut = self.screen, False
        screen.line()
        rule(screen, f"Change {number} of {total}")
        self.changes(changes_of(questions))
        if questions:
            commits = commit_infos(questions[0].snapshot.repo, (one.row.broken_by for one in questions))
            causes = dict.fromkeys(filter(None, (blame(one.row, commits) for one in questions)))
            for cause in list(causes)[:SHOWN_CAUSES]:
                screen.paragraph((cause, "dim"), indent=2)
        if len(questions) > 1:
            screen.line()
            screen.line((f"{count(len(questions), 'sentence')} rest on it:", "bold"))
            for question in questions:
                asking.statement(screen, question, "  ")

    def changes(self, changes: Sequence[CodeChange], whole: bool = False) -> None:
        for change in changes:
            self._is_cut |= code_change(self.screen, change, WHOLE_DIFF_LINES if whole else DIFF_LINES)

    def is_cut(self) -> bool:
        return self._is_cut

    def question(self, question: Question, unseen: Sequence[CodeChange], number: int, total: int) -> None:
        self.screen.line()
        self.changes(unseen)
        turn = f"{number}/{total} " if total > 1 else ""
        asking.statement(self.screen, question, (f"? {turn}", "bold cyan"))
        asking.options(self.screen, question)

    def key(self, labels: Mapping[str, str], allowed: Sequence[str] = ()) -> str:
        asking.menu(self.screen, labels)
        key = read_key()
        while key and allowed and key not in allowed:
            key = read_key()
        return key

    def looser(self, question: Question, by_key: Mapping[str, Moves]) -> None:
        self.screen.paragraph("The sentence names nothing inside this code. Will less do?")
        for key, moves in by_key.items():
            asking.narrower(self.screen, question, key, moves)

    def place(self, question: Question) -> str:
        if not question.lost:
            asking.candidates(self.screen, question.successors, is_code=bool(question.focus))
        forms = "FILE::SYMBOL or FILE:L10:L20" if question.focus else "DOC:LINE or DOC::WORDS"
        number = "A number, or " if question.successors else ""
        try:
            return input(f"  {number}{forms} (Enter goes back): ").strip()
        except EOFError:
            return ""

    def reaches_every_branch(self) -> None:
        warning = "The trunk has this claim as it is here, so this would apply on every branch."
        self.screen.paragraph((warning, "yellow"), indent=2)

    def misquoted(self, refusal: Misquoted) -> None:
        for one in refusal.misquotes:
            self.screen.paragraph((f"{one}.", "yellow"), indent=2)

    def failed(self, error: HibiError) -> None:
        self.screen.paragraph(self.screen.sign("gating"), f" {error.message}. {error.hint or ''}", indent=2)

    def done(self, step: Step) -> None:
        answer, many = step.decisions[0].answer, len(step.decisions)
        sign = self.screen.sign("warning" if answer == "skipped" else "clean")
        self.screen.line("  ", sign, f" {answer.capitalize()}", f" {many} sentences" if many > 1 else "")

    def undone(self, step: Step | None) -> None:
        answer = step.decisions[0].answer if step and step.decisions else "edited"
        self.screen.line(
            "  ", self.screen.sign("warning"), f" Undone: {answer}" if step else " Nothing to undo"
        )

    def help(self) -> None:
        asking.explain(self.screen)

    def close(self) -> None:
        self.screen.line()
