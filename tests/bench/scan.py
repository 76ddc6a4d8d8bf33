"""How good and how quick `hibi scan` is on a repository.

python -m tests.bench.scan recall REPO…            scan the parents of commits that fixed stale docs
python -m tests.bench.scan findings REPO[@REV]…    list the findings, to check against the source
python -m tests.bench.scan candidates REPO[@REV]…  list a seeded sample of candidates, likewise
python -m tests.bench.scan time REPO[@REV]…
"""

import random
import sys
from itertools import groupby
from pathlib import Path

from tests.bench.harness import HIBI, hibi, measure
from tests.bench.scan_fixes import mine

SAMPLE = 10
# Mined commits that correct nothing stale, model-labelled. The name was still `current` in the parent, is
# `foreign` to the project, or stood in text about the `past`, in a plain `comment` or in a `generated` file.
NOT_FIXES = Path(__file__).with_name("scan_not_fixes.txt")


def recall(repo, _):
    rejected = tuple(line.split()[1] for line in NOT_FIXES.read_text().splitlines())
    outcomes = []
    for commit, group in groupby(mine(repo), key=lambda fix: fix.commit):
        fixes = list(group)
        if not commit.startswith(rejected):
            outcomes.append(is_found(repo, fixes))
            print("found " if outcomes[-1] else "missed", commit[:7], fixes[0].doc, fixes[0].name)
    print(f"{repo}: {sum(outcomes)} of {len(outcomes)}")


def is_found(repo, fixes):
    """Whether a scan of the parent reports a line that the commit corrected."""
    stale = hibi(repo, "scan", "--ref", f"{fixes[0].commit}^", *{fix.doc for fix in fixes})["stale"]
    return any((row["doc"], row["line"]) == (fix.doc, fix.line) for row in stale for fix in fixes)


def findings(repo, revision):
    for row in hibi(repo, "scan", "--ref", revision)["stale"]:
        print(
            f"{row['doc']}:{row['line']}", row["commit"][:7], row["evidence"], "|", *row["text"].split()[:40]
        )


def candidates(repo, revision):
    rows = hibi(repo, "scan", "--ref", revision)["candidates"]
    for row in random.Random(0).sample(rows, min(SAMPLE, len(rows))):
        anchor = f"{row['code']['file']}::{row['symbol']}"
        print(f"{row['doc']}:{row['line']}", row["name"], "->", anchor, "|", *row["text"].split()[:40])


def time(repo, revision):
    summary = hibi(repo, "scan", "--ref", revision)["summary"]
    print(repo, measure(repo, HIBI, "scan", "--ref", revision, runs=3), summary)


if __name__ == "__main__":
    jobs = {job.__name__: job for job in (recall, findings, candidates, time)}
    if len(sys.argv) < 3 or sys.argv[1] not in jobs:
        sys.exit(__doc__)
    for argument in sys.argv[2:]:
        folder, _, revision = argument.partition("@")
        jobs[sys.argv[1]](folder, revision or "HEAD")
