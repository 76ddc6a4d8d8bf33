"""The table of situations in docs/ledger.md, under each way that a branch can land."""

import pytest

from tests.world import DOC, RETRY

SEVEN = {"retry.py": RETRY.replace("5", "7"), "README.md": DOC.replace("5", "7")}
CUT = {"README.md": DOC.replace("The client retries 5 times. ", "")}
LANDINGS = {
    "merge": ["merge --no-ff work"],
    "rebase": ["rebase main work", "switch main", "merge --ff-only work"],
    "squash": ["merge --squash work", "commit -m Squash"],
    "cherry-pick": ["cherry-pick main..work"],
    "amend": ["switch work", "commit --amend -m Reworded", "switch main", "merge --no-ff work"],
}


@pytest.fixture(params=LANDINGS)
def land(request, repo):
    def land():
        repo.git("switch", "main")
        for command in LANDINGS[request.param]:
            repo.git(*command.split())
        repo.git("branch", "-D", "work")

    return land


def branch(repo, files, name="work"):
    repo.git("switch", "-c", name, "main")
    return repo.commit(files)


def on_main(repo, files):
    repo.git("switch", "main")
    return repo.commit(files)


def revert(repo):
    is_merge = len(repo.git("log", "-1", "--format=%p").split()) > 1
    repo.git("revert", *(["-m", "1"] * is_merge), "HEAD")


def state_everywhere(repo, server):
    """Here, and in a fresh clone of a server that has none of the branch's commits."""
    repo.git("push", "-q", "origin", "main")
    repo.hibi("sync")
    server.git("gc", "-q", "--prune=now")
    fresh = repo.world.clone(server, f"fresh-{repo.world.clock}")
    fresh.hibi("sync", "--fetch-only")
    state = repo.state()
    assert fresh.state() == state
    return state


def test_a_reanchored_branch_is_green_until_and_after_it_lands_or_is_reverted(repo, server, claim, land):
    branch(repo, SEVEN)
    repo.hibi("reanchor", claim)
    repo.hibi("sync")
    on_main(repo, {"other": "1"})
    assert (repo.state(), repo.state("--ref", "work")) == ("holds", "holds")
    land()
    assert state_everywhere(repo, server) == "holds"
    revert(repo)
    assert state_everywhere(repo, server) == "holds"


def test_main_makes_the_same_code_change_without_the_doc(repo, server, claim):
    branch(repo, SEVEN)
    repo.hibi("reanchor", claim)
    commit = on_main(repo, {"retry.py": SEVEN["retry.py"]})
    assert state_everywhere(repo, server) == "gates"
    assert (repo.verdict()["notes"][0], repo.verdict()["brokenBy"]) == ("MAX_RETRIES: 5 -> 7", commit)


def test_a_new_claim_is_pending_on_main_and_gates_if_main_changed_its_code(repo, server, land):
    branch(repo, {"GUIDE.md": "The pause doubles each time.\n"})
    repo.record("pause doubles", "retry.py::pause", doc="GUIDE.md")
    repo.hibi("sync")
    on_main(repo, {"retry.py": RETRY.replace("2**", "3**")})
    assert (repo.check()["verdicts"], repo.state()) == ([], "pending")
    land()
    assert state_everywhere(repo, server) == "gates"


def test_a_retirement_arrives_with_the_deletion_and_leaves_with_its_revert(repo, server, claim, land):
    branch(repo, CUT)
    repo.hibi("retire", claim)
    repo.hibi("sync")
    on_main(repo, {"other": "1"})
    assert repo.state() == "holds"
    land()
    assert state_everywhere(repo, server) == "retired"
    revert(repo)
    repo.commit({"retry.py": SEVEN["retry.py"]})
    assert state_everywhere(repo, server) == "gates"


def test_nobody_attested_the_combination_of_two_branches(repo, server, land):
    code = "def pause(attempt):\n    low = 1\n    a = b = c = 0\n    d = e = f = 0\n    return min(60, low)\n"
    repo.commit({"retry.py": code})
    claim = repo.record("retries 5 times", "retry.py::pause")
    for name, old, new in (("work", "low = 1", "low = 2"), ("first", "60", "90")):
        branch(repo, {"retry.py": code.replace(old, new)}, name)
        repo.hibi("reanchor", claim)
        repo.hibi("sync")
    repo.git("switch", "main")
    repo.git("merge", "first")
    assert repo.state() == "holds"
    land()
    assert state_everywhere(repo, server) == "gates"


@pytest.mark.parametrize("state", ["holds", "gates", "retired"])
def test_an_old_unrelated_branch_changes_no_verdict(repo, server, state):
    branch(repo, {"other": "1"})
    on_main(repo, SEVEN)
    claim = repo.record("retries 7 times")
    if state != "holds":
        repo.commit({"retry.py": RETRY})
    if state == "retired":
        repo.hibi("retire", claim)
    before = repo.check()["verdicts"]
    repo.git("merge", "--no-ff", "work")
    assert (state_everywhere(repo, server), repo.check()["verdicts"]) == (state, before)


def test_the_past_is_not_rewritten(repo):
    repo.git("tag", "v1")
    repo.commit({"retry.py": SEVEN["retry.py"]})
    repo.record()
    verdict = repo.verdict("--ref", "v1")
    assert (verdict["pending"], verdict["code"], verdict["gates"]) == (True, "changed", False)


def test_an_amend_sheds_no_claim(repo, claim):
    repo.write({"retry.py": SEVEN["retry.py"]})
    repo.git("commit", "-a", "--amend", "-m", "Amended")
    assert repo.state() == "gates"


def test_the_commit_on_the_side_branch_broke_it_not_the_merge(repo, claim):
    broke = branch(repo, {"retry.py": SEVEN["retry.py"]})
    on_main(repo, {"other": "1"})
    repo.git("merge", "--no-ff", "--no-commit", "work")
    assert repo.verdict()["brokenBy"] == broke
    repo.commit()
    assert repo.verdict()["brokenBy"] == broke


def test_a_rewrite_of_the_whole_history_loses_no_claim(repo, server, claim):
    repo.commit(SEVEN)
    repo.hibi("reanchor", claim)
    repo.commit({"retry.py": RETRY.replace("5", "9")})
    quiet = {"FILTER_BRANCH_SQUELCH_WARNING": "1"}
    repo.git("filter-branch", "--msg-filter", "echo Rewritten", "main", env=quiet)
    repo.git("push", "-q", "--force", "origin", "main")
    assert state_everywhere(repo, server) == "gates"
    assert repo.state("--ref", "HEAD~") == "holds"


def test_an_old_checkout_stands_as_its_commit_until_it_is_edited(repo):
    repo.git("branch", "old")
    repo.commit({"other": "1"})
    repo.record()
    repo.git("switch", "old")
    assert repo.state() == "pending"
    repo.write({"retry.py": SEVEN["retry.py"]})
    assert repo.state() == "gates"
