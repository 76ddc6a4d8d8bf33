"""An attestation's terms: what was asked for, over what the claim had."""

from msgspec.structs import replace

from hibi_engine.errors import HibiError
from hibi_engine.events import Behavior, Terms
from hibi_engine.policy import expiry

from .spec import Spec, listed


def revised(old: Terms, spec: Spec) -> Terms:
    """An empty owner or TTL removes it."""
    if (spec.verified and spec.trust not in (None, "verified")) or (
        spec.enforce and spec.enforcement == "suggested"
    ):
        raise HibiError("the claim is given two levels of trust or enforcement", "Give one of each.")
    if spec.ttl:
        expiry(spec.ttl)
    verifiers = tuple(dict.fromkeys(spec.verifiers())) or old.verifiers
    return Terms(
        trust="verified" if spec.verified else spec.trust or old.trust,
        enforcement="enforced" if spec.enforce else spec.enforcement or old.enforcement,
        owner=old.owner if spec.owner is None else spec.owner,
        ref=old.ref if spec.ref is None else spec.ref,
        ttl=old.ttl if spec.ttl is None else spec.ttl,
        verifiers=() if spec.behavioral is False and not spec.verifier else verifiers,
        behavior=_scope(old.behavior, spec),
    )


def _scope(old: Behavior | None, spec: Spec) -> Behavior | None:
    scoped = spec.depth is not None or spec.include or spec.exclude
    if not (spec.behavioral or spec.verifier or (old and spec.behavioral is None)):
        if scoped:
            raise HibiError("--depth, --include and --exclude shape a behavioral claim", "Add --behavioral.")
        return None
    old = old or Behavior()
    return replace(
        old,
        depth=old.depth if spec.depth is None else spec.depth,
        include=tuple(listed(spec.include)) or old.include,
        exclude=tuple(listed(spec.exclude)) or old.exclude,
    )
