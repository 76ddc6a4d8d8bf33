"""`hibi revoke`: undo events, and purge what they quote."""

import shlex
from collections.abc import Sequence
from typing import Literal

from msgspec import UNSET, UnsetType

from hibi_engine.errors import HibiError
from hibi_engine.events import Attest, Event, Retire, Revoke
from hibi_engine.ledger import Ledger, by_prefix
from hibi_engine.model import Side

from ..git.trunk import default_remote
from ..ledger import refs
from ..record.writer import Writer
from ..results import Data, Result
from ..workspace import Workspace

Outcome = Literal["revoked", "purged", "unchanged"]


class Revoked(Data):
    event_id: str
    subject: str
    outcome: Outcome


class Purge(Data):
    commands: list[str]  # what is left for the user to run
    still_quoted_by: list[str]  # other events with some of the same text


class RevokeResult(Result, kw_only=True):
    action: Literal["revoke"] = "revoke"
    count: int
    dry_run: bool
    results: list[Revoked]
    purge: Purge | UnsetType = UNSET


def revoke(writer: Writer, typed: Sequence[str], purge: bool, reason: str, dry_run: bool) -> RevokeResult:
    workspace, ledger = writer.workspace, writer.ledger
    events = {event.id: event for one in typed for event in _events(ledger, one)}
    done = ledger.purged if purge else ledger.revoked
    for id in events.keys() - done:
        writer.revoke(events[id], purge, reason)
    writer.confine_revocations()
    outcome: Outcome = "purged" if purge else "revoked"
    results = [Revoked(id, one.subject, "unchanged" if id in done else outcome) for id, one in events.items()]
    if not dry_run:
        writer.publish("Purge" if purge else "Revoke")
    aftermath = Purge(_forced_push(workspace), _sharing_text(ledger, events)) if purge else UNSET
    return RevokeResult(count=len(results), dry_run=dry_run, results=results, purge=aftermath)


def _events(ledger: Ledger, typed: str) -> list[Event]:
    hint = "`hibi show ID` lists a claim's events."
    if typed.startswith(("asrt_", "doc_")):
        return [
            e for e in ledger.about[by_prefix(ledger.about, typed, "id", hint)] if not isinstance(e, Revoke)
        ]
    event = ledger.event(by_prefix(ledger.headings, typed, "event", hint))
    if isinstance(event, Revoke):
        raise HibiError(
            f"{event.id} is itself a revocation, which is final", "Record or reanchor the claim again."
        )
    return [event]


def _forced_push(workspace: Workspace) -> list[str]:
    remote = default_remote(workspace.repo)
    pushes = [f"git push --force -- {shlex.quote(remote)} {refs.NOTES}", "hibi sync"] if remote else []
    return [*pushes, "git reflog expire --expire-unreachable=now --all", "git gc --prune=now"]


def _sharing_text(ledger: Ledger, purged: dict[str, Event]) -> list[str]:
    def quotes(event: Event) -> set[str]:
        sides = list(event.sides) if isinstance(event, (Attest, Retire)) else []
        texts = set()
        if isinstance(event, Retire):
            sides += (side for side in event.saw if isinstance(side, Side))
            texts.add(event.gap.words if event.gap else "")
        return texts | {one.quote.prefix + one.quote.exact + one.quote.suffix for one in sides if one.quote}

    lines = {
        line.strip() for event in purged.values() for quote in quotes(event) for line in quote.split("\n")
    }
    telling = [line for line in lines if len(line) >= 16]
    others = map(ledger.event, ledger.headings.keys() - purged.keys() - ledger.purged)
    return sorted(
        event.id for event in others if any(line in quote for quote in quotes(event) for line in telling)
    )
