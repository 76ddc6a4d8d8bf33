"""How each ledger format lays an event out. In memory there is one layout, whatever the format."""

from collections.abc import Iterator
from typing import Any

from hibi_engine.hints import HINTS_VERSION

Plain = dict[str, Any]  # an event or a side, as CBOR and msgspec exchange it

# Format 1 has these beside the selectors.
_SIDE_HINTS = ("twins", "copies", "lookalikes")
_NODE_HINTS = ("bodyHash", "lookalikes", "copies", "variables", "repeated", "mimics", "misread")


def to_stored(event: Plain) -> Plain:
    """Format 2 keeps all of a side's hints in one versioned field."""
    for side in _sides(event):
        hints = {"side": side.pop("hints", {}), "node": side.get("node", {}).pop("hints", {})}
        if hints := {name: value for name, value in hints.items() if value}:
            side["hints"] = {"version": HINTS_VERSION, **hints}
    return event | {"format": 2}


def from_stored(event: Plain) -> Plain:
    read_hints = _format_2_hints if event.pop("format", 1) == 2 else _format_1_hints
    for side in _sides(event):
        node = side["node"] if isinstance(side.get("node"), dict) else {}
        side["hints"], node["hints"] = read_hints(side, node)
    return event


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
