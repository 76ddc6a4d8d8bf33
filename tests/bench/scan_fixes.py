"""Commits that corrected a stale name or value in docs, found with git alone and none of the scanner's rules.

A fix is a small commit that takes a name out of a line of documentation, where the code had that name when
the line was written, and had lost it, or its definition, before the fix. Or it changes a default on such a
line, where a line of code had the old value then and has the new one now.
"""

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
    log = git(
        repo, "log", "--no-merges", "--no-renames", "--min-parents=1", "--format=%x00%H %s", "--name-status"
    )
    for entry in log.split("\0")[1:]:
        head, *rows = filter(None, entry.split("\n"))
        says_so = re.search(r"doc|readme|comment|example|typo|outdated|stale|reference", head, re.I)
        for path in (row[2:] for row in rows if row[0] == "M" and len(rows) <= MAX_FILES):
            is_source = says_so and f"*.{path.rpartition('.')[2]}" in SOURCES
            if (is_document(path) or is_source) and not PAST.search(path):
                yield from _fixes_in(repo, head[:40], path)


def _fixes_in(repo, commit, path):
    diff = git(repo, "diff", "-U0", f"{commit}^", commit, "--", path)
    added = " ".join(hunk[3] for hunk in HUNK.finditer(diff))
    for hunk in HUNK.finditer(diff) if diff.count("\n") <= MAX_LINES else ():
        for number, line in enumerate(hunk[2].split("\n")[:-1], int(hunk[1])):
            line = line[1:]
            names = [
                name for name in set(NAME.findall(line)) - set(NAME.findall(added)) if _is_code(name, line)
            ]
            stale = [name for name in sorted(names) if _went_stale(repo, commit, path, number, name)]
            old, new = (set(VALUE.findall(side)) for side in (line, hunk[3]))
            if "efault" in line and len(old - new) == 1 and (new := new - set(VALUE.findall(hunk[2]))):
                stale += [
                    value
                    for value in old
                    if value not in VALUE.findall(hunk[3])
                    and _changed(repo, commit, path, number, value, new)
                ]
            if stale and _is_prose(repo, commit, path, number):
                yield from (Fix(commit, path, number, name, line.strip()) for name in stale)


def _is_code(name, line):
    line = re.sub(r"\w+://\S+", "", line)
    set_off = re.search(rf"[`.#]{name}\b[`(]|\b{name}[(=]|param {name}\b", line)
    return name in line and bool(set_off or re.search(r"^--|[a-z][A-Z]|\w_\w", name))


def _is_prose(repo, commit, path, number):
    if is_document(path):
        return True
    text = Text(path, git(repo, "show", f"{commit}^:{path}"))
    return any(first <= number <= last for first, last in (text.lines_of(one.span) for one in regions(text)))


def _code_lines(repo, revision, word):
    """The lines of product code with the word, less those that look like comments or docstrings."""
    lines = git(repo, "grep", "-hwF", "-e", word, revision, "--", *SOURCES, *NOT_PRODUCT).split("\n")
    return [line for line in lines if line and not re.match(r"\s*(#|//|/?\*|:\w|>>>|\.\. )|.*`", line)]


def _definitions(lines, name):
    forms = rf"\b(def|class|func( \(.*\))?|fn|function|struct|enum|trait|type|interface|const) {name}\b"
    forms += (
        rf"|public .* {name}\b|^\s*{name}(\??:| =| +[\w*\[])|def .*[(, ]{name}[=:,)]|[\"'](--)?{name}[\"']"
    )
    return [line for line in lines if re.search(forms, line)]


def _written(repo, commit, path, number):
    return git(
        repo,
        "blame",
        "-w",
        "-M",
        "-C",
        "-s",
        "-l",
        "--root",
        f"-L{number},{number}",
        f"{commit}^",
        "--",
        path,
    )[:40]


def _went_stale(repo, commit, path, number, name):
    name = name.removeprefix("--")
    if _definitions(_code_lines(repo, f"{commit}^", name), name):
        return False
    return bool(_definitions(_code_lines(repo, _written(repo, commit, path, number), name), name))


def _changed(repo, commit, path, number, old, new):
    written = _written(repo, commit, path, number)
    gone = set(_code_lines(repo, written, old)) - set(_code_lines(repo, f"{commit}^", old))
    now = {line for value in new for line in _code_lines(repo, f"{commit}^", value)}
    return any(line.replace(old, value) in now for line in gone for value in new)
