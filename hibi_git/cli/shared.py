"""The options that every command takes, before its name or after it."""

import os
from collections.abc import Callable
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from hibi_engine.errors import HibiError

from .. import render
from ..render import Format, Output

if TYPE_CHECKING:
    from ..workspace import Workspace

COMPLETING = "_HIBI_COMPLETE"  # set by a shell that asks for completions


class Session:
    """One run of the program."""

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        vars(self).clear()
        self.output = Output()
        self.output.hints = os.environ.get("HIBI_ADVICE") != "0"
        self.revision: str | None = None
        self.staged = False
        self.action = self.module = ""
        self.status = 0
        self.effects = ExitStack()  # on the process, which are undone when the run ends

    @cached_property
    def workspace(self) -> "Workspace":
        from ..plugins.resolving import has_manifest
        from ..workspace import Workspace
        from .process import no_certificates

        render.require_format(self.output, self.action)  # before anything is written
        with no_certificates():
            workspace = Workspace(Path.cwd(), render.console_for(self.output))
        self.output.repo, self.output.read = workspace.repo, self._read
        if has_manifest(workspace):
            self.supervise_children()
        return workspace

    def _read(self, path: str) -> str:
        snapshots = self.workspace.snapshots
        try:
            return snapshots.data(
                path, self.workspace.snapshot(self.revision, self.staged).blob(path)
            ).decode()
        except (HibiError, UnicodeError):
            return ""

    def supervise_children(self) -> None:
        """Until the run ends, because it may start resolvers or verifiers."""
        from .process import supervising

        self.effects.enter_context(supervising())

    def save_caches(self) -> None:
        if "workspace" in vars(self):
            self.workspace.save_caches()

    def read_format(self, arguments: list[str]) -> None:
        """A usage error stops the parser before it has seen the options, but is still reported as asked."""
        words = " ".join(arguments).replace("--format=", "--format ") + " "
        asked = (name for name in render.FORMATS if f"--format {name} " in words)
        self.output.format = "json" if "--json" in arguments else next(asked, self.output.format)


session = Session()


def shared_options() -> list[Any]:
    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    app.command()(_signature)
    return typer.main.get_command(app).params


def _option(*names: str, help: str, apply: Callable[[Any], None], **more: Any) -> Any:
    def callback(value: Any) -> None:
        if value:
            apply(value)

    return typer.Option(*names, help=help, callback=callback, expose_value=False, **more)


def _set(name: str, fixed: object = None) -> Callable[[Any], None]:
    return lambda value: setattr(session.output, name, value if fixed is None else fixed)


def _enter(folder: str) -> None:
    try:
        os.chdir(folder)
    except OSError as error:
        raise HibiError(
            f"cannot enter {folder}: {error.strerror}", "Check the directory given to -C."
        ) from None


def _signature(
    format: Annotated[
        Format | None,
        _option("--format", help="Default: human on a terminal, else json.", apply=_set("format")),
    ] = None,
    json: Annotated[
        bool, _option("--json", help="Short for --format json.", apply=_set("format", "json"))
    ] = False,
    explain: Annotated[
        bool,
        _option(
            "--explain", help="Show each selector's score, and the rule that decided.", apply=_set("explain")
        ),
    ] = False,
    no_hints: Annotated[
        bool, _option("--no-hints", help="Leave out remedies.", apply=_set("hints", False))
    ] = False,
    ascii: Annotated[
        bool, _option("--ascii", help="Draw with ASCII signs only.", apply=_set("ascii"))
    ] = False,
    color: Annotated[
        Literal["auto", "always", "never"] | None,
        _option("--color", help="Default: auto.", apply=_set("color")),
    ] = None,
    cwd: Annotated[
        str | None, _option("--cwd", "-C", metavar="DIR", help="Run as if started in DIR.", apply=_enter)
    ] = None,
) -> None:
    pass


def claim_argument(
    help: str = "A claim's id, a unique prefix of it, or DOC:LINE.", metavar: str = "ID"
) -> Any:
    return typer.Argument(metavar=metavar, help=help, show_default=False, autocompletion=_claim_ids)


def _claim_ids(incomplete: str) -> list[tuple[str, str]]:
    from ..console import printable

    try:
        claims = session.workspace.ledger().claims
    except HibiError:
        return []
    texts = {id: next(getattr(e, "text", "") for e in reversed(events)) for id, events in claims.items()}
    return [(id, printable(text[:60])) for id, text in texts.items() if id.startswith(incomplete)]


def _note_revision(revision: str | None) -> str | None:
    session.revision = revision
    return revision


Ref = Annotated[
    str | None,
    typer.Option(
        "--ref", metavar="REV", help="Read this commit, not the working tree.", callback=_note_revision
    ),
]
At = Annotated[str | None, typer.Option("--at", metavar="REV", help="Read the files from this commit.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Say what would happen, and write nothing.")]
Everywhere = Annotated[
    bool, typer.Option("--everywhere", help="Allow a change that weakens the claim on every branch at once.")
]
Force = Annotated[
    bool, typer.Option("--force", help="Attest a sentence though it quotes a value that the code has lost.")
]
AllowResolvers = Annotated[
    bool, typer.Option("--allow-resolvers", help="Start the resolvers this once, without `hibi allow`.")
]
Reason = Annotated[str, typer.Option(metavar="TEXT", help="Why, for the record.", show_default=False)]
Narrow = Annotated[bool, typer.Option("--narrow", help="Of a long span, pin only what the sentence names.")]
