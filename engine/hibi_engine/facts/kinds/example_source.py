"""A sample that names the file that it was copied from is still a part of that file."""

import re
from collections.abc import Iterator

from ...formats.patterns import lazy
from ...index.files import ancestors, joined
from ...model import Span
from ..model import Evidence, Fact, Kind, Statement, false, holds, in_doubt
from ..page import Page, Passage
from ..project import Project
from ..reasons import Reason
from ..samples.parsing import ELISION

_PATH = r"((?:[\w.@-]++/)*+[\w@-]++(?:\.\w++)++)"
_IN_INFO = lazy(rf"""(?:\b(?:title|file|filename|source|src)=["']?|:caption: `*|^\w*:|\[){_PATH}""")
_IN_REMARK = lazy(rf"\s*(?:#|//|--|/\*|<!--) *(?:(?i:file|source|from|in):? )?{_PATH}[ */>-]*\n")
_IN_LEAD = lazy(rf"(?:`{_PATH}`+\]?(?:\([^()]*\))?|\]\({_PATH}\))[^`.]{{0,20}}:\s*\Z")
_REMARK = lazy(r"(?:^|\s)(?:#|//).*")
_FEWEST_LINES = 3
_LEAST_SHARE = 0.5  # with fewer of its lines in the file, it was never a copy


class Copy(Statement, frozen=True):
    source: str
    lines: list[tuple[Span, str]]


def read(page: Page) -> Iterator[Copy]:
    for passage in page.of_kind("sample"):
        if source := _source(passage):
            start = passage.at[0]
            lines = [
                ((start + line.start(), start + line.end()), bare)
                for line in re.finditer(r"\S.*", passage.text)
                if len(bare := _bare(line[0])) > 3 and not ELISION.search(line[0])
            ]
            if len(lines) >= _FEWEST_LINES:
                yield Copy(page.path, passage.at, source, lines)


def _source(passage: Passage) -> str:
    match = _IN_INFO.search(passage.info) or _IN_REMARK.match(passage.text)
    if not match and passage.before and passage.at[0] - passage.before.at[1] < 80:
        match = _IN_LEAD.search(passage.before.text[-200:])
    return match[match.lastindex] if match and match.lastindex else ""


def _bare(code: str) -> str:
    """Without comments, and what a formatter may change."""
    return re.sub(r"""[\s,;"']""", "", _REMARK.sub("", code))


def judge(statement: Copy, project: Project) -> Iterator[Fact]:
    """A page may name a file of the reader's that the project also has, so only history shows a copy."""
    paths = (joined(folder, statement.source) for folder in ancestors(statement.doc))
    path = next((one for one in paths if one in project.files), "")
    # Every project has a `pyproject.toml` at its top.
    text = project.text(path) if "/" in path and path != statement.doc else None
    if text is None:
        return
    content = "".join(map(_bare, text.content.split("\n")))
    lost = [at for at, line in statement.lines if line not in content]
    if not lost:
        yield holds(statement.source, statement.at, Evidence(path))
    elif len(lost) <= (1 - _LEAST_SHARE) * len(statement.lines):
        fact = false(statement.source, lost[0], f"this line is no longer in {path}", Evidence(path))
        yield in_doubt(fact, Reason.PLACEHOLDER)


KIND = Kind("example", Copy, read, judge, reads_pages=True)
