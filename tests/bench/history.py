"""Accuracy and speed of `hibi log`, `blame` and `history`, on a Python repository with documents.

python -m tests.bench.history CLONE RELEASE [--claims 200] [--samples 12]
"""

import argparse
import random
import tempfile
from collections import Counter
from functools import partial
from pathlib import Path
from statistics import median

from tests.bench.harness import HIBI, clone, drop_cache, git, hibi, measure
from tests.bench.history_claims import record, sample
from tests.bench.history_oracle import Oracle

LOGS = 15


def report(name, runs):
    walls, cpus, sizes = zip(*runs, strict=True)
    print(
        f"{name:<34} wall {median(walls):5.2f} s (worst {max(walls):5.2f})   "
        f"CPU {median(cpus):5.2f} s (worst {max(cpus):5.2f})   {max(sizes):.0f} MB   n={len(walls)}"
    )


def speed(repo, release, claims):
    human = (HIBI, "--format", "human")
    busiest = Counter(claim["doc"]["file"] for claim in hibi(repo, "history")["claims"])
    documents = [path for path, _ in busiest.most_common() if Path(repo, path).exists()][:5]
    chosen = list(claims)[:LOGS]
    for cold in (True, False):
        label = "cold" if cold else "repeated"
        for name, commands in (
            (f"history, {len(claims)} claims", [("history",)] * 3),
            ("blame, 5 fullest documents", [("blame", path) for path in documents]),
            ("log", [("log", id) for id in chosen]),
        ):
            costs = []
            for command in commands:
                before = partial(drop_cache, repo) if cold else partial(hibi, repo, *command)
                costs.append(measure(repo, *human, *command, before=before, runs=1))
            report(f"{name}, {label}", costs)
    spans = []
    for id in chosen:  # from where the code is now; from the release, if it is gone
        pinned = claims[id]["sides"][1]
        now = hibi(repo, "log", id)["verdict"]["locations"]["code"][0]
        start, place = ("HEAD", now) if now["line"] else (release, pinned)
        spans.append((start, f"-L{place['line']},+{len(pinned['text'].splitlines())}:{place['file']}"))
    report("git log -L, the code side alone", [measure(repo, "git", "log", *span) for span in spans])


def agreement(repo, release, samples):
    """Oldest first, so that each `check` can start from the last one's checkpoints."""
    history = hibi(repo, "history", "--by", "commit")
    since = set(git(repo, "rev-list", f"{release}~20..HEAD").split())
    points = [number for number, point in enumerate(history["points"]) if point["commit"] in since]
    compared = Counter()
    for number in sorted({points[0], points[-1], *random.Random(0).sample(points, samples - 2)}):
        commit = history["points"][number]["commit"]
        verdicts = {one["assertionId"]: one for one in hibi(repo, "check", "--ref", commit)["verdicts"]}
        for claim in history["claims"]:
            verdict = verdicts.get(claim["assertionId"], {"pending": True})
            checked = "pending" if verdict["pending"] else "stale" if verdict["gates"] else "holding"
            state = [turn["state"] for turn in claim["states"] if turn["point"] <= number][-1]
            compared[state == checked] += 1
            if state != checked:
                print(f"  {claim['assertionId']} at {commit[:10]}: history {state}, check {checked}")
    print(f"states equal to `check --ref`: {compared[True]} of {compared.total()}, at {samples} commits")
    running = {one["assertionId"]: one["brokenBy"] for one in history["spells"] if not one["until"]}
    same = sum(verdicts[id]["brokenBy"] == commit for id, commit in running.items())
    print(f"breaking commits equal to `check` at HEAD: {same} of {len(running)}")


def blamed(repo, release, claims):
    oracle, judged = Oracle(repo), Counter()
    spells = {(one["assertionId"], one["brokenBy"]) for one in hibi(repo, "history")["spells"]}
    for id, commit in sorted(spells):
        symbol, sentence = claims[id]["sides"][1]["symbol"], claims[id]["text"]
        judged[side := oracle.judge(release, symbol, sentence, commit)] += 1
        if side is None:
            print(f"  the oracle disagrees: {id} {symbol} {commit[:10]}")
    right = f"{len(spells) - judged[None]} of {len(spells)}"
    print(f"blamed commits that are right: {right} ({judged['code']} code, {judged['sentence']} sentence)")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clone")
    parser.add_argument("release", help="where the claims are recorded")
    parser.add_argument("--claims", type=int, default=200)
    parser.add_argument("--samples", type=int, default=12, help="commits to compare with `check`")
    parser.add_argument("--only", choices=("speed", "blamed", "agreement"))
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        repo, claims = clone(options.clone, Path(folder, "clone")), {}
        entries = sample(repo, options.release)
        while entries and (missing := options.claims - len(claims)):
            claims |= record(repo, options.release, entries[:missing])
            del entries[:missing]
        print(len(claims), "claims, commits:", git(repo, "rev-list", "--count", "HEAD").strip())
        if options.only in (None, "speed"):
            speed(repo, options.release, claims)
        if options.only in (None, "blamed"):
            blamed(repo, options.release, claims)
        if options.only in (None, "agreement"):
            agreement(repo, options.release, options.samples)


if __name__ == "__main__":
    main()
