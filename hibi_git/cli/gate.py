"""The options of `hibi gate`."""

from functools import partial
from typing import Annotated

from typer import Option

from ..gate.settings import Mode, Weaken, read_settings
from ..results import Result
from . import process
from .hook_input import hook_input
from .shared import session


def gate_command(
    refs: Annotated[
        list[str] | None, Option("--refs", metavar="GLOB", help="In place of hibi.gate.refs. Repeatable.")
    ] = None,
    mode: Annotated[Mode | None, Option(help="In place of hibi.gate.mode.")] = None,
    timeout: Annotated[str | None, Option(metavar="SECONDS", help="In place of hibi.gate.timeout.")] = None,
    weaken: Annotated[Weaken | None, Option(help="In place of hibi.gate.weaken.")] = None,
) -> Result:
    """Judge a push, as a pre-receive hook.

    It reads git's lines of OLD NEW REF, and exits 0 to accept. It prints plain text, also into a pipe.

    \b
    Example:
      hibi hooks install pre-receive
      echo $(git rev-parse main topic) refs/heads/main | hibi gate
    """
    from ..commands.gate import gate
    from ..gate.deadline import OutOfTime
    from ..gate.push import shared_umask

    session.output.format = session.output.format or "human"
    settings = read_settings(session.workspace.repo, refs or (), mode, timeout, weaken)
    session.effects.enter_context(process.umask(partial(shared_umask, session.workspace.repo)))
    deadline = partial(process.deadline, error=OutOfTime)
    return gate(session.workspace, settings, hook_input("pre-receive"), deadline, session.output.hints)
