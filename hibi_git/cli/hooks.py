"""The options of `hibi hooks`."""

import sys
from typing import Annotated, Literal, cast

from typer import Argument

from hibi_engine.errors import HibiError

from ..results import Result
from .hook_input import hook_input
from .shared import session


def hooks_command(
    verb: Annotated[
        Literal["install", "uninstall", "print", "publish", "check"],
        Argument(metavar="install|uninstall|print"),
    ],
    names: Annotated[
        list[str] | None, Argument(metavar="NAME...", help="pre-receive, pre-push or pre-commit.")
    ] = None,
) -> Result | None:
    """Install, uninstall or print git hooks.

    \b
    pre-receive  On a server: rejects a push that makes a claim stale.
    pre-push     Publishes your claims with each `git push`, by `hibi hooks publish REMOTE`.
    pre-commit   Stops a commit that makes a claim stale.

    The pre-commit framework runs `hibi hooks check FILE...`.

    A hook that is already there goes on running, and is put back when hibi's is uninstalled.

    \b
    Example:
      hibi hooks install pre-push pre-commit
    """
    from ..commands import hooks
    from ..hooks import NAMES, Name, script

    if verb == "check":
        session.module = "check"
        return hooks.check_for_framework(session.workspace, names or [])
    if not names:
        raise HibiError("no hook was named", f"Choose from {', '.join(NAMES)}.")
    if verb == "publish":
        return hooks.publish(session.workspace, names[0], hook_input("pre-push"))
    for name in names:
        if name not in NAMES:
            raise HibiError(f"hibi has no hook named {name}", f"Choose from {', '.join(NAMES)}.")
    chosen = cast(list[Name], names)
    if verb != "print":
        return (hooks.install if verb == "install" else hooks.uninstall)(session.workspace, chosen)
    if len(chosen) > 1:
        raise HibiError("a script is for one hook", "Name one.")
    sys.stdout.buffer.write(script(chosen[0]))
    return None
