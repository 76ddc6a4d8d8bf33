"""Concurrent events combine, and a side or term stays until it is dropped on purpose."""

import pytest

from hibi_git.record.writer import Writer
from tests.world import DOC, RETRY

MAIN = ["--code", "retry.py::MAX_RETRIES"]
SEVEN = {"retry.py": RETRY.replace("5", "7"), "README.md": DOC.replace("5", "7")}
LIMITS = "LIMIT = 2\n\nCEILING = 3\n"


@pytest.fixture(params=[1, 2], ids=["format 1", "format 2"])
def claim(request, repo, monkeypatch):
    monkeypatch.setattr(Writer, "_format", request.param)
    repo.commit({"limits.py": LIMITS})
    return repo.record()


def state_after(repo, path, old, new):
    repo.edit(path, old, new)
    state = repo.state()
    repo.git("checkout", "--", path)
    return state


def land(repo, how):
    repo.git("switch", "main")
    repo.git("merge", how, "--no-commit", "work")
    repo.commit()


def test_two_clones_each_add_a_side(repo, claim):
    before = repo.git("rev-parse", "refs/notes/hibi")
    repo.hibi("reanchor", claim, *MAIN, "--code", "limits.py::LIMIT")
    theirs = repo.git("rev-parse", "refs/notes/hibi")
    for name in ("refs/notes/hibi", "refs/hibi/local"):
        repo.git("update-ref", name, before)
    repo.hibi("reanchor", claim, *MAIN, "--code", "limits.py::CEILING")
    repo.git("update-ref", "refs/hibi/remotes/other/hibi", theirs)
    assert len(repo.hibi("show", claim)["anchor"]["code"]) == 3
    assert [state_after(repo, "limits.py", old, "9") for old in "23"] == ["gates", "gates"]

    repo.hibi("reanchor", claim, *MAIN)
    assert [state_after(repo, "limits.py", old, "9") for old in "23"] == ["holds", "holds"]


@pytest.mark.parametrize("how", ["--no-ff", "--squash"])
def test_what_the_trunk_adds_outlasts_a_branch_that_reanchors(repo, claim, how):
    repo.hibi("reanchor", claim, "--enforcement", "suggested")
    repo.git("switch", "-c", "work")
    repo.commit(SEVEN)
    repo.hibi("reanchor", claim)
    repo.git("switch", "main")
    repo.commit({"other": "1"})
    terms = ["--enforcement", "enforced", "--owner", "docs", "--ttl", "2999-01-01"]
    repo.hibi("reanchor", claim, *MAIN, "--code", "limits.py::LIMIT", *terms)
    land(repo, how)
    verdict = repo.verdict()
    assert (verdict["severity"], verdict["owner"], verdict["ttl"]) == ("clean", "docs", "2999-01-01")
    broke = repo.commit({"limits.py": LIMITS.replace("2", "9")})
    assert (repo.state(), repo.verdict()["brokenBy"]) == ("gates", broke)
    repo.hibi("reanchor", claim)
    assert (repo.state(), state_after(repo, "limits.py", "9", "8")) == ("holds", "gates")


@pytest.mark.parametrize("how", ["--no-ff", "--squash"])
def test_what_a_branch_adds_outlasts_a_trunk_that_reanchors(repo, claim, how):
    repo.git("switch", "-c", "work")
    repo.commit({"pool.py": "POOL = 4\n"})
    repo.hibi("reanchor", claim, *MAIN, "--code", "pool.py::POOL")
    repo.git("switch", "main")
    repo.commit(SEVEN)
    repo.hibi("reanchor", claim)
    assert repo.state() == "holds"
    land(repo, how)
    assert (repo.state(), state_after(repo, "pool.py", "4", "5")) == ("holds", "gates")


def test_a_side_outlasts_the_revert_of_an_earlier_change(repo, claim):
    change = repo.commit(SEVEN)
    repo.hibi("reanchor", claim)
    repo.hibi("reanchor", claim, *MAIN, "--code", "limits.py::LIMIT")
    repo.git("revert", change)
    assert (repo.state(), state_after(repo, "limits.py", "2", "9")) == ("holds", "gates")


@pytest.mark.parametrize("also", [{}, SEVEN], ids=["alone", "with the sentence"])
def test_a_side_goes_with_the_revert_of_the_change_that_brought_its_code(repo, claim, also):
    change = repo.commit({"limits.py": LIMITS + "\nPOOL = 4\n"} | also)
    repo.hibi("reanchor", claim, *MAIN, "--code", "limits.py::POOL")
    repo.git("revert", change)
    assert (repo.state(), len(repo.hibi("show", claim)["anchor"]["code"])) == ("holds", 1)
    repo.git("revert", "HEAD")
    assert (repo.state(), state_after(repo, "limits.py", "4", "5")) == ("holds", "gates")


def test_deleting_the_code_of_an_added_side_is_no_revert(repo, claim):
    repo.commit({"limits.py": LIMITS + "\nPOOL = 4\n"})
    repo.hibi("reanchor", claim, *MAIN, "--code", "limits.py::POOL")
    repo.commit({"limits.py": LIMITS + "\nOTHER = 'text'\n\nPOOL = 4\n"})
    assert state_after(repo, "limits.py", "\nPOOL = 4\n", "") == "gates"


def test_a_dropped_side_returns_with_the_revert_of_its_change(repo, claim):
    repo.hibi("reanchor", claim, *MAIN, "--code", "limits.py::LIMIT")
    change = repo.commit(SEVEN)
    repo.hibi("reanchor", claim, *MAIN)
    assert state_after(repo, "limits.py", "2", "9") == "holds"
    repo.git("revert", change)
    assert state_after(repo, "limits.py", "2", "9") == "gates"


def test_a_side_stays_one_side_when_its_file_moves(repo, claim):
    repo.git("branch", "work")
    repo.git("mv", "retry.py", "again.py")
    repo.commit()
    repo.hibi("reanchor", claim, "--owner", "docs")
    repo.git("switch", "work")
    repo.commit(SEVEN)
    repo.hibi("reanchor", claim)
    land(repo, "--no-ff")
    verdict = repo.verdict()
    assert (verdict["severity"], verdict["owner"], len(verdict["locations"]["code"])) == ("clean", "docs", 1)
