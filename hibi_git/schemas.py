"""JSON Schemas, generated from the structs. `python -m hibi_git.schemas schemas` writes them to a folder."""

import sys
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules
from typing import Any, get_args

import msgspec

from hibi_engine.errors import HibiError
from hibi_engine.events import Verifier
from hibi_engine.model import BUILT_IN_KINDS
from hibi_engine.remarks import Advisory, ChangedEvidence

from . import commands, config
from .record.spec import Spec
from .resolver import protocol
from .results import Failure, Result

ENDING = ".v3.json"
DIALECT = "https://json-schema.org/draft/2020-12/schema"
_MESSAGES = "DescribeResult ResolveParams ResolveResult VerifyParams VerifyResult RpcRequest RpcResponse"
_PARTS = "Anchor Assertion Proposition Selector SelectorBundle Verdict"


def models() -> dict[str, Any]:
    found: dict[str, Any] = {name: getattr(protocol, name) for name in f"{_MESSAGES} {_PARTS}".split()}
    structs: list[type] = [*results().values(), Failure, Spec, Verifier, Advisory, ChangedEvidence]
    structs += config.Config, config.ResolverManifest, config.VerifierManifest
    found.update((model.__name__, model) for model in structs)
    return dict(sorted(found.items()))


def results() -> dict[str, type[Result]]:
    """By action, the result of every command."""
    modules = (import_module(f"{commands.__name__}.{info.name}") for info in iter_modules(commands.__path__))
    classes = (one for module in modules for one in vars(module).values() if isinstance(one, type))
    fields = (
        (one, field) for one in classes if issubclass(one, Result) for field in msgspec.structs.fields(one)
    )
    return {field.default: one for one, field in fields if field.name == "action" and not field.required}


def schema(name: str) -> dict[str, Any]:
    known = models()
    by_action = {action: model.__name__ for action, model in results().items()}
    name = next((one for one in known if one.lower() == by_action.get(name, name).lower()), name)
    if name not in known:
        raise HibiError(f"there is no schema named {name}", f"The names are: {', '.join(known)}.")
    (body,), parts = msgspec.json.schema_components([known[name]], ref_template="#/$defs/{name}")
    if "$ref" in body:
        reference = body["$ref"].rpartition("/")[2]
        is_recursive = f'"{body["$ref"]}"'.encode() in msgspec.json.encode(parts)
        body = parts[reference] if is_recursive else parts.pop(reference)
    if isinstance(model := known[name], type) and issubclass(model, Result):
        _require_envelope(body, model is not Failure)
    for selector in [body] if name == "Selector" else _selector_slots([body, *parts.values()]):
        _spell_out(selector, parts)
    return {"$schema": DIALECT, **body, **({"$defs": dict(sorted(parts.items()))} if parts else {})}


def text(name: str) -> bytes:
    return msgspec.json.format(msgspec.json.encode(schema(name))) + b"\n"


def write_all(folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    wanted = {folder / (name + ENDING): text(name) for name in models()}
    for path in {*folder.glob(f"*{ENDING}")} - wanted.keys():
        path.unlink()
    for path, content in wanted.items():
        path.write_bytes(content)


def _require_envelope(body: dict[str, Any], ok: bool) -> None:
    """Hibi writes a key that has a default all the same."""
    properties = body["properties"]
    body["required"] = [key for key in properties if key in body["required"] or "default" in properties[key]]
    if not ok:
        properties["ok"] = {"const": False}


def _selector_slots(definitions: list[dict[str, Any]]) -> list[dict[str, Any]]:
    return [
        one["properties"]["selectors"]["items"] for one in definitions if one.get("title") == "SelectorBundle"
    ]


def _spell_out(selector: dict[str, Any], parts: dict[str, Any]) -> None:
    """A struct cannot say "one of these, or any other kind"."""
    own, definitions = msgspec.json.schema_components(get_args(protocol.BuiltInSelector))
    kind = {"type": "string", "not": {"enum": list(BUILT_IN_KINDS)}}
    custom = {"title": "CustomSelector", "type": "object", "properties": {"kind": kind}, "required": ["kind"]}
    selector["oneOf"] = [*own, custom]
    parts.update(definitions)


if __name__ == "__main__":
    write_all(Path(sys.argv[1]))
