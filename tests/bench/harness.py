"""What the benchmarks share: running programs, and timing them as whole processes."""

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

HIBI = str(Path(sys.executable).with_name("hibi"))
IDENTITY = {
    f"GIT_{role}_{part}": value
    for role in ("AUTHOR", "COMMITTER")
    for part, value in (("NAME", "Benchmark"), ("EMAIL", "benchmark@example.com"))
}


class Cost(NamedTuple):
    seconds: float
    cpu: float
    megabytes: float

    def __str__(self):
        return f"{self.seconds:7.3f} s  (cpu {self.cpu:6.3f} s) {self.megabytes:5.0f} MB"


def run(folder, *command, input=None, allowed=(0,)):
    done = subprocess.run(
        list(map(str, command)),
        cwd=folder,
        input=input,
        env=os.environ | IDENTITY,
        capture_output=True,
        text=True,
    )
    if done.returncode not in allowed:
        sys.exit(f"{' '.join(map(str, command))} exited {done.returncode}: {done.stderr[:2000]}")
    return done.stdout


def git(folder, *arguments, input=None):
    return run(folder, "git", *arguments, input=input).strip()


def hibi(folder, *arguments, input=None, allowed=(0, 2)):
    return json.loads(run(folder, HIBI, *arguments, input=input, allowed=allowed))


def clone(source, folder, revision="HEAD"):
    """With no remote, and the revision checked out as the trunk."""
    git(".", "clone", "-q", "--no-checkout", source, folder)
    git(folder, "checkout", "-q", "-B", "main", revision)
    git(folder, "remote", "remove", "origin")
    return Path(folder)


def drop_cache(folder):
    shutil.rmtree(Path(folder, git(folder, "rev-parse", "--git-common-dir"), "hibi"), ignore_errors=True)


def measure(folder, *command, before=lambda: None, runs=5, allowed=(0, 2)):
    """The median cost of the command. `before` is called ahead of each run, and is not timed."""
    costs = []
    for _ in range(runs):
        before()
        with tempfile.TemporaryFile() as errors:
            started = time.perf_counter()
            pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": errors}
            process = subprocess.Popen(
                list(map(str, command)), cwd=folder, env=os.environ | IDENTITY, **pipes
            )
            _, status, usage = os.wait4(process.pid, 0)
            elapsed, process.returncode = time.perf_counter() - started, os.waitstatus_to_exitcode(status)
            if process.returncode not in allowed:
                errors.seek(0)
                sys.exit(f"{command} exited {process.returncode}: {errors.read(2000).decode()}")
        costs.append(Cost(elapsed, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024))
    return Cost(*map(statistics.median, zip(*costs, strict=True)))
