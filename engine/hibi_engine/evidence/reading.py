"""The hash of a file, a definition or a span, and the names that it uses."""

import re
from collections.abc import Iterable, Iterator

from ..banner import spans
from ..code import as_text
from ..code.equivalence import implied_by
from ..code.normal_form import LOCAL, Form, normalise
from ..code.parse import Source, parsed
from ..code.places import Place, form_of, part_of, whole
from ..code.snapping import snap
from ..code.symbols import Symbol, lookup, members
from ..index.reading import reader_of
from ..languages.language import field, named, source_of
from ..model import Span
from ..text import Text, digest
from . import CONSTRUCTORS, SELF, Body, Chain

_NAME = re.compile(r"[#$]?[^\W\d][\w$]*")
_DOTTED = re.compile(r"[^\W\d]\w*(?:\.\w+)*")
_LINKS = (".", "?.", "!.", "::")
_SELVES = ("self", "this", "Self", "cls")
_TYPE_NAMES = ("type_identifier", "package_identifier", "constant", "self", "this", "super", "crate")


def file_body(text: Text) -> Body:
    content = text.content
    for start, end in reversed([*spans(content, None, text.path)]):
        content = content[:start] + content[end:]
    if (source := parsed(text)) and not source.root.has_error:
        return Body(normalise(source.language, [source.root], len(source.data)).semantic_hash())
    return Body(as_text.hash_of(content, (0, len(content.rstrip()))))


def symbol_body(text: Text, path: str, in_full: bool = False) -> Body:
    source = parsed(text)
    symbols = lookup(source, path) if source else []
    if not source or not symbols:
        return Body()
    places = [p for s in symbols for p in ([whole(source, s)] if in_full else _essence(source, s))]
    hashes = [digest(form_of(source, p).semantic_hash(), implied_by(source, p)) for p in places]
    reader = _Reader(source, text.path)
    for place in places:
        reader.read(place)
    line = text.line_at(source.span(*symbols[0].declared.label.byte_range)[0])
    return reader.body(digest(*hashes), path, line)


def span_body(text: Text, span: Span) -> Body:
    source = parsed(text)
    place = source and snap(source, *source.byte_range(span))
    if not source or not place or place.aspect == "comment":
        return Body()
    reader, symbol = _Reader(source, text.path), place.symbol
    if symbol and symbol.declared.kind == "function":  # only the whole function tells what is local
        reader.read(whole(source, symbol), (place.start, place.end))
    else:
        reader.read(place)
    return reader.body("", symbol.path if symbol else "")


def _essence(source: Source, symbol: Symbol) -> Iterator[Place]:
    """Of a type: its header, its defaults, and the methods that run without being named."""
    declared = symbol.declared
    if declared.kind not in ("class", "type") or not declared.members:
        yield whole(source, symbol)
        return
    yield part_of(source, symbol, "signature") or whole(source, symbol)
    kept = {}  # by start, because `a = b = 1` is one statement
    for member in members(source, symbol):
        name, kind = member.declared.name, member.declared.kind
        implicit = name in (*CONSTRUCTORS, declared.name) or (name.startswith("__") and name.endswith("__"))
        if implicit or (kind == "variable" and (member.declared.value or "enum" in declared.holder.type)):
            kept[member.start] = whole(source, member)
    yield from kept.values()


class _Reader:
    """Reads names off the normal form, so that equivalent code has the same uses."""

    def __init__(self, source: Source, path: str) -> None:
        self.source, self._interpolated = source, reader_of(path).interpolated
        self.uses: dict[Chain, None] = {}
        self.members: set[str] = set()
        self.hints: set[Chain] = set()
        self.has_locals = False

    def body(self, hashed: str, symbol: str, line: int = 0) -> Body:
        named_members, hints = tuple(sorted(self.members)), tuple(sorted(self.hints))
        return Body(hashed, symbol, line, tuple(self.uses), named_members, hints, self.has_locals)

    def read(self, place: Place, within: Span | None = None) -> None:
        form, symbol = form_of(self.source, place), place.symbol
        parameters, selves = self._parameters(symbol), (*_SELVES, *_receivers(symbol))
        label = symbol.declared.label.start_byte if symbol else -1
        self.hints.update(
            tuple(name.split(".")) for _, hint in form.hints for name in _DOTTED.findall(hint.spelling)
        )
        earlier = set()
        for start, chain, is_free in self._chains(form):
            if within and start < within[0]:
                earlier.add(chain[0])
            if start == label or (within and not within[0] <= start < within[1]):
                continue
            head = chain[0]
            if is_free and head in selves:
                self.uses[(SELF, *chain[1:])] = None
            elif is_free and not any(first <= start < last for first, last in parameters.get(head, ())):
                self.uses[chain] = None
            self.has_locals |= head.startswith(LOCAL) and head in earlier
            self.members.update(chain[2 if is_free and head in selves else 1 :])

    def _chains(self, form: Form) -> Iterator[tuple[int, Chain, bool]]:
        """Where each starts, and whether its first name is looked up outside. It is "" after a bare dot."""
        language, references = self.source.language, set(form.references)
        chain: list[str] = []
        start, is_free, is_label, signs = 0, False, False, ""
        for index, (token, node) in enumerate(zip(form.tokens, form.origins, strict=True)):
            if not node:
                continue
            is_name = index in references or (node.is_named and node.type not in language.literals)
            if not (is_name and (token.startswith(LOCAL) or _NAME.fullmatch(token))):
                signs += token[-4:]
                if self._interpolated and node.type == "string_literal":
                    names = self._interpolated.findall(token)
                    yield from ((node.start_byte, (name,), True) for name in names)
                continue
            if chain and signs in _LINKS:
                is_free |= is_label and signs == "::"
                chain = [token] if chain == [SELF] and signs == "::" and not is_label else [*chain, token]
            else:
                if chain:
                    yield start, tuple(chain), is_free or (is_label and signs.startswith(("(", "::")))
                after_dot = signs.endswith((".", "::")) and not signs.endswith("..")
                chain, start = ["", token] if after_dot else [token], node.start_byte
                is_label = not after_dot and node.type == "identifier" and index not in references
                known = index in references or node.type in _TYPE_NAMES or not language.variables
                is_free = known and not after_dot and not token.startswith(LOCAL)
            signs = ""
        if chain:
            yield start, tuple(chain), is_free or (is_label and signs.startswith("("))

    def _parameters(self, symbol: Symbol | None) -> dict[str, list[Span]]:
        """Where each name means a parameter: at its own label, and in the body."""
        found: dict[str, list[Span]] = {}
        stack = [symbol] if symbol else []
        while stack:
            holder = (current := stack.pop()).declared.holder
            body = field(holder, "body")
            for _, label, _ in self.source.language.parameters(holder):
                found.setdefault(source_of(label), []).extend(n.byte_range for n in (label, body) if n)
            if current.declared.members and current.declared.kind == "function":
                stack += members(self.source, current)
        return found


def _receivers(symbol: Symbol | None) -> Iterable[str]:
    declarations = named(field(symbol.declared.holder, "receiver")) if symbol else []
    return [source_of(label) for node in declarations for label in node.children_by_field_name("name")]
