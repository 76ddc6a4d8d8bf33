"""External resolvers, for the length of one command: grading and advice."""

from collections.abc import Iterable
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from hibi_engine.errors import HibiError
from hibi_engine.model import BUILT_IN_KINDS
from hibi_engine.policy import Case
from hibi_engine.remarks import Advisory

from ..config import RESOLVERS
from ..console import warn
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

    def grade(self, case: Case, snapshot: Snapshot) -> Case:
        if not case.visible:
            return case
        kinds = {kind for side in case.event.sides for kind in kinds_of(side)}
        waiting = kinds.difference(BUILT_IN_KINDS)
        silent = []
        for one in self.running:
            # One that failed early never said its kinds, and may have been meant for any that is built in.
            unheard = one.client.fault and one.entry.override and not (one.kinds or one.advisory)
            mine = set() if one.advisory else kinds & one.kinds
            if not unheard and not (mine if case.doc.holds else mine.intersection(BUILT_IN_KINDS)):
                continue
            try:
                result = _resolve(one, case, snapshot)
                if result.verdict:
                    case, kinds = merged(case, one, result.verdict, snapshot), kinds - mine
                elif mine & waiting:
                    silent.append(one.name)
            except Fault as fault:
                return self._ungraded(case, f"the resolver {one.name} {fault}", FAULT_HINT, fatal=True)
            case = with_advice(
                case, one, result.advisories + (result.verdict.advisories if result.verdict else [])
            )
        if (waiting := waiting & kinds) and case.doc.holds:
            faults = "".join(f"; {one.name} {one.client.fault}" for one in self.running if one.client.fault)
            why = faults + "".join(f"; {name} gave no verdict" for name in silent)
            return self._ungraded(
                case,
                f"no resolver graded the selector kind {', '.join(sorted(waiting))}{why}",
                FAULT_HINT if why else f"List one for it in {RESOLVERS}, or run `hibi retire {case.id}`.",
                fatal=bool(faults)
                or (case.status == "in-force" and case.event.terms.enforcement == "enforced"),
            )
        return case

    def advise(self, case: Case, snapshot: Snapshot) -> Case:
        for one in self.running:
            if one.advisory and not one.client.fault and _advises_on(one, case):
                try:
                    case = with_advice(case, one, _resolve(one, case, snapshot).advisories)
                except Fault as fault:
                    self._warn(one.name, f"the resolver {one.name} {fault}")
            elif one.client.fault:
                self._warn(one.name, f"the resolver {one.name} {one.client.fault}")
        return case

    def _ungraded(self, case: Case, cause: str, hint: str, fatal: bool) -> Case:
        if fatal and self._strict:
            raise HibiError(f"cannot grade {case.id}: {cause}", hint)
        self._warn(cause, cause)
        return replace(case, remarks=replace(case.remarks, ungraded=True, notes=(*case.remarks.notes, cause)))

    def _warn(self, topic: str, message: str) -> None:
        if not self._said & {topic, message}:
            self._said |= {topic, message}
            warn(message)


def with_advice(case: Case, resolver: Resolver, advisories: Iterable[Advisory]) -> Case:
    if not (kept := resolver.admitted(advisories)):
        return case
    return replace(case, remarks=replace(case.remarks, advisories=case.remarks.advisories + kept))


def _advises_on(resolver: Resolver, case: Case) -> bool:
    return resolver.advises_on_all or any(kinds_of(side) & resolver.kinds for side in case.event.sides)


def _resolve(resolver: Resolver, case: Case, snapshot: Snapshot) -> ResolveResult:
    return resolver.client.ask(RpcRequest(0, "resolve", resolve_params(case, snapshot)), ResolveResult)
