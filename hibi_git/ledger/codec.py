"""Events and notes as canonical CBOR. Notes come from other people, so decoding trusts nothing."""

import io
from collections.abc import Iterable, Iterator, Mapping
from hashlib import sha256
from typing import Any, NoReturn, TypeVar, cast

import cbor2
import msgspec
from msgspec.structs import replace

from hibi_engine.errors import HibiError
from hibi_engine.events import LATEST_FORMAT, Attest, Event, LifecycleEvent, Retire
from hibi_engine.model import Side
from hibi_engine.policy import expiry
from hibi_engine.thresholds import MAX_NOTE_NESTING

from ..errors import Damaged, NewerFormat
from ..paths import is_repository_path
from .formats import from_stored, to_stored

FORMAT_VERSION = LATEST_FORMAT
E = TypeVar("E", bound=Event)


class _Note(msgspec.Struct, forbid_unknown_fields=True):
    version: int
    events: list[bytes]


def event_id(encoded: bytes) -> str:
    return "evt_" + sha256(encoded).hexdigest()[:32]


def encode_event(event: Event) -> bytes:
    return cbor2.dumps(to_stored(msgspec.to_builtins(replace(event, id=""))), canonical=True)


def identified(event: E) -> E:
    """The event as readers will get it: with its id, and without what its format has no room for."""
    return with_bytes(event)[0]


def with_bytes(event: E) -> tuple[E, bytes]:
    """As `identified`, with the bytes to store."""
    encoded = encode_event(event)
    if event.format == LATEST_FORMAT:
        return replace(event, id=event_id(encoded)), encoded
    return cast(E, decode_event(encoded)), encoded


def encode_note(events: Iterable[bytes]) -> bytes:
    """Events stay the bytes that their ids hash, so a union never encodes them again."""
    ordered = sorted(set(events))
    version = 2 if any(map(_is_in_format_2, ordered)) else 1
    return cbor2.dumps({"version": version, "events": ordered}, canonical=True)


def _is_in_format_2(encoded: bytes) -> bool:
    # The search spares most events of an old ledger the decoding.
    return b"format\x02" in encoded and "format" in cast(dict[str, object], _load(encoded))


def split_note(note: bytes) -> list[bytes]:
    plain = _load(note)
    version = plain.get("version") if isinstance(plain, dict) else None
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise NewerFormat(f"format version {version}")
    if version not in range(1, FORMAT_VERSION + 1):
        raise Damaged("it has no format version")
    return _convert(plain, _Note).events  # type: ignore[no-any-return]


def decode_event(encoded: bytes) -> Event:
    plain = _load(encoded)
    event: Event = _convert(from_stored(plain) if isinstance(plain, dict) else plain, Event)
    try:
        _validate(event)
    except (HibiError, msgspec.DecodeError, RecursionError) as error:
        raise Damaged(str(error)) from None
    return replace(event, id=event_id(encoded))


def _validate(event: Event) -> None:
    if event.id:
        raise Damaged("an event names its own id")
    sides: list[Side] = []
    if isinstance(event, (Attest, Retire)):
        sides += event.sides
        if [side.role for side in sides] != ["doc", *["code"] * (len(sides) - 1)] or not sides[0].quote:
            raise Damaged("an event does not have one doc side, first")
    if isinstance(event, Retire):
        sides += [side for side in event.saw if isinstance(side, Side)]
        if len(event.saw) != len(event.sides):
            raise Damaged("a retirement does not say what it saw of each side")
    if isinstance(event, Attest) and event.terms.ttl:
        expiry(event.terms.ttl)
    if (
        isinstance(event, Attest)
        and event.side_names
        and not (len(event.side_names) == len(set(event.side_names)) == len(event.code))
    ):
        raise Damaged("an attestation does not have one name for each code side")
    if isinstance(event, Attest) and any(seq > event.seq for _, seq in event.changes):
        raise Damaged("an attestation tells of a change that is later than itself")
    paths = [side.file for side in sides if not side.coarse]
    if isinstance(event, Retire) and event.gap:
        paths.append(event.gap.file)
    if isinstance(event, LifecycleEvent):
        paths += [event.path, event.successor or event.path, *(path for path, _ in event.saw)]
    for path in paths:
        if not is_repository_path(path):
            raise Damaged(f"the path {path} is not inside the repository")
    for side in sides:
        if not (side.quote and side.quote.exact) and not (side.coarse or side.custom):
            raise Damaged("a side has no selector")
        for selector in side.custom:
            msgspec.json.decode(selector, type=_CustomSelector)


class _CustomSelector(msgspec.Struct):
    kind: str


class _NoTags(Mapping[int, Any]):
    """Claims every tag, so that cbor2 builds no regex, date or shared reference from one."""

    def __getitem__(self, tag: int) -> NoReturn:
        raise Damaged(f"it has the CBOR tag {tag}")

    def __iter__(self) -> Iterator[int]:
        return iter(())

    def __len__(self) -> int:
        return 1


_NO_TAGS = _NoTags()


def _load(data: bytes) -> object:
    stream = io.BytesIO(data)
    try:
        value = cbor2.load(
            stream,
            semantic_decoders=_NO_TAGS,
            max_depth=MAX_NOTE_NESTING,
            allow_indefinite=False,
            allow_duplicate_keys=False,
            strict_hashable_types=True,
        )
    except cbor2.CBORError as error:
        raise Damaged(f"it is not plain CBOR ({error})") from None
    if stream.tell() != len(data):
        raise Damaged("it has bytes after its end")
    return value


def _convert(plain: object, kind: Any) -> Any:
    try:
        return msgspec.convert(plain, kind, builtin_types=(bytes,))
    except msgspec.ValidationError as error:
        raise Damaged(str(error)) from None
