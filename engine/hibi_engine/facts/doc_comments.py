"""What a page's doc comments say of parameters, whatever their style."""

from typing import NamedTuple

from ..languages import family
from ..languages.doc_comments import Entry, comment_syntax
from .page import DocComment, Page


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


def _moved(entry: Entry, by: int) -> Entry:
    default = entry.default and (entry.default[0] + by, entry.default[1] + by)
    return entry._replace(at=entry.at + by, end=entry.end + by, default=default)
