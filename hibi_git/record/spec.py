"""A claim as a user describes it, in flags or in one entry of a batch."""

import re
from collections.abc import Iterator
from typing import Any, Literal

import msgspec

from hibi_engine.errors import HibiError
from hibi_engine.events import Enforcement, Trust, Verifier
from hibi_engine.model import Target


class Input(msgspec.Struct, rename="camel", kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class CodeSpec(Input, kw_only=True):
    """With a file alone, the side is coarse."""

    file: str
    quote: str | None = None
    range: str | None = None
    line: int | None = None
    symbol: str | None = None

    def target(self) -> Target | None:
        return _target("code", self.quote, self.range, self.line, self.symbol)


class Spec(Input, kw_only=True):
    """What is None stays as it was, or takes its default in a new claim."""

    doc: str | None = None
    doc_quote: str | None = None
    doc_range: str | None = None
    doc_line: int | None = None
    inline_id: str | None = None
    code_file: str | None = None
    code_quote: str | None = None
    code_range: str | None = None
    code_line: int | None = None
    code_symbol: str | None = None
    code: str | list[str | CodeSpec] = []
    glob: str | list[str] = []
    coarse: bool = False  # the original's way to say that `code_file` is not pinned
    selector: dict[str, Any] | list[dict[str, Any]] = []
    trust: Trust | None = None
    verified: bool = False
    enforcement: Enforcement | None = None
    enforce: bool = False
    owner: str | None = None
    ref: str | None = None
    ttl: str | None = None
    verifier: str | list[str | Verifier] = []
    behavioral: bool | None = None
    depth: Literal[0, 1, 2] | None = None
    include: str | list[str] = []
    exclude: str | list[str] = []

    def doc_target(self) -> Target | None:
        target = _target("doc", self.doc_quote, self.doc_range, self.doc_line, None)
        if self.inline_id is None:
            return target
        return msgspec.structs.replace(target or Target(), inline_id=self.inline_id)

    def code_specs(self, default_file: str | None = None) -> list[CodeSpec]:
        specs = [_short_form(one) if isinstance(one, str) else one for one in listed(self.code)]
        file = self.code_file if self.code_file is not None else default_file
        long = CodeSpec(
            file=file or "",
            quote=self.code_quote,
            range=self.code_range,
            line=self.code_line,
            symbol=self.code_symbol,
        )
        if long.target() and file is None:
            raise HibiError("a code span was given without its file", "Add --code-file PATH.")
        if self.coarse and long.target():
            raise HibiError("a coarse side has no span", "Leave out `coarse`, or the span.")
        return [long, *specs] if long.target() or self.code_file is not None else specs

    def verifiers(self) -> Iterator[Verifier]:
        for one in listed(self.verifier):
            kind, _, ref = one.partition(":") if isinstance(one, str) else (one.kind, ":", one.ref)
            if not kind.strip() or not ref.strip():
                raise HibiError(f"the verifier {one} is not KIND:REF", "For example: command:pytest -k retry")
            yield Verifier(kind, ref)


def listed(value: Any) -> list[Any]:
    """A key that can be repeated also takes one value alone."""
    return value if isinstance(value, list) else [value]


def _short_form(text: str) -> CodeSpec:
    file, separator, symbol = text.partition("::")
    if separator:
        return CodeSpec(file=file, symbol=symbol)
    if span := re.fullmatch(r"(.+?):(L?[0-9]+:L?[0-9]+)", text):
        return CodeSpec(file=span[1], range=span[2])
    if line := re.fullmatch(r"(.+?):L?([0-9]{1,9})", text):
        return CodeSpec(file=line[1], line=int(line[2]))
    hint = "Write FILE::SYMBOL or FILE:L10:L20. For a whole file, which never gates, use --glob."
    raise HibiError(f"--code {text} names no span", hint)


def _target(
    role: str, quote: str | None, range: str | None, line: int | None, symbol: str | None
) -> Target | None:
    given = {"quote": quote, "range": range, "line": line, "symbol": symbol}
    flags = [f"--{role}-{name}" for name, value in given.items() if value is not None]
    if len(flags) > 1:
        raise HibiError(f"{' and '.join(flags)} each name a span", "Give one of them.")
    if not flags:
        return None
    if not str(next(value for value in given.values() if value is not None)).strip():
        raise HibiError(f"{flags[0]} is empty", "Say which span to anchor.")
    if range is not None:
        return parse_range(range)
    return Target(quote=quote, symbol=symbol, lines=None if line is None else (line, line))


def parse_range(text: str) -> Target:
    match = re.fullmatch(r"(L?)([0-9]{1,12}):(L?)([0-9]{1,12})", text.strip())
    if not match:
        raise HibiError(
            f"the range {text} is malformed", "Write L10:L20 for lines, or 100:130 for characters."
        )
    start, end, lines = int(match[2]), int(match[4]), bool(match[1] or match[3])
    if end < start + (not lines):
        raise HibiError(f"the range {text} is empty", "Put its start before its end.")
    return Target(lines=(start, end)) if lines else Target(chars=(start, end))
