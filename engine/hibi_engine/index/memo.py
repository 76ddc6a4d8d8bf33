"""Remembers the resolver's answers, and ends the circles that imports and bases can go in."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from .answers import Answer, absent, unknown
from .files import SourceFiles
from .outline import Reason

T = TypeVar("T")
MAX_DEPTH = 40  # of questions that wait for one another; in real code it is a handful


class Memo:
    """An answer that is given again adds the files that it rests on to their trail again."""

    def __init__(self, files: SourceFiles) -> None:
        self._files = files
        self._final: dict[Hashable, tuple[Any, set[str]]] = {}
        # Those that may rest on a question that was still open. They last until the outermost is answered.
        self._provisional: dict[Hashable, Answer] = {}
        self._depth = 0
        self._guesses = 0  # how often such an answer has been given

    def kept(self, question: Hashable, ask: Callable[[], T]) -> T:
        """For a question that cannot lead back to itself, other than through `once`."""
        files = self._files
        answer: T
        if question in self._final:
            answer, trail = self._final[question]
        else:
            outer, trail, guesses = files.trail, set(), self._guesses
            files.trail = trail
            try:
                answer = ask()
            finally:
                files.trail = outer
            if self._guesses == guesses or not self._depth:
                self._final[question] = answer, trail
        files.trail |= trail
        return answer

    def once(self, question: Hashable, ask: Callable[[], Answer]) -> Answer:
        """A question that leads back to itself finds nothing there."""
        return self.kept(question, lambda: self._guarded(question, ask))

    def _guarded(self, question: Hashable, ask: Callable[[], Answer]) -> Answer:
        if question in self._provisional or self._depth >= MAX_DEPTH:
            self._guesses += 1
            return self._provisional.get(question) or unknown(Reason.TOO_DEEP)
        self._provisional[question] = absent("")
        self._depth += 1
        try:
            answer = self._provisional[question] = ask()
        finally:
            self._depth -= 1
            if not self._depth:
                self._provisional.clear()
        return answer
