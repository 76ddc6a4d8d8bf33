"""The normal form of code: a flat list of tokens that equivalent code shares."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, cached_property

from tree_sitter import Node

from ..languages.language import (
    CLOSE,
    OPEN,
    Binding,
    Hint,
    Item,
    Language,
    Rule,
    ScopeKind,
    Scopes,
    Share,
    Use,
    descend,
)
from ..text import digest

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

    @cached_property
    def structural_hash(self) -> str:
        """Of the tree, with every leaf alike."""
        return digest(*["" if node else token for token, node in zip(self.tokens, self.origins, strict=True)])

    def nameless_hash(self, name: str) -> str:
        return digest(*[token for token in self.tokens if token != name])


# What to do with a node, worked out once for each kind of node.
_SKIP, _SIGN, _VARIABLE, _PLAIN, _SPECIAL = range(5)
_Plan = tuple[int, str, Rule | None]


@cache
def _plans(_language: str) -> dict[int, _Plan]:
    return {}


def _plan(language: Language, node: Node) -> _Plan:
    kind = node.type
    if not node.is_named:
        if kind in language.separators:
            return _SKIP, kind, None
        return (_PLAIN, OPEN + kind, language.default_rule) if language.default_rule else (_SIGN, kind, None)
    if kind in language.comments:
        return _SKIP, kind, None
    if kind in language.variables:
        return _VARIABLE, kind, None
    if kind in language.rules or kind in language.scopes or kind in language.binders:
        return _SPECIAL, kind, language.rules.get(kind)
    return _PLAIN, OPEN + kind, language.default_rule


def normalise(language: Language, roots: Sequence[Node], end: int, share: Share | None = None) -> Form:
    """Whatever starts at or after the byte `end` is left out, and so are the others of a share."""
    form = Form(language)
    tokens, origins, references = form.tokens, form.origins, form.references
    plans = _plans(language.name)
    partial = end < roots[-1].end_byte or share is not None
    scopes = _ScopeStack()
    bindings: list[Binding] = []
    stack: list[Item] = [*reversed(roots)]
    while stack:
        item = stack.pop()
        if type(item) is Node:
            if partial and (item.start_byte >= end or (share and _is_beside(item, share))):
                continue
            action, kind, rule = plans.get(item.kind_id) or plans.setdefault(
                item.kind_id, _plan(language, item)
            )
            if action == _SIGN:
                tokens.append(kind)
                origins.append(item)
                continue
            if action == _SKIP:
                continue
            if action == _SPECIAL:
                if kind in language.scopes:
                    scopes.enter(item, language.scopes[kind])
                if kind in language.binders and (around := scopes.around(item)):
                    bindings += language.binders[kind](item, around)
                if rule:
                    stack += rule(item)[::-1]
                    continue
                kind = OPEN + kind
            if action == _VARIABLE or not (children := item.children):
                if action == _VARIABLE:
                    references.append(len(tokens))
                tokens.append((item.text or b"").decode("utf-8", "replace"))
                origins.append(item)
            elif rule:
                stack += rule(item)[::-1]
            else:
                tokens.append(kind)
                origins.append(None)
                stack.append(CLOSE)
                stack += children[::-1]
        elif type(item) is str:
            tokens.append(item)
            origins.append(None)
        elif isinstance(item, Hint):
            form.hints.append((len(tokens), item))
        elif isinstance(item, tuple) and not (partial and item[1].start_byte >= end):
            if type(item) is Use:
                references.append(len(tokens))
            tokens.append(item[0])
            origins.append(item[1])
    if bindings:
        _number_locals(form, bindings)
    for root in roots:
        if root.has_error:
            _mark_missing(form, root, end)
    return form


def _mark_missing(form: Form, root: Node, end: int) -> None:
    """The grammar supplies a bracket that is missing, and the code is not the same without it."""
    for node in descend(root, lambda parent: [child for child in parent.children if child.has_error]):
        if node.is_missing and node.start_byte <= end and node.type not in form.language.separators:
            form.tokens.append(OPEN + "missing")
            form.origins.append(None)


def _is_beside(node: Node, share: Share) -> bool:
    start, end = node.byte_range
    return (
        share.start <= start
        and end <= share.end
        and (end <= share.own.start_byte or start >= share.own.end_byte)
    )


class _ScopeStack:
    def __init__(self) -> None:
        self._open: list[tuple[int, Scopes | None]] = []

    def around(self, node: Node) -> Scopes | None:
        """None outside any function or block, where a name is not a local's."""
        while self._open and self._open[-1][0] <= node.start_byte:
            self._open.pop()
        return self._open[-1][1] if self._open else None

    def enter(self, node: Node, kind: ScopeKind) -> None:
        outer = self.around(node)
        function: Node | None = None if kind == "class" else node
        if kind == "block" and self._open:
            function = outer.function if outer else None
        self._open.append((node.end_byte, Scopes(node, function) if function else None))


def _number_locals(form: Form, bindings: list[Binding]) -> None:
    """Replace each local's name by its number in order of appearance."""
    Variable = tuple[str, int, int]  # its name, its scope, and where it shadows a namesake
    fixed: set[Variable] = set()
    labels: dict[int, Variable] = {}
    waiting: list[tuple[int, int, Variable]] = []
    for label, scope, start, is_fixed, is_new in bindings:
        variable = (label.text or b"").decode(errors="replace"), scope.id, start if is_new else 0
        if is_fixed:
            fixed.add(variable)
        labels[label.start_byte] = variable
        waiting.append((start or scope.start_byte, -scope.end_byte, variable))
    waiting.sort(reverse=True)
    visible: dict[str, list[tuple[int, Variable]]] = {label[0]: [] for label in labels.values()}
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
