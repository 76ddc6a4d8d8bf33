"""Leave out the findings that a comment or the configuration dismisses, and warn of idle dismissals."""

from collections.abc import Callable, Sequence
from fnmatch import fnmatchcase

from hibi_engine.facts.dismissals import MARK
from hibi_engine.facts.judging import Judged
from hibi_engine.facts.reasons import Reason
from hibi_engine.facts.summary import Summary
from hibi_engine.text import Text

from ..config import CONFIG, Dismissal
from ..paths import matches_glob


class Dismissals:
    def __init__(self, summaries: dict[str, Summary], globs: Sequence[Dismissal]) -> None:
        self._summaries, self._globs = summaries, globs
        self._used: set[Dismissal | tuple[str, int]] = set()

    def reason(self, judged: Judged) -> str:
        """Why a false fact is dismissed, or "". One that lacks history may need its dismissal elsewhere."""
        fact, reasons = judged.fact, []
        if fact.state != "false" and fact.reason is not Reason.NO_HISTORY:
            return ""
        for comment in self._summaries[judged.doc].dismissals:
            if comment.hides(fact.subject, fact.at):
                self._used.add((judged.doc, comment.at))
                reasons.append(comment.reason)
        for glob in self._globs:
            is_kind = glob.kind in ("", judged.kind.name)
            if (
                is_kind
                and fnmatchcase(fact.subject, glob.subject or "*")
                and matches_glob(glob.path, judged.doc)
            ):
                self._used.add(glob)
                reasons.append(glob.reason)
        return reasons[0] if reasons and fact.state == "false" else ""

    def warnings(self, text_of: Callable[[str], Text], is_whole_scan: bool) -> list[str]:
        found = []
        for doc, summary in self._summaries.items():
            for comment in summary.dismissals:
                place = f"{doc}:{text_of(doc).line_at(comment.at)}"
                if not comment.reason:
                    found.append(f"{place}: a dismissal needs a reason. Write `{MARK}: REASON`.")
                elif (doc, comment.at) not in self._used:
                    found.append(f"{place}: this dismissal no longer hides anything. Delete it.")
        idle = (glob for glob in self._globs if is_whole_scan and glob not in self._used)
        return found + [
            f"{CONFIG}: the dismissal of {glob.path} no longer hides anything. Delete it." for glob in idle
        ]
