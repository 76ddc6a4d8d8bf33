"""Dockerfiles. A variable, a label and a stage have their own names; other settings have their keyword's."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from .language import Declared, Item, Language, each, field, kinds, named, shared, source_of
from .literals import shell_words, unquoted
from .marks import Effect, File, Kind, Mark, Rebinding, Region, Step, Surroundings
from .rules import group, with_gaps

_LAST_WINS = " ".join(
    f"{keyword}_instruction" for keyword in kinds("cmd entrypoint user healthcheck stopsignal shell workdir")
)
_NAMED_BY_KEYWORD = f"{_LAST_WINS} expose_instruction volume_instruction"
_PAIRS = "env_pair label_pair"
_STRINGS = "unquoted_string double_quoted_string single_quoted_string"


def _by_keyword(node: Node) -> Iterator[Declared]:
    keyword, arguments = node.children[0], named(node)
    yield Declared(keyword.type, "key", keyword, node, arguments[0] if len(arguments) == 1 else None)


def _stage(node: Node) -> Iterator[Declared]:
    yield from _by_keyword(node)
    if alias := field(node, "as"):
        yield Declared(source_of(alias), "key", alias, node)


def _variable(node: Node) -> Iterator[Declared]:
    if label := field(node, "name", "key"):
        yield Declared(unquoted(label), "key", label, node, field(node, "value", "default"))


def _variables(node: Node) -> Iterator[Declared]:
    return shared([child for child in named(node) if child.type in kinds(_PAIRS)], _variable)


def _rebind(node: Node) -> Iterator[Rebinding]:
    """`ARG A` with no value only brings the name into a stage."""
    for declared in DOCKERFILE.declarers[node.type](node):
        if declared.value or node.type != "arg_instruction":
            yield Rebinding((declared.name,), Effect.ASSIGNS, node, declared.value)


def _stages(file: File) -> Iterator[Region]:
    """A stage is known by its name. One without is known as the last, or else by its image."""
    heads = [node for node in file.root.named_children if node.type == "from_instruction"]
    for index, head in enumerate(heads):
        is_last = index == len(heads) - 1
        alias, image = field(head, "as"), re.sub(r"[:@].*", "", source_of(named(head)[-1]))
        names = [source_of(alias).lower()] if alias else []
        names += ["the last"] if is_last else []
        end = len(file.data) if is_last else heads[index + 1].start_byte
        own = Mark(Kind.NAME if names else Kind.LABEL, (("stage", (names or [image])[0]),), head.byte_range)
        yield Region(head.end_byte, end, own)
        others = tuple(("stage", name) for name in [*names, *re.findall(r"[^\s:@]+", source_of(head))])
        yield Region(head.end_byte, end, Mark(Kind.ALIAS, others))


def _excused(step: Step) -> Iterator[Mark]:
    """A line of a long command, with `|| true` further down."""
    for later in step.node.named_children:
        if later.type == "shell_fragment" and later.start_byte >= step.end and "||" in source_of(later):
            yield Mark(Kind.SWITCH, (("||",),), later.byte_range, "now followed by `{code}`")


def _command(node: Node) -> list[Item]:
    fragments = [child for child in node.children if child.type == "shell_fragment"] or [node]
    return [(word, fragment) for fragment in fragments for word in shell_words(source_of(fragment))]


def _in_upper_case(node: Node) -> list[Item]:
    """Keywords are the same in any case."""
    return [
        (item.type, item) if isinstance(item, Node) and not item.is_named and item.type.isupper() else item
        for item in with_gaps(node)
    ]


def _string(node: Node) -> list[Item]:
    is_literal = node.type == "single_quoted_string" and "$" in source_of(node)
    return [(source_of(node) if is_literal else unquoted(node), node)]


DOCKERFILE: Language = Language(
    "dockerfile",
    declarers={
        **each(_NAMED_BY_KEYWORD, _by_keyword),
        **each("env_instruction label_instruction", _variables),
        "arg_instruction": _variable,
        "from_instruction": _stage,
    },
    transparent=kinds(""),
    skeleton=lambda data: data + b"\n",
    blocks=kinds("source_file"),
    entries=kinds(f"{_PAIRS} shell_fragment"),
    comments=kinds("comment line_continuation"),
    separators=frozenset(",=\n"),
    literals=kinds(f"{_STRINGS} expose_port image_tag json_string"),
    rules={
        **each(_STRINGS, _string),
        **each("shell_command shell_fragment", _command),
        **each("json_string image_tag param heredoc_block", lambda node: [(source_of(node), node)]),
        **each(_PAIRS, lambda node: group("pair", named(node))),
    },
    default_rule=_in_upper_case,
    surroundings=Surroundings(
        guards={"shell_command": _excused},
        regions=_stages,
        rebinders=each(f"{_LAST_WINS} env_instruction label_instruction arg_instruction", _rebind),
        sections=kinds("from_instruction"),
    ),
)
