"""A doc side, and what happened to it, in words for people."""

import re

from ..diff import Hunk, WordDiff, joined
from ..formats import Format
from ..formats.inline import UNSPACED
from ..formats.patterns import lazy
from ..model import About, Change, Match, Side
from ..text import Text
from .columns import new_headers
from .context import Place
from .details import changed_details
from .lists import new_lead_in
from .normal_form import code_form, nested, unmargin
from .page import Page, Run
from .recorded import Recorded
from .sections import new_owner

_TOKEN = (
    rf"(?<![\w.])[-+]?\d++(?:[.,_]\d++)*+(?![^\W{UNSPACED}])|[^\W{UNSPACED}]++(?:['.-][^\W{UNSPACED}]++)*+|\S"
)
_NUMBER = lazy(r"[-+]?\d[\d.,_]*+[a-zA-Z]{0,3}")
_BULLET = lazy(r"\n[ \t]*+[-+*•][ \t]")


def one_line(raw: str, form: Format) -> str:
    return " ".join(unmargin(raw, form).split())


def sentence(side: Side) -> str:
    """The recorded text on one line, without quote, comment or list markers."""
    recorded = Recorded(side)
    raw = "\n" + recorded.quote.exact if recorded.quote.prefix.endswith("\n") else recorded.quote.exact
    if recorded.format.bullets_interrupt:  # elsewhere a dash may open a wrapped line
        raw = _BULLET.sub("\n", unmargin(raw, recorded.format))
    return one_line(raw, recorded.format)


def changes(side: Side, text: Text, match: Match) -> tuple[Change, ...]:
    if match.span is None or match.holds:
        return ()
    page, recorded = text.derive(Page), Recorded(side)
    if any(piece.kind == "code-block" for piece in page.overlapping(match.span)):
        before = nested(code_form(recorded.quote.exact, recorded.format))
        after = nested(code_form(text.slice(match.span), page.format))
        # With the same words, the change is in the layout of lines.
        return (
            _diff(" ".join(before), " ".join(after), _TOKEN)
            or _diff("\n".join(before), "\n".join(after), ".+")
            or tuple(changed_details(recorded, page, page.overlapping(match.span)))
        )
    old, new, run = recorded.form, page.form_of(match.span), page.overlapping(match.span)
    if old == new and run:
        return hidden_changes(recorded, Place(page, recorded.quote, side.inline_id), run)
    return _diff(old, new, _TOKEN) or _diff(old, new, r"\S+")


def hidden_changes(recorded: Recorded, place: Place, run: Run) -> tuple[Change, ...]:
    """What has changed for a reader of the run, though it has the recorded words."""
    found = changed_details(recorded, place.page, run)
    if headers := new_headers(recorded, place, run):
        found.append(_note('its columns were "{}" and are now "{}"', headers))
    elif lead_ins := new_lead_in(recorded, place, run) or new_owner(recorded.side, place.page, run):
        if all(lead_ins):
            found.append(_note('it was under "{}" and is now under "{}"', lead_ins))
        else:
            found.append(
                _note('it is no longer under "{0}"' if lead_ins[0] else 'it is now under "{1}"', lead_ins)
            )
    return tuple(found)


def _note(template: str, texts: tuple[str, str]) -> Change:
    return Change("edit", "", template.format(*texts), about=About.PLACE)


def _diff(old: str, new: str, token: str) -> tuple[Change, ...]:
    diff, found = WordDiff(old, new, re.compile(token)), []
    for hunk in _phrases(diff):
        before, after = diff.spans(hunk)
        was, now = old[slice(*before)], new[slice(*after)]
        is_value = _NUMBER.fullmatch(was) and _NUMBER.fullmatch(now)
        found.append(Change("value" if is_value else "edit", was, now))
    return tuple(found)


def _phrases(diff: WordDiff) -> list[Hunk]:
    """Hunks with one word between them are one rewritten phrase. Two changed values stay two changes."""
    found: list[Hunk] = []
    for hunk in diff.hunks:
        if found and hunk.old_start - found[-1].old_end == 1:
            around = diff.old[max(0, hunk.old_start - 2) : hunk.old_end]
            if not any(_NUMBER.fullmatch(word[0]) for word in around):
                hunk = joined(found.pop(), hunk)
        found.append(hunk)
    return found
