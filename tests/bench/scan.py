"""Measure `hibi scan` on public repositories. Clone each into one folder, under its own name.

    python -m tests.bench.scan recall FOLDER [--kind KIND] [--repo NAME] [--fixes FILE]
    python -m tests.bench.scan findings REPO... [--kind KIND] [--ref REV] [--unknown]
    python -m tests.bench.scan time REPO

A fix counts as found if a scan of its page, in the commit before it, reports one of its lines.
Tune on scan_fixes.tsv. Keep scan_fixes_sealed.tsv for measuring: read none of its misses.
"""

import argparse
import csv
import os
import shutil
import statistics
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

from hibi_engine.errors import HibiError
from hibi_git.commands.scan import ScanOptions, scan
from hibi_git.console import Console
from hibi_git.workspace import Workspace

FIXES = Path(__file__).with_name("scan_fixes.tsv")


def quiet(repo: Path) -> Workspace:
    return Workspace(repo, Console(warn=lambda message: None))


def recall(options: argparse.Namespace) -> None:
    with open(options.fixes, encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["kind"] != "unprovable"]
    rows = [row for row in rows if options.kind in (None, row["kind"]) and options.repo in row["repo"]]
    found, total = Counter[str](), Counter(row["kind"] for row in rows)
    for name in sorted({row["repo"].partition("/")[2] for row in rows}):
        workspace = quiet(options.folder / name)
        for row in (row for row in rows if row["repo"].endswith(f"/{name}")):
            is_found, said = verdict(workspace, row)
            found[row["kind"]] += is_found
            place = f"{name} {row['fix_commit'][:9]} {row['path']}:{row['first_line']}"
            print("found " if is_found else "MISSED", row["kind"], place, said[:200])
        workspace.save_caches()
    for kind, count in total.most_common():
        print(f"{kind}: {found[kind]} of {count}")
    print(f"all: {found.total()} of {total.total()}")


def verdict(workspace: Workspace, fix: dict[str, str]) -> tuple[bool, str]:
    lines = range(int(fix["first_line"]), int(fix["last_line"]) + 1)
    try:
        result = scan(workspace, ScanOptions([fix["path"]], f"{fix['fix_commit']}^", explain=True))
    except HibiError as error:
        return False, error.message
    if false := [row.evidence for row in result.stale if row.line in lines]:
        return True, "; ".join(false)
    return False, "; ".join(f"{row.name} ({row.rule})" for row in result.unknown or () if row.line in lines)


def findings(options: argparse.Namespace) -> None:
    """A line for each cause, to be labelled."""
    for repo in options.repos:
        workspace, started = quiet(repo), time.process_time()
        result = scan(workspace, ScanOptions(ref=options.ref, explain=options.unknown))
        workspace.save_caches()
        print(f"## {repo.name} {result.summary} {time.process_time() - started:.1f} s")
        places = Counter(row.cause for row in result.stale)
        for row in result.stale:
            if options.kind in (None, row.fact) and (count := places.pop(row.cause, 0)):
                text = " ".join(row.text.split())[:160]
                print(f"{row.fact} {row.doc}:{row.line} x{count} {row.story}: {row.evidence} | {text}")
        for silent in result.unknown or ():
            if options.kind in (None, silent.fact):
                print(f"? {silent.fact} {silent.doc}:{silent.line} {silent.name} ({silent.rule})")


def timing(options: argparse.Namespace) -> None:
    """Medians of five whole processes: with no cache, and after an edit to the README."""
    cache = quiet(options.repo).repo.common_dir / "hibi" / "cache"
    readme = next(options.repo.glob("README*"))
    original = readme.read_bytes()

    def run() -> tuple[float, float, float]:
        started = time.perf_counter()
        command = [sys.executable, "-m", "hibi_git", "scan"]
        child = subprocess.Popen(command, cwd=options.repo, stdout=subprocess.DEVNULL)
        usage = os.wait4(child.pid, 0)[2]
        return time.perf_counter() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024

    def cold(_: int) -> tuple[float, float, float]:
        shutil.rmtree(cache, ignore_errors=True)
        return run()

    def edited(number: int) -> tuple[float, float, float]:
        readme.write_bytes(original + b"\nEdit %d.\n" % number)
        return run()

    try:
        for label, measure in (("no cache", cold), ("after one edit", edited)):
            wall, cpu, memory = map(statistics.median, zip(*map(measure, range(5)), strict=True))
            print(f"{label}: {wall:.2f} s, {cpu:.2f} s of CPU, {memory:.0f} MB")
    finally:
        readme.write_bytes(original)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    commands = parser.add_subparsers(required=True)
    command = commands.add_parser("recall")
    command.add_argument("folder", type=Path)
    command.add_argument("--kind")
    command.add_argument("--repo", default="")
    command.add_argument("--fixes", default=FIXES)
    command.set_defaults(run=recall)
    command = commands.add_parser("findings")
    command.add_argument("repos", type=Path, nargs="+")
    command.add_argument("--kind")
    command.add_argument("--ref", default="HEAD")
    command.add_argument("--unknown", action="store_true")
    command.set_defaults(run=findings)
    command = commands.add_parser("time")
    command.add_argument("repo", type=Path)
    command.set_defaults(run=timing)
    options = parser.parse_args()
    options.run(options)


if __name__ == "__main__":
    main()
