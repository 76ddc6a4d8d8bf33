"""One review. Each decision is in the ledger as soon as it is made, and can be taken back."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple

from hibi_engine.errors import HibiError
from hibi_engine.events import Event
from hibi_engine.policy import Verdict

from .. import files
from ..check.checker import Resolvers
from ..record import attesting
from ..record.misquotes import refuse_misquotes
from ..record.revising import Moves
from ..record.writer import Writer
from ..results import Data
from ..snapshot import WorkingTree
from ..workspace import Workspace
from . import editor, fixing
from .agenda import Scope, agenda, in_scope, needs_answer
from .question import Question

Answer = Literal["confirmed", "narrowed", "repointed", "edited", "fixed", "retired", "skipped"]


class Decision(Data):
    claim_id: str
    answer: Answer
    event_id: str | None
    text: str


class Step(NamedTuple):
    """What one key did."""

    decisions: list[Decision]
    events: list[Event]
    files: dict[str, tuple[bytes, bytes]]  # before and after


class Session:
    def __init__(
        self,
        workspace: Workspace,
        scope: Scope,
        ref: str | None,
        at: str | None,
        everywhere: bool,
        resolvers: Resolvers | None = None,
    ) -> None:
        self._resolvers = resolvers
        self.workspace, self.scope, self.everywhere, self._at = workspace, scope, everywhere, at
        self.force = False  # whether a sentence that quotes an old value may be attested
        self.steps: list[Step] = []
        self.opening = writer = self._writer()
        self.ref = ref or f"review at {writer.snapshot.commit[:12] or 'the start'}"
        self.root = workspace.repo.root if isinstance(writer.snapshot, WorkingTree) else None
        # Settled once: DOC:LINE means another claim after an edit.
        self._ids = [verdict.id for verdict in in_scope(writer.checker, scope)]

    @cached_property
    def neighbours(self) -> fixing.Neighbours:
        """As the review found them, in its scope or not."""
        return fixing.by_document(self.opening.checker.verdicts())

    @property
    def decisions(self) -> list[Decision]:
        return [decision for step in self.steps for decision in step.decisions]

    def open_verdicts(self, writer: Writer | None = None) -> list[Verdict]:
        checker = (writer or self._writer()).checker
        verdicts = checker.verdicts(id for id in self._ids if id in checker.ledger.claims)
        return [verdict for verdict in verdicts if needs_answer(verdict, self.scope)]

    def agenda(self) -> list[list[Question]]:
        """What is undecided, as the files are now."""
        writer, settled = self._writer() if self.steps else self.opening, {d.claim_id for d in self.decisions}
        return agenda(
            writer, [verdict for verdict in self.open_verdicts(writer) if verdict.id not in settled]
        )

    def questions(self, claims: Sequence[str]) -> list[Question]:
        """Of those that still need an answer, as the files are now. An answer attests that very state."""
        writer = self._writer()
        writer.reread(*claims)
        verdicts = writer.checker.verdicts(id for id in claims if id in writer.ledger.claims)
        return [Question(writer, verdict) for verdict in verdicts if needs_answer(verdict, self.scope)]

    def question(self, claim: str) -> Question | None:
        return next(iter(self.questions([claim])), None)

    def confirm(
        self, questions: Sequence[Question], answer: Answer = "confirmed", more: Moves | None = None
    ) -> None:
        specs = {one.id: one.spec(self.ref, more) for one in questions}
        write = lambda writer: [attesting.reanchor(writer, id, spec) for id, spec in specs.items()]  # noqa: E731
        with self._step() as step:
            self._publish(step, questions[0].writer, write, answer)

    def retire(self, question: Question) -> None:
        with self._step() as step:
            self._publish(
                step, question.writer, lambda w: w.retire(question.id, self.ref), "retired", question
            )

    def skip(self, question: Question) -> None:
        with self._step() as step:
            step.decisions.append(Decision(question.id, "skipped", None, question.sentence))

    def fix(self, questions: Sequence[Question], bystanders: Sequence[Verdict] = ()) -> None:
        """Correct the sentences and attest them, or do neither. `bystanders` hold, and share a sentence."""
        corrections = [fixing.correction(one) for one in questions]
        others = [Question(questions[0].writer, verdict) for verdict in bystanders]
        specs = {
            one.id: one.spec(self.ref, {0: [fixing.shifted(one.doc, corrections)]})
            for one in (*questions, *others)
            if one.doc
        }
        root, paths = self._require_root(), {one.file for one in corrections}
        before = {path: files.place_of(root, path).read_bytes() for path in paths}
        with self._step() as step:
            try:
                fixing.apply(root, corrections)
                writer = self._writer()
                writer.reread(*specs)
                self._require_same_code(writer, [*questions, *others], paths)
                self._publish(
                    step, writer, lambda w: [attesting.reanchor(w, *one) for one in specs.items()], "fixed"
                )
            except BaseException:
                self._restore({} if step.events else before)
                raise
            step.files.update(self._edits(before))

    def edit(self, question: Question) -> Question | None:
        """Attests a sentence that was changed and is still known. Otherwise, gives the question anew."""
        root, path = self._require_root(), question.document
        place = files.place_of(root, path)
        before = {path: place.read_bytes()}
        with self._step() as step:
            try:
                editor.edit(self.workspace.repo, place, question.line or question.event.sides[0].line or 1)
            finally:
                step.files.update(self._edits(before))
            if not (now := self.question(question.id)):
                step.decisions.append(Decision(question.id, "edited", None, question.event.text))
                return None
            if self._same_code(now.writer, question, set()):
                now = Question(
                    now.writer, now.verdict, {at: spots for at, spots in question.moves.items() if at}
                )
            is_reworded = now.sentence != question.sentence and not now.misquotes
            if now.lost or not is_reworded or now.changes != question.changes:
                return now
            spec = now.spec(self.ref)
            self._publish(step, now.writer, lambda writer: attesting.reanchor(writer, now.id, spec), "edited")
        return None

    def undo(self) -> Step | None:
        if not self.steps:
            return None
        step = self.steps[-1]
        for path, (_, after) in step.files.items():
            if files.place_of(self._require_root(), path).read_bytes() != after:
                raise HibiError(f"{path} was edited since, so this cannot be undone", "Use `hibi revoke`.")
        writer = self._writer()
        writer.reread(*(event.subject for event in step.events))
        for event in step.events:
            writer.revoke(event, reason="undone in review")
        writer.publish("Undo")
        self._restore({path: before for path, (before, _) in step.files.items()})
        return self.steps.pop()

    def _writer(self) -> Writer:
        return Writer(self.workspace, self._at, self.everywhere, self._resolvers)

    @contextmanager
    def _step(self) -> Iterator[Step]:
        step = Step([], [], {})
        try:
            yield step
        finally:
            if step.decisions or step.files:
                self.steps.append(step)

    def _publish(
        self,
        step: Step,
        seen: Writer,
        write: Callable[[Writer], object],
        answer: Answer,
        about: Question | None = None,
    ) -> None:
        writer = seen.afresh(self.everywhere)  # on the files as they were shown
        write(writer)
        if not self.force:
            refuse_misquotes(writer)
        writer.publish("Review")
        step.events.extend(writer.events)
        for event in writer.events:
            text = getattr(event, "text", about.sentence if about else "")
            step.decisions.append(Decision(event.subject, answer, event.id, text))

    def _require_root(self) -> Path:
        if not self.root:
            raise HibiError("there is no working tree to edit", "Check the commit out, and leave out --at.")
        return self.root

    def _same_code(self, writer: Writer, question: Question, edited: set[str]) -> bool:
        spots = (spot.file for at, spots in question.moves.items() if at for spot in spots)
        paths = {*spots, *(found.file for found in question.found[1:] if found.span)} - edited
        return all(writer.snapshot.blob(path) == question.snapshot.blob(path) for path in paths)

    def _require_same_code(self, writer: Writer, questions: Sequence[Question], edited: set[str]) -> None:
        if not all(self._same_code(writer, question, edited) for question in questions):
            raise HibiError("the code changed while it was being reviewed", "Look at it again.")

    def _edits(self, before: dict[str, bytes]) -> dict[str, tuple[bytes, bytes]]:
        now = {path: files.place_of(self._require_root(), path).read_bytes() for path in before}
        return {path: (data, now[path]) for path, data in before.items() if data != now[path]}

    def _restore(self, before: dict[str, bytes]) -> None:
        for path in self._edits(before):
            files.write_bytes(self._require_root(), path, before[path])
