"""Make a page of what the markup reader finds."""

import re

from ..prose.page import Page as Markup
from ..prose.sentences import sentences
from ..text import Text
from .page import Code, Page, Passage


def read_page(text: Text) -> Page:
    page, markup = Page(text), text.derive(Markup)
    for start, end, kind in markup.blocks:
        body = markup.shown[start:end]
        if kind == "code-block":
            fence = re.search(r"```(\w*).*\s*\Z", markup.shown[max(0, start - 80) : start])
            page.passages.append(Passage("sample", (start, end), body, language=fence[1] if fence else ""))
            continue
        for first, last in sentences(body):
            spans = re.finditer(r"`++([^`]++)`++", body[first:last])
            at = start + first
            code = tuple(Code(span[1], (at + span.start(1), at + span.end(1))) for span in spans)
            page.passages.append(Passage("sentence", (at, start + last), body[first:last], code))
    return page
