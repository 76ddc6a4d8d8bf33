"""`hibi hooks`: install and uninstall git hooks, and do the work that they ask for."""

import os
from collections.abc import Sequence
from typing import Literal

from hibi_engine.errors import HibiError

from ..git.settings import add_setting
from ..hooks import Hook, Name, Outcome
from ..results import Data, Result
from ..workspace import Workspace


class HookReport(Data):
    name: Name
    outcome: Outcome
    path: str
    foreign: bool  # another hook is kept running, or was put back or left alone


class HooksResult(Result, kw_only=True):
    action: Literal["hooks"] = "hooks"
    hooks: list[HookReport]


class PublishResult(Result, kw_only=True):
    action: Literal["publish"] = "publish"
    remote: str
    pushed: int
    server_said: list[str]


def install(workspace: Workspace, names: Sequence[Name]) -> HooksResult:
    repo = workspace.repo
    if "pre-commit" in names and not repo.root:
        raise HibiError("a bare repository makes no commits", "Install pre-commit in a clone.")
    reports = []
    for hook in (Hook(repo, name) for name in dict.fromkeys(names)):
        reports.append(HookReport(hook.name, hook.install(), str(hook.path), hook.kept.exists()))
    if "pre-receive" in names and not repo.config("receive.advertisePushOptions"):
        add_setting(repo, "receive.advertisePushOptions", "true")  # for hibi.skip
    return HooksResult(hooks=reports)


def uninstall(workspace: Workspace, names: Sequence[Name]) -> HooksResult:
    hooks = (Hook(workspace.repo, name) for name in dict.fromkeys(names))
    return HooksResult(hooks=[HookReport(h.name, h.uninstall(), str(h.path), h.path.exists()) for h in hooks])


def check_for_framework(workspace: Workspace, files: Sequence[str]) -> Result:
    """The check that a run of the pre-commit framework stands for.

    It passes `--from-ref` and `--to-ref` in variables. Only the files tell that it ran with `--all-files`.
    """
    from ..snapshot import Index
    from .check import Options, check

    options = Options()
    is_committing = "GIT_INDEX_FILE" in os.environ  # git sets it for the hooks of a commit
    if since := os.environ.get("PRE_COMMIT_FROM_REF"):
        options.since, options.ref = since, os.environ.get("PRE_COMMIT_TO_REF")
    elif is_committing or set(files) <= Index(workspace.snapshots).edited.keys():
        options.since, options.staged = "HEAD", True
    return check(workspace, options)


def publish(workspace: Workspace, address: str, data: bytes) -> PublishResult:
    """A ledger that cannot go is no reason to hold the branch back."""
    from ..sync.exchange import Exchange
    from ..sync.pre_push import publish_ahead
    from ..sync.remote import Remote

    remote, report = Remote(workspace.repo, address), Exchange()
    try:
        report = publish_ahead(workspace, remote, data)
    except HibiError as error:
        workspace.console.warn(f"your claims were not published: {error.message}")
    return PublishResult(remote=remote.label, pushed=report.pushed, server_said=report.server_said)
