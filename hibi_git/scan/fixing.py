"""Write the corrections that are certain, or show them as a patch."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from hibi_engine.facts.model import Correction
from hibi_engine.index.files import grouped
from hibi_engine.text import Text

from .. import files
from ..check.rows import Proposal
from ..workspace import Workspace
from .survey import Survey

CONTEXT_LINES = 3


class Edit(NamedTuple):
    """One file's corrections, in order. Each stays within its line."""

    text: Text
    corrections: list[Correction]

    def lines(self) -> Iterator[Proposal]:
        for line, corrections in groupby(self.corrections, key=lambda one: self.text.line_at(one.at[0])):
            start, end = self.text.span_of_lines(line, line)
            old = new = self.text.content[start:end]
            for one in reversed(list(corrections)):
                new = new[: one.at[0] - start] + one.text + new[one.at[1] - start :]
            yield Proposal(self.text.path, line, old, new, True)


def certain_edits(survey: Survey) -> list[Edit]:
    edits = []
    for doc, findings in grouped((one.judged.doc, one) for one in survey.findings).items():
        text, kept = survey.text(doc), list[Correction]()
        proposed = filter(None, (finding.correction(text) for finding in findings))
        for one in sorted(proposed, key=lambda one: one.at):
            is_apart = not kept or kept[-1].at[1] <= one.at[0]
            if one.is_certain and is_apart and "\n" not in text.slice(one.at) + one.text:
                kept.append(one)
        if kept and survey.may_write(doc):
            edits.append(Edit(text, kept))
    return edits


def write(edits: Sequence[Edit], workspace: Workspace) -> None:
    assert workspace.repo.root
    for text, corrections in edits:
        for one in reversed(corrections):
            files.replace(workspace.repo.root, text.path, one.at, text.slice(one.at), one.text)


def patch(edits: Sequence[Edit]) -> str:
    """As `git diff` would print it."""
    rows = []
    for edit in edits:
        old = edit.text.content.removesuffix("\n").split("\n")
        changed = {line.line: line.new for line in edit.lines()}
        rows += [f"--- a/{edit.text.path}", f"+++ b/{edit.text.path}"]
        for first, last in _hunks(list(changed), len(old)):
            rows.append(f"@@ -{first},{last - first + 1} +{first},{last - first + 1} @@")
            for number in range(first, last + 1):
                line = old[number - 1]
                for row in [f"-{line}", f"+{changed[number]}"] if number in changed else [f" {line}"]:
                    rows.append(row)
                    if number == len(old) and not edit.text.content.endswith("\n"):
                        rows.append("\\ No newline at end of file")
    return "".join(f"{row}\n" for row in rows)


def _hunks(lines: list[int], count: int) -> list[tuple[int, int]]:
    found: list[tuple[int, int]] = []
    for line in lines:
        first, last = max(1, line - CONTEXT_LINES), min(count, line + CONTEXT_LINES)
        if found and first <= found[-1][1] + 1:
            first = found.pop()[0]
        found.append((first, last))
    return found
