"""The command line: typer wiring, and the one error handler.

Each command has a module for its options. Only this package touches the process: see `process`.
"""

import gc
import os
import sys
from importlib import import_module
from typing import Any, NoReturn

import typer
from typer.core import TyperGroup

from hibi_engine.errors import HibiError

from .. import render
from ..results import Result
from . import original
from .shared import COMPLETING, session, shared_options

# In the order of --help. Each has a module here for its options, and one in `render.human` for its result.
COMMANDS = (
    "scan",
    "init",
    "record",
    "check",
    "list",
    "show",
    "review",
    "reanchor",
    "retire",
    "revoke",
    "ignore",
    "supersede",
    "archive",
    "coverage",
    "log",
    "blame",
    "history",
    "sync",
    "import",
    "gate",
    "hooks",
    "allow",
    "doctor",
    "schema",
    "completions",
    "version",
)
_MODULES = {"list": "listing", "import": "importing"}  # Python has taken these names
HELP = """Keep documentation honest: anchor a sentence to the code it describes, and learn when they part.

\b
Exit codes: 0 clean, 2 a stale claim gates, 1 any error.
Example:
  hibi record --doc README.md --doc-quote "retries 5 times" --code retry.py::MAX_RETRIES
  hibi check
"""
SETTINGS = {"help_option_names": ["-h", "--help"], "max_content_width": 110}


class Commands(TyperGroup):
    """Builds only the command that is run, because start-up is most of a small check."""

    def list_commands(self, ctx: Any) -> list[str]:
        return list(COMMANDS)

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if "--json" in args and "--pretty" in args:
            args = ["--format=json-pretty" if word in ("--json", "--pretty") else word for word in args]
        return super().parse_args(ctx, original.translated("", args, _with_value(self)))

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if not ctx.resilient_parsing:
            original.refuse_command(args[0])
        name, command, rest = super().resolve_command(ctx, args)
        if name and command and not ctx.resilient_parsing:
            rest = original.translated(name, rest, _with_value(command))
        return name, command, rest

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in COMMANDS:
            return None
        session.action, session.module = cmd_name, _MODULES.get(cmd_name, cmd_name)
        app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
        app.command(cmd_name)(getattr(import_module(f".{session.module}", __name__), f"{cmd_name}_command"))
        command = typer.main.get_command(app)
        command.params += self.params
        return command


def _with_value(command: Any) -> set[str]:
    """The options that take the next word."""
    options = (one for one in command.params if not getattr(one, "is_flag", True))
    return {name for one in options for name in one.opts}


def root() -> Commands:
    return Commands(
        name="hibi", help=HELP, params=shared_options(), context_settings=SETTINGS, rich_markup_mode=None
    )


def main() -> NoReturn:
    gc.set_threshold(300_000, 4)  # most runs are short, and keep nearly all that they make
    try:
        status = run(sys.argv[1:])
        sys.stdout.flush()
    except KeyboardInterrupt:
        status = 130
    except BrokenPipeError:
        status = session.status
    sys.stderr.flush()
    os._exit(status)  # skips freeing every object, which takes as long as a check


def run(arguments: list[str]) -> int:
    """Run one command line, and return its exit code."""
    session.reset()
    render.prepare_streams()
    if COMPLETING in os.environ:
        from typer.completion import completion_init  # type: ignore[attr-defined]

        completion_init()
    try:
        synonyms = {"": ["--help"], "help": ["--help"], "--version": ["version"]}
        arguments = synonyms.get(" ".join(arguments), arguments)
        result = root().main(arguments, prog_name="hibi", standalone_mode=False, complete_var=COMPLETING)
        if not isinstance(result, Result):
            return int(result or 0)
        session.status = getattr(result, "exit_code", 0)
        session.save_caches()
        render.emit(result, session.output, session.module)
        if failure := getattr(result, "failure", None):  # of a part of the work
            render.warn(failure)
        return session.status
    except (BrokenPipeError, SystemExit) as ending:
        if isinstance(ending, SystemExit):
            return int(ending.code or 0)
        raise
    except typer.Abort:
        raise KeyboardInterrupt from None
    except Exception as error:
        if os.environ.get("HIBI_TRACEBACK"):
            raise
        session.status = 1
        session.read_format(arguments)
        render.fail(_as_advice(error), session.action, session.output)
        return 1
    finally:
        session.effects.close()


def _as_advice(error: Exception) -> HibiError:
    if isinstance(error, HibiError):
        return error
    if isinstance(error, typer.TyperException):
        message = getattr(error, "format_message", error.__str__)()
        return HibiError(message, f"Run `{' '.join(filter(None, ('hibi', session.action)))} --help`.")
    if isinstance(error, OSError):
        return HibiError(
            f"{error.filename or 'a file'}: {error.strerror or error}", "Check its permissions, and the disk."
        )
    if isinstance(error, MemoryError):
        return HibiError("hibi ran out of memory", "Narrow the work with --doc, or give it more.")
    hint = "This is a fault in hibi. Set HIBI_TRACEBACK=1 to see where, and report it."
    return HibiError(f"internal error: {type(error).__name__}: {error}", hint)
