"""The original's records as events. A stored quote stays the baseline, whatever the file says now."""

import posixpath
from collections.abc import Mapping

import msgspec
from msgspec.structs import replace

from hibi_engine.anchor import anchoring, find
from hibi_engine.errors import HibiError
from hibi_engine.events import Attest, Behavior, Terms, Trust, Verifier
from hibi_engine.model import BUILT_IN_KINDS, Quote, Role, Side
from hibi_engine.policy import expiry
from hibi_engine.text import Text, unify_newlines

from .. import paths
from ..record.writer import Writer
from ..snapshot import Snapshot
from . import store as original

COARSE_KINDS = ("path", "glob", "coarse")
OWN_KINDS = {*BUILT_IN_KINDS, *COARSE_KINDS}


class Importer:
    def __init__(self, writer: Writer, root: str) -> None:
        """`root` is the folder of the repository that the store's paths start from."""
        self.writer, self.root = writer, root

    def attest(self, assertion: original.Assertion, trust: Trust) -> Attest:
        commit = self.writer.workspace.repo.peel(assertion.ref) if assertion.ref else None
        recorded_at = self.writer.workspace.snapshots.at(commit or "")
        restored = [
            self._side("doc", assertion.anchor.doc, recorded_at),
            *(self._side("code", bundle, recorded_at) for bundle in assertion.anchor.code),
        ]
        sides, drifted = [side for side, _ in restored], not all(holds for _, holds in restored)
        base = self.writer.base
        if drifted and commit and base and self.writer.workspace.repo.descends(base, commit):
            # From a commit where it held, history can tell which one broke it.
            texts = [(side, recorded_at.readable(side.file)) for side in sides if side.quote]
            base = commit if all(text and find(side, text).holds for side, text in texts) else base
        return self.writer.attest(
            assertion.id,
            sides,
            _terms(assertion, trust),
            None,
            action="import",
            base=base,
            proposition=assertion.proposition_id,
            document=assertion.document_id,
            drifted=drifted and assertion.enforcement != "retired",
        )

    def mark(self, document: original.Document, documents: Mapping[str, original.Document]) -> None:
        later = (documents[edge.source] for edge in document.edges if edge.source in documents)
        successor = next((self.path(other.path) for other in later), "")
        self.writer.mark(self.path(document.path), document.lifecycle, successor, document.id)

    def path(self, stored: str, root_as: str = "") -> str:
        if path := paths.stored(None, posixpath.join(self.root, stored.replace("\\", "/"))) or root_as:
            return path
        raise HibiError(f"{stored} is not a file")

    def _side(self, role: Role, bundle: original.Bundle, recorded_at: Snapshot) -> tuple[Side, bool]:
        """The side, and whether it holds in the snapshot that is being attested."""
        side = self._as_stored(role, bundle)
        if not side.quote:
            return side, True
        whole = side.quote.prefix + side.quote.exact + side.quote.suffix
        then, now = recorded_at.readable(side.file), self.writer.snapshot.readable(side.file)
        if basis := then if then and whole in then.content else now:
            side = anchoring(role).restore(replace(side, position=_in_characters(side, basis)), basis)
        if now and (found := find(side, now)).holds:
            return self.writer.pinner.again(side, found, ""), True
        return side, False

    def _as_stored(self, role: Role, bundle: original.Bundle) -> Side:
        try:
            typed = msgspec.convert(bundle.selectors, list[original.Selector])
        except msgspec.ValidationError as error:
            raise HibiError(f"a selector has the wrong shape: {error}") from None
        by_kind = {selector.kind: selector for selector in typed}
        foreign = (selector for selector in bundle.selectors if selector["kind"] not in OWN_KINDS)
        custom = tuple(msgspec.json.encode(selector, order="sorted").decode() for selector in foreign)
        if (stored := by_kind.get("text-quote")) and stored.exact.strip():
            parts = (stored.exact, stored.prefix.removeprefix("\ufeff"), stored.suffix)
            quote = Quote(*map(unify_newlines, parts))
            start = by_kind.get("text-position", stored).start
            return Side(
                role,
                self.path(bundle.file),
                quote=quote,
                position=(start, start + len(quote.exact)),
                inline_id=by_kind.get("inline-id", stored).id,
                custom=custom,
            )
        coarse = [by_kind[kind] for kind in COARSE_KINDS if kind in by_kind]
        if role == "doc" or not (coarse or custom):
            raise HibiError(f"its {role} side in {bundle.file} has no quote")
        pattern = next((one.glob or one.pattern or one.path for one in coarse), "") or bundle.file
        return Side(role, self.path(pattern, root_as="**"), coarse=not custom, custom=custom)


def _terms(assertion: original.Assertion, trust: Trust) -> Terms:
    if assertion.ttl:
        expiry(assertion.ttl)
    scope = assertion.behavior_scope or original.Scope()
    behavioral = assertion.behavioral or assertion.verifiers
    return Terms(
        trust="verified" if assertion.verified else trust,
        enforcement="suggested" if assertion.enforcement == "suggested" else "enforced",
        owner=assertion.owner,
        ref=assertion.ref,
        ttl=assertion.ttl or "",
        verifiers=tuple(Verifier(one.kind, one.ref) for one in assertion.verifiers),
        behavior=Behavior(scope.depth, scope.include, scope.exclude) if behavioral else None,
    )


def _in_characters(side: Side, text: Text) -> tuple[int, int]:
    """The original counts UTF-16 units."""
    assert side.position
    units, end = side.position
    start = len(text.content[:units].encode("utf-16-le")[: 2 * units].decode("utf-16-le", "ignore"))
    return start, start + end - units
