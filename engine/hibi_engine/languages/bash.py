"""Bash."""

from .language import Language, declares, each, kinds
from .literals import plain_string
from .rules import punctuated, verbatim, with_gaps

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
)
