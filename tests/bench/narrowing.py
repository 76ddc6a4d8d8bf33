"""Count how often a batch of claims gates between two revisions, as given and with `--narrow`.

python -m tests.bench.narrowing REPOSITORY BATCH OLD NEW [--false INDEX=COMMIT]...

The documents stay as they are at OLD while the code goes through each first-parent commit, so every gate
is the code's doing. Each is answered at once, as "still true". `--false` says from which commit the
sentence of a batch entry is false: a gate there is a catch, and the claim leaves the count.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from contextlib import chdir
from pathlib import Path

from hibi_git.review.agenda import Scope
from hibi_git.review.session import Session
from hibi_git.workspace import Workspace
from tests.bench.harness import IDENTITY


def output(*command):
    return subprocess.run(command, stdout=subprocess.PIPE, check=True, text=True).stdout.strip()


def with_old_documents(documents, old, new):
    """For each commit after `old`, a copy on the branch `replay` that has the old documents."""
    entries = output("git", "ls-tree", old, "--", *documents)
    copies, tip = {}, output("git", "rev-parse", f"{old}^{{commit}}")
    for commit in output("git", "rev-list", "--first-parent", "--reverse", f"{old}..{new}").split():
        output("git", "read-tree", commit)
        subprocess.run(["git", "update-index", "--index-info"], input=entries + "\n", text=True, check=True)
        tip = copies[commit] = output(
            "git", "commit-tree", output("git", "write-tree"), "-p", tip, "-m", commit
        )
    output("git", "update-ref", "refs/heads/replay", tip)
    output("git", "config", "hibi.trunk", "replay")
    return copies


def record(batch, old, *options):
    for ref in output("git", "for-each-ref", "--format=%(refname)", "refs/notes", "refs/hibi").split():
        output("git", "update-ref", "-d", ref)
    hibi = sys.executable, "-m", "hibi_git"
    return json.loads(output(*hibi, "record", "--from-file", batch, "--at", old, *options))


def replay(claims, copies, false):
    """The gates on true sentences, each as an entry's index and a commit; and the entries caught."""
    gates, caught, project = [], set(), Workspace(Path.cwd())
    for commit, copy in copies.items():
        session = Session(project, Scope(), None, copy, everywhere=True)
        questions = {claims.index(q.id): q for group in session.agenda() for q in group}
        caught |= {index for index in questions if false.get(index) == commit}
        for index, question in questions.items():
            if false.get(index) != commit:
                gates.append((index, commit))
                answer(session, question)
        for index in (index for index, since in false.items() if since == commit):
            output(sys.executable, "-m", "hibi_git", "revoke", claims[index])
    return gates, caught


def answer(session, question):
    while question.lost and (question.successors or question.can_drop):
        question = question.moved(question.focus, *(one.spot for one in question.successors[:1]))
    if question.lost:
        session.retire(question)
    else:
        session.confirm([question])


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    for name in ("repository", "batch", "old", "new"):
        parser.add_argument(name)
    parser.add_argument("--false", action="append", default=[], metavar="INDEX=COMMIT")
    parser.add_argument("--verbose", action="store_true", help="list every gate that remains")
    given = parser.parse_args()
    batch = Path(given.batch).resolve()
    os.environ.update(IDENTITY)
    with tempfile.TemporaryDirectory() as folder:
        output("git", "clone", "-q", "--bare", given.repository, folder)
        with chdir(folder):
            labels = (label.split("=") for label in given.false)
            false = {
                int(index): output("git", "rev-parse", f"{commit}^{{commit}}") for index, commit in labels
            }
            wide = record(batch, given.old)
            documents = {one["sides"][0]["file"] for one in wide["results"]}
            copies = with_old_documents(documents, given.old, given.new)
            claims = [one["claimId"] for one in wide["results"]]
            offered = {claims.index(offer["claimId"]) for offer in wide.get("offers", ())}
            print(f"{len(claims)} claims, {len(offered)} with an offer; {len(copies)} commits")
            report("as given", offered, false, *replay(claims, copies, false))
            claims = [one["claimId"] for one in record(batch, given.old, "--narrow")["results"]]
            gates, caught = replay(claims, copies, false)
            report("narrowed", offered, false, gates, caught)
            for index, commit in gates if given.verbose else ():
                print(f"  entry {index}:", output("git", "log", "-1", "--format=%h %s", commit))


def report(name, offered, false, gates, caught):
    split = Counter(index in offered for index, _ in gates)
    print(
        f"{name}: {len(gates)} gates on true sentences ({split[True]} on claims with an offer),",
        f"in {len({commit for _, commit in gates})} commits;",
        f"caught {len(caught)} of {len(false)} false ones",
        *(f"(missed entry {index})" for index in sorted(false.keys() - caught)),
    )


if __name__ == "__main__":
    main()
