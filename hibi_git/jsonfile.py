"""JSON that users write: batches, manifests and settings."""

import sys
from contextlib import nullcontext
from typing import Any

import msgspec

from hibi_engine.errors import HibiError
from hibi_engine.text import decode
from hibi_engine.thresholds import MAX_BATCH_BYTES


def read(path: str, kind: Any) -> Any:
    """From a file, or from standard input for `-`."""
    try:
        with nullcontext(sys.stdin.buffer) if path == "-" else open(path, "rb") as file:
            data = file.read(MAX_BATCH_BYTES + 1)
    except OSError as error:
        raise HibiError(f"cannot read {path}: {error.strerror}", "Check the path.") from None
    return parse("standard input" if path == "-" else path, data, kind)


def parse(name: str, data: bytes, kind: Any, hint: str = "`hibi schema` prints what is expected.") -> Any:
    if len(data) > MAX_BATCH_BYTES:
        raise HibiError(f"{name} is larger than {MAX_BATCH_BYTES >> 20} MiB", "Split it.")
    try:
        return msgspec.json.decode(decode(name, data), type=kind)
    except msgspec.ValidationError as error:
        raise HibiError(f"{name} has the wrong shape: {error}", hint) from None
    except (msgspec.DecodeError, RecursionError) as error:
        raise HibiError(f"{name} is not valid JSON: {error}", "Correct it and try again.") from None
