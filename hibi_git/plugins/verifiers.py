"""Running verifiers. Notes pass through no review, so only what `.claims/verifiers.json` lists is run."""

import tempfile
from collections.abc import Sequence
from contextlib import ExitStack
from functools import cache, cached_property
from pathlib import Path

from msgspec.structs import replace

from hibi_engine.errors import HibiError
from hibi_engine.events import Verifier
from hibi_engine.policy import Verdict
from hibi_engine.remarks import ChangedEvidence, VerifierRun

from .. import config
from ..check.report import verifier_note
from ..git import worktree
from ..git.settings import environment_outside
from ..resolver.protocol import RpcRequest, VerifyParams, VerifyResult
from ..snapshot import Index, Snapshot, WorkingTree
from ..workspace import Workspace
from . import consent
from .client import Fault
from .host import Resolvers, with_advice
from .process import Child, ending
from .registry import Resolver
from .wire import assertion

SHOWN_LINES = 20


def verified(
    workspace: Workspace,
    snapshot: Snapshot,
    verdicts: Sequence[Verdict],
    seconds: float,
    resolvers: Resolvers | None,
) -> list[Verdict]:
    """The verdicts, with what their verifiers say."""
    due = [
        verdict
        for verdict in verdicts
        if verdict.event.terms.verifiers and verdict.status == "in-force" and verdict.doc.holds
    ]
    with ExitStack() as stack:
        runner = _Runner(workspace, snapshot, seconds, stack, resolvers)
        done = {
            verdict.id: runner.verify(verdict)
            for verdict in workspace.console.track(due, "Running verifiers")
        }
    runs = (one for verdict in done.values() for one in verdict.remarks.verifiers)
    for one in dict.fromkeys(runs):
        if one.outcome in ("no-result", "unlisted"):
            workspace.console.warn(verifier_note(one))
    return [done.get(verdict.id, verdict) for verdict in verdicts]


class _Runner:
    def __init__(
        self,
        workspace: Workspace,
        snapshot: Snapshot,
        seconds: float,
        stack: ExitStack,
        resolvers: Resolvers | None,
    ) -> None:
        self.workspace, self.snapshot, self.seconds, self.stack = workspace, snapshot, seconds, stack
        self.resolvers = resolvers
        self.allowed = set(config.verifiers(workspace.repo.root))
        self.command = cache(self._command)

    def verify(self, verdict: Verdict) -> Verdict:
        runs = []
        for verifier in verdict.event.terms.verifiers:
            if verifier not in self.allowed:
                where = "" if isinstance(self.snapshot, WorkingTree) else "the working tree's "
                detail = f"was not run: it is not in {where}{config.VERIFIERS}"
                runs.append(VerifierRun(verifier.kind, verifier.ref, "unlisted", detail))
            elif verifier.kind == "command":
                runs.append(self.command(verifier.ref))
            else:
                verdict, result = self._external(verdict, verifier)
                runs.append(result)
        outcomes = {one.outcome for one in runs}
        ungraded = verdict.remarks.ungraded or bool(outcomes & {"no-result", "unlisted"})
        verdict = replace(verdict, remarks=replace(verdict.remarks, verifiers=tuple(runs), ungraded=ungraded))
        if "refuted" in outcomes or verdict.behavior == "refuted":
            return replace(verdict, behavior="refuted")
        return replace(verdict, behavior="supported") if outcomes == {"supported"} else verdict

    def _command(self, command: str) -> VerifierRun:
        folder = self._folder
        try:
            child = Child(command, folder, self._environment)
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

    def _external(self, verdict: Verdict, verifier: Verifier) -> tuple[Verdict, VerifierRun]:
        unanswered = VerifierRun(verifier.kind, verifier.ref, "no-result")
        runner = next((one for one in self._runners if verifier.kind in one.verifier_kinds), None)
        if runner is None:
            return verdict, replace(
                unanswered, detail=f"was not run: no working resolver runs {verifier.kind}"
            )
        changes = [
            ChangedEvidence(one.path, one.kind, one.detail) for one in verdict.remarks.changed_evidence
        ]
        params = VerifyParams(assertion(verdict, self.snapshot), verifier, changes)
        try:
            result = runner.client.ask(RpcRequest(0, "verify", params), VerifyResult)
        except Fault as fault:
            return verdict, replace(unanswered, detail=f"gave no result: {runner.name} {fault}")
        verdict = with_advice(verdict, runner, result.advisories)
        if result.behavior not in ("supported", "refuted"):
            return verdict, replace(
                unanswered, detail=f"gave no result: {runner.name} says {result.behavior}"
            )
        if result.behavior == "supported" and self.resolvers and self.resolvers.is_edited(runner):
            return verdict, replace(unanswered, detail=f"does not count: this change edits {runner.name}")
        detail = f"was {result.behavior} by {runner.name}"
        return verdict, replace(
            unanswered, outcome=result.behavior, detail=detail, output="\n".join(result.notes)
        )

    @cached_property
    def _runners(self) -> list[Resolver]:
        """A runner reads files by itself, so for another snapshot it starts again, in the checkout."""
        if not self.resolvers:
            return []
        if self.resolvers.refusal:
            self.resolvers.fail(
                HibiError(f"a verifier needs a resolver, and {self.resolvers.refusal}", consent.HINT)
            )
            return []
        if isinstance(self.snapshot, WorkingTree):
            return self.resolvers.running
        return self.resolvers.start_in(self._folder, self.stack)

    @cached_property
    def _environment(self) -> dict[str, str]:
        return environment_outside(self.workspace.repo)

    @cached_property
    def _folder(self) -> Path:
        if isinstance(self.snapshot, WorkingTree):
            return Path(self.snapshot.root)
        scratch = tempfile.TemporaryDirectory(prefix="hibi-", ignore_cleanup_errors=True)
        folder = Path(self.stack.enter_context(scratch), "checkout")
        folder.mkdir()
        commit = None if isinstance(self.snapshot, Index) else self.snapshot.commit
        worktree.check_out(self.snapshot.repo, commit, folder)
        return folder
