"""Python: what is around a span, and the annotations that are more than hints."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from .. import guards, owners, rebindings
from ..language import descend, each, field, kinds, named, source_of
from ..marks import Effect, File, Kind, Mark, Rebinding, Step, Surroundings
from .normal_form import TARGETS
from .type_hints import spell_hint

_UNPACKING = " ".join(TARGETS)
_PAIRS = "pair keyword_argument"
_MUTATORS = "append extend insert add update setdefault pop popitem remove discard clear sort reverse"
_CLAUSES = "elif_clause else_clause except_clause finally_clause case_clause"
_CONSTRAINT_ALIAS = rb"(?m)^(?:type )?(\w+)[^=\n]{0,40}= *(?:\w+\.)?Annotated\["
_FIELD_DECORATOR = r"@(\w+\.)*(dataclass|define|frozen|mutable)\b|auto_attribs"
_MODEL_BASE = r"\b(BaseModel|BaseSettings|SQLModel|TypedDict|Struct)\b"  # its subclasses have fields too
_FIELD_BASE = r"\bNamedTuple\b"
_FIELD_WORDS = b"dataclass attr BaseModel BaseSettings SQLModel NamedTuple TypedDict Struct".split()
_CONSTRAINED_TYPE = rb"(?:(?:Non)?(?:Positive|Negative)(?:Int|Float)|Strict[A-Z]\w+|EmailStr|HttpUrl)\b"
_SKIPPING = re.compile(rb"@(?:\w+\.)*(?:skip|xfail|expectedFailure)\b")
_BY_NAME = {b"setattr": Effect.ASSIGNS, b"delattr": Effect.DELETES}
_assign = rebindings.assignment(_UNPACKING)
_mutate = rebindings.mutation(_MUTATORS)


def _ternary(step: Step) -> Iterator[Mark]:
    value, condition, otherwise = (named(step.node) * 3)[:3]
    if step.child == value:
        yield from guards.under([condition], (value.end_byte, condition.end_byte))
    elif step.child == otherwise:
        yield from guards.under([condition], (value.end_byte, otherwise.start_byte), is_true=False)


def _suppressed(step: Step) -> Iterator[Mark]:
    head = named(step.node)[0]
    if step.child != head and re.match(r"\(?\s*(contextlib\.)?suppress\(", source_of(head)):
        note = "its failure is now ignored on line {line}"
        yield Mark(Kind.SWITCH, (("swallowed",),), head.byte_range, note)


def _skipped(step: Step) -> Iterator[Mark]:
    """A test under `@skip` or `@xfail` proves nothing."""
    for decorator in step.node.children:
        is_above = decorator.type == "decorator" and decorator.end_byte <= step.start
        if is_above and _SKIPPING.match(decorator.text or b""):
            yield Mark(Kind.SWITCH, (("skipped",),), decorator.byte_range)


def _assignment(node: Node) -> Iterator[Rebinding]:
    """`globals()["a"] = b` is `a = b`."""
    yield from _assign(node)
    left = field(node, "left")
    if left and left.type == "subscript" and left.children[0].text == b"globals()":
        key = field(left, "subscript")
        if key and key.type == "string":
            effect = Effect.ASSIGNS if node.type == "assignment" else Effect.ADDS
            yield Rebinding((owners.plain(key),), effect, node, field(node, "right"))


def _assignments(node: Node) -> Iterator[Rebinding]:
    """`a = b = 5` binds both."""
    chain = [*descend(node, lambda link: [field(link, "right")] if link.type == "assignment" else ())]
    for link in chain[:-1]:
        yield from (one._replace(node=node, value=chain[-1]) for one in _assignment(link))


def _imports(node: Node) -> Iterator[Rebinding]:
    for name in node.children_by_field_name("name"):
        label = field(name, "alias") or name
        yield Rebinding((source_of(label).partition(".")[0],), Effect.IMPORTS, node)
    if node.children[-1].type == "wildcard_import":
        yield Rebinding((), Effect.IMPORTS, node)


def _definition(node: Node) -> Iterator[Rebinding]:
    """A setter, a stub for `overload` and the `_` of `singledispatch` build on the name."""
    label = field(node, "name")
    if not label:
        return
    name, above = source_of(label), node.prev_sibling
    while above and above.type == "decorator":
        written = source_of(above)
        if written.startswith(f"@{name}.") or written.rstrip().endswith(("@overload", ".overload")):
            return
        above = above.prev_sibling
    if name != "_":
        yield Rebinding((name,), Effect.DECLARES, node)


def _loop(node: Node) -> Iterator[Rebinding]:
    left = field(node, "left")
    return (Rebinding(path, Effect.ASSIGNS, left or node) for path in rebindings.targets(left, TARGETS))


def _with(node: Node) -> Iterator[Rebinding]:
    for item in named(named(node)[0]):
        alias = field(named(item)[0], "alias") if item.named_child_count else None
        if alias and (path := rebindings.path_of(alias)):
            yield Rebinding(path, Effect.ASSIGNS, item)


def _call(node: Node) -> Iterator[Rebinding]:
    """`setattr(a, "b", c)` is `a.b = c`."""
    effect = _BY_NAME.get(node.children[0].text or b"")
    if not effect:
        yield from _mutate(node)
        return
    arguments = named(field(node, "arguments"))
    if arguments[1:] and arguments[1].type == "string" and (path := rebindings.path_of(arguments[0])):
        yield Rebinding((*path, owners.plain(arguments[1])), effect, node, arguments[-1])


def _around(file: File, pattern: bytes, wanted: str) -> list[Node]:
    """The innermost node of a type around each match."""
    found: dict[Node, None] = {}
    for match in re.finditer(pattern, file.data):
        node = file.root.descendant_for_byte_range(match.end() - 1, match.end())
        if node and node.type in ("comment", "string_content") and wanted != "type":
            continue
        while node and node.type != wanted and (node.type != "block" or wanted == "function_definition"):
            node = node.parent
        if node and node.type == wanted:
            found[node] = None
    return [*found]


def _constraints(file: File) -> Iterator[tuple[int, Mark]]:
    """`Annotated[int, Query(le=3)]` and `conint(le=3)` are read at run time."""
    aliases = re.findall(_CONSTRAINT_ALIAS, file.data) if b"Annotated" in file.data else []
    patterns = [rb"(?::|->) *[\w.]++\(", *([rb"Annotated\["] if b"Annotated" in file.data else [])]
    patterns += [rb"(?::|->) *(?:%s)\b" % b"|".join(aliases)] if aliases else []
    patterns += [_CONSTRAINED_TYPE] if b"pydantic" in file.data else []
    for hint in (node for pattern in patterns for node in _around(file, pattern, "type")):
        while (outer := hint.parent) and field(outer, "type", "return_type") != hint:
            hint = outer
        if outer:
            label = "return" if outer.type == "function_definition" else source_of(named(outer)[0])
            key = "hint", label, spell_hint(source_of(hint))
            yield hint.start_byte, Mark(Kind.TRAIT, (key,), hint.byte_range, "now annotated `{code}`")


def _classes(file: File) -> Iterator[tuple[str, list[Node]]]:
    """Each class's decorators and bases as written, and its assignments."""
    for node in _around(file, rb"class [^\W\d]", "class_definition"):
        body, wrapper = field(node, "body"), node.parent
        start = wrapper if wrapper and wrapper.type == "decorated_definition" else node
        if body:
            statements = (
                one.children[0] if one.type == "expression_statement" else one for one in named(body)
            )
            head = file.data[start.start_byte : body.start_byte].decode(errors="replace")
            yield head, [one for one in statements if one.type == "assignment"]


def _fields(file: File) -> Iterator[tuple[int, Mark]]:
    """In a dataclass or a model, an annotation makes a field of a class attribute."""
    models: set[str] = set()
    for head, assignments in _classes(file) if any(word in file.data for word in _FIELD_WORDS) else ():
        name, *bases = re.findall(r"\w+", head.rpartition("class ")[2]) or [""]
        if re.search(_MODEL_BASE, head) or models.intersection(bases):
            models.add(name)
        has_fields = name in models or re.search(f"{_FIELD_DECORATOR}|{_FIELD_BASE}", head)
        for node in assignments if has_fields else ():
            label, hint = field(node, "left"), field(node, "type")
            if label and hint and "ClassVar" not in source_of(hint):
                mark = Mark(Kind.SWITCH, (("field", label),), label.byte_range, "`{code}` is now a field")
                yield node.start_byte, mark


def _numbered_members(file: File) -> Iterator[tuple[int, Mark]]:
    """`auto()` counts on from the member above, except where it gives the member's name."""
    for head, assignments in _classes(file) if b"auto(" in file.data else ():
        last: str | Node = "0"
        steps = 0
        for node in assignments if "StrEnum" not in head else ():
            label, value = field(node, "left"), field(node, "right")
            if not label or not value or source_of(label).startswith("_"):
                continue
            if not re.fullmatch(r"(\w+\.)?auto\(\s*\)", source_of(value)):
                last, steps = value, 0
                continue
            steps += 1
            key = "auto", label, last, str(steps)
            note = "`auto()` now gives `{code}` another value"
            yield node.start_byte, Mark(Kind.TRAIT, (key,), label.byte_range, note)


def _exposed_locals(file: File) -> Iterator[tuple[int, Mark]]:
    """Under `locals()`, `vars()` or `eval`, the name of a local counts."""
    if not any(word in file.data for word in (b"locals(", b"vars()", b"eval(", b"exec(")):
        return
    pattern = rb"(?<![\w.])(?:locals\(|vars\(\)|eval\(|exec\()"
    for function in _around(file, pattern, "function_definition"):
        for node in descend(field(function, "body"), named):
            if node.type in ("assignment", "for_statement", "as_pattern", "named_expression"):
                for path in rebindings.targets(field(node, "left", "alias", "name"), TARGETS):
                    note = f"the local `{path[0]}` has a new name, which `locals()` or `eval` can see"
                    yield node.start_byte, Mark(Kind.SWITCH, (("local", path[0]),), node.byte_range, note)


def _traits(file: File) -> Iterator[tuple[int, Mark]]:
    for read in (_constraints, _fields, _numbered_members, _exposed_locals):
        yield from read(file)


SURROUNDINGS = Surroundings(
    owners={
        **each(_PAIRS, owners.key),
        **each("list tuple set", owners.Items(_PAIRS)),
        "call": owners.call("string concatenated_string", pairs="keyword_argument"),
        "assignment": owners.variable,
        "decorated_definition": _skipped,
    },
    guards={
        **each("if_statement elif_clause while_statement", guards.branch),
        "conditional_expression": _ternary,
        "case_clause": guards.case("case_pattern union_pattern"),
        "except_clause": guards.handler,
        "try_statement": guards.swallowed,
        "with_statement": _suppressed,
    },
    traits=_traits,
    wildcard=b"import *",
    returns="return",
    raises="raise",
    jumps=r"break|continue|assert False(?=,|$)|(?:(?:sys\.|os\._)?exit|pytest\.skip|self\.skipTest)(?=\()",
    rebinders={
        **each("function_definition class_definition", _definition),
        **each("import_statement import_from_statement", _imports),
        "assignment": _assignments,
        "augmented_assignment": _assignment,
        "for_statement": _loop,
        "delete_statement": rebindings.deletion(_UNPACKING),
        "with_statement": _with,
        "call": _call,
        "pair": rebindings.pair,
    },
    compound=kinds(
        f"if_statement for_statement while_statement try_statement with_statement match_statement {_CLAUSES}"
    ),
    alternatives=kinds("case_clause"),
)
