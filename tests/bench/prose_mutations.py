"""Edit real Markdown pages in ways that must be seen, or must not, and count the wrong verdicts.

python -m tests.bench.prose_mutations FOLDER...
"""

import random
import re
import sys
from collections import Counter, defaultdict
from pathlib import Path

from hibi_engine import prose
from hibi_engine.anchor import find
from hibi_engine.errors import HibiError
from hibi_engine.model import Target
from hibi_engine.text import Text, decode

A_PAGE = 4  # claims of each kind
NUMBER = re.compile(r"(?<= )\d+(?= )")
HEADING = re.compile(r"^#{2,6} .*\n", re.MULTILINE)
LED_LIST = re.compile(r"^([A-Z][^.\n]*:)\n\n((?:[-*] .*\n)+)(?=\n[A-Z#]|\Z)", re.MULTILINE)
TABLE = re.compile(r"^\|(.*)\|\n\|[-:| ]+\|\n((?:\|.*\n)+)", re.MULTILINE)


def put(content, start, end, text):
    return content[:start] + text + content[end:]


def edited_beside_a_copy(content, span):
    """The kind of each edit, whether the claim should still hold, and the page after it."""
    start, end = span
    old = content[start:end]
    new = (
        NUMBER.sub(r"\g<0>0", old, count=1)
        if NUMBER.search(old)
        else re.sub(r" (is|are) ", r" \1 not ", old, count=1)
    )
    if new == old:
        return
    page = put(content, start, end, new)
    yield "edited, copy just after", False, put(content, start, end, f"{new} {old}")
    yield "edited, copy just before", False, put(content, start, end, f"{old} {new}")
    yield "edited, copy in a new last section", False, f"{page}\n\n## Elsewhere\n\n{old}\n"
    yield "a lookalike in a new last section", True, f"{content}\n\n## Elsewhere\n\n{new}\n"
    yield "footnote", True, put(content, end, end, "[^n]") + "\n\n[^n]: So.\n"
    above = [*HEADING.finditer(content, 0, start)]
    if above and "```" not in content[above[-1].end() : start]:
        below = HEADING.search(content, end)
        body = content[above[-1].end() : below.start() if below else None]
        if body.count("```") % 2 == 0:
            clone, at = f"## Elsewhere\n{body}\n\n", above[-1].start()
            yield "edited, section cloned above", False, put(page, at, at, clone)
            yield "edited, section cloned below", False, f"{page}\n\n{clone}"


def misspelled(text):
    return re.sub(r"(?<![`\w])([A-Za-z]{3})([a-z])(?=[a-z]{2}[^`]*$)", r"\1\2\2", text, count=1)


def items(content):
    lists = [*LED_LIST.finditer(content)]
    for one, other in zip(lists, lists[1:] + lists[:1], strict=True):
        line, start = one[2].partition("\n")[0] + "\n", one.start(2)
        span, without = (start + 2, start + len(line) - 1), put(content, start, start + len(line), "")
        yield span, "typo in the lead-in", True, put(content, *one.span(1), misspelled(one[1]))
        yield span, "item last in its list", True, put(content, *one.span(2), one[2][len(line) :] + line)
        yield span, "lead-in negated", False, put(content, *one.span(1), "Not " + one[1])
        if other[1] != one[1] and line not in other[2]:
            at = other.end() - len(line) if other.end() > start else other.end()
            yield span, "item in another list", False, put(without, at, at, line)


def rows(content):
    for table in TABLE.finditer(content):
        span, cells = (table.start(2), content.index("\n", table.start(2))), table[1].split("|")
        yield span, "typo in a header", True, put(content, *table.span(1), misspelled(table[1]))
        if cells[0].strip() != cells[-1].strip():
            swapped = "|".join([cells[-1], *cells[1:-1], cells[0]])
            yield span, "columns swapped", False, put(content, *table.span(1), swapped)


def mutations(text, rng):
    sentences = [
        region.span
        for region in prose.regions(text)
        if region.kind == "sentence" and re.fullmatch(r"[A-Z][^<>|]{20,}[a-z]{5}\.", text.slice(region.span))
    ]
    for span in rng.sample(sentences, min(A_PAGE, len(sentences))):
        yield from ((span, *edit) for edit in edited_beside_a_copy(text.content, span))
    yield from [*items(text.content)][: 4 * A_PAGE]
    yield from [*rows(text.content)][: 2 * A_PAGE]


def main(*folders):
    table, rng = defaultdict(Counter), random.Random(1)
    for file in sorted(file for folder in folders for file in Path(folder).rglob("*.md")):
        text = Text(file.name, decode(file.name, file.read_bytes()))
        for span, kind, holds, content in mutations(text, rng) if len(text.content) < 30_000 else ():
            try:
                side = prose.pin(text, Target(chars=span))
            except HibiError:
                continue
            is_wrong = find(side, Text(file.name, content)).holds != holds
            table[kind].update(claims=1, wrong=is_wrong)
            if is_wrong:
                print(f"{kind}: {file}:{side.line} {side.quote.exact[:70]!r}", file=sys.stderr)
    for kind, counts in table.items():
        print(f"{kind:40}{counts['claims']:6} claims{counts['wrong']:6} wrong")


if __name__ == "__main__":
    main(*sys.argv[1:])
