"""What a reviewer of a change should know beside its verdicts, in words that every format shares."""

from ..check.rows import ResolverChange, Weakened
from ..commands.check import CheckResult
from ..ledger.refs import NOTES
from ..phrases import shorten
from ..plugins.resolving import MANIFEST
from . import Output
from .annotations import SENTENCE_CHARS, Annotation, Rule
from .wording import inert, who_weakened

RESOLVER_CHANGED = Rule("resolver-changed", "The change adds, edits or removes a program that grades claims.")
WEAKENED = Rule("weakened", "The claim was retired, revoked or weakened, though its sentence is still there.")
UNREAD_FORK = Rule("unread-fork", "The change was judged without the claims of its fork.")
_VERBS = {"added": "adds", "edited": "edits", "removed": "removes"}


def of_since(result: CheckResult) -> list[Annotation]:
    found = [_unread_fork(result.unread_fork)] if result.unread_fork else []
    if result.since:
        found += [*map(_weakened, result.since.weakened), *map(_resolver, result.since.resolvers)]
    return found


def show_compact(result: CheckResult, output: Output) -> None:
    for one in of_since(result):
        print(
            inert(
                f"{output.place(one.file, one.line or 1)}: {one.level}: {one.title}: {'; '.join(one.lines())}"
            )
        )


def _weakened(one: Weakened) -> Annotation:
    title = "this change would have broken a weakened claim" if one.would_gate else "this claim is weakened"
    notes = [*one.notes, f"{who_weakened(one)} {one.assertion_id}"]
    sentence = shorten(one.text, SENTENCE_CHARS)
    where = one.location
    return Annotation(
        WEAKENED, "warning", title, where.file, where.line, sentence, one.assertion_id, notes=notes
    )


def _resolver(one: ResolverChange) -> Annotation:
    title = f"this change {_VERBS[one.change]} the resolver"
    notes = [] if one.change == "removed" else ["here it can make a verdict worse, and never better"]
    return Annotation(
        RESOLVER_CHANGED, "warning", title, MANIFEST, None, one.name, f"resolver:{one.name}", notes=notes
    )


def _unread_fork(cause: str) -> Annotation:
    title = "the fork's claims are left out, since they cannot be read"
    notes = ["if its reanchors are needed, a maintainer runs `hibi sync --from URL`, or reanchors"]
    return Annotation(UNREAD_FORK, "warning", title, NOTES, None, shorten(cause, 300), "fork", notes=notes)
