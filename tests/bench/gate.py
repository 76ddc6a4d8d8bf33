"""What the gate adds to a push: `python -m tests.bench.gate REPOSITORY`, for one with Python and docs.

Claims pair lines of its docs with its functions, some way back in its history, so that by HEAD their
files have changed and some have drifted. Each push goes to a server with the gate and to one without.
"""

import argparse
import ast
import itertools
import json
import os
import random
import re
import shutil
import statistics
import tempfile
import time
from collections import Counter
from pathlib import Path

from tests.bench.harness import git, hibi, measure

NOTES = "refs/notes/hibi"
STAMPS = itertools.count()


def record(clone, count):
    sentences, functions = [], []
    for path in git(clone, "ls-files", "*.md", "*.rst").splitlines():
        for number, line in enumerate((clone / path).read_text("utf-8").split("\n"), 1):
            if re.fullmatch(r"[A-Z][a-z]* .{40,}", line):
                sentences.append({"doc": path, "docLine": number})
    for path in git(clone, "ls-files", "*.py").splitlines():
        body = ast.parse((clone / path).read_bytes()).body
        scopes = [("", body), *((f"{n.name}.", n.body) for n in body if isinstance(n, ast.ClassDef))]
        names = Counter(p + n.name for p, nodes in scopes for n in nodes if isinstance(n, ast.FunctionDef))
        functions += [f"{path}::{name}" for name, times in names.items() if times == 1 and "test" not in path]
    chance, batch = random.Random(0), {}
    while len(batch) < count * 1.2:
        sentence, function = chance.choice(sentences), chance.choice(functions)
        batch[str(sentence), function] = sentence | {"code": [function]}
    entries = list(batch.values())
    tried = hibi(clone, "record", "--dry-run", "--from-file", "-", input=json.dumps(entries), allowed=(0, 1))
    bad = {error["index"] for error in tried.get("errors", ())}
    entries = [entry for index, entry in enumerate(entries) if index not in bad][:count]
    assert hibi(clone, "record", "--from-file", "-", input=json.dumps(entries))["ok"]


def restamp(text):
    return f"{text.partition('# stamp ')[0]}# stamp {next(STAMPS)}\n"


def commit(clone, paths, edit=restamp):
    """One commit for each path, which it edits."""
    texts, stream = {}, ""
    for index, path in enumerate(paths):
        text = texts[path] = edit(texts.get(path) or (clone / path).read_text("utf-8"))
        stream += f"commit refs/heads/main\ncommitter Dev <dev@example.com> {int(time.time())} +0000\n"
        stream += "data 4\nWork\n" + ("" if index else "from refs/heads/main^0\n")
        stream += f"M 644 inline {path}\ndata {len(text.encode())}\n{text}\n"
    git(clone, "fast-import", "--quiet", input=stream)
    git(clone, "reset", "--hard")


def report_cost(clone, title, prepare, runs, ref="main", passes=True):
    added = []
    for _ in range(runs):
        prepare()
        plain = measure(clone, "git", "push", "../plain.git", ref, runs=1, allowed=(0,))
        gated = measure(clone, "git", "push", "../gated.git", ref, runs=1, allowed=(0 if passes else 1,))
        added.append((gated.seconds - plain.seconds, gated.cpu - plain.cpu))
    wall, cpu = map(statistics.median, zip(*added, strict=True))
    print(f"{title:<44} adds {wall:.2f} s ({cpu:.2f} s of CPU)", flush=True)


def main(source, claims, back, runs, root):
    git(root, "clone", source, "clone")
    clone = root / "clone"
    git(clone, "config", "user.name", "Dev")
    git(clone, "config", "user.email", "dev@example.com")
    tip = git(clone, "rev-parse", "HEAD")
    git(clone, "remote", "remove", "origin")
    git(clone, "checkout", "-B", "main", f"HEAD~{back}")
    record(clone, claims)
    git(clone, "reset", "--hard", tip)
    for server in ("plain.git", "gated.git"):
        git(root, "init", "--bare", "--initial-branch=main", server)
        git(clone, "push", f"../{server}", "main", NOTES)
    hibi(root / "gated.git", "hooks", "install", "pre-receive")
    report = hibi(root / "gated.git", "check")
    print(report["summary"])

    clean = [verdict for verdict in report["verdicts"] if verdict["severity"] == "clean"]
    files = Counter(verdict["locations"]["code"][0]["file"] for verdict in clean)
    ranked = [path for path, _ in files.most_common()]
    busiest, typical = ranked[0], ranked[len(ranked) // 2]

    def cold():
        commit(clone, [typical])
        shutil.rmtree(root / "gated.git" / "hibi")

    def attest():
        hibi(clone, "reanchor", clean[0]["assertionId"], "--owner", f"team{next(STAMPS)}")

    def break_all():
        commit(clone, [busiest], lambda text: re.sub(r"(def \w+\()", rf"\1p{next(STAMPS)}, ", text))

    report_cost(
        clone, f"1 commit, a file with {files[typical]} claims", lambda: commit(clone, [typical]), runs
    )
    report_cost(
        clone, f"1 commit, a file with {files[busiest]} claims", lambda: commit(clone, [busiest]), runs
    )
    report_cost(clone, "1,000 commits to that file", lambda: commit(clone, [busiest] * 1000), min(runs, 3))
    report_cost(clone, "1 commit, with no caches", cold, min(runs, 3))
    report_cost(clone, "1 event for the ledger", attest, runs, NOTES)
    report_cost(clone, "1 commit that breaks that file, rejected", break_all, min(runs, 3), passes=False)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository", type=os.path.abspath)
    parser.add_argument("--claims", type=int, default=1000)
    parser.add_argument("--back", type=int, default=30, help="how many commits ago the claims were made")
    parser.add_argument("--runs", type=int, default=9)
    parser.add_argument("--keep", type=Path, help="an empty folder to work in")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        main(options.repository, options.claims, options.back, options.runs, options.keep or Path(scratch))
