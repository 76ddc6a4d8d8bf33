"""How each ledger format lays an event out. In memory there is one layout, whatever the format."""

from collections.abc import Collection, Iterator
from typing import Any

from hibi_engine.errors import HibiError
from hibi_engine.hints import HINTS_VERSION

Plain = dict[str, Any]  # an event or a side, as CBOR and msgspec exchange it

# Format 1 is closed: its readers refuse any other key or value, so these lists never change.
_EVENT_KEYS = frozenset(
    {"kind", "subject", "seq", "author", "time", "base", "reason", "action", "proposition", "document"}
    | {"text", "sides", "terms", "replaces", "downgraded", "drifted", "saw", "lifecycle", "path"}
    | {"successor", "event", "purge"}
)
_SIDE_KEYS = frozenset(
    {"role", "file", "blob", "line", "quote", "position", "node", "values", "inlineId", "coarse", "custom"}
)
_NODE_KEYS = frozenset(
    {"language", "nodeType", "structuralHash", "semanticHash", "version", "symbol", "aspect", "parameter"}
    | {"parts", "namesakes", "implied"}
)
_SIDE_HINTS = ("twins", "copies", "lookalikes")
_NODE_HINTS = ("bodyHash", "lookalikes", "copies", "variables", "repeated", "mimics", "misread")
_ASPECTS = ("whole", "signature", "parameter", "exists", "span", "header", "comment")


def to_stored(event: Plain) -> Plain:
    """Format 1 leaves out what it has no key for. Format 2 keeps a side's hints in one versioned field."""
    if event.get("format") == 1:
        for side in _sides(event):
            _to_format_1(side)
        return _only(event, _EVENT_KEYS)
    for side in _sides(event):
        hints = {"side": side.pop("hints", {}), "node": side.get("node", {}).pop("hints", {})}
        if hints := {name: value for name, value in hints.items() if value}:
            side["hints"] = {"version": HINTS_VERSION, **hints}
    return event | {"format": 2}


def from_stored(event: Plain) -> Plain:
    read_hints = _format_2_hints if event.setdefault("format", 1) == 2 else _format_1_hints
    for side in _sides(event):
        node = side["node"] if isinstance(side.get("node"), dict) else {}
        side["hints"], node["hints"] = read_hints(side, node)
    return event


def _to_format_1(side: Plain) -> None:
    stored = _only(side, _SIDE_KEYS) | _only(side.get("hints", {}), _SIDE_HINTS)
    if node := side.get("node"):
        if node.get("aspect", "whole") not in _ASPECTS:
            raise HibiError(
                f"this ledger is in format 1, which cannot pin a {node['aspect']}",
                "Upgrade hibi on your servers and in CI, then run `hibi sync --upgrade`.",
            )
        stored["node"] = _only(node, _NODE_KEYS) | _only(node.get("hints", {}), _NODE_HINTS)
        if "typed" in node:
            stored["node"]["hints"] = node["typed"]
    side.clear()
    side.update(stored)


def _only(plain: Plain, keys: Collection[str]) -> Plain:
    return {key: value for key, value in plain.items() if key in keys}


def _format_1_hints(side: Plain, node: Plain) -> tuple[Plain, Plain]:
    if "hints" in node:
        node["typed"] = node.pop("hints")
    return (
        {name: side.pop(name) for name in _SIDE_HINTS if name in side},
        {name: node.pop(name) for name in _NODE_HINTS if name in node},
    )


def _format_2_hints(side: Plain, _: Plain) -> tuple[Plain, Plain]:
    hints = side.get("hints")
    if not isinstance(hints, dict) or hints.get("version") != HINTS_VERSION:
        return {}, {}
    return hints.get("side", {}), hints.get("node", {})


def _sides(event: Plain) -> Iterator[Plain]:
    """What is not shaped like a side is left for validation to refuse."""
    for key in ("sides", "saw"):
        if isinstance(event.get(key), (list, tuple)):
            yield from (side for side in event[key] if isinstance(side, dict))
