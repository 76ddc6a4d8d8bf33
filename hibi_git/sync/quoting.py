"""Whether a side quotes only text that a commit's history has, and how to make it so."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache

import msgspec
from msgspec.structs import replace

from hibi_engine.errors import HibiError
from hibi_engine.events import MASK, Attest, Behavior
from hibi_engine.hints import NodeHints, SideHints
from hibi_engine.model import Quote, Side
from hibi_engine.text import Text

from ..git import history
from ..record.pinning import Pinner
from ..snapshot import Unreadable
from ..workspace import Workspace

WITHHELD = "(removed before it was committed)"

_WORD = re.compile(r"\w+")
_HASH = re.compile(r"[0-9a-f]{6,}")


class PublicText:
    """The files of one commit that a remote has, and their earlier versions."""

    def __init__(self, workspace: Workspace, commit: str) -> None:
        self.workspace, self.snapshot = workspace, workspace.snapshots.at(commit)
        self._earlier = cache(self._find_earlier)

    def has(self, side: Side) -> bool:
        return self._has_now(side) or any(self._quotes(side, blob) for blob in self._earlier(side.file))

    def side(self, event: Attest, index: int) -> Side:
        """The side as it was attested, or pinned again here, or else with its own words masked."""
        side = event.sides[index]
        if self._has_now(side):
            return side
        match = self.workspace.grader.find(event, index, self.snapshot)
        if match.holds:
            with suppress(HibiError):
                return Pinner(self.workspace, self.snapshot, event.base).again(side, match, event.subject)
        if self.has(side):
            return side
        text = self.snapshot.readable(match.file) if match.span else None
        return _masked(side, text.quote(match.span) if text and match.span else None, text)

    def evidence(self, behavior: Behavior) -> Behavior:
        """Without the files and definitions that no commit has. The others keep their hashes."""
        blobs = dict(behavior.blobs)

        def is_public(path: str, symbol: str = "") -> bool:
            name = Quote(max(_WORD.findall(symbol), key=len, default=""))
            return self.has(Side("code", path, blobs.get(path, ""), quote=name))

        entries = tuple(entry for entry in behavior.evidence_baseline if is_public(*entry[:2]))
        kept = tuple((path, blob) for path, blob in behavior.blobs if not blob or is_public(path))
        return replace(behavior, evidence_baseline=entries, blobs=kept)

    def _has_now(self, side: Side) -> bool:
        return self._quotes(side, self.snapshot.blob(side.file))

    def _quotes(self, side: Side, blob: str) -> bool:
        """Whether all the text in a side can have come from this version of its file."""
        if not side.quote:
            return True
        if not blob or not all(map(self.snapshot.blob, side.hints.twins)):
            return False
        if blob == side.blob:
            return True
        try:
            content = self.workspace.snapshots.text(side.file, blob).content
        except Unreadable:
            return False
        whole = side.quote.prefix + side.quote.exact + side.quote.suffix
        return whole in content and all(word in content for word in _noted_words(side))

    def _find_earlier(self, path: str) -> list[str]:
        snapshots = self.workspace.snapshots
        commits = history.touching(self.workspace.repo, self.snapshot.commit, path, every_branch=True)
        blobs = list(dict.fromkeys(snapshots.at(commit).blob(path) for commit in commits))
        snapshots.prefetch(blobs)
        return blobs


def _noted_words(side: Side) -> Iterator[str]:
    """The words that a side has outside its quote, less hashes."""
    if node := side.node:
        implied = "" if node.implied.isdigit() else node.implied
        yield from _WORD.findall(" ".join([node.symbol, node.parameter, implied, *node.hints.source_text]))
    for note in _strings(msgspec.to_builtins(replace(side.hints, twins=()))):
        yield from (word for word in _WORD.findall(note) if not _HASH.fullmatch(word))


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, (dict, list, tuple)):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _strings(part)


def _masked(side: Side, public: Quote | None, text: Text | None) -> Side:
    """`public` is what stands in the side's place in `text`. The hashes stay, so the side stays stale."""
    assert side.quote
    quote = replace(public, exact=_mask(side.quote.exact, public.exact)) if public else Quote(WITHHELD)
    content, node = text.content if text else "", side.node
    if node:
        node = replace(node, hints=NodeHints(), implied=node.implied and MASK)
    masked = replace(side, quote=quote, node=node, values=None, hints=SideHints())
    return masked if all(word in content for word in _noted_words(masked)) else replace(masked, node=None)


def _mask(private: str, public: str) -> str:
    """The private text, with a mask for each run of words that the public one does not have there."""
    from rapidfuzz.distance import LCSseq

    old, new = re.findall(r"\S+\s*", private), public.split()
    pieces = []
    for step in LCSseq.opcodes([word.strip() for word in old], new):
        words = old[step.src_start : step.src_end]
        if step.tag == "equal":
            pieces += words
        elif words:
            pieces.append(MASK + words[-1].removeprefix(words[-1].rstrip()))
    return "".join(pieces)
