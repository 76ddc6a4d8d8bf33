"""What a sample imports, binds and uses, in any language that has a row."""

from bisect import bisect_right
from typing import NamedTuple

from tree_sitter import Node

from ...languages.language import named
from ...languages.samples import Bound, Imported, SampleSyntax, part
from .parsing import ELISION, Tree, prepared, trees

PAGE = 1 << 30  # the end of a scope that outlasts its sample


class Word(NamedTuple):
    text: str
    at: int


class Call(NamedTuple):
    """Arguments in parentheses, or the fields of an initializer."""

    at: int
    positional: int
    keywords: tuple[Word, ...]
    is_partial: bool  # some are spread, or left out for brevity
    sets_fields: bool = False
    records: tuple[tuple[int, tuple[Word, ...]], ...] = ()  # the position and keys of each `{key: value}`

    def moved(self, by: int) -> "Call":
        def move(words: tuple[Word, ...]) -> tuple[Word, ...]:
            return tuple(Word(word.text, word.at + by) for word in words)

        records = tuple((position, move(keys)) for position, keys in self.records)
        return self._replace(at=self.at + by, keywords=move(self.keywords), records=records)


Chain = tuple[Word | Call, ...]  # `a.b(c).d` is a, b, a call, d


class Import(NamedTuple):
    at: int
    local: str  # empty if it binds no name, and `*` if it binds all
    module: Word
    names: tuple[Word, ...]
    is_default: bool


class Binding(NamedTuple):
    at: int  # from where it holds
    name: str
    until: int
    chain: Chain  # empty if nothing is known
    is_type: bool = False  # the chain is the name's type, and not its value
    is_loose: bool = False


class Use(NamedTuple):
    at: int
    chain: Chain


class Sample(NamedTuple):
    events: list[Import | Binding | Use]  # in order
    assigned: set[str]  # members that it sets
    is_sound: bool  # it parses


def read_sample(code: str, syntax: SampleSyntax) -> Sample:
    tree = trees(prepared(code, syntax), syntax)[0]
    reader = _Reader(code, syntax, tree)
    reader.walk()
    # A line that does not parse may be output or prose.
    spoilt = [(code.rfind("\n", 0, max(0, start)), end) for start, end in tree.errors]
    events = [
        event
        for event in reader.events
        if 0 <= event.at <= len(code) + 1
        if not (isinstance(event, Use) and _is_within(event.at, spoilt))
    ]
    return Sample(sorted(events, key=lambda event: event.at), reader.assigned, not tree.errors)


def _is_within(at: int, spans: list[tuple[int, int]]) -> bool:
    position = bisect_right(spans, at, key=lambda span: span[0])
    return position > 0 and at < spans[position - 1][1]


class _Reader:
    def __init__(self, code: str, syntax: SampleSyntax, tree: Tree) -> None:
        self.code, self.syntax, self.root, self.shift = code, syntax, tree.root, len(tree.frame[0])
        self.events: list[Import | Binding | Use] = []
        self.assigned: set[str] = set()
        self.labels: set[int] = set()  # where a name is written that is no use of it

    def walk(self) -> None:
        syntax, pending = self.syntax, [(self.root, PAGE)]
        while pending:
            node, until = pending.pop()
            kind = node.type
            if kind in syntax.opaque:
                continue
            if kind in syntax.importers and (imports := list(syntax.importers[kind](node))):
                self.events += (self._import(one) for one in imports if one.module and not node.has_error)
                continue
            inner_until = until
            if kind in syntax.scopes and node.start_byte >= self.shift:
                inner_until = node.end_byte - self.shift
            if kind in syntax.binders:
                own_name = node.child_by_field_name("name")
                for bound in syntax.binders[kind](node):
                    self._bind(bound, until if bound.label == own_name else inner_until)
            if kind in syntax.assignments and (target := part(node, "left")):
                self.assigned.update(w.text for w in self._chain(target)[0][1:][-1:] if isinstance(w, Word))
            if kind in syntax.keyed and (key := part(node, syntax.keyed[kind])):
                self.labels.add(key.start_byte)
            if kind in syntax.names or kind in syntax.links:
                chain, children = self._chain(node)
                if chain and chain[0].at + self.shift not in self.labels:
                    self.events.append(Use(chain[0].at, chain))
            else:
                children = node.named_children
            pending += [(child, inner_until) for child in reversed(children)]

    def _word(self, node: Node) -> Word:
        start, end = node.start_byte - self.shift, node.end_byte - self.shift
        return Word(self.code[start:end] if start >= 0 else "", start)

    def _import(self, imported: Imported) -> Import:
        source = self._word(imported.source)
        module = Word(imported.module, source.at + max(0, source.text.find(imported.module)))
        names = tuple(map(self._word, imported.names))
        return Import(module.at, imported.local, module, names, imported.is_default)

    def _bind(self, bound: Bound, until: int) -> None:
        self.labels.add(bound.label.start_byte)
        name, known = self._word(bound.label), bound.type or bound.value
        at = bound.value.end_byte - self.shift if bound.value else name.at
        chain = self._chain(known)[0] if known and not known.has_error else ()
        self.events.append(Binding(at, name.text, until, chain, bound.type is not None, bound.is_loose))

    def _chain(self, node: Node) -> tuple[Chain, list[Node]]:
        """The chain that ends at a node, if it starts with a name; and the nodes within it to read next."""
        steps: list[Word | Call] = []
        rest: list[Node] = []
        while link := self.syntax.links.get(node.type):
            inner, label = part(node, link.inner), part(node, link.label)
            for which, sets_fields in ((link.fields, True), (link.arguments, False)):
                if arguments := part(node, which):
                    steps.append(self._call(arguments, sets_fields))
            if label:
                steps.append(self._word(label.named_children[0] if label.named_child_count else label))
            rest += [child for child in node.named_children if child != inner and child != label]
            if node.has_error and any(child.is_error or child.is_missing for child in node.children):
                return (), [*filter(None, [inner]), *rest]
            if inner is None:
                return tuple(reversed(steps)) if label and node.start_byte == label.start_byte else (), rest
            node = inner
        if node.type not in self.syntax.names:
            return (), [node, *rest]
        return (self._word(node), *reversed(steps)), rest

    def _call(self, arguments: Node, sets_fields: bool) -> Call:
        at, end = arguments.start_byte - self.shift, arguments.end_byte - self.shift
        entries = named(arguments)
        is_partial = (
            arguments.has_error
            or len(entries) < arguments.named_child_count  # a comment may stand for arguments
            or self.code[at : at + 1] not in ("(", "{")
            or any(entry.type in self.syntax.spreads for entry in entries)
            or self._is_elided(at, end, entries)
        )
        keys = [self._key(entry) for entry in entries]
        is_map = any(key and self.code[key.at - 1] in "'\"" for key in keys)
        records = tuple(
            (position, tuple(filter(None, map(self._key, named(entry)))))
            for position, entry in enumerate(entries)
            if entry.type in self.syntax.records and not entry.has_error
        )
        link = self.syntax.links.get(entries[0].type) if len(entries) == 1 else None
        keywords = () if arguments.has_error or is_map else tuple(filter(None, keys))
        is_partial = is_partial or (self.syntax.spreads_results and bool(link and link.arguments))
        return Call(at, keys.count(None), keywords, is_partial, sets_fields, records)

    def _is_elided(self, start: int, end: int, entries: list[Node]) -> bool:
        """Whether dots stand between the arguments, or for one of them."""
        for entry in entries:
            word = self._word(entry)
            if ELISION.fullmatch(word.text) or ELISION.search(self.code, start, word.at):
                return True
            start = word.at + len(word.text)
        return bool(ELISION.search(self.code, start, end))

    def _key(self, entry: Node) -> Word | None:
        if entry.type not in self.syntax.keyed:
            return None
        which = self.syntax.keyed[entry.type]
        key = entry if which is None else part(entry, which)
        word = self._word(key) if key else None
        if word and word.text[:1] in ("'", '"'):
            word = Word(word.text[1:-1], word.at + 1)
        return word if word and word.text.replace("$", "_").isidentifier() else None
