"""Where a doc comment opens with the name of what it documents, it is that name and not an earlier one."""

import re
from collections.abc import Iterator

from ...languages import family
from ...languages.doc_comments import comment_syntax
from ...spellings import words_of
from ..absence import evidence_of, is_in_source
from ..following import Follower
from ..model import Correction, Fact, Kind, Statement, false, holds
from ..page import Page
from ..project import Project
from ..references import is_distinct


class Opening(Statement, frozen=True):
    definition: str
    word: str


def read(page: Page) -> Iterator[Opening]:
    if not (page.doc_comments and comment_syntax(family(page.path)).opens_with_name):
        return
    for comment in page.doc_comments:
        match = re.match(r"\s*(?:An? |The )?(\w+) [a-z]", comment.text)
        if match and comment.definition and is_distinct(match[1]):
            at = comment.at[0] + match.start(1), comment.at[0] + match.end(1)
            yield Opening(page.path, at, comment.definition, match[1])


def judge(statement: Opening, project: Project) -> Iterator[Fact]:
    word, at = statement.word, statement.at
    for entity in project.derive(Follower).documented(statement.definition, statement.doc)[:1]:
        if entity.name == word:
            yield holds(word, at, evidence_of(entity))
        elif (
            entity.definition.is_public and _are_alike(word, entity.name) and not is_in_source(word, project)
        ):
            message = f"this documents {entity.name}, and there is no {word}"
            yield false(word, at, message, evidence_of(entity), correction=Correction(at, entity.name))


def _are_alike(word: str, name: str) -> bool:
    """They have half of their words in common. "GitHub limits requests" does not open with a name."""
    ours, theirs = set(words_of(word)), set(words_of(name))
    return word[0].isupper() and 2 * len(ours & theirs) >= len(ours | theirs)


KIND = Kind("name", Opening, read, judge)
