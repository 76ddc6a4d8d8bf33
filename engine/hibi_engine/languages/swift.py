"""Swift. Its grammar descends from Kotlin's, and gives definitions the same shapes."""

from collections.abc import Iterator

from . import guards
from .kotlin import KOTLIN
from .language import each, kinds
from .marks import Mark, Step


def _guard(step: Step) -> Iterator[Mark]:
    """The block of a `guard` runs when its conditions fail."""
    conditions = guards.conditions_of(step.node)
    if conditions and step.child.type == "statements":
        shown = step.node.start_byte, step.child.start_byte
        yield from guards.under(conditions, shown, is_true=False)


SWIFT = KOTLIN._replace(
    name="swift",
    surroundings=KOTLIN.surroundings._replace(
        guards={
            **each("if_statement while_statement", guards.branch),
            "guard_statement": _guard,
            "switch_entry": guards.case(),
            "catch_block": guards.handler,
        },
        regions=guards.preprocessor_branches,
        raises=r"throw|fatalError(?=\()",
        reachable=kinds("directive"),
        compound=kinds(
            "if_statement for_statement while_statement switch_statement switch_entry do_statement"
        ),
        alternatives=kinds("switch_entry"),
    ),
)
