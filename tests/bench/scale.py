"""Time the commands in a generated repository of 50,000 files, 100,000 commits and 50,000 events."""

import argparse
import json
import random
import subprocess
import tempfile
from pathlib import Path

from tests.bench.harness import HIBI, drop_cache, git, hibi, measure

FILES, COMMITS, CLAIMS, RELEASES, BRANCHES = 50_000, 100_000, 9_000, 5, 50
PER_FILE, PER_DOCUMENT = 5, 50
NEW_ON_BRANCH, REANCHORED_ON_BRANCH = 20, 80


def module_path(file):
    return f"src/p{file % 40}/q{file // 40 % 40}/module_{file}.py"


def module(file, release, revision):
    version = release if file < CLAIMS // PER_FILE else 0
    steps = (
        f"def step_{n}(items, limit={n % 97}):\n    kept = [item for item in items if item.size > limit]\n"
        f"    return sorted(kept)[: {version + 1}]\n\n\n"
        for n in range(file * PER_FILE, (file + 1) * PER_FILE)
    )
    return "".join(steps) + f"REVISION = {revision}\n"


def sentence(n):
    return f"`step_{n}` keeps the items that are larger than {n % 97}, in order."


def page(claims):
    return "# Steps\n\n" + "".join(f"{sentence(n)}\n\n" for n in claims)


def spec(n, doc=None):
    code = f"{module_path(n // PER_FILE)}::step_{n}"
    return {"doc": doc or f"docs/page_{n // PER_DOCUMENT}.md", "docQuote": sentence(n), "code": code}


def commit(ref, number, files, parent=""):
    head = f"commit {ref}\nmark :{number}\ncommitter B <b@example.com> {1_500_000_000 + 600 * number} +0000\n"
    changes = (f"M 644 inline {path}\ndata {len(text)}\n{text}\n" for path, text in files.items())
    return f"{head}data 4\nWork\n{parent and f'from :{parent}' + chr(10)}{''.join(changes)}"


def history(rng, batches):
    """A release changes every claimed function. Any other commit changes one file, outside its functions."""
    docs = {spec(n)["doc"]: page(range(n, n + PER_DOCUMENT)) for n in range(0, CLAIMS, PER_DOCUMENT)}
    for number in range(1, COMMITS + 1):
        release, since = divmod(number - 1, COMMITS // RELEASES)
        files = [rng.randrange(FILES)] if since else range(CLAIMS // PER_FILE if release else FILES)
        changed = {module_path(file): module(file, release, number) for file in files}
        yield commit("refs/heads/main", number, changed | (docs if number == 1 else {}))
        if not since:
            batches[f"main~{COMMITS - number}"] = [spec(n) for n in range(CLAIMS)]
        if number % (COMMITS // BRANCHES) == 1000:
            start, doc = rng.randrange(0, CLAIMS - REANCHORED_ON_BRANCH, PER_FILE), f"docs/draft_{number}.md"
            old, first = range(start, start + REANCHORED_ON_BRANCH), CLAIMS + number // 100
            new = range(first, first + NEW_ON_BRANCH)
            changed = {module_path(n // PER_FILE): module(n // PER_FILE, number, 0) for n in old}
            yield commit(f"refs/heads/draft-{number}", COMMITS + number, changed | {doc: page(new)}, number)
            batches[f"draft-{number}"] = [*map(spec, old), *(spec(n, doc) for n in new)]


def build(folder):
    git(".", "init", "-q", "-b", "main", folder)
    batches = {}
    with subprocess.Popen(
        ["git", "fast-import", "--quiet"], cwd=folder, stdin=subprocess.PIPE, text=True
    ) as out:
        out.stdin.writelines(history(random.Random(0), batches))
    git(folder, "reset", "-q", "--hard")
    for revision, batch in batches.items():
        hibi(folder, "record", "--force", "--from-file", "-", "--at", revision, input=json.dumps(batch))
    git(folder, "branch", "-q", "-D", *(name for name in batches if name.startswith("draft")))
    git(folder, "tag", "built")
    git(folder, "update-ref", "refs/ledger-as-built", "refs/notes/hibi")
    git(folder, "gc", "-q", "--prune=now")


def costs(folder):
    def timed(*arguments, before=lambda: None, runs=3):
        return measure(folder, HIBI, *arguments, before=before, runs=runs)

    def one_commit():
        file = random.randrange(CLAIMS // PER_FILE)
        (folder / module_path(file)).write_text(module(file, RELEASES - 1, random.random()))
        git(folder, "commit", "-q", "-m", "Work", module_path(file))

    def reset_ledger():
        for name in git(folder, "for-each-ref", "--format=%(refname)", "refs/hibi").split():
            git(folder, "update-ref", "-d", name)
        git(folder, "update-ref", "refs/notes/hibi", "refs/ledger-as-built")

    git(folder, "reset", "-q", "--hard", "built")
    reset_ledger()
    yield "check, no cache", timed("check", before=lambda: drop_cache(folder), runs=1)
    summary = hibi(folder, "check")["summary"]
    assert (summary["clean"], summary["gating"]) == (CLAIMS, 0), summary
    yield "check, one commit later", timed("check", before=one_commit)
    yield "check --since", timed("check", "--since", "HEAD~", before=one_commit)
    one = ["--doc", spec(7)["doc"], "--doc-quote", sentence(7), "--code", spec(40_000)["code"]]
    yield "record one more", timed("record", *one, before=reset_ledger)
    claim = hibi(folder, "record", *one)["claimId"]
    yield "reanchor one", timed("reanchor", claim, "--owner", "docs")
    for command in (f"show {claim}", "list", f"check --doc {spec(7)['doc']}", f"log {spec(9)['doc']}:21"):
        yield command.split()[0] + " --doc" * ("--doc" in command), timed(*command.split())
    yield "blame", timed("blame", spec(7)["doc"], runs=1)
    yield "history --doc", timed("history", "--doc", spec(7)["doc"], runs=1)
    yield "coverage", timed("coverage", runs=1)
    with tempfile.TemporaryDirectory() as server:
        git(server, "init", "-q", "--bare")
        yield "sync, to an empty remote", timed("sync", server, "--with-head", runs=1)
        yield (
            "sync, one event",
            timed("sync", server, "--with-head", before=lambda: hibi(folder, "reanchor", claim)),
        )
    yield "doctor", timed("doctor", runs=1)
    yield (
        "check, everything pending",
        timed("check", "--ref", git(folder, "commit-tree", "-m", "Empty", "HEAD:src/p0"), runs=1),
    )
    git(folder, "rm", "-q", "--", *map(module_path, range(CLAIMS // PER_FILE)))
    git(folder, "commit", "-q", "-m", "Remove")
    yield "check, everything orphaned", timed("check", runs=1)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the repository is built, or was built before")
    folder = parser.parse_args().folder
    if not folder.exists():
        build(folder)
    for work, cost in costs(folder):
        print(f"{work:30} {cost}", flush=True)


if __name__ == "__main__":
    main()
