"""Claims for a Python repository that has none: each sentence that names a definition, tied to it."""

import ast
import json
import random
import re
from collections import defaultdict

from tests.bench.harness import HIBI, git, run

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
MENTION = re.compile(r"`[~@]?\.?(?:\w+\.)*?(?:(\w+)\.)?(\w{4,})(?:\(\))?`")
ASIDE = re.compile(r"(^|/)(tests?|examples?|docs?|scripts)/|(^|/)(setup|change\w*|history|upgrading)\.", re.I)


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


def sample(repo, revision):
    """Every candidate once, in a seeded order."""
    entries = list({json.dumps(entry): entry for entry in candidates(repo, revision)}.values())
    random.Random(0).shuffle(entries)
    return entries


def record(repo, revision, entries):
    """The recorded claims by id. Entries that hibi refuses, such as a repeated quote, are left out."""
    while entries:
        command = HIBI, "record", "--at", revision, "--from-file", "-"
        result = json.loads(run(repo, *command, input=json.dumps(entries), allowed=(0, 1)))
        if result["ok"]:
            return {row["claimId"]: row for row in result["results"]}
        refused = {error["index"] for error in result["errors"]}
        entries = [entry for index, entry in enumerate(entries) if index not in refused]
    return {}
