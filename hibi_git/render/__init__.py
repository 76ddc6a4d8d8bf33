"""Results, written out. A format's module has a `show_<action>(result, output)` for each that it can show."""

import io
import sys
from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING, Literal, get_args

import msgspec

from hibi_engine.errors import HibiError

from .. import console, paths
from ..errors import BadBatch
from ..results import EntryError, Failure, Result

if TYPE_CHECKING:
    from ..git import Repository

Format = Literal["human", "compact", "json", "json-pretty", "markdown", "github", "sarif"]
FORMATS: tuple[Format, ...] = get_args(Format)
REPORT_FORMATS = ("markdown", "github", "sarif")


class Output:
    """How the user asked for results to be written."""

    def __init__(self) -> None:
        self.format: Format | None = None
        self.color: Literal["auto", "always", "never"] = "auto"
        self.explain = False
        self.hints = True
        self.ascii = False
        self.repo: Repository | None = None
        self.read: Callable[[str], str] = lambda path: ""  # a file of the snapshot that the command read

    @property
    def chosen(self) -> Format:
        return self.format or ("human" if sys.stdout.isatty() else "json")

    def place(self, file: str, line: int | None = None) -> str:
        """FILE:LINE, from the current directory."""
        shown = paths.shown(self.repo.root, self.repo.start, file) if self.repo else file
        return console.printable(shown) + (f":{line}" if line else "")


def prepare_streams() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


def console_for(output: Output) -> console.Console:
    def bar(description: str, total: int) -> console.Progress:
        from .terminal import progress_bar

        return progress_bar(output, description, total)

    return console.Console(console.warn_on_stderr, bar if sys.stderr.isatty() else None)


def require_format(output: Output, action: str) -> None:
    if output.chosen in REPORT_FORMATS and not hasattr(
        import_module(f".{output.chosen}", __name__), f"show_{action}"
    ):
        raise HibiError(
            f"`hibi {action}` has no {output.chosen} format", "Use --format human or --format json."
        )


def emit(result: Result, output: Output, module: str) -> None:
    if output.chosen in ("json", "json-pretty"):
        return write_json(result, pretty=output.chosen == "json-pretty")
    # Most commands say so little that their compact form is the human one.
    view = (
        None
        if output.chosen == "human"
        else getattr(import_module(f".{output.chosen}", __name__), f"show_{result.action}", None)
    )
    view = view or getattr(import_module(f".human.{module}", __name__), f"show_{result.action}")
    return view(result, output)  # type: ignore[no-any-return]


def fail(error: HibiError, action: str, output: Output) -> None:
    entries = error.errors.items() if isinstance(error, BadBatch) else ()
    if output.chosen in ("json", "json-pretty"):
        failure = Failure(action=action, error=error.message, hint=error.hint or msgspec.UNSET)
        failure.errors = [EntryError(index, one.message, one.hint) for index, one in entries] or msgspec.UNSET
        write_json(failure, pretty=output.chosen == "json-pretty")
    elif entries:
        for index, one in entries:
            console.warn_on_stderr(f"entry {index}: {_sentence(one)}")
        error = HibiError(error.message.partition(":")[0], error.hint)
    warn(error)


def warn(error: HibiError) -> None:
    console.warn_on_stderr(_sentence(error))


def write_json(value: object, pretty: bool = False) -> None:
    try:
        data = msgspec.json.encode(value)
    except UnicodeError:  # a file name or argument that is not UTF-8
        import json

        data = json.dumps(msgspec.to_builtins(value), ensure_ascii=False).encode(errors="replace")
    data = msgspec.json.format(data) if pretty else data
    if sys.stdout.isatty():
        lines = data.decode().split("\n")
        data = "\n".join(
            console.UNPRINTABLE.sub(lambda m: f"\\u{ord(m[0]):04x}", line) for line in lines
        ).encode()
    sys.stdout.flush()
    # A CI runner obeys `##[command]` anywhere in a line.
    sys.stdout.buffer.write(data.replace(b"##[", b"##\\u005b") + b"\n")
    sys.stdout.buffer.flush()


def _sentence(error: HibiError) -> str:
    return (
        f"{error.message.rstrip('.')}{'' if error.message.endswith('?') else '.'} {error.hint}"
        if error.hint
        else error.message
    )
