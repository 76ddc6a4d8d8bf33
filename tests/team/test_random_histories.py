"""The invariants of the in-force rule, on seeded random histories. HIBI_SEEDS=500 tries more."""

import os
import random
import shutil

import pytest

from hibi_engine.errors import HibiError
from hibi_git.cli import root
from hibi_git.cli.shared import session

SENTENCE = "The client makes {} attempts before it gives up.\n\n"
FILES = {
    "doc": ("README.md", "# Client\n\n{}Nothing else is promised here.\n"),
    "code": ("retry.py", "import time\n\nATTEMPTS = {}\n"),
    "second": ("pause.py", "import os\n\nPAUSE = {}\n"),
}


class History:
    """One claim in a real repository. Hibi runs in this process, which makes a check ten times cheaper."""

    def __init__(self, repo, seed, monkeypatch):
        self.repo, self.rng, self.monkeypatch = repo, random.Random(seed), monkeypatch
        self.claim, self.pinned, self.trunk_saw = None, [], []

    def hibi(self, *arguments, repo=None):
        self.monkeypatch.chdir((repo or self.repo).path)
        for name, value in self.repo.world.tick().items():
            self.monkeypatch.setenv(name, value)
        session.reset()
        result = root().main(list(arguments), standalone_mode=False)
        session.save_caches()
        return result

    def state(self, ref="HEAD", repo=None):
        summary = self.hibi("check", "--ref", ref, repo=repo).summary
        counts = {"gates": summary.gating, "retired": summary.retired, "pending": summary.pending}
        return next(
            (name for name, count in counts.items() if count), "holds" if summary.clean else "pending"
        )

    def set(self, key, value):
        path, template = FILES[key]
        text = SENTENCE.format(value) if key == "doc" else value
        self.repo.write({path: template.format("" if value is None else text)})

    def spans(self, ref="HEAD"):
        return self.repo.git("rev-parse", *(f"{ref}:{path}" for path, _ in FILES.values())).split()

    def work(self, steps):
        for _ in range(self.rng.randrange(steps)):
            step = self.rng.choices([self.edit, self.revert, self.attest, self.retire], [10, 2, 6, 2])[0]
            step()
            if self.repo.git("branch", "--show-current") == "main":
                self.trunk_saw.append(self.spans())

    def edit(self):
        fresh = self.rng.randrange(10**6)
        self.repo.write({f"other-{fresh}": "1"})
        keys = self.rng.choice(["", "code", "code", "second", "doc", "cut", "doc code"])
        for key in keys.split():
            self.set(*(("doc", None) if key == "cut" else (key, fresh)))
        self.repo.commit()

    def revert(self):
        if self.repo.git("log", "-1", "--format=%p"):
            self.repo.git("revert", "--no-commit", "HEAD")
            self.repo.commit()

    def attest(self):
        if "attempts" not in self.repo.read("README.md"):
            return
        sides = ["--code", "retry.py::ATTEMPTS", *["--code", "pause.py::PAUSE"] * (self.rng.random() < 0.3)]
        command = ["reanchor", self.claim] if self.claim else ["record"]
        if result := self.write(*command, "--doc", "README.md", "--doc-line", "3", *sides):
            self.claim = result.results[0].claim_id
            assert self.state() == "holds", "a claim is clean straight after an attestation"

    def retire(self):
        if self.state() in ("gates", "holds") and self.write("retire", self.claim):
            assert self.state() == "retired"

    def write(self, *arguments):
        try:
            result = self.hibi(*arguments)
        except HibiError as error:
            assert "--everywhere" in error.hint
            return None
        self.pinned.append((arguments[0], self.spans()))
        return result

    def merged(self, branch, *options):
        """A commit off main. Conflicts go to a random side, the same for a merge and a squash."""
        self.repo.git("switch", "--detach", "main")
        self.repo.git("merge", "--no-commit", "-X", self.winner, *options, branch)
        commit = self.repo.commit()
        self.repo.git("switch", "main")
        return commit


@pytest.mark.parametrize("seed", range(int(os.environ.get("HIBI_SEEDS", 16))))
def test_the_invariants_hold(world, monkeypatch, seed):
    repo = world.init("repo")
    history = History(repo, seed, monkeypatch)
    history.winner = history.rng.choice(["ours", "theirs"])
    for key in FILES:
        history.set(key, 0)
    repo.commit()
    history.hibi("init")
    history.work(7)
    fork = repo.git("rev-parse", "HEAD")
    history.trunk_saw, written = [history.spans()], len(history.pinned)
    history.work(5)
    before = history.state()
    trunk_rests = written == len(history.pinned) and all(s == history.trunk_saw[0] for s in history.trunk_saw)

    repo.git("switch", "-c", "old", history.rng.choice(repo.git("rev-list", "main").split()))
    repo.commit({"unrelated": "1"})
    assert history.state(history.merged("old", "--no-ff")) == before, "an unrelated merge changes nothing"

    repo.git("switch", "-c", "work", fork)
    retired_before = any(kind == "retire" for kind, _ in history.pinned)
    history.pinned = []
    history.work(8)
    passes = history.hibi("check", "--since", "main").exit_code == 0
    after = history.state("main")
    if before in ("holds", "gates"):
        # To attest what the trunk holds is to say that its sentence is true, on whichever branch it is said.
        about_the_trunk = any(
            spans[0] == saw[0] and (kind == "retire" or spans[1] == saw[1])
            for kind, spans in history.pinned
            for saw in history.trunk_saw
        )
        assert after == before or about_the_trunk, "unmerged work never disarms the trunk"

    merge, squash = history.merged("work", "--no-ff"), history.merged("work", "--squash")
    if passes and after != "gates" and trunk_rests:
        assert history.state(squash) != "gates", "a branch that passes `check --since` passes when squashed"
    is_attested = any(spans[0] == history.spans(merge)[0] for _, spans in history.pinned)
    if is_attested and not retired_before and all(kind != "retire" for kind, _ in history.pinned):
        recorded_sides_drifted = history.state(merge) == "gates" and all(
            spans[:2] != history.spans(merge)[:2] for _, spans in history.pinned
        )
        assert not recorded_sides_drifted or history.state(squash) == "gates", "a squash hides no drift"

    repo.git("merge", "--ff-only", history.rng.choice([merge, squash]))
    remembered = history.state()
    shutil.rmtree(repo.path / ".git/hibi", ignore_errors=True)
    assert history.state() == remembered, "a cache changes no verdict"
    server = world.init("server.git", "--bare")
    repo.git("push", "-q", server.url, "main")
    history.hibi("sync", server.url)
    there = history.state(repo=server)
    never_heard_of_it = remembered == "retired" and not history.hibi("list", repo=server).count
    assert there == remembered or never_heard_of_it, "the server agrees"
