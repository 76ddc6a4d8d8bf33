"""The history of a snapshot's facts: where each was written, and what it was at any step."""

from functools import cached_property

from hibi_engine.facts.judging import Judged
from hibi_engine.facts.model import Fact
from hibi_engine.facts.summary import Summary, around
from hibi_engine.facts.wording import wording, wording_around
from hibi_engine.text import Text, digest

from ..snapshot import Snapshot
from .mainline import Mainline, Origin
from .scanner import Scanner


class Past:
    def __init__(self, scanner: Scanner, tip: Snapshot, summaries: dict[str, Summary]) -> None:
        self.scanner, self.tip, self.summaries = scanner, tip, summaries
        self._files = scanner.project(tip).files
        self._trails: dict[tuple[str, bytes], list[Origin]] = {}
        self._committed: dict[str, bytes] = {}

    @cached_property
    def mainline(self) -> Mainline:
        """Read only when the cache cannot answer."""
        return Mainline(self.tip)

    def text(self, doc: str) -> Text:
        return self.tip.snapshots.text(doc, self._files[doc])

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
        return judged.against(self.scanner.project(snapshot, is_probe=True), doc)

    def key(self, judged: Judged, state: str) -> str:
        """For a cache. It stays the same while the rest of the page is edited, if `state` does."""
        fact, words = judged.fact, self.words(judged).decode(errors="replace")
        return digest(state, self._depth, judged.doc, judged.kind.name, fact.subject, fact.message, words)

    @cached_property
    def _depth(self) -> str:
        return " ".join(sorted(self.tip.repo.shallow_commits))
