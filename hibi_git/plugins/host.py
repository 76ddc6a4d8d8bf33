"""External resolvers, for the length of one command: grading and advice."""

from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from hibi_engine.errors import HibiError
from hibi_engine.ledger import Ledger
from hibi_engine.model import BUILT_IN_KINDS
from hibi_engine.policy import Verdict
from hibi_engine.remarks import Advisory

from .. import config
from ..check.rows import ResolverChange
from ..config import RESOLVERS
from ..resolver.protocol import ResolveResult, RpcRequest
from ..snapshot import Snapshot
from ..workspace import Workspace
from . import consent
from .client import Fault
from .grading import merged, unvouched
from .registry import Resolver, launch
from .sources import Sources, entries_at
from .wire import kinds_of, resolve_params

FAULT_HINT = f"Run its command from {RESOLVERS} by hand to see why; docs/resolvers.md has the protocol."


class Resolvers:
    def __init__(
        self,
        workspace: Workspace,
        ledger: Ledger,
        stack: ExitStack,
        allowed: bool,
        forks: Sequence[str] | None,
    ) -> None:
        self._workspace, self._stack, self._allowed = workspace, stack, allowed
        self._root, self._ledger = workspace.repo.root, ledger
        self._forks = None if forks is None else [workspace.snapshots.at(fork) for fork in forks]
        self._entries = config.resolvers(self._root)
        self._sources = Sources(workspace, self._root) if self._root else None
        self._said: set[str] = set()
        self.failure: HibiError | None = None  # for the first claim that had to be graded, and was not

    @cached_property
    def refusal(self) -> str:
        """Why nothing may start, or ""."""
        if self._allowed or not self._entries:
            return ""
        status = consent.status(self._workspace, self._sources)
        return str(status) if status.is_lacking else ""

    @cached_property
    def changes(self) -> list[ResolverChange]:
        """What the change under review does to the resolvers."""
        if self._forks is None or not self._sources:
            return []
        before = [entry.name for fork in self._forks[:1] for entry in entries_at(fork)]
        now = [entry.name for entry in self._entries]
        edited = [
            ResolverChange(entry.name, "edited" if entry.name in before else "added")
            for entry in self._entries
            if all(self._sources.differ(entry, fork) for fork in self._forks)
        ]
        return edited + [ResolverChange(name, "removed") for name in before if name not in now]

    def is_edited(self, resolver: Resolver) -> bool:
        return any(change.name == resolver.name for change in self.changes)

    @cached_property
    def running(self) -> list[Resolver]:
        resolvers = self.start_in(self._root, self._stack)
        for one in resolvers:
            if one.refused:
                kinds = ", ".join(sorted(one.refused))
                self._warn(
                    f'the resolver {one.name} may not grade {kinds} without "override": true in {RESOLVERS}'
                )
        return resolvers

    def start_in(self, folder: Path | None, stack: ExitStack) -> list[Resolver]:
        """The only place that starts a resolver."""
        if not (self._root and folder) or self.refusal:
            return []
        return launch(self._workspace, self._entries, stack, self._root, folder)

    def grade(self, verdict: Verdict, snapshot: Snapshot, is_earlier: bool = False) -> Verdict:
        """`is_earlier` says that the snapshot is one that the change is compared with."""
        if not verdict.visible:
            return verdict
        kinds = {kind for side in verdict.event.sides for kind in kinds_of(side)}
        if self.refusal:
            if self._needs_a_grader(verdict, kinds):
                verdict = replace(verdict, remarks=replace(verdict.remarks, needs_consent=True))
                return self._ungraded(verdict, self.refusal, consent.HINT, _is_enforced(verdict))
            return verdict
        silent = []
        for one in self.running:
            # One that failed early never said its kinds, and may have been meant for any that is built in.
            is_unheard = one.client.fault and one.entry.override and not (one.kinds or one.advisory)
            mine = set() if one.advisory else kinds & one.kinds
            if not is_unheard and not (mine if verdict.doc.holds else mine.intersection(BUILT_IN_KINDS)):
                continue
            if is_earlier and self.is_edited(one):  # or it could pass new drift off as old
                kinds = kinds - mine.difference(BUILT_IN_KINDS)
                continue
            try:
                verdict, is_graded = self._ask(one, verdict, snapshot)
            except Fault as fault:
                return self._ungraded(verdict, f"the resolver {one.name} {fault}", FAULT_HINT, fatal=True)
            if is_graded:
                kinds = kinds - mine
            elif mine.difference(BUILT_IN_KINDS):
                silent.append(one.name)
        waiting = kinds.difference(BUILT_IN_KINDS)
        if waiting and verdict.doc.holds and not (is_earlier and self.changes):
            return self._unanswered(verdict, waiting, silent)
        return verdict

    def earlier(self) -> "Earlier":
        return Earlier(self)

    def advise(self, verdicts: Sequence[Verdict], snapshot: Snapshot) -> list[Verdict]:
        return [self._advise(verdict, snapshot) for verdict in verdicts]

    def fail(self, error: HibiError) -> None:
        self.failure = self.failure or error

    def warn(self) -> None:
        """Say what kept resolvers from their work, where that does not fail the command."""
        if self.refusal:
            self._warn(f"{self.refusal}. {consent.HINT}")
        elif self.failure:
            self._warn(f"{self.failure.message}. {self.failure.hint}")

    def _ask(self, one: Resolver, verdict: Verdict, snapshot: Snapshot) -> tuple[Verdict, bool]:
        """The verdict with the resolver's answer in it, and whether that graded the claim."""
        result = _resolve(one, verdict, snapshot)
        if result.verdict:
            is_edited = self.is_edited(one)
            verdict = merged(verdict, one, result.verdict, snapshot, may_override=not is_edited)
            if is_edited and self._forks:
                verdict = unvouched(verdict, one, snapshot, self._forks, self._ledger)
        advisories = result.advisories + (result.verdict.advisories if result.verdict else [])
        return with_advice(verdict, one, advisories), result.verdict is not None

    def _advise(self, verdict: Verdict, snapshot: Snapshot) -> Verdict:
        for one in self.running:
            if one.advisory and not one.client.fault and _advises_on(one, verdict):
                try:
                    verdict = with_advice(verdict, one, _resolve(one, verdict, snapshot).advisories)
                except Fault as fault:
                    self._warn(f"the resolver {one.name} {fault}", one.name)
            elif one.client.fault:
                self._warn(f"the resolver {one.name} {one.client.fault}", one.name)
        return verdict

    def _needs_a_grader(self, verdict: Verdict, kinds: set[str]) -> bool:
        """As far as the manifest tells, without starting anything."""
        built_in = kinds.intersection(BUILT_IN_KINDS)
        if kinds != built_in and verdict.doc.holds:
            return True
        overriding = (entry.kinds for entry in self._entries if entry.override)
        return any(listed is None or built_in.intersection(listed) for listed in overriding)

    def _unanswered(self, verdict: Verdict, kinds: set[str], silent: Sequence[str]) -> Verdict:
        faults = "".join(f"; {one.name} {one.client.fault}" for one in self.running if one.client.fault)
        why = faults + "".join(f"; {name} gave no verdict" for name in silent)
        return self._ungraded(
            verdict,
            f"no resolver graded the selector kind {', '.join(sorted(kinds))}{why}",
            FAULT_HINT if why else f"List one for it in {RESOLVERS}, or run `hibi retire {verdict.id}`.",
            fatal=bool(faults) or _is_enforced(verdict),
        )

    def _ungraded(self, verdict: Verdict, cause: str, hint: str, fatal: bool) -> Verdict:
        if fatal:
            self.fail(HibiError(f"cannot grade {verdict.id}: {cause}", hint))
        remarks = replace(verdict.remarks, ungraded=True, notes=(*verdict.remarks.notes, cause))
        return replace(verdict, remarks=remarks)

    def _warn(self, message: str, topic: str = "") -> None:
        """Once for each topic."""
        if (topic or message) not in self._said:
            self._said.add(topic or message)
            self._workspace.console.warn(message)


class Earlier:
    """The resolvers, for the commits that a change is compared with."""

    def __init__(self, resolvers: Resolvers) -> None:
        self._resolvers = resolvers

    def grade(self, verdict: Verdict, snapshot: Snapshot) -> Verdict:
        return self._resolvers.grade(verdict, snapshot, is_earlier=True)


def with_advice(verdict: Verdict, resolver: Resolver, advisories: Iterable[Advisory]) -> Verdict:
    if not (kept := resolver.admitted(advisories)):
        return verdict
    return replace(verdict, remarks=replace(verdict.remarks, advisories=verdict.remarks.advisories + kept))


def _is_enforced(verdict: Verdict) -> bool:
    return verdict.status == "in-force" and verdict.event.terms.enforcement == "enforced"


def _advises_on(resolver: Resolver, verdict: Verdict) -> bool:
    return resolver.advises_on_all or any(kinds_of(side) & resolver.kinds for side in verdict.event.sides)


def _resolve(resolver: Resolver, verdict: Verdict, snapshot: Snapshot) -> ResolveResult:
    return resolver.client.ask(RpcRequest(0, "resolve", resolve_params(verdict, snapshot)), ResolveResult)
