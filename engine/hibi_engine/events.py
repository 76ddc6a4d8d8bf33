"""What the ledger holds: immutable events about claims and documents."""

from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from .model import ObjectId, Record, Side

Trust = Literal["verified", "inferred", "assumed"]
Enforcement = Literal["enforced", "suggested"]
Lifecycle = Literal["active", "amended", "superseded", "archived", "retracted"]
Action = Literal["record", "reanchor", "ignore", "supersede", "import"]
Format = Literal[1, 2]

LATEST_FORMAT: Format = 2

# Ids end up in commands that users paste, so nothing but these characters gets in.
Id = Annotated[str, Meta(pattern=r"^(asrt|prop|doc|evt)_[0-9a-f]{16,32}\Z")]
Seq = Annotated[int, Meta(ge=1, le=2**53)]  # one more than any that the author knew for the subject

MASK = "███"
"""Stands in a published quote for words that were never committed."""


class Verifier(Record, frozen=True):
    kind: str
    ref: str


class Behavior(Record, frozen=True):
    """The scope of a behavioral claim's evidence, and that evidence's hashes when it was attested."""

    depth: Literal[0, 1, 2] = 1
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    evidence_baseline: tuple[tuple[str, str, str], ...] = ()  # path, symbol (empty for a file), hash
    blobs: tuple[tuple[str, str], ...] = ()  # each path that the baseline was read from, and its blob
    version: str = ""  # the grammars and normaliser that made the hashes


class Terms(Record, frozen=True):
    """What the author of an attestation says about it, besides the anchor."""

    trust: Trust = "inferred"
    enforcement: Enforcement = "enforced"
    owner: str = ""
    ref: str = ""
    ttl: str = ""
    verifiers: tuple[Verifier, ...] = ()
    behavior: Behavior | None = None


class Pin(NamedTuple):
    """A side, with all that it takes to look for it."""

    key: str  # names the side in caches
    side: Side
    base: str  # a commit from which to follow its moves


class BaseEvent(Record, frozen=True, kw_only=True, tag_field="kind"):
    subject: Id  # a claim, or a document
    seq: Seq
    author: str
    time: Annotated[int, Meta(ge=0, le=2**37)]
    base: ObjectId = ""
    reason: str = ""
    format: Format = LATEST_FORMAT  # how it is stored
    id: str = ""  # the hash of the event's bytes, so never part of them

    @property
    def order(self) -> tuple[int, str]:
        return self.seq, self.id


class Attest(BaseEvent, frozen=True, kw_only=True, tag="attest"):
    action: Action
    proposition: Id
    document: Id
    text: str  # the sentence, on one line
    sides: Annotated[tuple[Side, ...], Meta(min_length=1)]  # the doc side, then the code sides
    terms: Terms = Terms()
    # What it changes about the claim. demands.py explains both, and works them out for format 1.
    side_names: tuple[str, ...] = ()
    changes: tuple[tuple[str, Seq], ...] = ()
    replaces: tuple[Id, ...] = ()
    downgraded: bool = False
    drifted: bool = False  # imported after it had drifted: in force from its base without matching

    @property
    def doc(self) -> Side:
        return self.sides[0]

    @property
    def code(self) -> tuple[Side, ...]:
        return self.sides[1:]

    def pin(self, index: int) -> Pin:
        return Pin(f"{self.id}.{index}", self.sides[index], self.base)


class Gap(Record, frozen=True):
    """The place of a sentence that is gone, as the author of its retirement saw it."""

    file: str
    words: str = ""  # those around the place and in it; empty when the file is gone too


class Retire(BaseEvent, frozen=True, kw_only=True, tag="retire"):
    sides: Annotated[tuple[Side, ...], Meta(min_length=1)]  # of the attestation that it ends
    saw: tuple[Side | bool, ...]  # for each: True if it held, False if it was gone, or what it had become
    gap: Gap | None = None
    replaces: tuple[Id, ...] = ()

    @property
    def doc(self) -> Side:
        return self.sides[0]

    def pin(self, index: int) -> Pin:
        return Pin(f"{self.id}.{index}", self.sides[index], self.base)


class LifecycleEvent(BaseEvent, frozen=True, kw_only=True, tag="lifecycle"):
    lifecycle: Lifecycle
    path: str
    successor: str = ""
    saw: tuple[tuple[str, str], ...] = ()  # each document's path, and what was seen of it; "" if absent


class Revoke(BaseEvent, frozen=True, kw_only=True, tag="revoke"):
    event: Id
    purge: bool = False
    files: tuple[str, ...] = ()  # with a purge: digests of the paths that the event pinned


class Upgrade(BaseEvent, frozen=True, kw_only=True, tag="upgrade"):
    """Raises the ledger to this event's format, and says nothing else."""


Event = Attest | Retire | LifecycleEvent | Revoke | Upgrade
ClaimEvent = Attest | Retire
