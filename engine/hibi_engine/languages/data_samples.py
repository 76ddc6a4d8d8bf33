"""Samples of JSON, TOML and YAML, which are read by real parsers, and forgiven what docs commonly do."""

import json
import re
from collections.abc import Callable
from typing import NamedTuple

from ..formats.patterns import lazy
from .samples import blank

_JSON_REMARK = lazy(r'"(?:[^"\\\n]|\\.)*+"?|(//.*|#.*|/\*[\s\S]*?(?:\*/|\Z))')
_JSON_TRAILING = lazy(r'"(?:[^"\\\n]|\\.)*+"?|(,)(?=\s*+(?:[]}]|\Z))')


class DataSyntax(NamedTuple):
    error: Callable[[str], int | None]  # where the first is
    prepare: Callable[[str], str] = str
    slips: tuple[tuple[str, str], ...] = ()  # the format's own: a pattern, and what should be there
    grammar: str = ""  # what it accepts is no error: a sample may give a key twice, to show alternatives
    is_bare: bool = False  # strings need no quotes, so a stray mark changes the meaning and mends nothing


def _plain_json(code: str) -> str:
    """Without comments and trailing commas."""
    for pattern in (_JSON_REMARK, _JSON_TRAILING):
        code = pattern.sub(lambda match: blank(match) if match[1] else match[0], code)
    return code


def _json_error(code: str) -> int | None:
    """A sample may have several values, or the members of an object without its braces."""
    is_fragment = bool(re.match(r'\s*"[^"\n]*"\s*:', code))
    text, at = f"{{{code}}}" if is_fragment else code, 0
    try:
        while start := re.compile(r"[^\s,]").search(text, at):
            at = json.JSONDecoder(strict=False).raw_decode(text, start.start())[1]
    except json.JSONDecodeError as error:
        return error.pos - is_fragment
    except (ValueError, RecursionError):
        return 0
    return None


def _toml_error(code: str) -> int | None:
    import tomllib

    try:
        tomllib.loads(code)
    except (ValueError, RecursionError) as error:
        line = re.search(r"at line (\d+)", str(error))
        return len("".join(code.splitlines(keepends=True)[: int(line[1]) - 1])) if line else len(code)
    return None


_JSON = DataSyntax(_json_error, _plain_json)
_TOML = DataSyntax(
    _toml_error,
    grammar="toml",
    slips=((r"(?<== )[^\0-\x7f]+$", r'"\g<0>"'), (r"(?<=\w): (?=[\"'\d\[])", " = ")),
)
_YAML = DataSyntax(lambda _: 0, grammar="yaml", slips=((r"^( +\w+_\w+) (?=\S)", r"\1: "),), is_bare=True)
DATA_SAMPLES = {"json": _JSON, "jsonc": _JSON, "toml": _TOML, "yaml": _YAML, "yml": _YAML}
