"""What a page's doc comments and directives say of parameters, whatever their style."""

from itertools import zip_longest
from typing import NamedTuple

from ..languages import family
from ..languages.doc_comments import Entry, comment_syntax
from ..languages.samples import implied_family
from .page import DocComment, Page, Passage
from .topics import Topics


class Described(NamedTuple):
    comment: DocComment
    entries: list[Entry]  # with the file's offsets


def described(page: Page) -> list[Described]:
    """Each doc comment of a definition. Get it with `page.derive`."""
    read = comment_syntax(family(page.path)).entries if page.doc_comments else None
    found = []
    for comment in page.doc_comments:
        if not comment.definition:
            continue
        start = comment.at[0]
        samples = [passage.at for passage in comment.passages if passage.kind == "sample"]
        entries = (
            [_moved(one, start) for one in read(comment.text, page.text.slice(comment.at))] if read else []
        )
        outside = [one for one in entries if not any(first <= one.at < last for first, last in samples)]
        found.append(Described(comment, outside))
    return found


def fields(page: Page) -> list[tuple[Passage, list[Entry]]]:
    """Each directive of a page, with the parameters that its body describes. Get it with `page.derive`."""
    read = None if page.doc_comments else comment_syntax(implied_family(page.path)).entries
    if read is None or ":param" not in page.text.content:
        return []
    topics = page.derive(Topics)
    stops = [one for one in page.of_kind("directive", "heading") if one.kind == "heading" or topics.of(one)]
    found = []
    for passage, following in zip_longest(stops, stops[1:]):
        start = passage.at[1]
        body = page.text.content[start : following.at[0] if following else None]
        if passage.kind == "directive" and (entries := [_moved(one, start) for one in read(body, body)]):
            found.append((passage, [one for one in entries if one.section == "parameter"]))
    return found


def _moved(entry: Entry, by: int) -> Entry:
    default = entry.default and (entry.default[0] + by, entry.default[1] + by)
    return entry._replace(at=entry.at + by, end=entry.end + by, default=default)
