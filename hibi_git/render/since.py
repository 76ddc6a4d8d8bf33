"""What a reviewer of a change should know beside its verdicts, in words that every format shares."""

from ..check.rows import ResolverChange
from ..commands.check import CheckResult
from ..plugins.resolving import MANIFEST
from . import Output
from .annotations import Annotation, Rule
from .wording import inert

RESOLVER_CHANGED = Rule("resolver-changed", "The change adds, edits or removes a program that grades claims.")
_VERBS = {"added": "adds", "edited": "edits", "removed": "removes"}


def of_since(result: CheckResult) -> list[Annotation]:
    return [_resolver(one) for one in result.since.resolvers] if result.since else []


def show_compact(result: CheckResult, output: Output) -> None:
    for one in of_since(result):
        print(
            inert(
                f"{output.place(one.file, one.line or 1)}: {one.level}: {one.title}: {'; '.join(one.lines())}"
            )
        )


def _resolver(one: ResolverChange) -> Annotation:
    title = f"this change {_VERBS[one.change]} the resolver"
    notes = [] if one.change == "removed" else ["here it can make a verdict worse, and never better"]
    return Annotation(
        RESOLVER_CHANGED, "warning", title, MANIFEST, None, one.name, f"resolver:{one.name}", notes=notes
    )
