"""The result of `hibi show`, for a person."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from hibi_engine.events import Terms

from .. import Output
from ..terminal import Terminal
from .sides import side_line
from .verdicts import verdict_block

if TYPE_CHECKING:
    from ...commands.show import ShowResult


def show_show(result: "ShowResult", output: Output) -> None:
    screen, verdict = Terminal(output), result.verdict
    verdict_block(screen, verdict, result.commits)
    terms = {
        "trust": verdict.trust,
        "enforcement": verdict.enforcement,
        "owner": verdict.owner,
        "ttl": verdict.ttl,
        "behavior": verdict.behavior,
    }
    screen.paragraph((", ".join(f"{name}: {value}" for name, value in terms.items() if value), "dim"))
    screen.line()
    screen.line(("Events, newest first", "bold underline"))
    for event in result.events:
        marks = {
            "in force": event.id == result.in_force,
            "revoked": event.revoked,
            "downgraded": event.downgraded,
        }
        mark = ", ".join(name for name, applies in marks.items() if applies)
        screen.line(
            "  ",
            (event.id[:20], "dim"),
            " ",
            (event.action, "bold"),
            f" {event.date[:10]} {event.author} ",
            (mark, "green"),
        )
        for side in event.sides or ():
            side_line(screen, side, with_code=event.id == result.in_force)
        for name, value in (
            ("reason", event.reason),
            ("revokes", event.target),
            *(_terms(event.terms) if event.terms else ()),
        ):
            if value:
                screen.paragraph((f"{name}: {value}", "dim"))


def _terms(terms: Terms) -> Iterator[tuple[str, str]]:
    yield "ref", terms.ref
    for verifier in terms.verifiers:
        yield "verifier", f"{verifier.kind}:{verifier.ref}"
    if scope := terms.behavior:
        globs = [f"with {glob}" for glob in scope.include] + [f"without {glob}" for glob in scope.exclude]
        yield "evidence", ", ".join([f"depth {scope.depth}", *globs])
