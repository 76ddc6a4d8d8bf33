"""A scratch clone in which claims are recorded, the files are replaced, and the claims are checked."""

import json
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from contextlib import contextmanager
from pathlib import Path

STATEMENTS, FIXTURE = "hibi-claims.md", "hibi-fixture.txt"
COMMENT = re.compile(r"\s*(#|//|/\*)")


@contextmanager
def trial(repository, revision):
    with tempfile.TemporaryDirectory() as folder:
        yield Trial(Path(folder).resolve(), Path(repository).resolve(), revision)


class Trial:
    def __init__(self, root, repository, revision):
        self.root, self.repository = root, repository
        self.git("clone", "-q", "--shared", "--no-checkout", repository, ".")
        self.git("remote", "remove", "origin")
        self.git("config", "user.name", "Bench")
        self.git("config", "user.email", "bench@example.com")
        self.git("checkout", "-q", "-B", "trial", self.commit_of(revision))

    def git(self, *arguments):
        return subprocess.check_output(["git", *arguments], cwd=self.root, encoding="utf-8").strip()

    def commit_of(self, revision):
        return self.git("-C", self.repository, "rev-parse", f"{revision}^{{commit}}")

    def hibi(self, *arguments, input=None):
        command = [sys.executable, "-m", "hibi_git", "--json", *arguments]
        done = subprocess.run(command, cwd=self.root, input=input, capture_output=True, encoding="utf-8")
        return json.loads(done.stdout or sys.exit(done.stderr))

    def commit(self):
        self.git("add", "--all", "--force")
        self.git("commit", "-q", "--allow-empty", "--no-verify", "-m", "Trial")

    def replace_files(self, revision):
        self.git("read-tree", "-u", "--reset", self.commit_of(revision))
        self.git("checkout", "-q", "HEAD", "--", STATEMENTS, FIXTURE)
        self.commit()

    def record(self, units, sentences=()):
        """The claim of each unit and sentence, in order; None where hibi refuses it."""
        lines = [f"Statement number {index} holds.\n\n" for index in range(len(units))]
        (self.root / STATEMENTS).write_text("".join(lines))
        (self.root / FIXTURE).write_text("This line never changes.\n")
        self.commit()
        specs = [
            {"doc": STATEMENTS, "docLine": 2 * index + 1, "code": f"{unit.file}:L{unit.first}:L{unit.last}"}
            for index, unit in enumerate(units)
        ]
        specs += [{"doc": one.file, "docQuote": one.written, "code": f"{FIXTURE}:1"} for one in sentences]
        accepted = dict(enumerate(specs))
        while not (done := self.hibi("record", "--from-file", "-", input=json.dumps([*accepted.values()])))[
            "ok"
        ]:
            indexes = [*accepted]
            for error in done.get("errors") or sys.exit(done["error"]):
                print("refused:", accepted.pop(indexes[error["index"]]), error["error"], file=sys.stderr)
        claims = dict(zip(accepted, (row["claimId"] for row in done["results"]), strict=True))
        return [claims.get(index) for index in range(len(specs))]

    def verdicts(self):
        done = self.hibi("check", "--no-hints")
        return {row["assertionId"]: row for row in done.get("verdicts") or sys.exit(done["error"])}


def sample(items, most):
    return [
        items[index] for index in sorted(random.Random(0).sample(range(len(items)), min(most, len(items))))
    ]


def on_lines_of_their_own(files):
    """The units that a range of lines names exactly."""
    chosen = []
    for file in files.values():
        starts, ends = Counter(unit.first for unit in file.units), Counter(unit.last for unit in file.units)
        lengths = Counter((unit.first, unit.last) for unit in file.units)
        for unit in file.units:
            # A Python block ends on the line of its last statement.
            ends_alone = ends[unit.last] == 1 or unit.file.endswith(".py")
            if (
                starts[unit.first] == lengths[unit.first, unit.last] == 1
                and ends_alone
                and unit.kind != "clause"
            ):
                chosen.append(unit)
    return chosen


def choose_units(files, most):
    """Up to `most` definitions, and as many statements that their function has once."""
    units = on_lines_of_their_own(files)
    said = Counter(
        (u.file, u.name, *u.written) for f in files.values() for u in f.units if u.kind == "statement"
    )
    statements = [u for u in units if u.kind == "statement" and said[u.file, u.name, *u.written] == 1]
    return sample([unit for unit in units if unit.kind != "statement"], most) + sample(statements, most)
