"""External resolvers, for the length of one command: grading and advice."""

from collections.abc import Iterable
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from hibi_engine.errors import HibiError
from hibi_engine.model import BUILT_IN_KINDS
from hibi_engine.policy import Verdict
from hibi_engine.remarks import Advisory

from ..config import RESOLVERS
from ..console import warn_on_stderr as warn
from ..resolver.protocol import ResolveResult, RpcRequest
from ..snapshot import Snapshot
from .client import Fault
from .grading import merged
from .registry import Resolver, launch
from .wire import kinds_of, resolve_params

FAULT_HINT = f"Run its command from {RESOLVERS} by hand to see why; docs/resolvers.md has the protocol."


class Resolvers:
    def __init__(self, root: Path | None, stack: ExitStack, strict: bool) -> None:
        """Where `strict`, a claim that could not be graded is an error. Otherwise it is a warning."""
        self._root, self._stack, self._strict = root, stack, strict
        self._said: set[str] = set()

    @cached_property
    def running(self) -> list[Resolver]:
        resolvers = launch(self._root, self._stack)
        for one in resolvers:
            if one.refused:
                kinds = ", ".join(sorted(one.refused))
                warn(f'the resolver {one.name} may not grade {kinds} without "override": true in {RESOLVERS}')
        return resolvers

    def grade(self, verdict: Verdict, snapshot: Snapshot) -> Verdict:
        if not verdict.visible:
            return verdict
        kinds = {kind for side in verdict.event.sides for kind in kinds_of(side)}
        waiting = kinds.difference(BUILT_IN_KINDS)
        silent = []
        for one in self.running:
            # One that failed early never said its kinds, and may have been meant for any that is built in.
            unheard = one.client.fault and one.entry.override and not (one.kinds or one.advisory)
            mine = set() if one.advisory else kinds & one.kinds
            if not unheard and not (mine if verdict.doc.holds else mine.intersection(BUILT_IN_KINDS)):
                continue
            try:
                result = _resolve(one, verdict, snapshot)
                if result.verdict:
                    verdict, kinds = merged(verdict, one, result.verdict, snapshot), kinds - mine
                elif mine & waiting:
                    silent.append(one.name)
            except Fault as fault:
                return self._ungraded(verdict, f"the resolver {one.name} {fault}", FAULT_HINT, fatal=True)
            verdict = with_advice(
                verdict, one, result.advisories + (result.verdict.advisories if result.verdict else [])
            )
        if (waiting := waiting & kinds) and verdict.doc.holds:
            faults = "".join(f"; {one.name} {one.client.fault}" for one in self.running if one.client.fault)
            why = faults + "".join(f"; {name} gave no verdict" for name in silent)
            return self._ungraded(
                verdict,
                f"no resolver graded the selector kind {', '.join(sorted(waiting))}{why}",
                FAULT_HINT if why else f"List one for it in {RESOLVERS}, or run `hibi retire {verdict.id}`.",
                fatal=bool(faults)
                or (verdict.status == "in-force" and verdict.event.terms.enforcement == "enforced"),
            )
        return verdict

    def advise(self, verdict: Verdict, snapshot: Snapshot) -> Verdict:
        for one in self.running:
            if one.advisory and not one.client.fault and _advises_on(one, verdict):
                try:
                    verdict = with_advice(verdict, one, _resolve(one, verdict, snapshot).advisories)
                except Fault as fault:
                    self._warn(one.name, f"the resolver {one.name} {fault}")
            elif one.client.fault:
                self._warn(one.name, f"the resolver {one.name} {one.client.fault}")
        return verdict

    def _ungraded(self, verdict: Verdict, cause: str, hint: str, fatal: bool) -> Verdict:
        if fatal and self._strict:
            raise HibiError(f"cannot grade {verdict.id}: {cause}", hint)
        self._warn(cause, cause)
        return replace(
            verdict, remarks=replace(verdict.remarks, ungraded=True, notes=(*verdict.remarks.notes, cause))
        )

    def _warn(self, topic: str, message: str) -> None:
        if not self._said & {topic, message}:
            self._said |= {topic, message}
            warn(message)


def with_advice(verdict: Verdict, resolver: Resolver, advisories: Iterable[Advisory]) -> Verdict:
    if not (kept := resolver.admitted(advisories)):
        return verdict
    return replace(verdict, remarks=replace(verdict.remarks, advisories=verdict.remarks.advisories + kept))


def _advises_on(resolver: Resolver, verdict: Verdict) -> bool:
    return resolver.advises_on_all or any(kinds_of(side) & resolver.kinds for side in verdict.event.sides)


def _resolve(resolver: Resolver, verdict: Verdict, snapshot: Snapshot) -> ResolveResult:
    return resolver.client.ask(RpcRequest(0, "resolve", resolve_params(verdict, snapshot)), ResolveResult)
