"""gate and hooks."""

import sys
from typing import Annotated, Literal, cast

from typer import Argument, Option

from hibi_engine.errors import HibiError

from ..gate.settings import Mode, read_settings
from ..results import Result
from .shared import session


def gate_command(
    refs: Annotated[
        list[str] | None, Option("--refs", metavar="GLOB", help="In place of hibi.gate.refs. Repeatable.")
    ] = None,
    mode: Annotated[Mode | None, Option(help="In place of hibi.gate.mode.")] = None,
    timeout: Annotated[str | None, Option(metavar="SECONDS", help="In place of hibi.gate.timeout.")] = None,
) -> Result:
    """Judge a push, as a pre-receive hook.

    It reads git's lines of OLD NEW REF, and exits 0 to accept. It prints plain text, also into a pipe.

    \b
    Example:
      hibi hooks install pre-receive
      echo $(git rev-parse main topic) refs/heads/main | hibi gate
    """
    from ..commands.gate import gate

    session.output.format = session.output.format or "human"
    settings = read_settings(session.project.repo, refs or (), mode, timeout)
    return gate(session.project, settings, _hook_input("pre-receive"), session.output.hints)


def hooks_command(
    verb: Annotated[
        Literal["install", "uninstall", "print", "publish"], Argument(metavar="install|uninstall|print")
    ],
    names: Annotated[list[str], Argument(metavar="NAME...", help="pre-receive, pre-push or pre-commit.")],
) -> Result | None:
    """Install, uninstall or print git hooks.

    \b
    pre-receive  On a server: rejects a push that leaves a claim behind.
    pre-push     Publishes your claims with each `git push`, by `hibi hooks publish REMOTE`.
    pre-commit   Stops a commit that leaves a claim behind.

    A hook that is already there goes on running, and is put back when hibi's is uninstalled.

    \b
    Example:
      hibi hooks install pre-push pre-commit
    """
    from ..commands import hooks
    from ..hooks import NAMES, Name, script

    if verb == "publish":
        return hooks.publish(session.project, names[0], _hook_input("pre-push"))
    for name in names:
        if name not in NAMES:
            raise HibiError(f"hibi has no hook named {name}", f"Choose from {', '.join(NAMES)}.")
    chosen = cast(list[Name], names)
    if verb != "print":
        return (hooks.install if verb == "install" else hooks.uninstall)(session.project, chosen)
    if len(chosen) > 1:
        raise HibiError("a script is for one hook", "Name one.")
    sys.stdout.buffer.write(script(chosen[0]))
    return None


def _hook_input(name: str) -> bytes:
    if sys.stdin.isatty():
        raise HibiError(f"this reads what git gives a {name} hook", f"Run `hibi hooks install {name}`.")
    return sys.stdin.buffer.read()
