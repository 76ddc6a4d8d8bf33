"""One whole scan of a snapshot, from choosing its pages to its findings."""

from collections.abc import Sequence

from hibi_engine.facts.judging import Judged
from hibi_engine.facts.model import unknown
from hibi_engine.facts.reasons import Reason

from .. import config
from ..paths import matches_glob
from ..workspace import Workspace
from .blaming import blame
from .dismissing import Dismissals
from .documents import selected
from .doubts import settle
from .findings import Finding, abandoned_pages
from .past import Past
from .scanner import Scanner

ABANDONED = (
    "{} has not been edited while much that it names went away, so it counts as a record of the past."
    " Edit it to have it judged again."
)


class Survey:
    def __init__(self, workspace: Workspace, ref: str | None, docs: Sequence[str]) -> None:
        self.snapshot = workspace.snapshot(ref)
        scanner = Scanner(workspace.snapshots)
        self.project = scanner.project(self.snapshot)
        paths = selected(workspace, self.snapshot, self.project.files, docs)
        self._settings = self._read_settings(workspace, ref)
        self.summaries = scanner.read(self.project, paths)
        past = Past(scanner, self.snapshot, self.summaries)
        self.text = past.text
        self.facts = _one_a_place(settle(scanner.judge(self.project, self.summaries), past))

        dismissals = Dismissals(self.summaries, self._settings.dismiss)
        reasons = [(one, dismissals.reason(one)) for one in self.facts if one.fact.state != "holds"]
        self.dismissed = [(one, reason) for one, reason in reasons if reason]
        self.warnings = dismissals.warnings(self.text, is_whole_scan=not docs)
        false = [one for one, reason in reasons if one.fact.state == "false" and not reason]
        false.sort(key=lambda one: (one.doc, one.fact.at))
        self.findings = list(map(Finding, false, blame(false, past)))
        self._set_aside([one for one in self.findings if one.blame.moved_out], Reason.FOREIGN)
        abandoned = abandoned_pages(self.findings, self.facts).difference(self.snapshot.edited)
        self._set_aside([one for one in self.findings if one.judged.doc in abandoned], Reason.PAST_PAGE)
        self.warnings += [ABANDONED.format(page) for page in sorted(abandoned)]
        if past.is_incomplete:
            self.warnings.append(
                "this repository lacks some old files, so findings may be missing. Run `git fsck`."
            )
        if cut_off := sum(one.fact.reason is Reason.NO_HISTORY for one in self.facts):
            self.warnings.append(
                f"this clone is shallow, so {cut_off:,} of the facts that need history stay unknown."
                " Run `git fetch --unshallow`."
            )

    def may_write(self, doc: str) -> bool:
        is_pristine = any(matches_glob(glob, doc) for glob in self._settings.pristine)
        return not is_pristine and not self.summaries[doc].is_generated

    def _read_settings(self, workspace: Workspace, ref: str | None) -> config.Config:
        if ref is None and workspace.repo.root:
            return config.settings(workspace.repo.root)
        text = self.snapshot.text(config.CONFIG)
        return config.parse(text.content.encode() if text else None)

    def _set_aside(self, findings: list[Finding], reason: Reason) -> None:
        """Make them unknown after all."""
        if aside := {id(finding.judged) for finding in findings}:
            self.findings = [finding for finding in self.findings if id(finding.judged) not in aside]
            self.facts = [
                one._replace(fact=unknown(one.fact.subject, one.fact.at, reason)) if id(one) in aside else one
                for one in self.facts
            ]


def _one_a_place(facts: list[Judged]) -> list[Judged]:
    """Two kinds can find the same words false."""
    kept, places = [], set()
    for one in facts:
        if one.fact.state == "false":
            if (one.doc, one.fact.at) in places:
                continue
            places.add((one.doc, one.fact.at))
        kept.append(one)
    return kept
