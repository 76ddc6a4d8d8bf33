"""Code sides: pinning a span of a source or data file, and finding it again in another version.

A file is parsed (`parse`) into definitions (`symbols`) and the statements in them (`spans`). A side pins one
such place (`pinning`), as hashes of its `normal_form` and of its `surroundings`.
`locate` looks under the same symbol for an equivalent place, tells it from its `duplicates`, and otherwise
takes the likeliest edit of it, which `diff` describes. A file with no grammar is compared `as_text`.
The surroundings are `marks` for owners and guards, with `exits`, `overrides` and `rewording` behind them.
What differs between languages is in `languages`. The entry points are in `anchoring`.
"""

from ..model import Node, Side


def symbol_form(path: str, node: Node) -> str:
    """How `--code` names that aspect of the definition at `path`; empty for a span inside it."""
    forms = {"whole": "", "parameter": f"({node.parameter})", "signature": "#signature", "exists": "#exists"}
    return path + forms[node.aspect] if node.aspect in forms else ""


def symbol_of(side: Side) -> str:
    """The `--code-symbol` that pins the same thing; empty when there is none."""
    node = side.node
    if not node or (node.parts < node.namesakes and node.aspect in ("whole", "signature")):
        return ""
    return symbol_form(node.symbol, node)
