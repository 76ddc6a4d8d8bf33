"""Ledger events, as they are reported."""

from msgspec import UNSET, UnsetType

from hibi_engine.code import symbol_of
from hibi_engine.events import Attest, Event, LifecycleEvent, Retire, Revoke, Terms
from hibi_engine.ledger import Ledger
from hibi_engine.model import Role, Side

from ..results import Data, iso_time


class Pinned(Data):
    """A side as it was attested."""

    role: Role
    file: str
    line: int | None
    symbol: str
    text: str


class EventReport(Data):
    id: str
    subject: str
    action: str  # record, reanchor, ignore, supersede, import, retire, revoke, or a lifecycle
    seq: int
    author: str
    date: str
    base: str | None
    revoked: bool
    reason: str | UnsetType = UNSET
    text: str | UnsetType = UNSET
    sides: list[Pinned] | UnsetType = UNSET
    terms: Terms | UnsetType = UNSET
    downgraded: bool | UnsetType = UNSET
    target: str | UnsetType = UNSET  # the event that is revoked, or the document that is marked


def pinned(side: Side) -> Pinned:
    return Pinned(
        side.role, side.file, side.line or None, symbol_of(side), side.quote.exact if side.quote else ""
    )


def event_report(ledger: Ledger, event: Event) -> EventReport:
    when, revoked = iso_time(event.time), event.id in ledger.revoked
    report = EventReport(
        event.id, event.subject, "", event.seq, event.author, when, event.base or None, revoked
    )
    report.reason = event.reason or UNSET
    if isinstance(event, Attest):
        report.action, report.text, report.terms = event.action, event.text, event.terms
        report.sides, report.downgraded = [pinned(side) for side in event.sides], event.downgraded
    elif isinstance(event, Retire):
        report.action = "retire"
    elif isinstance(event, LifecycleEvent):
        report.action, report.target = event.lifecycle, event.path
    elif isinstance(event, Revoke):
        report.action, report.target = "revoke", event.event
    else:
        report.action = "upgrade"
    return report
