"""One person's upgrade does not stop the older gate or CI of a team."""

import cbor2
import pytest


def versions(repo):
    notes = (line.split()[0] for line in repo.git("notes", "--ref", "hibi", "list").splitlines())
    return {cbor2.loads(repo.blob(note))["version"] for note in notes}


@pytest.fixture
def old_server(server):
    """With an empty ledger, as the first release starts one."""
    tree = server.git("mktree", input="")
    server.git("update-ref", "refs/notes/hibi", server.git("commit-tree", tree, "-m", "Start the ledger"))
    return server


@pytest.mark.parametrize("start", [["init", "--offline"], ["sync"]])
def test_a_remote_keeps_its_format_until_told(repo, old_server, start):
    repo.hibi(*start)
    repo.record()
    assert repo.hibi("sync")["pushed"] == 1
    assert (versions(old_server), old_server.state(), repo.state()) == ({1}, "holds", "holds")
    assert [repo.hibi("sync", "--upgrade")["pushed"] for _ in range(2)] == [1, 0]
    repo.record("time out after", "retry.py::pause")
    repo.hibi("sync")
    assert max(versions(old_server)) == 2 and old_server.check()["summary"]["clean"] == 2


def test_a_new_ledger_is_in_the_newest_format_for_everyone(world, repo, server):
    repo.hibi("init")
    repo.hibi("sync")
    clone = world.clone(server, "clone")
    clone.record()
    clone.hibi("sync")
    assert versions(server) == {2}


def test_what_another_remote_has_in_a_newer_format_waits(world, repo, old_server):
    newer = world.clone(repo, "newer.git", "--bare")
    repo.hibi("init", "--offline")
    repo.record()
    repo.hibi("sync", newer.url)
    assert "hibi sync --upgrade" in repo.text("sync")
    assert versions(old_server) == set()
