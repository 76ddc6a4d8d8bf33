"""Remembers the resolver's answers, and ends the circles that imports and bases can go in."""

from collections.abc import Callable, Hashable

from .answers import Answer, absent, unknown
from .outline import Reason

MAX_DEPTH = 60  # of questions that wait for one another; in real code it is a handful


class Memo:
    def __init__(self, is_lasting: bool) -> None:
        """Unless it `is_lasting`, it forgets all whenever a question from outside has been answered."""
        self._is_lasting = is_lasting
        self._final: dict[Hashable, Answer] = {}
        # Those that rest on a question that was still open. They last until the outermost one is answered.
        self._provisional: dict[Hashable, Answer] = {}
        self._depth = 0
        self._guesses = 0  # how often such an answer has been given

    def once(self, question: Hashable, ask: Callable[[], Answer]) -> Answer:
        """A question that leads back to itself finds nothing there."""
        if answer := self._final.get(question):
            return answer
        if question in self._provisional or self._depth >= MAX_DEPTH:
            self._guesses += 1
            return self._provisional.get(question) or unknown(Reason.TOO_DEEP)
        self._provisional[question], guesses = absent(""), self._guesses
        self._depth += 1
        try:
            answer = self._provisional[question] = ask()
            if self._guesses == guesses or self._depth == 1:
                self._final[question] = answer
        finally:
            self._depth -= 1
            if not self._depth:
                self._provisional.clear()
                if not self._is_lasting:
                    self._final.clear()
        return answer
