"""Time `hibi record` on long spans, where it makes offers, against the same work on spans that get none.

python -m tests.bench.narrowing_speed [--commits 100000] [--claims 1000]

It builds its repository: one commit every five minutes, one in fifty of which edits the anchored function.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

FUNCTIONS_A_FILE = 100


def function(number, revision=0):
    steps = "".join(f"    value = step_{step}(value, {number + step})\n" for step in range(16))
    return f"def run_{number}(value, limit_{number}=3):\n{steps}    return value + {revision}\n\n\n"


def module(first, revision=0):
    return "".join(function(n, revision * (n == 0)) for n in range(first, first + FUNCTIONS_A_FILE))


def stream(commits, claims):
    page = "".join(f"Job j{n} stops at `limit_{n}` items.\n\nJob j{n} is quick.\n\n" for n in range(claims))
    start = {f"jobs/m{n}.py": module(n) for n in range(0, claims, FUNCTIONS_A_FILE)} | {"README.md": page}
    for at in range(commits):
        edit = {"jobs/m0.py": module(0, at)} if at % 50 == 0 else {f"data/{at % 30}/{at % 700}": str(at)}
        moment = 1_600_000_000 + 300 * at
        yield f"commit refs/heads/main\ncommitter B <b@example.com> {moment} +0000\ndata 0\n"
        for path, text in (edit if at else start).items():
            yield f"M 100644 inline {path}\ndata {len(text)}\n{text}\n"


def seconds(folder, batch):
    """The best of five, by the clock and in processor time."""
    command = [sys.executable, "-m", "hibi_git", "record", "--from-file", "-"]
    runs = []
    for _ in range(5):
        for ref in ("refs/notes/hibi", "refs/hibi/local"):
            subprocess.run(["git", "update-ref", "-d", ref], cwd=folder, check=True)
        before, start = os.times(), time.perf_counter()
        done = subprocess.run(command, input=json.dumps(batch), cwd=folder, capture_output=True, text=True)
        wall, after = time.perf_counter() - start, os.times()
        assert done.returncode == 0, done.stderr
        runs.append((wall, sum(after[2:4]) - sum(before[2:4])))
    wall, cpu = map(min, zip(*runs, strict=True))
    return f"{wall:.2f} s ({cpu:.2f} s CPU), {len(json.loads(done.stdout).get('offers', ()))} offers"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--commits", type=int, default=100_000)
    parser.add_argument("--claims", type=int, default=1_000)
    parser.add_argument("--keep", metavar="DIR", help="build the repository here, or reuse it")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(given.keep or scratch)
        if not (folder / ".git").exists():
            subprocess.run(["git", "init", "-q", "-b", "main", folder], check=True)
            history = "".join(stream(given.commits, given.claims)).encode()
            subprocess.run(["git", "fast-import", "--quiet"], input=history, cwd=folder, check=True)
            for words in ("reset -q --hard", "config user.name B", "config user.email b@example.com"):
                subprocess.run(["git", *words.split()], cwd=folder, check=True)
        for count in (1, given.claims):
            for name, words in (("no offer", "is quick"), ("offer", "stops at")):
                batch = [
                    {
                        "doc": "README.md",
                        "docQuote": f"Job j{n} {words}",
                        "code": f"jobs/m{n - n % FUNCTIONS_A_FILE}.py::run_{n}",
                    }
                    for n in range(count)
                ]
                print(f"{count:>5} claims, {name}: {seconds(folder, batch)}")


if __name__ == "__main__":
    main()
