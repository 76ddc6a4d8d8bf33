"""Bash."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from . import guards, rebindings
from .language import Language, child_of, declares, each, kinds, named, source_of
from .literals import plain_string
from .marks import Effect, File, Kind, Mark, Rebinding, Region, Step, Surroundings
from .rules import punctuated, verbatim, with_gaps

_FAILS = re.compile(r"(?:exit|return)(?: +(?:[1-9]\d*|\$\?))?")  # hands the failure on


def _list(step: Step) -> Iterator[Mark]:
    """What comes after `&&` may not run, and what comes before `||` may fail unnoticed."""
    yield from guards.short_circuit(step)
    sign = child_of(step.node, {"||"})
    if sign and step.end <= sign.start_byte and not _FAILS.fullmatch(source_of(named(step.node)[-1])):
        shown = sign.start_byte, step.node.end_byte
        yield Mark(Kind.SWITCH, (("||",),), shown, "now followed by `{code}`")


def _negated(step: Step) -> Iterator[Mark]:
    yield Mark(Kind.TRAIT, (("!",),), note="now negated by `!`")


def _elif(step: Step) -> Iterator[Mark]:
    then = child_of(step.node, {"then"})
    if then and then.end_byte <= step.start:
        tests = [one for one in named(step.node) if one.end_byte <= then.start_byte]
        yield from guards.under(tests, (step.node.start_byte, then.end_byte))


def _in_the_background(file: File) -> Iterator[Region]:
    """Nothing waits for a command before `&`, or sees it fail."""
    for found in re.finditer(rb"(?<![&<>|])&(?![&>])", file.data):
        sign = file.root.descendant_for_byte_range(*found.span())
        if not sign or sign.type != "&" or not sign.parent or sign.parent.type == "binary_expression":
            continue
        if command := sign.prev_sibling:
            mark = Mark(Kind.TRAIT, (("&",),), sign.byte_range, "now run in the background by `&`")
            yield Region(*command.byte_range, mark)


def _unset(node: Node) -> Iterator[Rebinding]:
    return (Rebinding((source_of(name),), Effect.DELETES, node) for name in named(node))


BASH = Language(
    "bash",
    declarers={"function_definition": declares("function"), "variable_assignment": declares("variable")},
    transparent=kinds("variable_assignments declaration_command if_statement else_clause elif_clause list"),
    wrappers=kinds("declaration_command"),
    overloads=False,
    blocks=kinds("program compound_statement do_group"),
    entries=kinds(
        "command variable_assignment declaration_command pipeline list case_item redirected_statement"
    ),
    separators=frozenset(";\n"),
    literals=kinds("number string raw_string ansi_c_string"),
    rules={
        **each("heredoc_body expansion concatenation", verbatim),
        **each("string raw_string", plain_string),
        "c_style_for_statement": punctuated,
    },
    default_rule=with_gaps,
    surroundings=Surroundings(
        guards={
            **each("if_statement while_statement", guards.branch),
            "elif_clause": _elif,
            "case_item": guards.case(),
            "list": _list,
            "negated_command": _negated,
        },
        regions=_in_the_background,
        returns="return",
        jumps="exit|break|continue",
        reachable=kinds("elif_clause else_clause"),
        rebinders={
            "variable_assignment": rebindings.assignment(),
            "function_definition": rebindings.definition,
            "unset_command": _unset,
        },
        compound=kinds(
            "if_statement elif_clause else_clause for_statement while_statement case_statement case_item "
            "list variable_assignments"
        ),
        alternatives=kinds("elif_clause else_clause case_item"),
    ),
)
