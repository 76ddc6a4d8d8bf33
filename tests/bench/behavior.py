"""What evidence and resolvers add to a check: `python -m tests.bench.behavior REPOSITORY`.

It makes 1,000 claims, on the repository's functions in turn, as they were 100 commits ago.
"""

import json
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path

from hibi_engine.index import Kind
from hibi_engine.index.reading import read_outline
from hibi_engine.path_kinds import is_product_source
from hibi_engine.text import Text
from tests.bench.harness import HIBI, clone, drop_cache, git, hibi, measure

CLAIMS, PER_PAGE, COMMITS = 1000, 25, 100
RESOLVER = """from hibi_git.resolver import *
serve_resolver(DescribeResult("trivial", "1", ["trivial"]), lambda _: {"verdict": {"code": "unchanged"}})
"""


def functions(folder):
    for path in git(folder, "ls-files").splitlines():
        if is_product_source(path):
            found = read_outline(Text(path, (folder / path).read_text("utf-8"))).definitions
            yield from dict.fromkeys(f"{path}::{one.symbol}" for one in found if one.kind == Kind.FUNCTION)


def prepare(source, folder, **terms):
    folder = clone(source, folder, f"HEAD~{COMMITS}")
    every = list(functions(folder))
    batch = []
    for index, code in enumerate(islice(cycle(every[:: max(1, len(every) // CLAIMS)]), CLAIMS)):
        doc, sentence = f"page{index // PER_PAGE}.md", f"Statement {index} tells what one function does."
        with open(folder / doc, "a") as page:
            page.write(f"{sentence}\n\n")
        batch.append({"doc": doc, "docQuote": sentence, "code": code, **terms})
    git(folder, "add", "-A")
    git(folder, "commit", "-qm", "Add pages")
    hibi(folder, "record", "--from-file", "-", input=json.dumps(batch))
    return folder


def report(label, folder, cold=False):
    hibi(folder, "check")
    before = (lambda: drop_cache(folder)) if cold else lambda: None
    print(f"{label:44}", measure(folder, HIBI, "check", before=before, runs=3 if cold else 9))


def main(source):
    with tempfile.TemporaryDirectory() as scratch:
        plain = prepare(source, Path(scratch, "plain"))
        behavioral = prepare(source, Path(scratch, "behavioral"), behavioral=True)
        custom = prepare(source, Path(scratch, "custom"), selector={"kind": "trivial"})
        entry = {"name": "trivial", "command": sys.executable, "args": ["-c", RESOLVER]}
        (custom / ".claims").mkdir(exist_ok=True)
        (custom / ".claims/resolvers.json").write_text(json.dumps({"resolvers": [entry]}))
        hibi(custom, "allow")
        for label, folder in (("plain", plain), ("behavioral", behavioral), ("through a resolver", custom)):
            report(f"{label}, nothing changed", folder)

        start, tip = git(plain, "rev-parse", "HEAD"), git(source, "rev-parse", "HEAD")
        for label, folder in (("plain", plain), ("behavioral", behavioral)):
            git(folder, "merge", "-q", "--no-edit", tip)
            report(f"{label}, {COMMITS} commits later", folder)
            report(f"{label}, {COMMITS} commits later, no cache", folder, cold=True)
        intact = [one for one in hibi(behavioral, "check")["verdicts"] if not one["gates"]]
        edited = set(git(plain, "diff", "--name-only", start).splitlines())
        in_edited = sum(one["locations"]["code"][0]["file"] in edited for one in intact)
        at_risk = sum(one["behavior"] == "at-risk" for one in intact)
        print(f"of {len(intact)} intact claims, {in_edited} are in an edited file and {at_risk} at risk")


if __name__ == "__main__":
    main(sys.argv[1])
