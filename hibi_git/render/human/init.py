"""The result of `hibi init`, for a person."""

from typing import TYPE_CHECKING

from ...phrases import count
from .. import Output
from ..terminal import Terminal

if TYPE_CHECKING:
    from ...commands.init import InitResult


def show_init(result: "InitResult", output: Output) -> None:
    screen, claims = Terminal(output), count(result.claims, "claim")
    said = {
        "created": f"Started a ledger in {result.ref}.",
        "fetched": f"Fetched the ledger of {result.remote}: {claims}.",
        "present": f"The ledger is set up: {claims}.",
    }
    screen.line(screen.sign("clean"), " ", said[result.outcome])
    if output.hints and not result.claims:
        screen.line(("  To find sentences worth anchoring: ", "dim"), ("hibi scan", "cyan"))
    if output.hints and result.remote:
        screen.line(
            ("  To have `git push` publish your claims: ", "dim"), ("hibi hooks install pre-push", "cyan")
        )
