"""`hibi record`: one claim, or a batch that is all or nothing."""

from collections.abc import Sequence
from typing import Any, Literal

import msgspec
from msgspec import UNSET, UnsetType

from hibi_engine.errors import HibiError
from hibi_engine.ledger import identity, wording
from hibi_engine.model import Side
from hibi_engine.prose import sentence
from hibi_engine.thresholds import MAX_BATCH_CLAIMS

from .. import jsonfile
from ..errors import BadBatch
from ..phrases import count
from ..record import attesting, narrowing
from ..record.attesting import Attested
from ..record.misquotes import refuse_misquotes
from ..record.narrowing import Offer
from ..record.spec import Spec
from ..record.writer import Writer
from ..results import Result

SPANS = [name for name in Spec.__struct_fields__ if name.startswith(("doc", "code_", "inline"))]


class RecordResult(Result, kw_only=True):
    action: Literal["record"] = "record"
    claim_id: str | UnsetType = UNSET
    outcome: str | UnsetType = UNSET
    batch: bool | UnsetType = UNSET
    count: int
    snapshot: str
    dry_run: bool
    results: list[Attested]
    offers: list[Offer] | UnsetType = UNSET  # of narrower anchors


def record(writer: Writer, spec: Spec, dry_run: bool, narrow: bool, force: bool = False) -> RecordResult:
    try:
        result = record_all(writer, [spec], dry_run, narrow, force)
    except BadBatch as batch:
        raise batch.errors[0] from None
    result.claim_id, result.outcome, result.batch = (
        result.results[0].claim_id,
        result.results[0].outcome,
        UNSET,
    )
    return result


def record_file(
    writer: Writer, path: str, defaults: Spec, dry_run: bool, narrow: bool, force: bool = False
) -> RecordResult:
    """`defaults` are the flags given beside the file. They fill in what an entry leaves out."""
    rows = jsonfile.read(path, list[Any] | dict[str, Any])
    if isinstance(rows, dict):
        if rows.get("action") != "scan" or not isinstance(rows := rows.get("candidates"), list):
            raise HibiError("a batch is a JSON array of claims", "Put the object in square brackets.")
        writer.pinner.read_paths_from_root()
    if len(rows) > MAX_BATCH_CLAIMS:
        raise HibiError(f"the batch has more than {MAX_BATCH_CLAIMS:,} claims", "Split it.")
    shared = msgspec.to_builtins(defaults)
    return record_all(writer, [_spec(row, shared) for row in rows], dry_run, narrow, force)


def record_all(
    writer: Writer,
    specs: Sequence[Spec | HibiError],
    dry_run: bool = False,
    narrow: bool = False,
    force: bool = False,
) -> RecordResult:
    errors = {index: spec for index, spec in enumerate(specs) if isinstance(spec, HibiError)}
    pinned: dict[int, tuple[str, list[Side], Spec]] = {}
    wordings = set()
    for index, spec in enumerate(writer.workspace.console.track(specs, "Anchoring claims")):
        try:
            if isinstance(spec, Spec):
                sides = attesting.new_sides(writer, spec)
                pinned[index] = identity(text := sentence(sides[0]), sides), sides, spec
                wordings.add(wording(text))
        except HibiError as error:
            errors[index] = error
    if not errors and not dry_run and not writer.workspace.store.exists:
        from ..sync.setup import adopt_remote_ledger

        adopt_remote_ledger(writer.workspace)

    narrower = {at: narrowing.narrow_sides(writer, *row[1:]) for at, row in pinned.items()} if narrow else {}
    others = {at: identity(sentence(sides[0]), sides) for at, sides in narrower.items()}
    writer.reread(*(claim for claim, _, _ in pinned.values()), *others.values(), *wordings)
    done: dict[str, Attested] = {}
    # Of two entries for one claim, the later wins.
    for index, (claim, sides, spec) in reversed(pinned.items()):
        try:
            if claim in done:
                continue
            if others.get(index, claim) == claim:
                done[claim] = attesting.record(writer, claim, sides, spec)
            else:
                done[claim] = _narrowed(writer, claim, spec) or attesting.record(
                    writer, others[index], narrower[index], spec
                )
        except HibiError as error:
            errors[index] = error
    if errors:
        raise BadBatch(errors, len(specs))
    if not force:
        refuse_misquotes(writer)
    if not dry_run:
        writer.publish(f"Record {count(len(writer.events), 'claim')}")
    results = [done[claim] for claim, _, _ in pinned.values()]
    result = RecordResult(
        batch=True, count=len(results), snapshot=writer.snapshot.label, dry_run=dry_run, results=results
    )
    result.offers = narrowing.offers(writer, (one.claim_id for one in results if not narrow)) or UNSET
    return result


def _narrowed(writer: Writer, claim: str, spec: Spec) -> Attested | None:
    """If the claim is already there with its long span, it is that one which is narrowed."""
    verdict = writer.checker.verdict(claim) if claim in writer.ledger.claims else None
    if (
        not verdict
        or verdict.status != "in-force"
        or identity(verdict.event.text, verdict.event.sides) != claim
    ):
        return None
    terms = msgspec.structs.replace(spec, **dict.fromkeys(SPANS))
    narrow = narrowing.narrow_spec(writer, claim, terms)
    return attesting.reanchor(writer, claim, narrow) if narrow else None


def _spec(row: Any, shared: dict[str, Any]) -> Spec | HibiError:
    if isinstance(row, dict):
        entry = row["claim"] if isinstance(row.get("claim"), dict) else row  # a candidate of `hibi scan`
        row = shared | {key: value for key, value in entry.items() if value is not None}
    try:
        return msgspec.convert(row, Spec)
    except msgspec.ValidationError as error:
        return HibiError(str(error), "`hibi schema --name Spec` lists the keys.")
