"""One claim that needs an answer, in one snapshot: what happened to it, and what can be done."""

import json
import re
from datetime import date
from functools import cached_property

from msgspec.structs import replace

from hibi_engine.code import symbol_of
from hibi_engine.errors import HibiError
from hibi_engine.model import Change, Target
from hibi_engine.policy import Verdict
from hibi_engine.prose.page import Page
from hibi_engine.text import Text

from .. import config
from ..check.proposals import misquotes, proposal
from ..check.remedies import RENEWAL
from ..check.report import Reporter
from ..check.rows import Proposal
from ..paths import matches_glob
from ..record import narrowing
from ..record.revising import Moves, Spot, revision
from ..record.spec import Spec
from ..record.suggestions import LIKELY, Successor, has_place, lost_sides, successors
from ..record.writer import Writer
from .changes import CodeChange, code_change, current, recorded

SHOWN_SUCCESSORS = 3


class Question:
    def __init__(self, writer: Writer, verdict: Verdict, moves: Moves | None = None) -> None:
        """`moves` are the places that the user has chosen for sides so far."""
        self.writer, self.snapshot = writer, writer.snapshot
        self.id, self.event, self.moves = verdict.id, verdict.event, dict(moves or {})
        self.found = writer.checker.matches(verdict.event)
        # An answer attests the code too, so it is shown even where the sentence has changed.
        self.verdict = verdict if verdict.doc.holds else replace(verdict, code=tuple(self.found[1:]))
        # What counts is whether the sentence, as it reads now, has what the change touched.
        worded = replace(self.verdict, event=replace(self.event, text=self.sentence))
        self.row = Reporter(writer.workspace, self.snapshot, hints=False).row(worded)

    def moved(self, index: int, *spots: Spot) -> "Question":
        return Question(self.writer, self.verdict, {**self.moves, index: spots})

    @cached_property
    def lost(self) -> list[int]:
        """The sides that still have to be placed."""
        return [at for at in self._doubtful if at not in self.moves and at not in self._sighted]

    @cached_property
    def _doubtful(self) -> list[int]:
        return lost_sides(self.snapshot, self.event, self.found)

    @cached_property
    def _sighted(self) -> Moves:
        """Sides that changed too much to be attested unseen. A review shows them, which settles it."""
        places = ((at, self.found[at]) for at in self._doubtful)
        return {
            at: [Spot(found.file, found.span)]
            for at, found in places
            if found.span and has_place(self.snapshot, self.event.sides[at], found)
        }

    @cached_property
    def changes(self) -> list[CodeChange]:
        return [
            code_change(self.snapshot, side, found, at in self.lost, self.moves.get(at))
            for at, (side, found) in enumerate(zip(self.event.sides, self.found, strict=True))
            if at and (at in self.moves or not found.holds)
        ]

    @cached_property
    def doc(self) -> Spot | None:
        """Where the sentence is."""
        found = self.found[0]
        return next(iter(self.moves.get(0, ())), Spot(found.file, found.span) if found.span else None)

    @cached_property
    def sentence(self) -> str:
        """As it reads now, or last did."""
        if not self.doc or (self.found[0].holds and 0 not in self.moves):
            return self.event.text
        return " ".join(self.text(self.doc.file).slice(self.doc.span).split())

    @cached_property
    def wording(self) -> tuple[str, str]:
        """The sentence as it was and as it is. A code block keeps its lines."""
        was = self.event.sides[0].quote
        if was and self.doc and "\n" in was.exact:
            text = self.text(self.doc.file)
            if any(piece.kind == "code-block" for piece in text.derive(Page).overlapping(self.doc.span)):
                return recorded(self.event.sides[0]), current(text, self.doc.span)
        return self.event.text, self.sentence

    @property
    def document(self) -> str:
        return self.doc.file if self.doc else self.found[0].file

    @property
    def misquotes(self) -> bool:
        """Whether the sentence, as it reads now, quotes a value or name that the code no longer has."""
        return misquotes(self.event.text, self.sentence, self.row.sides or ())

    @property
    def line(self) -> int | None:
        return self.text(self.doc.file).line_at(self.doc.span[0]) if self.doc else None

    @property
    def focus(self) -> int:
        """The side that "point elsewhere" is about."""
        quoted = [at for at, side in enumerate(self.event.sides) if at and side.quote]
        changed = [at for at in quoted if not self.found[at].holds]
        others = quoted if self.found[0].holds else []
        return [*self.lost, *self._sighted, *changed, *others, 0][0]

    @cached_property
    def successors(self) -> list[Successor]:
        """Of the side in focus. The code that it is on already is no other place."""
        at = self.focus
        here = None if at in self.lost else (self.found[at].file, self.found[at].span)
        ranked = successors(self.writer.checker, self.verdict, at, self.found[at])
        is_named = bool(symbol_of(self.event.sides[at]))  # and so is what it has become
        likely = (
            one
            for one in ranked
            if one.in_place or (one.similarity >= LIKELY and bool(one.spot.symbol) >= is_named)
        )
        return [one for one in likely if one.spot[:2] != here][:SHOWN_SUCCESSORS]

    @property
    def can_confirm(self) -> bool:
        """No word overrules a verifier or a resolver."""
        is_ours = (
            self.verdict.expired or self.verdict.behavior == "at-risk" or not all(f.holds for f in self.found)
        )
        return is_ours and not self.lost and self.verdict.behavior != "refuted"

    @property
    def can_drop(self) -> bool:
        """Whether the claim could still go stale without the lost side in focus."""
        others = (at for at, side in enumerate(self.event.sides) if at and side.quote and at != self.focus)
        return self.focus in self.lost and self.focus > 0 and any(self.moves.get(at, True) for at in others)

    @cached_property
    def proposal(self) -> Proposal | None:
        if self.lost or 0 in self.moves:
            return None
        if not self.moves:
            return self.row.proposal or None
        renames = tuple(
            Change("name", _name(symbol_of(self.event.sides[at])), _name(spot.symbol))
            for at, spots in self.moves.items()
            for spot in spots
        )
        doc, code = (self.row.sides or [])[:2]
        renames = tuple(one for one in renames if one.old and one.new and one.old != one.new)
        return proposal(self.verdict, [doc, replace(code, changes=renames)], self.snapshot)

    @property
    def is_certain(self) -> bool:
        """Whether the proposal is all that it needs. An attestation also settles a TTL and the evidence."""
        own = {(side.file, side.symbol) for side in self.row.sides or () if side.changes}
        evidence = {(one.path, one.symbol) for one in self.verdict.remarks.changed_evidence}
        if not (self.proposal and self.proposal.certain) or self.verdict.expired or evidence - own:
            return False
        pristine = config.settings(self.snapshot.repo.root).pristine
        return not any(matches_glob(glob, self.proposal.file) for glob in pristine)

    @cached_property
    def narrower(self) -> Moves:
        moves = (
            {}
            if self.lost
            else narrowing.narrowed(self.snapshot, self.sentence, self.event.sides, self.found)
        )
        return {at: spots for at, spots in moves.items() if at not in self.moves}

    @cached_property
    def looser(self) -> list[Moves]:
        """The signature and the name, for a sentence that names nothing inside the definition."""
        from hibi_engine.narrowing import looser

        at, found = self.focus, self.found[self.focus]
        if self.lost or not at or at in self.moves or not found.span:
            return []
        return [{at: [Spot(found.file, *fact)]} for fact in looser(self.text(found.file), found.span)]

    def spec(self, ref: str, more: Moves | None = None) -> Spec:
        """The reanchor that says that the sentence is true."""
        spec = revision(
            self.writer.workspace, self.event, self.found, {**self._sighted, **self.moves, **(more or {})}
        )
        if spec.doc and len(self.event.sides) == 1:  # a sentence that is placed anew would lose them
            spec.selector = [json.loads(selector) for selector in self.event.sides[0].custom]
        spec.ref = ref
        spec.ttl = str(date.today() + RENEWAL) if self.verdict.expired else None
        return spec

    def spot(self, typed: str) -> Spot:
        """The span that a user names for the side in focus."""
        pinner = self.writer.pinner
        if self.focus:
            (side,) = pinner.code(Spec(code=typed))
        elif "::" in typed:
            path, _, words = typed.partition("::")
            side = pinner.doc(pinner.path(path), Target(quote=words))
        elif place := re.fullmatch(r"(.+):L?([0-9]{1,9})", typed):
            side = pinner.doc(pinner.path(place[1]), Target(lines=(int(place[2]), int(place[2]))))
        else:
            raise HibiError(f"{typed} names no sentence", "Write DOC:LINE, or DOC::some of its words.")
        assert side.position
        return Spot(side.file, side.position, symbol_of(side))

    def text(self, path: str) -> Text:
        return self.snapshot.snapshots.text(path, self.snapshot.blob(path))


def _name(symbol: str) -> str:
    """What a sentence calls it: `timeout` for `Client.send(timeout)`."""
    return symbol.partition("#")[0].rstrip(")").replace("(", ".").rpartition(".")[2]
