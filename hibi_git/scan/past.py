"""The history of a snapshot's facts: where each was written, and what it was at any step."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any, TypeVar

from hibi_engine.facts.judging import Judged
from hibi_engine.facts.model import Evidence, Fact
from hibi_engine.facts.summary import Summary, around
from hibi_engine.facts.wording import wording, wording_around
from hibi_engine.text import Text, digest

from .. import parallel
from ..git import MissingObject
from ..snapshot import Snapshot
from .lost_words import key_of
from .mainline import Mainline, Origin
from .scanner import Scanner

T = TypeVar("T")
R = TypeVar("R")


class Past:
    def __init__(self, scanner: Scanner, tip: Snapshot, summaries: dict[str, Summary]) -> None:
        self.scanner, self.tip, self.summaries = scanner, tip, summaries
        self._now = scanner.project(tip)
        self._trails: dict[tuple[str, bytes], list[Origin]] = {}
        self._committed: dict[str, bytes] = {}

    @cached_property
    def mainline(self) -> Mainline:
        """Read only when the cache cannot answer."""
        return Mainline(self.tip)

    def text(self, doc: str) -> Text:
        return self.tip.snapshots.text(doc, self._now.files[doc])

    def has_word(self, word: str) -> bool:
        """Whether the product's source has it now."""
        return bool(self._now.index.files.with_word(key_of(word).decode()))

    def words(self, judged: Judged) -> bytes:
        """Those by which its place is known in other versions. In a sample they are of its line."""
        summary, text, at = self.summaries[judged.doc], self.text(judged.doc), judged.fact.at
        passage = None if around(summary.samples, at[0]) else around(summary.passages, at[0])
        return wording_around(text.content, at, passage or text.span_of_lines(*text.lines_of(at)))

    def was_committed(self, judged: Judged) -> bool:
        """Whether the last commit's version of the page has its words."""
        if judged.doc not in self._committed:
            text = self.tip.snapshots.at(self.tip.commit).readable(judged.doc)
            self._committed[judged.doc] = wording(text.content.encode()) if text else b""
        return self.words(judged) in self._committed[judged.doc]

    def trail(self, judged: Judged) -> list[Origin]:
        key = judged.doc, self.words(judged)
        if key not in self._trails:
            self._trails[key] = self.mainline.trail(*key)
        return self._trails[key]

    def fact_at(self, judged: Judged, step: int) -> Fact | None:
        return self.fact_in(judged, self.mainline.snapshot(step), step)

    def fact_in(self, judged: Judged, snapshot: Snapshot, step: int) -> Fact | None:
        """Against any snapshot, with the page where it was at the step."""
        trail = self.trail(judged)
        doc = next((origin.path for origin in trail if origin.step <= step), trail[-1].path)
        try:
            return judged.against(self.scanner.probe(snapshot), doc)
        except MissingObject:
            self.mainline.is_incomplete = True
            return None

    @property
    def is_incomplete(self) -> bool:
        """Whether an answer may be wrong for want of an old file. It is then not kept."""
        return "mainline" in vars(self) and self.mainline.is_incomplete

    def each(self, work: Callable[[T], R], items: Sequence[T], kind: Any) -> Iterator[tuple[T, R]]:
        """Ask history about many things, on several cores."""

        def noted(item: T) -> tuple[R, bool]:
            return work(item), self.is_incomplete

        console = self.tip.snapshots.console
        for item, (result, is_incomplete) in parallel.each(
            noted, items, tuple[kind, bool], console, "Reading history", 2
        ):
            self.mainline.is_incomplete |= is_incomplete
            yield item, result

    def key(self, judged: Judged, state: str) -> str:
        """For a cache. It stays the same while the rest of the page is edited, if `state` does."""
        fact, words = judged.fact, self.words(judged).decode(errors="replace")
        return digest(state, self._depth, judged.doc, judged.kind.name, fact.subject, fact.message, words)

    @cached_property
    def _depth(self) -> str:
        return " ".join(sorted(self.tip.repo.shallow_commits))


def last_name(fact: Fact) -> str:
    """The word that the code would have for its subject."""
    names = re.findall(r"-{0,2}\w+(?:-\w+)*", fact.word or fact.subject)
    return names[-1] if names else fact.subject


def line_of(data: bytes, evidence: Evidence | None) -> bytes:
    lines = data.splitlines() if evidence and evidence.line else []
    return lines[evidence.line - 1].strip() if evidence and 0 < evidence.line <= len(lines) else b""
