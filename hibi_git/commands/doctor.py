"""`hibi doctor`: what is wrong with this clone's set-up, and how to mend it."""

import shlex
import time
from collections.abc import Callable, Iterator
from typing import Literal

from hibi_engine.errors import HibiError
from hibi_engine.thresholds import LONG_PENDING_DAYS

from .. import config, hooks
from ..check.checker import Checker
from ..git.recovery import locks
from ..git.trunk import default_remote, is_guessed, trunks
from ..ledger import refs
from ..ledger.notes import describe_damage
from ..ledger.repair import restore_notes, rewind_refs, torn_refs
from ..plugins import consent
from ..results import Data, Result
from ..sync.outgoing import public_tips, publishable
from ..sync.remote import Remote
from ..workspace import Workspace


class Diagnosis(Data):
    name: str
    status: Literal["ok", "repaired", "warning", "error"]
    message: str
    command: str | None = None


class DoctorResult(Result, kw_only=True):
    action: Literal["doctor"] = "doctor"
    exit_code: Literal[0, 1]
    checks: list[Diagnosis]


def doctor(workspace: Workspace, repair: bool) -> DoctorResult:
    checks = list(_examine("ledger", _ledger, workspace, repair))
    if all(check.status != "error" for check in checks):
        checks += _examine("pending", _pending, workspace, repair)
    examinations = {"remote": _remote, "history": _history, "hooks": _hooks, "manifests": _manifests}
    for name, examination in examinations.items():
        checks += _examine(name, examination, workspace, repair)
    failed = any(check.status == "error" for check in checks)
    return DoctorResult(ok=not failed, exit_code=1 if failed else 0, checks=checks)


Examination = Callable[[Workspace, bool], Iterator[Diagnosis]]


def _examine(name: str, examination: Examination, workspace: Workspace, repair: bool) -> Iterator[Diagnosis]:
    """One fault does not hide the others."""
    try:
        yield from examination(workspace, repair)
    except HibiError as error:
        yield _failed(name, error)


def _ledger(workspace: Workspace, repair: bool) -> Iterator[Diagnosis]:
    store = workspace.store
    for lock in locks(workspace.repo, (refs.NOTES, refs.KEPT)):
        message = "the ledger is locked; if no git or hibi command is running, the lock is stale"
        yield Diagnosis("ledger", "warning", message, f"rm {shlex.quote(str(lock))}")
    if torn := torn_refs(workspace.repo):
        if repair:
            rewind_refs(workspace.repo, torn)
        for name, tip in torn.items():
            outcome = "; what that commit added is lost, unless `hibi sync` brings it back" if repair else ""
            message = f"{name} {'pointed' if repair else 'points'} to {tip}, which is damaged{outcome}"
            yield Diagnosis("ledger", "repaired" if repair else "error", message, "hibi doctor --repair")
        if not repair:
            return
    if damaged := store.read().unrepaired:
        hopeless = restore_notes(store) if repair else []
        for (key, _), cause in damaged.items():
            lost = "; it stays only in the ledger's history" if key in hopeless else ""
            message = describe_damage(key, cause, "was" if repair else "is") + lost
            yield Diagnosis("ledger", "repaired" if repair else "error", message, "hibi doctor --repair")
        if not repair:
            return
    kept, notes = workspace.repo.ref(refs.KEPT), workspace.repo.ref(refs.NOTES)
    if store.union([kept]).ids - store.union([notes]).ids:
        if repair:
            store.write("Merge ledgers")
        message = f"git took events out of {refs.NOTES}; hibi still reads them from {refs.KEPT}"
        yield Diagnosis("ledger", "repaired" if repair else "warning", message, "hibi doctor --repair")
    ledger = workspace.ledger()
    yield Diagnosis("ledger", "ok", f"claims: {len(ledger.claims):,}, events: {len(ledger.headings):,}")


def _pending(workspace: Workspace, repair: bool) -> Iterator[Diagnosis]:
    """Old events that have been in force on no branch that this clone knows."""
    ledger, cutoff = workspace.ledger(), time.time() - LONG_PENDING_DAYS * 86_400
    checker = Checker(workspace, ledger, workspace.snapshot())
    old = {
        event.id: event
        for claim, events in ledger.claims.items()
        if checker.standing(claim).event is None
        for event in events
        if event.time < cutoff
    }
    tips = public_tips(workspace, workspace.repo.refs("refs/heads/").values())
    if stuck := sorted(old.keys() - publishable(workspace, ledger, old.keys(), tips).keys()):
        message = f"events that have reached no branch in {LONG_PENDING_DAYS} days: {len(stuck):,}"
        yield Diagnosis("pending", "warning", message, f"hibi revoke {' '.join(stuck[:100])}")


def _remote(workspace: Workspace, repair: bool) -> Iterator[Diagnosis]:
    if (name := default_remote(workspace.repo)) is None:
        yield Diagnosis("remote", "ok", "none, so the ledger is in this repository only")
        return
    remote = Remote(workspace.repo, name)
    if remote.has_refspec():
        yield Diagnosis("remote", "ok", f"`git fetch` brings the claims of {name}")
    else:
        status: Literal["repaired", "warning"] = "repaired" if repair and remote.add_refspec() else "warning"
        yield Diagnosis("remote", status, f"{name} lacks the ledger's fetch refspec", "hibi doctor --repair")
    fetched = workspace.repo.ref(remote.destinations()[0].tracking)
    unsent = workspace.store.current().ids - workspace.store.union([fetched]).ids
    if unsent and (unsent := unsent - workspace.ledger().revoked):
        yield Diagnosis(
            "remote", "warning", f"events that {name} does not have: {len(unsent):,}", "hibi sync"
        )


def _history(workspace: Workspace, repair: bool) -> Iterator[Diagnosis]:
    if workspace.repo.shallow_commits:
        message = "this clone is shallow, and a verdict may need more"
        yield Diagnosis("history", "warning", message, "git fetch --unshallow")
    trunk = ", ".join(trunks(workspace.repo)) or "still to be made"
    if is_guessed(workspace.repo):
        command = f"git remote set-head {shlex.quote(default_remote(workspace.repo) or '')} --auto"
        yield Diagnosis("history", "warning", f"the trunk may be {trunk}, but nothing says so", command)
    else:
        yield Diagnosis("history", "ok", f"the trunk is {trunk}")


def _hooks(workspace: Workspace, repair: bool) -> Iterator[Diagnosis]:
    for problem in (problems := hooks.problems(workspace.repo)):
        yield Diagnosis("hooks", "warning", problem.message, problem.command)
    if not problems:
        installed = [name for name in hooks.NAMES if hooks.Hook(workspace.repo, name).is_installed]
        yield Diagnosis("hooks", "ok", ", ".join(installed) or "none installed")


def _manifests(workspace: Workspace, repair: bool) -> Iterator[Diagnosis]:
    for error in (errors := config.problems(workspace.repo.root)):
        yield _failed("manifests", error)
    if not errors:
        yield Diagnosis("manifests", "ok", "nothing in .claims/ is malformed")
        allowed = consent.status(workspace)
        if allowed.is_lacking:
            yield Diagnosis("resolvers", "warning", str(allowed), "hibi allow")
        elif allowed.state == "given":
            yield Diagnosis("resolvers", "ok", str(allowed))


def _failed(name: str, error: HibiError) -> Diagnosis:
    return Diagnosis(name, "error", f"{error.message}. {error.hint or ''}".strip())
