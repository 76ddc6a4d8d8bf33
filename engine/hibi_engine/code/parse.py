"""A parsed file. Tree-sitter counts bytes and the rest of hibi characters; they meet here."""

import re
from bisect import bisect_right
from collections.abc import Callable, Hashable, Iterator
from functools import cache, cached_property, wraps
from importlib.machinery import PathFinder
from importlib.util import find_spec, module_from_spec
from typing import Any, TypeVar, TypeVarTuple

from tree_sitter import Language as Grammar
from tree_sitter import Node, Parser

from ..languages import language_of, load
from ..languages.language import Language, descend
from ..model import Span
from ..text import Text

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

_PACK = "tree_sitter_language_pack"
_WIDE = re.compile(r"[^\0-\x7f]")


@cache
def parser_of(name: Any) -> Parser:
    # Importing the pack costs more than parsing a large file, and its grammars load without it.
    pack = find_spec(_PACK)
    folders = [f"{folder}/bindings" for folder in (pack and pack.submodule_search_locations) or ()]
    if binding := PathFinder.find_spec(f"{_PACK}.bindings.{name}", folders):
        return Parser(Grammar(module_from_spec(binding).language()))
    from tree_sitter_language_pack import get_parser

    return get_parser(name)


@cache
def version_of(name: str) -> str:
    """The size of a grammar's tables stands for its release, which few grammars state."""
    grammar = parser_of(name).language
    assert grammar
    return f"{load(name).revision}.{grammar.node_kind_count}.{grammar.parse_state_count}"


def _read(language: Language, data: bytes) -> Node:
    parse = parser_of(language.name).parse
    if language.skeleton:
        # A tree reads its nodes' text from the buffer that it was parsed from.
        buffer = bytearray(language.skeleton(data))
        root = parse(buffer).root_node
        buffer[: len(data)] = data
        return root
    root = parse(data).root_node
    if root.has_error and language.mend and (mended := language.mend(data)) != data:
        return min(root, parse(mended).root_node, key=_count_errors)
    return root


def _count_errors(root: Node) -> int:
    """In bytes, since one error can swallow the rest of the file."""
    spoilt = descend(root, lambda node: () if node.is_error else [c for c in node.children if c.has_error])
    return sum(node.end_byte - node.start_byte + 1 for node in spoilt if node.is_error or node.is_missing)


class Source:
    def __init__(self, language: Language, content: str, path: str = "") -> None:
        self.language, self.path = language, path
        self.content = content
        self.data = content.encode(errors="replace")
        self.root = _read(language, self.data)
        self.memo: dict[Hashable, Any] = {}

    @cached_property
    def _marks(self) -> tuple[list[int], list[int]]:
        """The character and byte offsets after each wide character."""
        chars, octets = [0], [0]
        if len(self.data) != len(self.content):
            for match in _WIDE.finditer(self.content):
                octets.append(octets[-1] + match.start() - chars[-1] + len(match[0].encode(errors="replace")))
                chars.append(match.end())
        return chars, octets

    def span(self, start_byte: int, end_byte: int) -> Span:
        chars, octets = self._marks
        return _convert(start_byte, octets, chars), _convert(end_byte, octets, chars)

    def byte_range(self, span: Span) -> Span:
        chars, octets = self._marks
        return _convert(span[0], chars, octets), _convert(span[1], chars, octets)

    def between(self, start_byte: int, end_byte: int) -> str:
        return self.data[start_byte:end_byte].decode(errors="replace")

    def uses(self, name: str, start: int, end: int) -> Iterator[Node]:
        """The tokens between two bytes that are the name: none in a comment, or in a longer word."""
        wanted = name.encode(errors="replace")
        while wanted and (start := self.data.find(wanted, start, end)) >= 0:
            extent = start, start + len(wanted)
            node = self.root.descendant_for_byte_range(*extent)
            if node and node.byte_range == extent and not node.is_extra:
                yield node
            start += len(wanted)

    def path_to(self, start_byte: int, end_byte: int) -> list[Node]:
        """From the root to the smallest node that encloses the bytes."""
        return [*self.ancestry(self.root.descendant_for_byte_range(start_byte, end_byte) or self.root)]

    def ancestry(self, target: Node) -> Iterator[Node]:
        # Downwards, because `Node.parent` starts again from the root each time.
        node: Node | None = self.root
        while node and node != target:
            yield node
            node = node.child_with_descendant(target)
        yield target


def _convert(offset: int, known: list[int], wanted: list[int]) -> int:
    index = bisect_right(known, offset) - 1
    return wanted[index] + offset - known[index]


def _parse(text: Text) -> Source | None:
    name = language_of(text.path)
    return Source(load(name), text.content, text.path) if name else None


def parsed(text: Text) -> Source | None:
    """None when the file has no grammar."""
    return text.derive(_parse)


def memoised(compute: Callable[[Source, *Arguments], T]) -> Callable[[Source, *Arguments], T]:
    """Keep a result for as long as its source lives."""

    @wraps(compute)
    def lookup(source: Source, *arguments: *Arguments) -> T:
        key = (compute, arguments)
        if key not in source.memo:
            source.memo[key] = compute(source, *arguments)
        result: T = source.memo[key]
        return result

    return lookup
