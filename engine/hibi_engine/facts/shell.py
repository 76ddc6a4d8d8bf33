"""The command lines of a page, from its samples and its inline code."""

from .command_lines import CommandLine, command_lines
from .page import Page, Passage


def commands_of(page: Page) -> list[tuple[Passage, CommandLine]]:
    """Get it with `page.derive`."""
    found = []
    for passage in page.passages:
        if passage.kind == "sample":
            found += [
                (passage, line) for line in command_lines(passage.text, passage.language, passage.at[0])
            ]
        for code in passage.code:
            if " " in code.text and not code.role:
                found += [(passage, line) for line in command_lines(code.text, "", code.at[0])]
    return found
