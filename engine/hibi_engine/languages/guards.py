"""The conditions that code can stand under, in the shapes that most grammars give them."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from tree_sitter import Node

from .language import field, kinds, named, source_of
from .marks import File, Key, Kind, Mark, Marker, Region, Step

_AND, _OR, _NOT = kinds("&& and"), kinds("|| or"), kinds("! not")
CONNECTIVES = _AND | _OR
COMPARISONS = kinds("== === != !== < <= > >= is in")
FALSE_VALUES = kinds("none nil null nullptr undefined false 0")
_OPPOSITES = {"!=": "==", "!==": "===", "is not": "is", "not in": "in"}
_NEGATING = kinds("unless until")
_ELSE = kinds("else elif elsif elseif")
_CASE_SIGNS = kinds(": => -> )")
_DIRECTIVE = rb"(?m)^[ \t]*#[ \t]*(if|ifn?def|elif|elseif|elifn?def|else|endif)\b((?:\\\n|[^\n])*)"
_DIRECTIVE_COMMENT = r"//.*|/\*.*?(?:\*/|$)|\\\n"
_MOST_ALTERNATIVES = 32
_LEAVING = re.compile(rb"(?i)\A[\w.:]{0,40}?(?:throw|exit|abort|die|fail|fatal|panic|unreachable|return)")


def terms(condition: Node, is_true: bool = True) -> list[Key]:
    """What is known when a condition is true, or false: `not (a or b)` gives "not a" and "not b"."""
    found: list[Key] = []
    stack = [(condition, is_true)]
    while stack:
        node, holds = stack.pop()
        parts = [child for child in node.children if not child.is_extra]
        signs = [part.type for part in parts]
        if len(parts) == 3 and signs[0] == "(" and signs[2] == ")":
            stack.append((parts[1], holds))
        elif len(parts) == 2 and signs[0] in _NOT:
            stack.append((parts[1], not holds))
        elif len(parts) == 3 and signs[1] in (_AND if holds else _OR):
            stack += [(parts[2], holds), (parts[0], holds)]
        elif len(parts) == 3 and signs[1] in _OPPOSITES:
            found.append((str(not holds), parts[0], _OPPOSITES[signs[1]], parts[2]))
        elif len(parts) == 3 and signs[1] in _OPPOSITES.values():
            found.append((str(holds), parts[0], signs[1], parts[2]))
        elif not (holds and is_always(node)):
            found.append((str(holds), node))
    return found


def is_always(condition: Node) -> bool:
    is_short = condition.end_byte - condition.start_byte < 10
    return is_short and source_of(condition).strip("() ").lower() in ("true", "1")


def under(conditions: Iterable[Node], shown: tuple[int, int], is_true: bool = True) -> Iterator[Mark]:
    for condition in conditions:
        for term in terms(condition, is_true):
            yield Mark(Kind.TEST, (term,), shown)


def conditions_of(node: Node) -> list[Node]:
    return [one for one in node.children_by_field_name("condition") if one.is_named]


def is_negated(node: Node) -> bool:
    return any(child.type in _NEGATING for child in node.children[:2])


def branch(step: Step) -> Iterator[Mark]:
    """For an `if`, an `elif`, a `while` or a ternary that has the field `condition`."""
    node, child = step.node, step.child
    conditions = conditions_of(node)
    if not conditions or child in conditions or child == field(node, "initializer"):
        return
    if not _is_otherwise(node, child):
        is_after = child.end_byte <= conditions[0].start_byte  # `retry if failed`
        shown = child.end_byte if is_after else node.start_byte, conditions[-1].end_byte
        yield from under(conditions, shown, not is_negated(node))
        return
    failed = [one for clause in _earlier_clauses(node, child) for one in _failed(clause)]
    if _continues(child):  # a new branch above this one is like a new `case`
        yield Mark(Kind.KNOWN, tuple(failed))
    elif failed:
        shown = node.start_byte, conditions[-1].end_byte
        yield Mark(Kind.TEST, tuple(failed), shown, "now in the `else` of `{code}`")


def _failed(clause: Node) -> list[Key]:
    return [term for condition in conditions_of(clause) for term in terms(condition, is_negated(clause))]


def _is_otherwise(node: Node, child: Node) -> bool:
    if child == field(node, "consequence", "body"):
        return False
    if child in node.children_by_field_name("alternative") or _starts_with_else(child):
        return True
    return any(one.type in _ELSE and one.end_byte <= child.start_byte for one in node.children)


def _starts_with_else(node: Node) -> bool:
    first = node.child(0) if node.child_count else None
    return first is not None and first.type in _ELSE


def _continues(child: Node) -> bool:
    """Whether an alternative is an `elif` or an `else if`."""
    parts = [one for one in child.children if not one.is_extra]
    if parts and parts[0].type == "else":
        parts = parts[1].children if len(parts) == 2 else []
    return bool(parts) and parts[0].type in ("if", "elif", "elsif", "elseif")


def _earlier_clauses(node: Node, child: Node) -> list[Node]:
    """The tests of one chain that fail before `child` runs. Grammars nest them, or make them siblings."""
    clauses = [node]
    for sibling in node.named_children[:_MOST_ALTERNATIVES]:
        if sibling.end_byte <= child.start_byte and _starts_with_else(sibling):
            clauses.append(sibling)
    while len(clauses) < _MOST_ALTERNATIVES and not _continues(child) and (outer := node.parent):
        link = node
        if _starts_with_else(outer) and not conditions_of(outer):
            link, outer = outer, outer.parent or outer
        if link != field(outer, "alternative"):
            break
        clauses.append(outer)
        node = outer
    return clauses


def short_circuit(step: Step) -> Iterator[Mark]:
    """For the right side of `a && b` and `a || b`."""
    parts = [child for child in step.node.children if not child.is_extra]
    if len(parts) == 3 and step.child == parts[2] and parts[1].type in CONNECTIVES:
        yield from under(parts[:1], (parts[0].start_byte, parts[1].end_byte), parts[1].type in _AND)


def _last_name(label: Node) -> Key:
    """`Kind.A` is the same label once its type is renamed or imported."""
    path = re.fullmatch(r"(?:[A-Za-z_]\w*(?:\.|::))*([A-Z]\w*)", source_of(label))
    return (path[1],) if path else (label,)


def case(lists: str = "", spell: Callable[[Node], Key] = _last_name, falls: bool = False) -> Marker:
    """For a `case` or an arm. `lists` are the nodes that only hold its labels.

    With `falls`, a case that does not jump goes on into the next.
    """
    holders = kinds(lists)

    def labels_of(node: Node) -> list[Key]:
        parts = (one for head in _head(node) for one in (named(head) if head.type in holders else [head]))
        return [spell(part) for part in parts] or [("default",)]

    def falling(node: Node, shown: tuple[int, int]) -> Iterator[Mark]:
        """The cases that run on into this one, and the one that it runs on into and so is not part of."""
        above = _beside([*_sharing_a_body(node)][-1], -1)
        for _ in range(_MOST_ALTERNATIVES):
            if not above or not (_falls_through(above) or above.children[-1].type == ":"):
                break
            yield from (Mark(Kind.NAME, (("case", *label),), shown) for label in labels_of(above))
            above = _beside(above, -1)
        if below := _beside(node, 1):
            kind = Kind.NAME if _falls_through(node) else Kind.ALIAS
            yield Mark(kind, tuple(("above", *label) for label in labels_of(below)), shown)
            if further := _beside(below, 1):  # a new case may have come between them
                yield Mark(Kind.ALIAS, tuple(("above", *label) for label in labels_of(further)))

    def marks(step: Step) -> Iterator[Mark]:
        node = step.node
        end = _head_end(node)
        if step.child.start_byte < end:
            return
        shown, labels = (node.start_byte, end), []
        stack = [one for head in _sharing_a_body(node) for one in _head(head)]
        while stack:
            label = stack.pop()
            guard = field(label.parent or label, "guard", "condition")
            if label == guard:
                yield from under([label], shown)
            elif label.type in holders:
                stack += named(label)
            else:
                labels.append(("case", *spell(label)))
        yield Mark(Kind.CONDITION, tuple(labels) or (("default",),), shown)
        if len(labels) > 1:
            yield from (Mark(Kind.NAME, (label,), shown) for label in labels)
        if falls:
            yield from falling(node, shown)

    return marks


def _beside(node: Node, direction: int) -> Node | None:
    """The case above, or below."""
    other: Node | None = node
    while other and (other == node or other.is_extra):
        other = other.next_named_sibling if direction > 0 else other.prev_named_sibling
    return other if other and any(child.type == ":" for child in other.children[:4]) else None


def _falls_through(node: Node) -> bool:
    """Whether a case ends in a plain statement. After any other, it may well have left."""
    last = named(node)[-1:]
    return any(one.type == "expression_statement" and not _LEAVING.search(one.text or b"") for one in last)


def _head_end(node: Node) -> int:
    sign = next((child for child in node.children if child.type in _CASE_SIGNS), None)
    return (sign or node.children[-1]).start_byte


def _head(node: Node) -> list[Node]:
    end = _head_end(node)
    return [child for child in named(node) if child.end_byte <= end]


def _sharing_a_body(node: Node) -> Iterator[Node]:
    """`case 1: case 2:` are two nodes, and the first is empty."""
    yield node
    above = node.prev_named_sibling
    for _ in range(_MOST_ALTERNATIVES):
        if not above:
            return
        if not above.is_extra:
            parts = [child for child in above.children if not child.is_extra]
            if above.type != node.type or not parts or parts[-1].type != ":":
                return
            yield above
        above = above.prev_named_sibling


def handler(step: Step) -> Iterator[Mark]:
    """For an `except` or a `catch`, which is known by the types that it names."""
    *head, body = named(step.node)
    if step.child == body:
        types = [name for part in head for name in re.findall(r"\b[A-Z]\w*", source_of(part))]
        end = head[-1].end_byte if head else step.node.children[0].end_byte
        keys = tuple(("catch", name) for name in types or [""])
        yield Mark(Kind.CONDITION, keys, (step.node.start_byte, end))


def swallowed(step: Step) -> Iterator[Mark]:
    """For a `try`. A handler that does nothing is the `|| true` of its language."""
    if step.child != field(step.node, "body"):
        return
    for clause in named(step.node):
        is_handler = clause.child_count > 1 and clause.children[0].type in ("catch", "except")
        if is_handler and all(one.text in (b"pass", b"...") for one in named(named(clause)[-1])):
            note = "its failure is now ignored on line {line}"
            yield Mark(Kind.SWITCH, (("swallowed",),), clause.byte_range, note)


def preprocessor_branches(file: File) -> Iterator[Region]:
    """By lines, since a branch can start and end anywhere in the tree."""
    if b"#endif" not in file.data and not re.search(rb"#[ \t]+endif", file.data):
        return
    opened: list[tuple[int, Sequence[Mark], list[Key]]] = []  # with the negations of the earlier branches
    for line in re.finditer(_DIRECTIVE, file.data):
        word = line[1].decode()
        node = file.root.descendant_for_byte_range(*line.span(1))
        if node and ("comment" in node.type or "string" in node.type):
            continue
        failed: list[Key] = []
        if not word.startswith("if"):
            if not opened:
                continue
            start, marks, failed = opened.pop()
            yield from (Region(start, line.start(), mark) for mark in marks)
        if word == "else":
            otherwise = Mark(
                Kind.CONDITION, tuple(failed), line.span(), "now under the `#else` on line {line}"
            )
            opened.append((line.end(), [otherwise], []))
        elif word != "endif":
            test = re.sub(_DIRECTIVE_COMMENT, "", line[2].decode(errors="replace"))
            tests = _tests(f"!{test}" if word.endswith("ndef") else test)
            marks = [Mark(Kind.CONDITION, (key,), line.span()) for key in tests]
            if _is_include_guard(file.data, line):
                marks = []
            failed = [*failed, *((str(holds == "False"), name) for holds, name in tests)]
            opened.append((line.end(), marks, failed[-_MOST_ALTERNATIVES:]))


def _tests(written: str) -> list[tuple[str, str]]:
    """`#ifdef A`, `#if defined(A)` and `#if A` are one test."""
    plain = "".join(re.sub(r"\bdefined\b\s*(?:\(\s*(\w+)\s*\))?", r"\1", written).split())
    parts = [plain] if "||" in plain or "(" in plain else plain.split("&&")
    return [(str(not part.startswith("!")), part.removeprefix("!")) for part in parts if part != "1"]


def _is_include_guard(data: bytes, line: re.Match[bytes]) -> bool:
    """`#ifndef A` and then `#define A`, with no value that matters."""
    name = re.search(rb"(?:ifndef\s|!\s*defined)[\s(]*(\w+)", line[0])
    if not name:
        return False
    value = rb"(?:1[ \t]*)?" if re.search(rb"(?i)_(H|HPP|INCLUDED)_*$", name[1]) else b""
    following = data[line.end() : line.end() + 200]
    return bool(re.match(rb"\s*#\s*define\s+%s[ \t]*%s(?:\n|/[/*])" % (name[1], value), following))
