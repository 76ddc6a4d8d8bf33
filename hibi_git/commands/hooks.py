"""`hibi hooks`: install and uninstall git hooks, and do the work of the pre-push one."""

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


def publish(workspace: Workspace, address: str, data: bytes) -> PublishResult:
    """A ledger that cannot go is no reason to hold the branch back."""
    from ..sync.pre_push import publish_ahead
    from ..sync.remote import Remote

    remote, pushed = Remote(workspace.repo, address), 0
    try:
        pushed = publish_ahead(workspace, remote, data).pushed
    except HibiError as error:
        workspace.console.warn(f"your claims were not published: {error.message}")
    return PublishResult(remote=remote.label, pushed=pushed)
