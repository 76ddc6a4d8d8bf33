"""The headings, terms, directives and components that a sentence is under."""

from ..formats import Block
from ..model import Side
from ..text import fingerprint
from .page import Page, Run

_NAMING = ("heading", "directive", "term", "tag")


def section_fit(side: Side, page: Page, run: Run) -> int:
    """2 for a run under all the headings that the side was, 1 under the nearest of them, or else 0.

    A side that recorded none fits everywhere.
    """
    if not side.hints.section:
        return 2
    section = section_of(page, run)
    if section == side.hints.section:
        return 2
    return int(section.split()[0] == side.hints.section.partition(" ")[0])


def has_left_its_section(side: Side, page: Page, run: Run) -> bool:
    """Whether the page has a section that fits the side better than the run's does."""
    fit, name = section_fit(side, page, run), side.hints.section.partition(" ")[0]
    return fit < 2 and (name == fingerprint("") or len(page.derive(_sections_by_name).get(name, ())) > fit)


def new_owner(side: Side, page: Page, run: Run) -> tuple[str, str] | None:
    """The term, directive or component that the run described, and another of its kind that it now does."""
    holder = next((one for one in page.block_of(run[0]).ancestors() if one.kind in _NAMING), None)
    if not holder or holder.kind == "heading" or section_fit(side, page, run):
        return None
    former = page.derive(_sections_by_name).get(side.hints.section.partition(" ")[0], [])
    if len(former) != 1 or former[0].kind != holder.kind or former[0] in holder.ancestors():
        return None
    if holder.kind != "term" and former[0].name != holder.name:
        return None
    old, new = page.form_of(former[0].span), page.form_of(holder.span)
    return (old, new) if old and new else None


def _sections_by_name(page: Page) -> dict[str, list[Block]]:
    found: dict[str, list[Block]] = {}
    for block in page.document.blocks:
        if block.kind in _NAMING:
            found.setdefault(fingerprint(page.form_of(block.span)), []).append(block)
    return found


def section_of(page: Page, run: Run) -> str:
    """Fingerprints of the innermost heading, directive, term or component around the run, and of them all."""
    holders = [page.form_of(one.span) for one in page.block_of(run[0]).ancestors() if one.kind in _NAMING]
    return f"{fingerprint(''.join(holders[:1]))} {fingerprint(' '.join(holders))}"
