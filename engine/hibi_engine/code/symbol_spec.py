"""Reading `--code-symbol`, in its four forms."""

import re

from ..errors import HibiError
from ..languages.language import source_of
from ..model import Aspect
from .parse import Source
from .places import Place, joined, parts_of
from .symbols import Symbol, lookup, outline

_FORM = re.compile(
    r"(?P<path>.+?)(?:\(\s*[*.$]*(?P<parameter>[^()]*?)\s*\)|#(?P<aspect>signature|exists))?", re.S
)
_RECEIVER = re.compile(r"^\(\*?(\w+)\)(?=\.)")  # Go's `(*Client).Send`
_GENERICS = re.compile(r"<.*>")
_SHOWN = 8


def named_place(source: Source, file: str, written: str) -> tuple[Place, str]:
    """The place, and the parameter if the form names one."""
    form = _FORM.fullmatch(written.strip())
    if not form:
        raise HibiError("The symbol is empty", "Name a definition, such as Client.send.")
    if symbols := lookup(source, written):
        return joined(parts_of(source, symbols, "whole")), ""
    symbols, parameter = _resolve(source, file, form["path"]), form["parameter"] or ""
    aspect: Aspect = "parameter" if parameter else "whole"
    if form["aspect"]:
        aspect = "exists" if form["aspect"] == "exists" else "signature"
    if places := parts_of(source, symbols, aspect, parameter):
        return joined(places), parameter
    if symbols[0].declared.kind in ("class", "type"):  # `Client(timeout)` means its constructor's
        path, name = symbols[0].path, symbols[0].declared.name
        symbols = next(
            filter(None, (lookup(source, f"{path}.{one}") for one in (*source.language.constructors, name))),
            symbols,
        )
        if places := parts_of(source, symbols, aspect, parameter):
            return joined(places), parameter
    found = (p for symbol in symbols for p in source.language.parameters(symbol.declared.holder))
    names = ", ".join(dict.fromkeys(source_of(parameter.label) for parameter in found))
    raise HibiError(
        f"{symbols[0].path} in {file} has no parameter {parameter}",
        f"Its parameters are {names}." if names else "It has none.",
    )


def _resolve(source: Source, file: str, written: str) -> list[Symbol]:
    path = _RECEIVER.sub(r"\1", written).replace("::", ".")
    if symbols := lookup(source, written) or lookup(source, path):
        return symbols
    paths = [*dict.fromkeys(symbol.path for symbol in outline(source, True))]
    matches = [known for known in paths if known.endswith("." + path)]
    matches = matches or [known for known in paths if _abbreviates(path, known)]
    if len(matches) == 1:
        return lookup(source, matches[0])
    if matches:
        raise HibiError(
            f"{written} names {len(matches)} definitions in {file}",
            f"Choose one: {', '.join(matches[:_SHOWN])}.",
        )
    raise HibiError(f"{file} defines no {written}", _advice(source, path, paths))


def _abbreviates(path: str, known: str) -> bool:
    """`Error.fmt` for `Error.Display.fmt`."""
    wanted, parts = path.split("."), _GENERICS.sub("", known).split(".")
    remaining = iter(parts)
    return wanted[-1] == parts[-1] and all(part in remaining for part in wanted)


def _advice(source: Source, path: str, paths: list[str]) -> str:
    from rapidfuzz import fuzz, process

    if "#" in path[1:] and "." not in path.rpartition("#")[2] and path.rpartition("#")[0] in paths:
        return "After # comes signature or exists."
    depth = path.count(".") + 1
    tails = {known: ".".join(known.split(".")[-depth:]) for known in paths}
    near = process.extract(path, tails, scorer=fuzz.ratio, processor=str.lower, limit=3, score_cutoff=60)
    if near:
        return f"Did you mean {' or '.join(known for _, _, known in near)}?"
    if source.root.has_error:
        return "The file has a syntax error, which may hide it. Fix that, or give lines or a quote."
    return f"It defines {', '.join(paths[:_SHOWN])}." if paths else "Give lines or a quote."
