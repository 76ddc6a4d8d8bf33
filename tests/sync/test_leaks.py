"""No text leaves a clone unless that remote has it, or is being sent it. Every marker here is made up."""

import os
import random
import re

import pytest

from tests.world import DOC

CONNECT = 'def connect():\n    return dial(password="MARKER0", timeout=30)\n'
SENTENCE = "A call to connect() waits 30 seconds for the other end to answer.\n"


def markers(repo, *revisions):
    """In the objects that the revisions reach; with none, in any object, reachable or not."""
    if revisions:
        ids = repo.git("rev-list", "--objects", "--no-object-names", *revisions)
        objects = repo.git("cat-file", "--batch", input=f"{ids}\n" if ids else "")
    else:
        objects = repo.git("cat-file", "--batch-all-objects", "--batch")
    return set(re.findall(r"MARKER\d+", objects))


def draft_claim(repo, sentence=SENTENCE):
    repo.write({"DB.md": sentence, "db.py": CONNECT})
    return repo.record("waits 30 seconds", "db.py::connect", doc="DB.md")


@pytest.fixture
def pub(world, repo, server):
    """A second remote, with the first commit."""
    pub = world.init("pub.git", "--bare")
    repo.git("remote", "add", "pub", pub.url)
    repo.git("push", "pub", "main")
    return pub


def test_a_password_removed_before_the_commit_stays_here_and_its_claim_still_gates(repo, server):
    repo.hibi("hooks", "install", "pre-push")
    claim = draft_claim(repo)
    repo.commit({"db.py": CONNECT.replace('"MARKER0"', 'os.environ["PW"]')})
    repo.git("push")
    assert (markers(server), server.state(), repo.state()) == (set(), "gates", "gates")
    repo.hibi("reanchor", claim)
    repo.hibi("sync")
    assert (markers(server), server.state()) == (set(), "holds")


def test_a_word_of_the_sentence_that_was_never_committed_stays_here_too(repo, server):
    draft_claim(repo, SENTENCE.replace("other", "MARKER1"))
    repo.commit({"DB.md": SENTENCE})
    repo.git("push")
    repo.hibi("sync")
    assert (markers(server), server.state(), repo.state()) == ({"MARKER0"}, "gates", "gates")


def test_each_remote_gets_only_its_own_branches_events(repo, server, pub, claim):
    repo.git("switch", "-c", "internal")
    draft_claim(repo)
    repo.commit()
    repo.git("push", "-u", "origin", "internal")
    assert repo.hibi("sync")["pushed"] == 2
    result = repo.hibi("sync", "pub")
    assert (result["pushed"], result["keptBack"], markers(pub)) == (1, 1, set())
    repo.git("push", "pub", "internal")
    assert repo.hibi("sync", "pub")["pushed"] == 1


def test_a_remote_that_was_pointed_elsewhere_is_another_remote(repo, server, pub, claim):
    repo.git("switch", "-c", "internal")
    draft_claim(repo)
    repo.commit()
    repo.git("push", "-u", "origin", "internal")
    repo.hibi("sync")
    repo.git("remote", "set-url", "origin", pub.url)
    for _ in range(2):
        assert not repo.hibi("sync")["rewound"]
    assert (markers(pub), pub.state()) == (set(), "holds")


@pytest.mark.parametrize("start", ["main", "origin/main"])
def test_a_branch_that_the_remote_has_never_seen_keeps_its_events(repo, server, start):
    repo.git("switch", "-c", "private", start)
    draft_claim(repo)
    repo.commit()
    assert "Kept back 1 event" in (said := repo.text("sync")) and "hibi sync --with-head" in said
    assert markers(server) == set()
    assert repo.hibi("sync", "--with-head")["pushed"] == 1


def test_a_push_url_gets_the_ledger_at_once_and_only_what_its_branches_have(repo, server, pub, claim):
    repo.git("switch", "-c", "internal")
    draft_claim(repo)
    repo.commit()
    repo.git("push", "origin", "internal")
    repo.hibi("sync")
    repo.git("switch", "main")
    repo.git("remote", "set-url", "--push", "origin", pub.url)
    repo.hibi("hooks", "install", "pre-push")
    for total, quote in enumerate(("time out after", "gives up after"), 2):
        repo.record(quote, "retry.py::pause")
        repo.commit({"other": quote})
        assert "published" in repo.git("push", "origin", "main")
        assert pub.check()["summary"]["clean"] == total
    assert markers(pub) == set()


class Author:
    """Edits, records, commits and pushes at random. Each edit brings a new marker."""

    def __init__(self, repo, remotes, seed):
        self.repo, self.remotes, self.rng = repo, remotes, random.Random(seed)
        self.count, self.branches = 0, ["main"]
        self.allowed = {name: set() for name in remotes}
        self.parts = {
            part: self.marker() for part in ("value", "comment", "neighbour", "local", "word", "aside")
        }
        self.write()

    def marker(self):
        self.count += 1
        return f"MARKER{self.count}"

    def write(self):
        code = (
            "{neighbour} = 1\n\n\ndef connect():  # {comment}\n"
            "    {local} = '{value}'\n    return dial({local})\n"
        )
        doc = "See {aside}.\n\nA call to connect() waits for the {word} at the other end to answer.\n"
        self.repo.write({"db.py": code.format(**self.parts), "README.md": DOC + doc.format(**self.parts)})

    def edit(self):
        self.parts[self.rng.choice(sorted(self.parts))] = self.marker()
        self.write()

    def record(self):
        code = self.rng.choice(["db.py::connect", "db.py:L6:L6"])
        self.repo.run("hibi", "record", "--doc", "README.md", "--doc-quote", "A call to", "--code", code)

    def answer(self):
        ids = self.repo.run("hibi", "list", "--ids-only").stdout.split()
        if ids:
            self.repo.run(
                "hibi", self.rng.choice(["reanchor", "retire"]), self.rng.choice(ids), "--everywhere"
            )

    def commit(self):
        self.repo.commit()

    def switch(self):
        self.repo.git("reset", "--hard")
        self.repo.git("clean", "--force")
        if self.rng.random() < 0.5:
            self.branches.append(f"branch{len(self.branches)}")
            self.repo.git("branch", self.branches[-1])
        self.repo.git("switch", self.rng.choice(self.branches))

    def squash(self):
        self.repo.git("checkout", self.rng.choice(self.branches), "--", ".")
        self.repo.commit()

    def push(self):
        self.repo.git("push", *self.rng.choice([["-u"], []]), self.rng.choice(sorted(self.remotes)), "HEAD")

    def sync(self):
        name, branch = self.rng.choice(sorted(self.remotes)), self.repo.git("branch", "--show-current")
        is_upstream = self.repo.run("git", "config", f"branch.{branch}.remote").stdout.strip() == name
        if is_upstream and self.remotes[name].git("branch", "--list", branch):
            self.allowed[name] |= markers(self.repo, "HEAD")
        self.repo.hibi("sync", name)


@pytest.mark.parametrize("seed", range(int(os.environ.get("HIBI_SEEDS", 4))))
def test_no_marker_reaches_a_remote_whose_branches_never_held_it(repo, server, pub, claim, seed):
    author = Author(repo, {"origin": server, "pub": pub}, seed)
    if seed % 4 == 3:
        repo.hibi("hooks", "install", "pre-push")
    steps = {"edit": 6, "record": 4, "answer": 2, "commit": 4, "switch": 2, "squash": 1, "push": 3, "sync": 3}
    for step in author.rng.choices(list(steps), list(steps.values()), k=40):
        getattr(author, step)()
    for name, remote in author.remotes.items():
        assert markers(remote) <= markers(remote, "--branches") | author.allowed[name], name
    # Keeping everything back would pass too, so what is public must arrive.
    repo.commit()
    repo.git("push", "origin", "HEAD")
    repo.hibi("sync", "origin")
    head = repo.git("rev-parse", "HEAD")
    assert server.check("--ref", head)["summary"]["gating"] == repo.check()["summary"]["gating"]
