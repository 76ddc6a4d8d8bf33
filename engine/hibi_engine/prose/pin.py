"""Make a doc side, and refuse one that could not be found again."""

from msgspec.structs import replace

from ..errors import HibiError
from ..formats.tags import STYLE_TAGS, TAGS
from ..hints import SideHints
from ..model import Match, Side, Span, Target
from ..text import Text
from ..thresholds import MAX_QUOTE_CHARS, MIN_QUOTE_CHARS
from .changes import one_line
from .columns import headers
from .context import Place, find_marker
from .details import insertions
from .duplicates import best_placed, with_duplicates
from .fuzzy import nearest
from .lists import with_list
from .normal_form import prose_form
from .page import Page, Run, span_of
from .recorded import Recorded
from .search import search

_STOPS = ".!?。！？"


def pin(text: Text, target: Target) -> Side:
    page = text.derive(Page)
    marker = find_marker(text.content, target.inline_id)
    if target.inline_id and not marker:
        raise HibiError(
            f"{text.path} has no inline id {target.inline_id}",
            f"Add this beside the sentence: {_marker(page, target.inline_id)}",
        )
    if target.quote is not None:
        run = _quoted(text, target.quote, target.inline_id)
    elif span := text.span_of_lines(*target.lines) if target.lines else target.chars:
        run = _spanned(text, span)
    elif marker:
        run = _marked(text, marker, target.inline_id)
    else:
        raise HibiError("A doc side cannot be a symbol", "Give its quote, its lines or its characters.")
    side = _guarded(text, page.whole(run), target.inline_id)
    return _with_attributes(side, target.quote is not None and _names_attribute(side, target.quote))


def repin(side: Side, text: Text, match: Match) -> Side:
    if match.span is None:
        raise HibiError(f"The sentence is no longer in {text.path}", "Give its new quote.")
    inline_id = side.inline_id if find_marker(text.content, side.inline_id) else ""
    again = _guarded(text, text.derive(Page).whole(_spanned(text, match.span)), inline_id)
    return _with_attributes(replace(again, custom=side.custom), side.hints.attributes)


def _names_attribute(side: Side, quote: str) -> bool:
    """Whether the quote is part of a tag in the side, so that its attributes are what the claim is about."""
    tags = TAGS.finditer(side.quote.exact if side.quote else "")
    return any(tag["attributes"] and quote.strip() in tag[0] for tag in tags)


def _with_attributes(side: Side, counts: bool) -> Side:
    return replace(side, hints=replace(side.hints, attributes=counts))


def _quoted(text: Text, quote: str, inline_id: str) -> Run:
    page = text.derive(Page)
    _check_length(len(quote.strip()), f'The quote "{quote.strip()[:40]}"')
    runs = search(text, quote) or search(text, quote, whole_words=False)
    if not runs:
        found = nearest(page, prose_form(quote, page.format))
        hint = "Quote the document's own words. Comments and struck text do not count."
        if found:
            span = span_of(max(found, key=lambda run: found[run]))
            shown = one_line(text.slice(span)[:300], page.format)
            hint = f'The nearest text is on line {text.line_at(span[0])}: "{shown}"'
        raise HibiError(f"The quote is not in {text.path}", hint)
    runs = list(dict.fromkeys(page.whole(_without_layout(page, run)) for run in runs[:1000]))
    if len(runs) == 1:
        return runs[0]
    if marked := Place(page, page.quote(span_of(runs[0])), inline_id).marked(runs):
        return marked
    raise HibiError(
        f"The quote occurs more than once in {text.path}, on lines {_lines(text, runs)}",
        "Quote more of it, or give the lines of the one you mean.",
    )


def _without_layout(page: Page, run: Run) -> Run:
    """Without a `<div>` or the like at either end. Around text, those are no part of a form."""
    kept = [piece for piece in run if not piece.is_tag or page.block_of(piece).name not in STYLE_TAGS]
    return page.overlapping((kept[0].start, kept[-1].end)) if kept else run[:1]


def _marked(text: Text, marker: Span, inline_id: str) -> Run:
    """The sentence on the marker's line. On a line of its own, it marks the nearer block, or the next."""
    page, line = text.derive(Page), text.line_at(marker[0])
    blocks = (block for block in page.blocks_beside(marker[0]) if 0 <= block < len(page.blocks))
    pieces = [piece for block in blocks for piece in page.pieces_of(block) if piece.kind != "markup"]
    above = [(line - text.line_at(piece.end - 1), piece) for piece in pieces if piece.start < marker[0]][-1:]
    below = [(text.line_at(piece.start) - line, piece) for piece in pieces if piece.start > marker[0]][:1]
    meant = [piece for gap, piece in above + below if gap <= 0]
    if not meant and (near := below + [one for one in above if one[1].kind != "heading"]):
        meant = page.pieces_of(min(near, key=lambda one: one[0])[1].block)
    if len(runs := {page.whole((piece,)) for piece in meant}) != 1:
        raise HibiError(
            f"The inline id {inline_id} on line {line} of {text.path} is beside"
            f" {'several sentences' if runs else 'no sentence'}",
            "Add a quote of the one you mean, or move the marker to its end.",
        )
    return runs.pop()


def _spanned(text: Text, span: Span) -> Run:
    if not 0 <= span[0] < span[1] <= len(text.content):
        raise HibiError(
            f"{text.path} has no characters from {span[0]} to {span[1]}"
            if span[0] != span[1]
            else f"{text.path} has no text at line {text.line_at(span[0])}",
            f"Give a range that holds text, within the file's {len(text.content)} characters.",
        )
    page = text.derive(Page)
    run = page.overlapping(span)
    if not run:
        raise HibiError(
            f"{text.path} has no text at line {text.line_at(span[0])}",
            "Point at a sentence. Blank lines, comments, struck text and banners do not count.",
        )
    # A line with a comment at its end means the comment.
    prose = [piece for piece in run if piece.kind != "markup"] or run
    return page.overlapping((prose[0].start, prose[-1].end))


def _guarded(text: Text, run: Run, inline_id: str) -> Side:
    start, end = span_of(run)
    _check_length(end - start, f"The text at line {text.line_at(start)} of {text.path}")
    side, best = side_on(text, run, inline_id)
    if best != [run]:
        raise HibiError(
            f"The text is repeated in {text.path} with the same text around it,"
            f" on lines {_lines(text, sorted({run, *best}))}",
            f"Take in more lines, or give it an inline id: {_marker(text.derive(Page), 'NAME')}",
        )
    return side


def side_on(text: Text, run: Run, inline_id: str) -> tuple[Side, list[Run]]:
    """The side, and the places that it would be taken to mean: only `run`, unless that is repeated."""
    page, span = text.derive(Page), span_of(run)
    side = Side(
        "doc", text.path, text.blob, text.line_at(span[0]), page.quote(span), span, inline_id=inline_id
    )
    recorded = Recorded(side)
    place = Place(page, recorded.quote, inline_id)
    copies = recorded.copies(page)
    hints = SideHints(
        columns=headers(page, run),
        insertions=insertions(page, run),
        unshown=not page.block_of(run[0]).is_shown,
        is_sentence=run[0].kind != "code-block" and page.content[span[1] - 1] in _STOPS,
        conditions=page.block_of(run[0]).conditions,
    )
    hinted = with_duplicates(
        replace(side, hints=with_list(hints, page, run)), recorded.form, place, run, copies
    )
    return hinted, best_placed(side, place, copies)


def _check_length(length: int, subject: str) -> None:
    if length < MIN_QUOTE_CHARS:
        raise HibiError(
            f"{subject} is too short to find again", f"Give at least {MIN_QUOTE_CHARS} characters."
        )
    if length > MAX_QUOTE_CHARS:
        raise HibiError(
            f"{subject} is too long for one claim", f"Give at most {MAX_QUOTE_CHARS:,} characters."
        )


def _lines(text: Text, runs: list[Run]) -> str:
    lines = ", ".join(str(text.line_at(run[0].start)) for run in runs[:20])
    return f"{lines} and more" if len(runs) > 20 else lines


def _marker(page: Page, inline_id: str) -> str:
    return page.format.as_comment(f"hibi:claim id={inline_id}")
