"""Results, written out. A format's module has a `show_<action>(result, output)` for each that it can show."""

import io
import sys
from importlib import import_module

import msgspec

from hibi_engine.errors import HibiError

from .. import console
from ..errors import BadBatch
from ..results import EntryError, Failure, Result
from .output import FORMATS as FORMATS
from .output import Format as Format
from .output import Output as Output

REPORT_FORMATS = ("markdown", "github", "sarif")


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
