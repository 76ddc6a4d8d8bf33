"""Every kind of clone gives the right verdict, or says what it needs."""

import re

import pytest

from tests.world import DOC, RETRY


@pytest.fixture
def broke(repo, server):
    """On the server: a claim in folders of its own, the commit that broke it, and later work."""
    repo.commit({"docs/guide.md": DOC, "src/retry.py": RETRY, "README.md": None, "retry.py": None})
    repo.record(code="src/retry.py::MAX_RETRIES", doc="docs/guide.md")
    broke = repo.commit({"src/retry.py": RETRY.replace("5", "50")})
    for n in range(3):
        repo.commit({"other": str(n), "docs/guide.md": f"{DOC}\nEdition {n}.\n"})
    repo.git("push", "-q")
    repo.hibi("sync")
    return broke


@pytest.mark.parametrize(
    ("options", "steps"),
    [
        ("--bare", []),
        ("--mirror", []),
        ("--filter=blob:none", []),
        ("--filter=blob:none --no-checkout", ["sparse-checkout set none", "checkout main"]),
        ("--filter=tree:0", []),
        ("--sparse", []),
        ("--sparse", ["sparse-checkout set --sparse-index docs"]),
        ("", ["update-index --split-index"]),
        ("", ["switch --detach"]),
        ("--single-branch --origin upstream", []),
    ],
)
def test_the_verdict_is_the_same(world, server, broke, options, steps):
    clone = world.clone(server, "clone", *options.split())
    for step in steps:
        clone.git(*step.split())
    clone.hibi("sync", "--fetch-only")
    is_bare = options in ("--bare", "--mirror")
    for snapshot in [("--ref", "HEAD"), ()] + [("--staged",)] * (not is_bare):
        verdict = clone.verdict(*snapshot)
        assert (verdict["code"], verdict["gates"], verdict["brokenBy"]) == ("changed", True, broke)


def test_a_shallow_clone_names_the_command_that_deepens_it(world, server, broke):
    clone = world.clone(server, "clone", "--depth=1")
    clone.hibi("sync", "--fetch-only")
    clone.git(*re.search("`git (.*)`", clone.error("check"))[1].split())
    assert clone.verdict()["brokenBy"] == broke


def test_a_shallow_clone_needs_no_history_for_claims_that_hold(world, repo, server, claim):
    repo.commit({"other": "1"})
    repo.git("push", "-q")
    repo.hibi("sync")
    clone = world.clone(server, "clone", "--depth=1")
    clone.hibi("sync", "--fetch-only")
    assert clone.state() == "holds"
    clone.record("time out after", "retry.py::pause")
    clone.hibi("sync")
    assert server.hibi("check")["summary"]["clean"] == 2


def test_a_partial_clone_that_cannot_fetch_does_not_call_a_file_deleted(world, server, broke):
    clone = world.clone(server, "clone", "--filter=blob:none", "--bare")
    clone.hibi("sync", "--fetch-only")
    clone.git("remote", "set-url", "origin", world.root / "nowhere")
    assert "partial clone lacks objects" in clone.error("check")


def test_linked_worktrees_share_one_ledger(world, repo, claim):
    repo.git("worktree", "add", "../linked")
    linked = type(repo)(world, world.root / "linked")
    linked.edit("retry.py", "5", "50")
    assert (linked.state(), repo.state()) == ("gates", "holds")
    linked.record("time out after", "retry.py::pause")
    assert repo.hibi("check")["summary"]["clean"] == 2


def test_a_repository_with_no_commit_yet(world):
    repo = world.init("new")
    repo.write({"README.md": DOC, "retry.py": RETRY})
    repo.record()
    assert repo.state() == "holds"
    repo.edit("retry.py", "5", "50")
    assert repo.state() == "gates"
    commit = repo.commit()
    assert repo.verdict()["brokenBy"] == commit
