"""All that a scan needs of one version of a page, as plain data that a cache can hold."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import Any

import msgspec
from msgspec import Struct

from ..formats import is_document
from ..model import Span
from ..path_kinds import PathKind, is_about_the_past, is_generated, kind_of
from ..text import Text
from .behaviour import behaviour_score
from .dismissals import Dismissal, dismissals
from .model import Kind, Statement
from .page import Page
from .past import is_proposal
from .reading import read_page
from .translations import is_english


class Summary(Struct, array_like=True, gc=False):
    statements: dict[str, msgspec.Raw] = {}  # a list of each type
    passages: list[Span] = []
    samples: list[Span] = []
    past: list[Span] = []
    behaviour: list[tuple[Span, float]] = []  # the sentences that describe some, with their scores
    dismissals: list[Dismissal] = []
    is_past: bool = False
    is_generated: bool = False

    def statements_of(self, kinds: Sequence[Kind[Any]]) -> Iterator[tuple[Kind[Any], Statement]]:
        for kind in kinds:
            if stored := self.statements.get(_key(kind)):
                for statement in msgspec.msgpack.decode(stored, type=list[kind.statement]):  # type: ignore[name-defined]
                    yield kind, statement


def summarise(text: Text, kinds: Sequence[Kind[Any]], is_translation: bool = False) -> Summary:
    """Of a page in another language than English, only the samples and links are read."""
    is_prose = is_document(text.path)
    if is_about_the_past(text.path, text.content) or (is_prose and _is_design_record(text)):
        return Summary(is_past=True)
    if is_generated(text.content) and not is_prose:
        return Summary(is_generated=True)
    page = text.derive(read_page)
    sentences = list(page.of_kind("sentence")) if is_prose else []
    stated = page
    if is_translation or not is_english(" ".join(one.text for one in sentences if len(one.text) > 40)):
        stated, sentences = Page(text, list(page.of_kind("sample")), links=page.links), []
    read = {_key(kind): list(kind.read(stated)) for kind in kinds} if stated.passages or page.links else {}
    return Summary(
        {name: msgspec.Raw(msgspec.msgpack.encode(found)) for name, found in read.items() if found},
        sorted(passage.at for passage in page.passages),
        sorted(passage.at for passage in page.of_kind("sample")),
        sorted(passage.at for passage in page.passages if passage.is_past),
        [(sentence.at, score) for sentence in sentences if (score := behaviour_score(sentence))],
        dismissals(page),
        is_generated=is_generated(text.content),
    )


def _is_design_record(text: Text) -> bool:
    is_read_first = kind_of(text.path) is PathKind.AGENT or text.path.lower().startswith("readme")
    return not is_read_first and is_proposal(text.content)


def _key(kind: Kind[Any]) -> str:
    """Kinds can share a name, and their statements can."""
    return f"{kind.statement.__module__}.{kind.statement.__name__}"


def around(spans: Sequence[Span], offset: int) -> Span | None:
    """The one of the sorted spans that has the offset."""
    index = bisect_right(spans, offset, key=lambda span: span[0])
    return spans[index - 1] if index and offset <= spans[index - 1][1] else None
