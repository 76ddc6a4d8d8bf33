"""Commits that corrected a stale name or value in docs, found with git alone and none of the scanner's rules.

A fix is a small commit that takes a name out of a line of documentation, where the code had that name when
the line was written, and had lost it, or its definition, before the fix. Or it changes a default on such a
line, where a line of code had the old value then and has the new one now.
"""

import builtins
import re
import subprocess
from typing import NamedTuple

from hibi_engine.prose import is_document, regions
from hibi_engine.text import Text

MAX_FILES, MAX_LINES = 20, 150  # in the commit, and in the diff of one file
SOURCES = [f"*.{ending}" for ending in ("py", "ts", "tsx", "js", "go", "rs", "java")]
NOT_PRODUCT = [f":!{glob}" for glob in ("*test*", "*example*", "doc*", "*bench*", "*vendor*", "dist/*")]
PAST = re.compile(r"change|history|release|news|migrat|upgrad|test|vendor|require", re.I)
NAME = re.compile(r"--[a-z][\w-]+|[A-Za-z_]\w{2,}")
VALUE = re.compile(r"\b(?:\d+(?:\.\d+)?|[Tt]rue|[Ff]alse)\b")
HUNK = re.compile(r"^@@ -(\d+)\S* .*\n((?:-.*\n)*)((?:\+.*\n)*)", re.M)


class Fix(NamedTuple):
    commit: str
    doc: str
    line: int  # in the commit's parent
    name: str
    text: str


def git(repo, *arguments):
    done = subprocess.run(["git", "-C", repo, *arguments], capture_output=True)
    return done.stdout.decode(errors="replace")


def mine(repo):
    seen = set()
    log = git(
        repo, "log", "--no-merges", "--no-renames", "--min-parents=1", "--format=%x00%H %s", "--name-status"
    )
    for entry in log.split("\0")[1:]:
        head, *rows = filter(None, entry.split("\n"))
        says_so = re.search(r"doc|readme|comment|example|typo|outdated|stale|reference", head, re.I)
        for path in (row[2:] for row in rows if row[0] == "M" and len(rows) <= MAX_FILES):
            is_source = says_so and f"*.{path.rpartition('.')[2]}" in SOURCES
            if (is_document(path) or is_source) and not PAST.search(path):
                for fix in _fixes_in(repo, head[:40], path):
                    if (key := (fix.doc, fix.name, fix.text)) not in seen:  # a backport is the same fix
                        seen.add(key)
                        yield fix


def _fixes_in(repo, commit, path):
    diff = git(repo, "diff", "-U0", f"{commit}^", commit, "--", path)
    hunks = list(HUNK.finditer(diff)) if diff.count("\n") <= MAX_LINES else []
    kept = {*NAME.findall(" ".join(hunk[3] for hunk in hunks)), *dir(builtins)}
    names, values = [], []
    for hunk in hunks:
        new = set(VALUE.findall(hunk[3])) - set(VALUE.findall(hunk[2]))
        for number, line in enumerate(hunk[2].split("\n")[:-1], int(hunk[1])):
            fix = Fix(commit, path, number, "", line[1:].strip())
            names += [
                fix._replace(name=n) for n in sorted(set(NAME.findall(line[1:])) - kept) if _is_code(n, line)
            ]
            old = set(VALUE.findall(line)) - set(VALUE.findall(hunk[3]))
            if "efault" in line and len(old) == len(new) == 1:
                values.append((fix._replace(name=old.pop()), min(new)))
    if not names and not values:
        return
    text = Text(path, git(repo, "show", f"{commit}^:{path}"))
    prose = None if is_document(path) else [text.lines_of(one.span) for one in regions(text)]
    own = (
        set(re.findall(r"^\s*(?:async )?(?:def|class|function|func|fn) (\w+)", text.content, re.M))
        if prose is None
        else ()
    )

    def is_prose(fix):
        return prose is None or any(first <= fix.line <= last for first, last in prose)

    names = [fix for fix in names if is_prose(fix) and fix.name not in own]
    code = _code(repo, f"{commit}^", [fix.name for fix in names])
    for written, fixes in _by_origin(repo, [fix for fix in names if not _defines(code, fix.name)]):
        code = _code(repo, written, [fix.name for fix in fixes])
        yield from (fix for fix in fixes if _defines(code, fix.name))
    for fix, new in values:
        for written, _ in _by_origin(repo, [fix] * is_prose(fix)):
            now = _code(repo, f"{commit}^", [fix.name, new])
            if any(line.replace(fix.name, new) in now for line in _code(repo, written, [fix.name]) - now):
                yield fix


def _is_code(name, line):
    line = re.sub(r"\w+://\S+|:term:`.*?`", "", line)
    set_off = re.search(rf"[`.#]{name}\b[`(]|\b{name}[(=]|param (\w+ )?{name}:|@param {name}\b", line)
    return name in line and bool(set_off or re.search(r"^--|[a-z][A-Z]|\w_\w", name))


def _code(repo, revision, words):
    """The lines of product code with any of the words, less those that look like comments or docstrings."""
    pattern = "|".join(sorted({re.escape(word.removeprefix("--")) for word in words}))
    found = git(repo, "grep", "-hwP", pattern, revision, "--", *SOURCES, *NOT_PRODUCT) if words else ""
    return {
        line for line in found.split("\n") if line and not re.match(r"\s*(#|//|/?\*|:\w|>>>|\.\. )|.*`", line)
    }


def _defines(lines, name):
    name = name.removeprefix("--")
    forms = rf"\b(def|class|func( \(.*\))?|fn|function|struct|enum|trait|type|interface|const) {name}\b"
    forms += (
        rf"|public .* {name}\b|^\s*(self\.)?{name}(\??:| ?=| +[\w*\[])|(def .*|^\s+\w+=.*)[(, ]{name}[=:,)]"
    )
    forms += rf"|[\"'](--)?{name}[\"']"
    return any(re.search(forms, line) for line in lines if name in line)


def _by_origin(repo, fixes):
    """Grouped by the commit that wrote their line."""
    groups = {}
    if fixes:
        numbers = sorted({fix.line for fix in fixes})
        ranges = [f"-L{number},{number}" for number in numbers]
        blame = git(repo, "blame", "-wsl", "--root", *ranges, f"{fixes[0].commit}^", "--", fixes[0].doc)
        origins = dict(zip(numbers, re.findall(r"^[0-9a-f]{40}", blame, re.M), strict=False))
        for fix in fixes:
            groups.setdefault(origins.get(fix.line), []).append(fix)
    return [(origin, fixes) for origin, fixes in groups.items() if origin]
