"""Claims for a Python repository that has none: each sentence that names a definition, tied to it."""

import ast
import json
import random
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

HIBI = (sys.executable, "-m", "hibi_git")
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
MENTION = re.compile(r"`[~@]?\.?(?:\w+\.)*?(?:(\w+)\.)?(\w{4,})(?:\(\))?`")
ASIDE = re.compile(r"(^|/)(tests?|examples?|docs?|scripts)/|(^|/)(setup|change\w*|history|upgrading)\.", re.I)


def git(repo, *arguments):
    done = subprocess.run(["git", "-C", repo, *arguments], capture_output=True, check=True)
    return done.stdout.decode(errors="replace")


def hibi(repo, *arguments, input=None):
    done = subprocess.run([*HIBI, "-C", repo, *arguments], input=input, capture_output=True, text=True)
    return json.loads(done.stdout)


def definitions(source):
    """The nodes of each function, class and variable outside a function, by its dotted path."""
    found = defaultdict(list)

    def visit(node, prefix):
        for child in ast.iter_child_nodes(node):
            if isinstance(child, FUNCTIONS):
                found[prefix + child.name].append(child)
            elif isinstance(child, ast.ClassDef):
                found[prefix + child.name].append(child)
                visit(child, f"{prefix}{child.name}.")
            elif isinstance(child, (ast.Assign, ast.AnnAssign)):
                target = child.targets[0] if isinstance(child, ast.Assign) else child.target
                if isinstance(target, ast.Name):
                    found[prefix + target.id].append(child)
            elif isinstance(child, (ast.stmt, ast.ExceptHandler)):
                visit(child, prefix)

    visit(ast.parse(source), "")
    return found


def candidates(repo, revision):
    paths = git(repo, "ls-tree", "-r", "--name-only", revision).splitlines()
    homes = defaultdict(list)
    for path in paths:
        if path.endswith(".py") and not ASIDE.search(path):
            for symbol, nodes in definitions(git(repo, "show", f"{revision}:{path}")).items():
                if len(nodes) == 1:
                    homes[symbol.rpartition(".")[2]].append(f"{path}::{symbol}")
    for path in paths:
        if path.endswith((".rst", ".md")) and not ASIDE.search(path.rpartition("/")[2]):
            for line in git(repo, "show", f"{revision}:{path}").splitlines():
                for mention in MENTION.finditer(line):
                    named = homes[mention[2]]
                    named = [one for one in named if one.endswith(f":{mention[1]}.{mention[2]}")] or named
                    if len(named) == 1 and not line.lstrip().startswith(".."):
                        quote = line[: mention.end()].rpartition(". ")[2].strip()
                        yield {"doc": path, "docQuote": quote, "code": named}


def clone(source, folder):
    """A clone to write a ledger in, with the source's name."""
    repo = str(Path(folder, Path(source).resolve().name))
    git(folder, "clone", "-q", str(Path(source).resolve()), repo)
    git(repo, "config", "user.name", "benchmark")
    git(repo, "config", "user.email", "benchmark@example.com")
    return repo


def sample(repo, revision):
    """Every candidate once, in a seeded order."""
    entries = list({json.dumps(entry): entry for entry in candidates(repo, revision)}.values())
    random.Random(0).shuffle(entries)
    return entries


def record(repo, revision, entries):
    """The recorded claims by id. Entries that hibi refuses, such as a repeated quote, are left out."""
    while entries:
        result = hibi(repo, "record", "--at", revision, "--from-file", "-", input=json.dumps(entries))
        if result["ok"]:
            return {row["claimId"]: row for row in result["results"]}
        refused = {error["index"] for error in result["errors"]}
        entries = [entry for index, entry in enumerate(entries) if index not in refused]
    return {}
