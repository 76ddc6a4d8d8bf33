"""The defaults that a page states, each with the name that it is said of."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Literal, NamedTuple

from ...formats.patterns import lazy
from ...model import Span
from ..doc_comments import described, fields
from ..model import Statement
from ..page import DocComment, Page, Passage, Table
from ..references import Mention, mentions_of
from ..stated_values import stated_default, stated_values
from ..summary import around
from ..surroundings import Setting
from ..topics import Topics, listed

_KEY = lazy(r"[^\W\d][\w.-]*+(?:::\w++)*+")
_CONSTANT = lazy(
    r"(?:\w++(?:\.|::))*+(?:[A-Z][A-Z\d]*+(?:_[A-Z\d]++)++|[A-Z]{4,}|(?:Default|Max|Min)[A-Z]\w++)"
)
_DEFAULT_COLUMN = lazy(r"\W*default(?:s| value)?\W*", re.I)
_NAME_COLUMN = lazy(
    r"\b(?:name|option|parameter|key|property|field|setting|variable|argument|prop)s?\b", re.I
)
# What may stand between a name and its default: "`x` defaults to", "the `x` option (default".
_JOINT = lazy(
    r"[`\]*]*+(?:\([^()\s]*+\))?(?:\s++(?:option|parameter|argument|setting|field"
    r"|property))?,?(?:\s++which)?[\s(]*+"
)
_OTHER_SUBJECT = lazy(
    r"(?i)\b(?!(?:it|this|which|and|value|option|optional|setting|parameter|the|its|is|whose"
    r"|by)\b)[a-z]++`*\s++\Z"
)
_SAMPLE_LINE = lazy(
    r"""^[ \t]*+(?P<code>(?:["']?(?P<key>[A-Za-z][\w-]*+)["']? ?[:=])?"""
    r"(?:(?!(?<!\S)(?:#|//)).)*+)(?P<remark>.*)",
    re.M,
)
_LABELS = ("default", "defaults", "type", "note", "option", "options", "example", "required")
_LONGEST = 300


class Said(NamedTuple):
    name: str  # empty for the definition that the doc comment documents
    value: str  # as written, with its marks
    at: Span
    sentence: str
    sentence_at: int
    following: str  # the rest of its paragraph
    is_entry: bool = True  # the markup or the grammar says which name it is of, and not just nearness


class Defaults(Statement, frozen=True):
    basis: Literal["comment", "signature", "page"]
    setting: Setting
    said: list[Said]
    callee: Mention | None = None
    title: str = ""  # the heading over it


def read(page: Page) -> Iterator[Defaults]:
    yield from _in_signatures(page)
    yield from _in_fields(page)
    yield from _in_comments(page)
    for sample in page.of_kind("sample"):
        if "efault" in sample.text and (said := list(_in_sample(page, sample))):
            yield _on_page(page, sample, said)
    in_tables: set[Passage] = set()
    for table in page.tables:
        if said := list(_in_table(page, table)):
            in_tables.update(cell for row in table.rows for cell in row)
            yield _on_page(page, table.rows[0][0], said)
    groups: dict[Passage | None, list[tuple[Passage, Said]]] = {}
    in_fields = sorted((one.at, one.end) for _, entries in page.derive(fields) for one in entries)
    for passage in page.of_kind("sentence", "cell"):
        if passage in in_tables or around(in_fields, passage.at[1]):
            continue
        for entry, said_of in _in_passage(page, passage):
            over = next((one for one in (*entry.parents, *entry.headings) if one is not entry), None)
            groups.setdefault(over, []).append((entry, said_of))
    for group in groups.values():
        counts = Counter(entry for entry, _ in group)
        # An entry that gives several defaults gives those of its parts.
        yield _on_page(
            page, group[0][0], [one if counts[e] == 1 else one._replace(is_entry=False) for e, one in group]
        )


def _on_page(page: Page, first: Passage, said: list[Said]) -> Defaults:
    setting = Setting(first.definition, page.derive(Topics).over(first))
    titles = (
        one.text
        for one in first.headings
        if not re.fullmatch(r"(?i)\W*(?:options?|config\w*|parameters?)", one.text)
    )
    return Defaults(page.path, (said[0].at[0], said[-1].at[1]), "page", setting, said, None, next(titles, ""))


def _said(page: Page, name: str, at: Span, passage: Passage | None, is_entry: bool = True) -> Said:
    content = page.text.content
    if passage is None:
        return Said(name, content[at[0] : at[1]], at, "", 0, "", is_entry)
    start, end = passage.paragraph if passage.kind == "cell" else passage.at
    sentence = content[start:end] if passage.kind == "cell" else passage.text
    following = content[end : min(passage.paragraph[1], end + _LONGEST)]
    value = " ".join(passage.text[at[0] - passage.at[0] : at[1] - passage.at[0]].split("\n"))
    return Said(name, value, at, sentence if len(sentence) <= _LONGEST else "", start, following, is_entry)


def _in_signatures(page: Page) -> Iterator[Defaults]:
    """A heading or a directive gives defaults. In a sentence, `connect(timeout=5)` is a use."""
    topics, mentions = page.derive(Topics), {one.at: one for one in page.derive(mentions_of)}
    for passage in page.passages:
        topic = topics.of(passage) if passage.at in mentions else None
        if not (topic and topic.parameters):
            continue
        if passage.kind in ("heading", "directive") or passage.code[0].text.startswith(("def ", "class ")):
            given = listed(page.text.content, topic.parameters)
            if said := [_said(page, one.name, one.value, None) for one in given if one.value]:
                _, setting, (callee, *_) = mentions[passage.at]
                yield Defaults(page.path, passage.at, "signature", setting, said, callee)


def _in_fields(page: Page) -> Iterator[Defaults]:
    mentions = {one.at: one for one in page.derive(mentions_of)}
    content = page.text.content
    for directive, entries in page.derive(fields):
        stated = ((one.name, stated_default(content, one.at, one.end)) for one in entries)
        said = [
            _said(page, name, found[1], None, not _has_other_subject(content, found[0], name))
            for name, found in stated
            if found
        ]
        if said and directive.at in mentions:
            _, setting, (callee, *_) = mentions[directive.at]
            yield Defaults(page.path, (said[0].at[0], said[-1].at[1]), "signature", setting, said, callee)


def _in_comments(page: Page) -> Iterator[Defaults]:
    for comment, entries in page.derive(described):
        said, start = [], comment.at[0]
        for entry in entries:
            found = stated_default(comment.text, entry.at - start, entry.end - start)
            if entry.default:
                said.append(_said(page, entry.name, entry.default, None))
            elif found:
                said += _in_comment(page, comment, entry.name, *found)
        opening = min((entry.at for entry in entries), default=comment.at[1]) - start
        if found := stated_default(comment.text, 0, opening):
            said += _in_comment(page, comment, "", *found)
        if said:
            yield Defaults(page.path, comment.at, "comment", Setting(comment.definition), said)


def _in_comment(page: Page, comment: DocComment, name: str, lead: int, value: Span) -> Iterator[Said]:
    at = comment.at[0] + value[0], comment.at[0] + value[1]
    passage = next((one for one in comment.passages if one.at[0] <= at[0] and at[1] <= one.at[1]), None)
    if not (passage and passage.kind == "sample"):
        is_own = not _has_other_subject(comment.text, lead, name or comment.definition.rpartition(".")[2])
        yield _said(page, name, at, passage, is_own)


def _has_other_subject(text: str, lead: int, name: str) -> bool:
    """As in "the port defaults to 80", in the description of a URL."""
    if not text.startswith(("defaults to", "default is"), lead):
        return False
    subject = _OTHER_SUBJECT.search(text, max(0, lead - 40), lead)
    return subject is not None and subject[0].strip("` \n").lower() not in name.lower()


def _in_sample(page: Page, sample: Passage) -> Iterator[Said]:
    """A sample of a configuration often gives each key's default in a comment, over it or beside it."""
    remarks: list[Span] = []
    for line in _SAMPLE_LINE.finditer(sample.text):
        remarks += [line.span("remark")] if line["remark"] else []
        if line["key"]:
            stated = [found for span in remarks if (found := stated_default(sample.text, *span))]
            if len(stated) == 1:
                start, end = stated[0][1]
                yield _said(
                    page, line["key"], (sample.at[0] + start, sample.at[0] + end), None, is_entry=False
                )
        if line["code"] or not line["remark"]:
            remarks = []


def _in_table(page: Page, table: Table) -> Iterator[Said]:
    header = [cell.text for cell in table.header]
    values = [column for column, text in enumerate(header) if _DEFAULT_COLUMN.fullmatch(text)]
    names = next((column for column, text in enumerate(header) if _NAME_COLUMN.search(text)), 0)
    for row in table.rows if len(values) == 1 and names != values[0] else ():
        if len(row) > max(names, values[0]) and (topic := page.derive(Topics).of(row[names])):
            cell = row[values[0]]
            if cell.text.strip(" -–—") and not topic.parameters:
                yield _said(page, topic.name, cell.at, cell)


def _in_passage(page: Page, passage: Passage) -> Iterator[tuple[Passage, Said]]:
    """Each with the passage that has its name."""
    start, text = passage.at[0], passage.text
    names = [(one.at[0] - start, one.at[1] - start) for one in passage.code if _KEY.fullmatch(one.text)]
    found = stated_default(text)
    if found is None:
        constants = [at for at in names if _CONSTANT.fullmatch(text, *at)]
        for (first, last), value in stated_values(text, constants):
            yield passage, _said(page, text[first:last], (start + value[0], start + value[1]), passage)
        return
    lead, at = found[0], (start + found[1][0], start + found[1][1])
    before = [one for one in names if one[1] <= lead]
    if before and _JOINT.fullmatch(text, before[-1][1], lead):
        yield passage, _said(page, text[slice(*before[-1])], at, passage)
    elif passage.definition is None:
        topics, opening = page.derive(Topics), passage
        while opening.before and opening.before.paragraph == passage.paragraph:
            opening = opening.before
        for entry in (opening, *passage.parents[:2], *passage.headings[:1]):
            if (topic := topics.of(entry)) and not topic.parameters and topic.name.lower() not in _LABELS:
                is_own = not _has_other_subject(text, lead, topic.name)
                yield entry, _said(page, topic.name, at, passage, is_own)
                return
        if before:
            yield passage, _said(page, text[slice(*before[-1])], at, passage, is_entry=False)
