"""The flags that describe a claim, which `record` and `reanchor` share."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any

from typer import Option

from hibi_engine.errors import HibiError
from hibi_engine.events import Enforcement, Trust

from .. import jsonfile
from ..record.spec import CodeSpec, Spec
from ..results import Result


def _text(metavar: str, help: str) -> Any:
    return Option(metavar=metavar, help=help, show_default=False)


def _spec(
    doc: Annotated[str | None, _text("PATH", "The document.")] = None,
    doc_quote: Annotated[str | None, _text("TEXT", "Words of the sentence; they grow to all of it.")] = None,
    doc_range: Annotated[str | None, _text("RANGE", "L10:L20 (lines) or 100:130 (characters).")] = None,
    doc_line: Annotated[int | None, _text("N", "The sentence's line.")] = None,
    inline_id: Annotated[str | None, _text("NAME", "The id in a `hibi:claim id=NAME` comment.")] = None,
    code: Annotated[list[str] | None, _text("SPAN", "FILE::SYMBOL or FILE:L10:L20. Repeatable.")] = None,
    code_file: Annotated[list[str] | None, _text("PATH", "A code file, for one of the next four.")] = None,
    code_symbol: Annotated[
        list[str] | None, _text("NAME", "A.b, A.b(param), A.b#signature or A.b#exists.")
    ] = None,
    code_quote: Annotated[list[str] | None, _text("TEXT", "The code's text.")] = None,
    code_range: Annotated[list[str] | None, _text("RANGE", "As --doc-range.")] = None,
    code_line: Annotated[list[int] | None, _text("N", "The code's line.")] = None,
    glob: Annotated[list[str] | None, _text("PATTERN", "A coarse side, which never goes stale.")] = None,
    coarse: Annotated[bool, Option("--coarse", help="Pin nothing in the --code-file.")] = False,
    selector: Annotated[list[str] | None, _text("JSON", "A selector for an external resolver.")] = None,
    trust: Annotated[Trust | None, Option(help="Default: inferred.")] = None,
    verified: Annotated[bool, Option("--verified", help="Short for --trust verified.")] = False,
    enforcement: Annotated[
        Enforcement | None, Option(help="Default: enforced. Suggested never gates.")
    ] = None,
    owner: Annotated[str | None, _text("NAME", "Who answers for the claim.")] = None,
    ref: Annotated[str | None, _text("TEXT", "What backs the attestation: a commit, a review.")] = None,
    ttl: Annotated[str | None, _text("DATE", "When the claim must be reviewed again.")] = None,
    behavioral: Annotated[bool | None, Option(help="Also watch the definitions that the code uses.")] = None,
    depth: Annotated[int | None, Option(min=0, max=2, help="How far to follow them. Default: 1.")] = None,
    include: Annotated[list[str] | None, _text("GLOB", "More files of evidence.")] = None,
    exclude: Annotated[list[str] | None, _text("GLOB", "Files that are not evidence.")] = None,
    verifier: Annotated[list[str] | None, _text("KIND:REF", "For example command:'pytest -k retry'.")] = None,
) -> Spec:
    flags = {name: value for name, value in locals().items() if value is not None and value != []}
    flags["selector"] = [
        jsonfile.parse("--selector", text.encode(errors="replace"), dict) for text in selector or ()
    ]
    spans = {
        name: flags.pop(f"code_{name}") for name in CodeSpec.__struct_fields__ if f"code_{name}" in flags
    }
    if all(len(values) == 1 for values in spans.values()):
        return Spec(**flags, **{f"code_{name}": values[0] for name, values in spans.items()})
    files = spans.pop("file", [])
    if len(spans) > 1 or not files or any(len(files) not in (1, len(values)) for values in spans.values()):
        raise HibiError(
            "it is unclear which span goes with which --code-file", "Give each side as --code FILE::SYMBOL."
        )
    kind, values = spans.popitem() if spans else ("symbol", [None] * len(files))
    sides = [CodeSpec(file=files[at % len(files)], **{kind: value}) for at, value in enumerate(values)]
    flags["code"] = [*sides, *(code or ())]
    return Spec(**flags)


def takes_claim_flags(command: Callable[..., Result]) -> Callable[..., Result]:
    """Gives a command these flags in place of its `spec` parameter."""
    flags = inspect.signature(_spec).parameters
    own = [one for one in inspect.signature(command).parameters.values() if one.name != "spec"]

    @wraps(command)
    def wired(**given: Any) -> Result:
        return command(spec=_spec(**{name: given.pop(name) for name in flags}), **given)

    parameters = [one.replace(kind=one.KEYWORD_ONLY) for one in (*flags.values(), *own)]
    wired.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    wired.__annotations__ = {one.name: one.annotation for one in parameters}
    return wired
