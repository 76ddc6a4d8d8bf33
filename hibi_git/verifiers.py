"""Running verifiers. Notes pass through no review, so only what `.claims/verifiers.json` lists is run."""

import os
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack
from functools import cache, cached_property
from pathlib import Path

from msgspec.structs import replace

from hibi_engine.events import Verifier
from hibi_engine.policy import Case
from hibi_engine.remarks import ChangedEvidence, VerifierRun

from . import config
from .check.report import verifier_note
from .console import track, warn
from .git import run
from .project import Project
from .resolver.protocol import RpcRequest, VerifyParams, VerifyResult
from .resolvers import with_advice
from .resolvers.client import Fault
from .resolvers.process import Child, ending
from .resolvers.registry import Resolver, launch
from .resolvers.wire import assertion
from .snapshot import Index, Snapshot, WorkingTree

SHOWN_LINES = 20


def verified(project: Project, snapshot: Snapshot, cases: Sequence[Case], seconds: float) -> list[Case]:
    """The cases, with what their verifiers say."""
    due = [
        case for case in cases if case.event.terms.verifiers and case.status == "in-force" and case.doc.holds
    ]
    with ExitStack() as stack:
        runner = _Runner(project, snapshot, seconds, stack)
        done = {case.id: runner.verify(case) for case in track(due, "Running verifiers")}
    runs = (one for case in done.values() for one in case.remarks.verifiers)
    for one in dict.fromkeys(runs):
        if one.outcome in ("no-result", "unlisted"):
            warn(verifier_note(one))
    return [done.get(case.id, case) for case in cases]


class _Runner:
    def __init__(self, project: Project, snapshot: Snapshot, seconds: float, stack: ExitStack) -> None:
        self.project, self.snapshot, self.seconds, self.stack = project, snapshot, seconds, stack
        self.allowed = set(config.verifiers(project.repo.root))
        self.command = cache(self._command)

    def verify(self, case: Case) -> Case:
        runs = []
        for verifier in case.event.terms.verifiers:
            if verifier not in self.allowed:
                where = "the working tree's " * (not isinstance(self.snapshot, WorkingTree))
                detail = f"was not run: it is not in {where}{config.VERIFIERS}"
                runs.append(VerifierRun(verifier.kind, verifier.ref, "unlisted", detail))
            elif verifier.kind == "command":
                runs.append(self.command(verifier.ref))
            else:
                case, result = self._external(case, verifier)
                runs.append(result)
        outcomes = {one.outcome for one in runs}
        case = replace(case, remarks=replace(case.remarks, verifiers=tuple(runs)))
        if "refuted" in outcomes or case.behavior == "refuted":
            return replace(case, behavior="refuted")
        return replace(case, behavior="supported") if outcomes == {"supported"} else case

    def _command(self, command: str) -> VerifierRun:
        folder = self._folder
        try:
            child = Child(command, folder)
        except (OSError, ValueError) as error:
            return VerifierRun("command", command, "no-result", f"could not be started: {error}")
        try:
            status = child.wait(self.seconds)
        finally:
            output = "\n".join(child.kill().splitlines()[-SHOWN_LINES:])
        if status is None:
            detail = f"was stopped after {self.seconds:g} s; --verifier-timeout gives it longer"
            return VerifierRun("command", command, "no-result", detail, output)
        if status:
            return VerifierRun("command", command, "refuted", ending(status), output)
        return VerifierRun("command", command, "supported")

    def _external(self, case: Case, verifier: Verifier) -> tuple[Case, VerifierRun]:
        unanswered = VerifierRun(verifier.kind, verifier.ref, "no-result")
        runner = next((one for one in self._runners if verifier.kind in one.verifier_kinds), None)
        if runner is None:
            return case, replace(unanswered, detail=f"was not run: no working resolver runs {verifier.kind}")
        changes = [ChangedEvidence(one.path, one.kind, one.detail) for one in case.remarks.changed_evidence]
        params = VerifyParams(assertion(case, self.snapshot), verifier, changes)
        try:
            result = runner.client.ask(RpcRequest(0, "verify", params), VerifyResult)
        except Fault as fault:
            return case, replace(unanswered, detail=f"gave no result: {runner.name} {fault}")
        case = with_advice(case, runner, result.advisories)
        if result.behavior not in ("supported", "refuted"):
            return case, replace(unanswered, detail=f"gave no result: {runner.name} says {result.behavior}")
        detail = f"was {result.behavior} by {runner.name}"
        return case, replace(
            unanswered, outcome=result.behavior, detail=detail, output="\n".join(result.notes)
        )

    @cached_property
    def _runners(self) -> list[Resolver]:
        """A runner reads files by itself, so for another snapshot it starts again, in the checkout."""
        if not (resolvers := self.project.resolvers):
            return []
        if isinstance(self.snapshot, WorkingTree):
            return resolvers.running
        return launch(self.project.repo.root, self.stack, self._folder)

    @cached_property
    def _folder(self) -> Path:
        if isinstance(self.snapshot, WorkingTree):
            return Path(self.snapshot.root)
        scratch = tempfile.TemporaryDirectory(prefix="hibi-", ignore_cleanup_errors=True)
        folder = Path(self.stack.enter_context(scratch), "checkout")
        folder.mkdir()
        _check_out(self.snapshot, folder)
        return folder


def _check_out(snapshot: Snapshot, folder: Path) -> None:
    """With no trace in the repository: no worktree entry, no hook, no change to the index."""
    git_dir = snapshot.repo.git_dir.absolute()
    env = {"GIT_DIR": str(git_dir), "GIT_WORK_TREE": str(folder)}
    whole = "-c", "core.sparseCheckout=false", "-c", "core.splitIndex=false", "-c", "core.fsmonitor=false"
    if isinstance(snapshot, Index):
        index = os.environ.get("GIT_INDEX_FILE")
        env["GIT_INDEX_FILE"] = str(Path(snapshot.repo.root or "", index) if index else git_dir / "index")
    else:
        env["GIT_INDEX_FILE"] = str(folder.parent / "index")
        run(*whole, "read-tree", snapshot.commit, env=env)
    run(*whole, "-C", str(folder), "checkout-index", "--all", "--ignore-skip-worktree-bits", env=env)
