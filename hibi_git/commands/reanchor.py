"""`hibi reanchor`: attest claims again, or list the spans that they may have become."""

from collections.abc import Sequence
from typing import Literal

from msgspec import UNSET, UnsetType

from hibi_engine.errors import HibiError

from ..check.select import claim_ids
from ..record import attesting, narrowing
from ..record.attesting import Attested
from ..record.misquotes import refuse_misquotes
from ..record.narrowing import Offer
from ..record.spec import Spec
from ..record.suggestions import Suggestion, suggestions
from ..record.writer import Writer
from ..results import Result


class ReanchorResult(Result, kw_only=True):
    action: Literal["reanchor"] = "reanchor"
    claim_id: str | UnsetType = UNSET  # when there is one
    downgraded: bool = False
    count: int
    snapshot: str
    ref: str | None  # the commit that was attested, or that the working tree builds on
    dry_run: bool
    results: list[Attested]
    candidates: list[Suggestion] | UnsetType = UNSET  # with --suggest
    offers: list[Offer] | UnsetType = UNSET  # of narrower anchors


def reanchor(
    writer: Writer,
    typed: Sequence[str],
    spec: Spec,
    broken_by: str | None,
    suggest: bool,
    dry_run: bool,
    narrow: bool = False,
    force: bool = False,
) -> ReanchorResult:
    claims = list(dict.fromkeys(claim_ids(writer.checker, typed) + _broken_by(writer, broken_by)))
    if not claims:
        raise HibiError("no claim was named", "Give its id or DOC:LINE, or use --broken-by COMMIT.")
    if len(claims) > 1 and spec.doc_target():
        raise HibiError("one new sentence was given for several claims", "Reanchor them one at a time.")
    snapshot = writer.snapshot
    result = ReanchorResult(
        count=0, snapshot=snapshot.label, ref=snapshot.commit or None, dry_run=True, results=[]
    )
    result.claim_id = claims[0] if len(claims) == 1 else UNSET
    if suggest:
        result.candidates = [one for claim in claims for one in suggestions(writer.checker, claim)]
        return result
    specs = _narrowing(writer, claims, spec) if narrow else dict.fromkeys(claims, spec)
    result.results = [
        attesting.reanchor(writer, claim, specs[claim])
        for claim in writer.workspace.console.track(specs, "Reanchoring")
    ]
    if not force:
        refuse_misquotes(writer)
    result.count, result.dry_run = len(specs), dry_run
    result.downgraded = any(one.downgraded for one in result.results)
    if not dry_run:
        writer.publish("Reanchor")
    result.offers = narrowing.offers(writer, () if narrow else claims) or UNSET
    return result


def _narrowing(writer: Writer, claims: Sequence[str], spec: Spec) -> dict[str, Spec]:
    """A claim that cannot be narrowed is left as it is."""
    if spec.code_specs("") or spec.glob:
        raise HibiError("--narrow chooses the code sides itself", "Leave out --narrow, or the code flags.")
    specs = {claim: narrow for claim in claims if (narrow := narrowing.narrow_spec(writer, claim, spec))}
    if not specs:
        raise HibiError(
            f"there is no narrower anchor for {claims[0] if len(claims) == 1 else 'these claims'}",
            "The sentence must name something inside a long span. Or try --code 'FILE::NAME#signature'.",
        )
    return specs


def _broken_by(writer: Writer, revision: str | None) -> list[str]:
    if revision is None:
        return []
    commit = writer.workspace.repo.resolve(revision)
    if broken := [verdict.id for verdict in writer.checker.verdicts() if verdict.broken_by == commit]:
        return broken
    raise HibiError(
        f"{commit[:10]} broke no claim that is still broken", "`hibi check` names the commits that did."
    )
