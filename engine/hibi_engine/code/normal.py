"""The normal form of code: a flat list of tokens that equivalent code shares."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, cached_property

from tree_sitter import Node

from ..text import digest
from .language import CLOSE, OPEN, Binding, Hint, Item, Language, ScopeKind, Scopes
from .languages import load

LOCAL = "\3"  # followed by the variable's number


class Form:
    def __init__(self, language: Language) -> None:
        self.language = language
        self.tokens: list[str] = []
        self.origins: list[Node | None] = []  # of each token; None for a structure mark
        self.hints: list[tuple[int, Hint]] = []  # each after that many tokens
        self.references: list[int] = []  # the tokens that may name a variable
        self.locals: dict[int, str] = {}  # the tokens that do name a local one, and how

    def extend(self, other: "Form") -> None:
        shift = len(self.tokens)
        self.tokens += other.tokens
        self.origins += other.origins
        self.hints += ((index + shift, hint) for index, hint in other.hints)
        self.references += (index + shift for index in other.references)
        self.locals.update((index + shift, name) for index, name in other.locals.items())

    @cached_property
    def hinted(self) -> tuple[int, ...]:
        return tuple(slot for slot, (_, hint) in enumerate(self.hints) if hint.node)

    @cached_property
    def literals(self) -> list[int]:
        types = self.language.literals
        return [index for index, node in enumerate(self.origins) if node and node.type in types]

    def semantic_hash(self, slots: Iterable[int] = (), aliases: Mapping[str, str] | None = None) -> str:
        """Only the hints in `slots` count. `aliases` gives variables other names first."""
        tokens = self.tokens
        if aliases:
            tokens = tokens.copy()
            for index in self.references:
                tokens[index] = aliases.get(tokens[index], tokens[index])
        return digest(*tokens, *(self.hints[slot][1].spelling for slot in slots if slot < len(self.hints)))

    def structural_hash(self) -> str:
        return digest(*[token for token, node in zip(self.tokens, self.origins, strict=True) if not node])

    def nameless_hash(self, name: str) -> str:
        return digest(*[token for token in self.tokens if token != name])


@cache
def _special(name: str) -> frozenset[str]:
    language = load(name)
    return language.comments.union(language.rules, language.scopes, language.binders)


def normalise(language: Language, roots: Sequence[Node], end: int) -> Form:
    """Whatever starts at or after the byte `end` is left out."""
    form = Form(language)
    tokens, origins, references = form.tokens, form.origins, form.references
    special, variables, default_rule = _special(language.name), language.variables, language.default_rule
    cut = end < roots[-1].end_byte
    scopes = _ScopeStack()
    bindings: list[Binding] = []
    stack: list[Item] = [*reversed(roots)]
    while stack:
        item = stack.pop()
        if isinstance(item, Node):
            if cut and item.start_byte >= end:
                continue
            kind = item.type
            if kind in special and item.is_named:
                if kind in language.comments:
                    continue
                if kind in language.scopes:
                    scopes.enter(item, language.scopes[kind])
                if kind in language.binders and (around := scopes.around(item)):
                    bindings += language.binders[kind](item, around)
                if kind in language.rules:
                    stack += reversed(language.rules[kind](item))
                    continue
            if not item.child_count:
                if kind in variables:
                    references.append(len(tokens))
                tokens.append((item.text or b"").decode(errors="replace"))
                origins.append(item)
            elif default_rule:
                stack += reversed(default_rule(item))
            else:
                tokens.append(OPEN + kind)
                origins.append(None)
                stack.append(CLOSE)
                stack += reversed(item.children)
        elif isinstance(item, str):
            tokens.append(item)
            origins.append(None)
        elif isinstance(item, Hint):
            form.hints.append((len(tokens), item))
        elif not cut or item[1].start_byte < end:
            tokens.append(item[0])
            origins.append(item[1])
    if bindings:
        _number_locals(form, bindings)
    return form


class _ScopeStack:
    def __init__(self) -> None:
        self._open: list[tuple[int, Scopes | None]] = []

    def around(self, node: Node) -> Scopes | None:
        """None outside any function, where a name is not a local's."""
        while self._open and self._open[-1][0] <= node.start_byte:
            self._open.pop()
        return self._open[-1][1] if self._open else None

    def enter(self, node: Node, kind: ScopeKind) -> None:
        outer = self.around(node)
        function = node if kind == "function" else outer.function if outer and kind == "block" else None
        self._open.append((node.end_byte, Scopes(node, function) if function else None))


def _number_locals(form: Form, bindings: list[Binding]) -> None:
    """Replace each local's name by its number in order of appearance."""
    Variable = tuple[str, int]  # its name and its scope
    fixed: set[Variable] = set()
    labels: dict[int, Variable] = {}
    waiting: list[tuple[int, int, Variable]] = []
    for label, scope, start, is_fixed in bindings:
        variable = (label.text or b"").decode(errors="replace"), scope.id
        if is_fixed or variable[0] == "_":
            fixed.add(variable)
        labels[label.start_byte] = variable
        waiting.append((start or scope.start_byte, -scope.end_byte, variable))
    waiting.sort(reverse=True)
    visible: dict[str, list[tuple[int, Variable]]] = {name: [] for name, _ in labels.values()}
    numbers: dict[Variable, str] = {}
    for index in form.references:
        name, node = form.tokens[index], form.origins[index]
        if name not in visible or not node:
            continue
        position = node.start_byte
        while waiting and waiting[-1][0] <= position:
            _, negated_end, variable = waiting.pop()
            visible[variable[0]].append((-negated_end, variable))
        shadows = visible[name]
        while shadows and shadows[-1][0] <= position:
            shadows.pop()
        meant = labels.get(position) or (shadows[-1][1] if shadows else None)
        if meant and meant not in fixed:
            form.locals[index] = name
            form.tokens[index] = numbers.setdefault(meant, f"{LOCAL}{len(numbers)}")
