"""Comments that dismiss the findings beside them: `hibi-dismiss: reason`, or `hibi-dismiss NAME: reason`."""

import re
from bisect import bisect_left, bisect_right

from msgspec import Struct

from ..model import Span
from .page import Page

MARK = "hibi-dismiss"
_COMMENT = rf"(?:<!--|/\*+|//+!?|#|\.\.|%|\*)[ \t]*+{MARK}(-page)?(?![\w-])([^\n]{{0,500}})"
_CLOSER = r"-->|\*/|\"\"\"|'''"


class Dismissal(Struct, frozen=True, array_like=True, gc=False):
    at: int
    covers: Span
    subject: str  # empty for any
    reason: str  # one with no reason dismisses nothing

    def hides(self, subject: str, at: Span) -> bool:
        is_covered = self.covers[0] <= at[0] <= self.covers[1]
        return bool(self.reason) and is_covered and self.subject in ("", subject)


def dismissals(page: Page) -> list[Dismissal]:
    content = page.text.content
    if MARK not in content:
        return []
    quoted = [passage.at for passage in page.of_kind("sample")]
    quoted = sorted(quoted + [code.at for passage in page.passages for code in passage.code])
    blocks = _blocks(page)
    found = []
    for comment in re.finditer(_COMMENT, content):
        before = bisect_right(quoted, (comment.start(), len(content)))
        if before and comment.start() < quoted[before - 1][1]:
            continue  # the page shows how to write one
        said = re.split(_CLOSER, comment[2])[0]
        subject, reason = [*re.split(r":(?:\s|$)", said, maxsplit=1), ""][:2]
        covers = (0, len(content)) if comment[1] else _beside(page, comment, blocks)
        found.append(Dismissal(comment.start(), covers, subject.strip(" `"), reason.strip()))
    return found


def _blocks(page: Page) -> list[Span]:
    """What one comment can stand before: a doc comment, or else a whole table or list, or a block."""
    if page.doc_comments:
        return sorted(comment.at for comment in page.doc_comments)
    spans = {passage.paragraph for passage in page.passages} | {link.at for link in page.links}
    for rows in [[table.header, *table.rows] for table in page.tables] + [one.items for one in page.lists]:
        if passages := [passage for row in rows for passage in row]:
            spans.add((passages[0].at[0], passages[-1].at[1]))
    return sorted(spans, key=lambda span: (span[0], -span[1]))


def _beside(page: Page, comment: re.Match[str], blocks: list[Span]) -> Span:
    """Its own line if it follows text there, and otherwise the block that it is in or before."""
    start = comment.string.rfind("\n", 0, comment.start()) + 1
    following = bisect_left(blocks, comment.start(), key=lambda span: span[0])
    if page.doc_comments and following and comment.start() < blocks[following - 1][1]:
        return blocks[following - 1]
    if re.search(r"\w", comment.string[start : comment.start()]):
        return start, comment.end()
    return (start, blocks[following][1]) if following < len(blocks) else (start, comment.end())
