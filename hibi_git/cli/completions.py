"""The options of `hibi completions`."""

from typing import Annotated, Literal

from typer import Argument

from .shared import COMPLETING


def completions_command(
    shell: Annotated[Literal["bash", "zsh", "fish", "powershell"], Argument(help="Which shell.")],
) -> None:
    """Print a script that completes commands and claim ids.

    \b
    Example:
      eval "$(hibi completions bash)"
    """
    from typer.completion import get_completion_script  # type: ignore[attr-defined]

    print(get_completion_script(prog_name="hibi", complete_var=COMPLETING, shell=shell))
