"""Python: the names that a file makes by running, as `self.x = 1`, `setattr` and `globals()` do."""

import re
from functools import cache, cached_property

from tree_sitter import Node, Query, QueryCursor

from ...code.parse import parser_of
from ...index.outline import TYPES, Definition, Reason, Shape
from ...index.reading import Reader
from ..language import descend, field, kinds, named

_TARGET_LISTS = kinds("pattern_list tuple_pattern list_pattern list_splat_pattern as_pattern_target tuple")
_SELVES = ("self", "cls")
_TRIGGERS = (
    *(b"setattr", b"__dict__", b"__path__", rb"sys\.modules", b"global "),
    *(rb"globals\(", rb"locals\(", rb"vars\(", rb"exec\("),
)
_WRITES = r"\s*(?:\[[^\n]{0,200}\]\s*=[^=]|\.(?:update|setdefault|__setitem__)\()"
_TARGETS = """
(assignment left: [(attribute) (pattern_list) (tuple_pattern) (list_pattern)] @target)
(for_statement left: _ @target)
(as_pattern_target) @target
(named_expression name: _ @target)
"""


@cache
def _query() -> Query:
    grammar = parser_of("python").language
    assert grammar
    return Query(grammar, _TARGETS)


class RunTime:
    def __init__(self, reader: Reader) -> None:
        self.reader, self.source, self.outline = reader, reader.source, reader.outline
        self._types = {one.symbol: one for one in self.outline.definitions if one.kind in TYPES}
        self._declared = {one.symbol: one for one in self.outline.definitions}
        self._assigned = set(self.outline.assigned)
        self._patched: set[str] = set()

    def read(self) -> None:
        root = self.source.root
        targets = QueryCursor(_query()).captures(root).get("target", [])
        for target in sorted(targets, key=lambda node: node.start_byte):
            for node in descend(target, lambda part: named(part) if part.type in _TARGET_LISTS else ()):
                self._target(node)
        for nodes in self.reader.nodes_at(*_TRIGGERS):
            if len(nodes) > 1 and nodes[-1].type not in ("comment", "string_content"):
                self._trigger(nodes)
        self.outline.assigned = tuple(sorted(self._assigned))
        self.outline.patched = tuple(sorted(self._patched))

    def _target(self, node: Node) -> None:
        if node.type == "attribute":
            name = self.reader.text(field(node, "attribute"))
            self._give(field(node, "object"), name, node)
        elif node.type == "identifier":
            around = next(self.reader.around(node), None)
            if not around or around.kind in TYPES:  # `for`, `with` and `:=` bind names there too
                self._add(self.reader.text(node), node, around.symbol if around else "")

    def _give(self, receiver: Node | None, name: str, node: Node) -> None:
        """Note that `name` is set on what `receiver` stands for."""
        owner = self._type_meant(receiver)
        # In a descriptor or a metaclass, `cls` is another class than the one around it.
        if not owner or self.reader.text(receiver) == "cls":
            self._assigned.add(name)
        if not owner:
            return
        added = self._add(name, node, owner.symbol)
        assignment = node.parent if added else None
        if added and assignment and assignment.type == "assignment":
            added.type = self.reader.text(field(assignment, "type"))
            added.value = self.reader.value(field(assignment, "right"))

    def _add(self, name: str, node: Node, owner: str) -> Definition | None:
        """None if it is already there."""
        symbol = f"{owner}.{name}" if owner else name
        if known := self._declared.get(symbol):
            if known.is_implicit and known.value:  # it has no one value
                known.value = None
            return None
        added = self._declared[symbol] = self.reader.add_implicit(name, node, owner)
        added.is_public = not name.startswith("_")
        return added

    def _type_meant(self, receiver: Node | None) -> Definition | None:
        """The class of this file that `self`, `cls` or a class's name stands for."""
        name = self.reader.text(receiver)
        if not receiver or name not in _SELVES:
            return self._types.get(name)
        return next((one for one in self.reader.around(receiver) if one.kind in TYPES), None)

    def _trigger(self, nodes: list[Node]) -> None:
        node, word = nodes[-1], self.reader.text(nodes[-1])
        call = next((one for one in reversed(nodes[-3:]) if one.type == "call"), None)
        if node.type == "global_statement":
            for label in named(node):
                self._add(self.reader.text(label), label, "")
        elif word in ("setattr", "__setattr__") and call:
            self._setattr(named(field(call, "arguments")), call)
        elif word == "__dict__" and nodes[-2].type == "attribute":
            if self._is_written(nodes[-2]) or nodes[-3].type == "assignment":
                self._open(field(nodes[-2], "object"))
        elif word == "__path__" or word.startswith("exec("):
            self._open(None)
        elif word == "sys.modules":
            if self._is_written(node) or self._follows(node, r"\[__name__\](?:\.__class__|\.__dict__|\s*$)"):
                self._open(None)
        elif node == call and word.startswith(("globals(", "locals(", "vars(")) and self._is_written(call):
            self._open(next(iter(named(field(call, "arguments"))), None), call)

    def _setattr(self, arguments: list[Node], call: Node) -> None:
        if len(arguments) == 2:  # `super().__setattr__(name, value)` only passes a name on
            return
        name = self.reader.value(arguments[1]) if len(arguments) == 3 else None
        if name and name.shape == Shape.STRING:
            self._give(arguments[0], name.content, arguments[1])
        elif arguments:
            self._open(arguments[0])

    def _is_written(self, node: Node) -> bool:
        """Whether a namespace's dictionary is written to: here, under another name, or by a function."""
        if self._follows(node, _WRITES):
            return True
        parent = node.parent
        if parent and parent.type == "assignment":
            return self.reader.text(field(parent, "left")) in self._written_names
        is_argument = parent is not None and parent.type in ("argument_list", "keyword_argument")
        return is_argument and self.reader.text(node) in ("globals()", "locals()", "vars()")

    @cached_property
    def _written_names(self) -> set[str]:
        """The variables that are written to as dictionaries, or passed to a function."""
        return set(re.findall(rf"(?<![\w.])(\w++)(?={_WRITES}|\s*[,)])", self.source.content))

    def _follows(self, node: Node, pattern: str) -> bool:
        return bool(re.compile(pattern.encode(), re.M).match(self.source.data, node.end_byte))

    def _open(self, receiver: Node | None, at: Node | None = None) -> None:
        """Mark what may gain any name: the receiver, or with none the namespace around `at`."""
        written = self.reader.text(receiver)
        if owner := self._type_meant(receiver):
            owner.open = owner.open or Reason.RUN_TIME
        elif at and not receiver and not self.reader.text(at).startswith("globals"):
            around = next(self.reader.around(at), None)
            if not around or around.kind in TYPES:
                holder = around or self.outline
                holder.open = holder.open or Reason.RUN_TIME
        elif not receiver or "module" in written.lower():
            self.outline.open = self.outline.open or Reason.RUN_TIME
        else:
            # It may be a class that was imported, or an instance of any class here.
            self._patched.update(self.reader.names(receiver)[-1:])
            for owner in self._types.values():
                owner.open = owner.open or Reason.RUN_TIME
