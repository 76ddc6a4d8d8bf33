"""From what a user typed to the claims that they mean."""

import re
from collections.abc import Iterable

from hibi_engine.errors import HibiError
from hibi_engine.events import Attest
from hibi_engine.ledger import by_prefix
from hibi_engine.model import Match, Side
from hibi_engine.policy import Verdict

from ..paths import is_under
from .checker import Checker

LIST_HINT = "Run `hibi list` to see the claims."


def claim_ids(checker: Checker, typed: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(claim_id(checker, one) for one in typed))


def claim_id(checker: Checker, typed: str) -> str:
    """A claim's id, a unique prefix of it or of its proposition's or document's, or DOC:LINE."""
    claims = checker.ledger.claims
    if place := re.fullmatch(r"(.+):L?([0-9]{1,9})", typed):
        return _only(_on_line(checker, checker.workspace.path(place[1]), int(place[2])), typed)
    if not typed.startswith(("prop_", "doc_")):
        return by_prefix(claims, typed, "claim", LIST_HINT)
    attestations = (event for events in claims.values() for event in events if isinstance(event, Attest))
    return _only(
        (e.subject for e in attestations if e.proposition.startswith(typed) or e.document.startswith(typed)),
        typed,
    )


def in_document(checker: Checker, path: str) -> list[Verdict]:
    """The verdicts whose sentence is, or was recorded, in a document or under a folder."""

    def may_be_there(id: str) -> bool:
        events = checker.ledger.claims[id]
        recorded = any(is_under(event.doc.file, path) for event in events)
        return recorded or any(
            is_under(checker.timeline.find(e, 0, checker.snapshot.id).file, path) for e in events
        )

    verdicts = checker.verdicts(filter(may_be_there, checker.ledger.claims))
    return [
        verdict
        for verdict in verdicts
        if is_under(verdict.doc.file, path) or is_under(verdict.event.doc.file, path)
    ]


def require_path(checker: Checker, path: str, found: object) -> None:
    """A mistyped path must not pass as one with nothing wrong in it."""
    snapshot = checker.snapshot
    if not found and not snapshot.blob(path) and not any(is_under(file, path) for file in snapshot.files()):
        raise HibiError(f"{path} is not in {snapshot.label}, and has no claims", "Check the path.")


def _on_line(checker: Checker, path: str, line: int) -> list[str]:
    def covers(side: Side, found: Match) -> bool:
        if path not in (side.file, found.file) or found.span is None:
            return side.file == path and side.line == line
        text = checker.snapshot.text(found.file)
        return text is not None and found.line <= line <= text.lines_of(found.span)[1]

    def may_be_there(id: str) -> bool:  # only these are worth a walk through history
        events = checker.ledger.claims[id]
        return any(covers(e.doc, checker.timeline.find(e, 0, checker.snapshot.id)) for e in events)

    verdicts = checker.verdicts(filter(may_be_there, checker.ledger.claims))
    verdicts = [verdict for verdict in verdicts if covers(verdict.event.doc, verdict.doc)]
    # One that is here now comes before one that was, or will be.
    best = max(((verdict.visible, bool(verdict.doc.span)) for verdict in verdicts), default=None)
    return [verdict.id for verdict in verdicts if (verdict.visible, bool(verdict.doc.span)) == best]


def _only(ids: Iterable[str], typed: str) -> str:
    found = sorted(set(ids))
    if not found:
        raise HibiError(f"no claim matches {typed}", LIST_HINT)
    if len(found) > 1:
        raise HibiError(f"{typed} matches {len(found)} claims", f"Name one: {', '.join(found[:6])}")
    return found[0]
