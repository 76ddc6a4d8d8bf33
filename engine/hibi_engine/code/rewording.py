"""Telling a reworded condition, as `strict` to `options.strict`, from one that tests something else.

Most edits of a condition follow a rename or a new API, and would raise an alarm for each statement under it.
So a side keeps a sketch of each condition: hashes of its words and literals, and a few facts about its form.
"""

import re
from typing import NamedTuple

from tree_sitter import Node

from ..languages.guards import COMPARISONS, CONNECTIVES, FALSE_VALUES
from ..languages.language import source_of
from ..languages.marks import Key
from ..text import digest
from .normal_form import Form, normalise
from .parse import Source, memoised

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\d_A-Z]+")
_COMMON = frozenset(("self", "this", "is", "has", "get", "not", "let", "some", "ok", "len"))
_MOST_HASHES = 8
_DIGITS = 3


class Sketch(NamedTuple):
    is_positive: bool
    connectives: int  # how many `and` and `or` it has
    shape: str  # a hash of all but its literals, its comparisons and its last name
    words: frozenset[str]
    literals: frozenset[str]

    def is_reworded_as(self, new: "Sketch") -> bool:
        """The same shape means that just a value, a comparison or the tested name was swapped."""
        return (
            self.is_positive == new.is_positive
            and self.connectives >= new.connectives
            and self.shape != new.shape
            and self.literals >= new.literals
            and not self.words.isdisjoint(new.words)
        )

    def stored(self) -> str:
        sign = "+" if self.is_positive else "-"
        hashes = ("".join(sorted(one)) for one in (self.words, self.literals))
        return ".".join((f"{sign}{self.connectives}", self.shape, *hashes))


def read(stored: str) -> Sketch | None:
    fields = re.fullmatch(r"([-+])(\d{1,6})\.(\w*)\.(\w*)\.(\w*)", stored)
    if not fields:
        return None
    words, literals = (frozenset(re.findall("." * _DIGITS, fields[number])) for number in (4, 5))
    return Sketch(fields[1] == "+", int(fields[2]), fields[3], words, literals)


@memoised
def form_of_node(source: Source, node: Node) -> Form:
    return normalise(source.language, [node], node.end_byte)


@memoised
def sketch(source: Source, term: Key) -> Sketch:
    """Of one of `guards.terms`: whether it holds, and then a node or the two sides of a comparison."""
    truth, *parts = term
    tokens: list[tuple[str, bool]] = []  # each with whether it is a literal
    for part in parts:
        if isinstance(part, str):
            tokens.append((part, False))
        else:
            form = form_of_node(source, part)
            literals = set(form.literals)
            tokens += [(one, at in literals) for at, one in enumerate(form.tokens) if form.origins[at]]
    last = parts[-1]
    is_against_nothing = len(parts) > 1 and isinstance(last, Node) and source_of(last).lower() in FALSE_VALUES
    names = [at for at, (token, is_literal) in enumerate(tokens) if token.isidentifier() and not is_literal]
    shape = (
        "" if is_literal or token in COMPARISONS or [at] == names[-1:] else token
        for at, (token, is_literal) in enumerate(tokens)
    )
    words = {word.lower() for at in names for word in _WORD.findall(tokens[at][0])} - _COMMON
    values = {token for token, is_literal in tokens if is_literal and token.lower() not in FALSE_VALUES}
    return Sketch(
        (truth == "True") != is_against_nothing,
        sum(token in CONNECTIVES for token, _ in tokens),
        digest(*shape, str([is_literal for _, is_literal in tokens]))[: 2 * _DIGITS],
        _hashes(words - CONNECTIVES - COMPARISONS),
        _hashes(values),
    )


def _hashes(texts: set[str]) -> frozenset[str]:
    return frozenset(sorted(digest(text)[:_DIGITS] for text in texts)[:_MOST_HASHES])
