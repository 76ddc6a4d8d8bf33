"""Regenerates docs/history.svg from a clone of pallets/flask.

python -m tests.bench.history_picture CLONE

Flask has no claims, so this plays a team that reviews them at each release: it records the sentences that
name a function, attests again those that drifted, and retires those that are gone.
"""

import os
import sys
import tempfile
from pathlib import Path

from tests.bench.harness import clone, git, hibi
from tests.bench.history_claims import record, sample

RELEASES = ("2.0.0", "2.1.0", "2.2.0", "2.3.0", "3.0.0", "3.1.0")
END = "3.1.3"
PAGES = (
    "api",
    "blueprints",
    "cli",
    "config",
    "errorhandling",
    "quickstart",
    "shell",
    "signals",
    "templating",
)
PAGES += ("testing", "views", "patterns/streaming")
PICTURE = Path(__file__).parents[2] / "docs" / "history.svg"


def review(repo, release):
    os.environ["GIT_AUTHOR_DATE"] = git(repo, "log", "-1", "--format=%cI", f"{release}^{{commit}}").strip()
    entries = [
        entry
        for entry in sample(repo, release)
        if entry["doc"][5:-4] in PAGES and entry["code"][0].replace("::", ".").rpartition(".")[2].islower()
    ]
    record(repo, release, entries)
    if stale := hibi(repo, "list", "--ref", release, "--state", "gating")["ids"]:
        hibi(repo, "retire", "--at", release, *stale)


def main(source, picture=PICTURE):
    with tempfile.TemporaryDirectory() as folder:
        repo = clone(source, Path(folder, "flask"))
        for release in RELEASES:
            review(repo, release)
        hibi(repo, "history", END, "--by", "week", "--svg", str(Path(picture).resolve()))


if __name__ == "__main__":
    main(*sys.argv[1:])
