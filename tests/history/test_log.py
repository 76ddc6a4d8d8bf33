import subprocess

from tests.world import DOC, RETRY


def commits(repo, claim, *arguments):
    return [entry for entry in repo.hibi("log", claim, *arguments)["entries"] if entry["kind"] == "commit"]


def turns(repo, claim):
    return [(entry["commit"], entry["turn"]) for entry in commits(repo, claim) if entry["turn"]]


def test_a_span_that_breaks_is_fixed_and_breaks_again_shows_all_three(large, edit):
    first = edit(large, "attempts = 5", "attempts = 50")
    edit(large, "value + 3\n", "value + 33\n")
    fixed = edit(large, "attempts = 50", "attempts = 5")
    again = edit(large, "pause = 2", "pause = 4")
    assert turns(large, large.claim) == [(again, "broke"), (fixed, "repaired"), (first, "broke")]
    newest, *older = commits(large, large.claim)
    (change,) = newest["edits"]
    assert "pause = 2" in change["before"] and "pause = 4" in change["after"]
    assert [entry["commit"] for entry in older] == [fixed, first, large.start]


def test_the_side_branch_is_blamed_and_not_its_merge(large, edit):
    large.git("switch", "-qc", "side")
    broke = edit(large, "attempts = 5", "attempts = 50")
    large.git("switch", "-q", "main")
    edit(large, "value + 3\n", "value + 33\n")
    large.git("merge", "-q", "side")
    assert turns(large, large.claim) == [(broke, "broke")]
    assert large.hibi("blame", "README.md")["claims"][0]["brokenBy"] == broke
    assert large.hibi("history")["breakers"] == [{"commit": broke, "claims": [large.claim]}]
    merge = large.git("rev-parse", "HEAD")
    assert large.hibi("history", "--first-parent")["breakers"][0]["commit"] == merge


def test_the_merge_is_blamed_when_only_the_combination_breaks(large, edit):
    large.git("switch", "-qc", "side")
    edit(large, "attempts = 5", "attempts = 50")
    large.hibi("reanchor", large.claim, "--force")
    large.git("switch", "-q", "main")
    edit(large, "backoff = 3", "backoff = 4")
    large.hibi("reanchor", large.claim, "--force")
    large.git("merge", "-q", "side")
    merge = large.git("rev-parse", "HEAD")
    assert turns(large, large.claim)[0] == (merge, "broke")
    assert large.hibi("history")["breakers"][0]["commit"] == merge == large.verdict()["brokenBy"]


def test_a_merge_that_discards_the_break_repairs_it(large, edit):
    large.git("branch", "side")
    broke = edit(large, "attempts = 5", "attempts = 50")
    large.git("switch", "-q", "side")
    edit(large, "value + 3\n", "value + 33\n")
    large.git("switch", "-q", "main")
    large.git("merge", "-q", "--no-commit", "side")
    merge = edit(large, "attempts = 50", "attempts = 5")
    assert turns(large, large.claim) == [(merge, "repaired"), (broke, "broke")]


def test_it_goes_back_before_the_claim_through_renames_and_moves(world, edit):
    repo = world.init("old")
    body = "def wait(attempt, limit):\n    delay = min(2**attempt, limit)\n    return delay + 1\n"
    born = repo.commit({"util.py": "import os\n\n\n" + body})
    changed = edit(repo, "delay + 1", "delay + 2", name="util.py")
    renamed = edit(repo, "def wait", "def pause", name="util.py")
    moved = repo.commit({"util.py": "import os\n", "retry.py": repo.read("util.py")[12:]})
    edit(repo, "    return", "    # never zero\n    return", name="retry.py")
    repo.git("mv", "retry.py", "again.py")
    filed = repo.commit()
    written = repo.commit({"README.md": DOC.replace("5 times", "3 times")})
    reworded = repo.commit({"README.md": DOC})
    claim = repo.record(code="again.py::pause")
    found = [(e["commit"], x["change"], x["file"]) for e in commits(repo, claim) for x in e["edits"]]
    assert found == [
        (reworded, "changed", "README.md"),
        (written, "added", "README.md"),
        (filed, "moved", "again.py"),
        (moved, "moved", "retry.py"),
        (renamed, "changed", "util.py"),
        (changed, "changed", "util.py"),
        (born, "added", "util.py"),
    ]


def test_a_change_far_from_the_span_is_found_before_the_claim_too(large, edit):
    whole = large.read("client.py")
    large.hibi("retire", large.claim)
    large.commit({"client.py": whole.replace("    def open", "\nclass Base:\n    def open")})
    joined = large.commit({"client.py": whole})
    edit(large, "value + 3\n", "value + 33\n")
    claim = large.record("time out after", "client.py::Client.close")
    assert commits(large, claim)[0]["commit"] == joined


def test_events_stand_where_they_took_effect(repo, claim):
    broke = repo.commit({"retry.py": RETRY.replace("5", "50")})
    later = repo.commit({"other.txt": "other"})
    repo.hibi("reanchor", claim, "--force")
    removed = repo.commit({"README.md": "# Client\n"})
    repo.hibi("retire", claim, "--reason", "no longer said")
    result = repo.hibi("log", claim)
    shown = [e["event"]["action"] if e["kind"] == "event" else e["commit"] for e in result["entries"]]
    assert shown[:-1] == ["retire", removed, "reanchor", later, broke, "record"]
    assert result["state"] == "retired"
    assert "no longer said" in repo.text("log", claim)
    assert repo.hibi("log", claim, "--ref", broke)["state"] == "stale"


def test_an_edit_that_is_not_committed_comes_first(repo, claim):
    repo.edit("retry.py", "= 5", "= 50")
    entry = commits(repo, "README.md:3")[0]
    assert (entry["commit"], entry["turn"]) == (None, "broke")
    assert "+ MAX_RETRIES = 50" in repo.text("log", claim)


def test_before_the_first_commit(world):
    repo = world.init("new")
    repo.write({"README.md": DOC, "retry.py": RETRY})
    claim = repo.record()
    assert "recorded" in repo.text("log", claim)
    assert repo.hibi("blame", "README.md")["claims"][0]["state"] == "holding"
    assert "no commits" in repo.error("history")


def test_a_shallow_clone_says_that_it_is_one(world, repo):
    repo.commit({"retry.py": RETRY + "\n# later\n"})
    claim = repo.record()
    shallow = world.clone(repo, "shallow", "--depth", "1")
    shallow.hibi("sync")
    done = shallow.run("hibi", "log", claim)
    assert done.returncode == 0 and "--unshallow" in done.stderr
    assert commits(shallow, claim) == []


def test_a_clone_without_blobs_gives_the_same(world, large, edit):
    edit(large, "attempts = 5", "attempts = 50")
    edit(large, "attempts = 50", "attempts = 500")
    partial = world.clone(large, "partial", "--filter=blob:none")
    partial.hibi("sync")
    assert commits(partial, large.claim) == commits(large, large.claim)


def test_a_tree_with_zero_padded_modes_is_read(repo):
    """Flask has such commits."""
    born = repo.commit({"lib/wait.py": RETRY})
    raw = subprocess.check_output(["git", "cat-file", "tree", "HEAD^{tree}"], cwd=repo.path)
    (repo.world.root / "tree").write_bytes(raw.replace(b"40000 lib", b"040000 lib"))
    tree = repo.git("hash-object", "-w", "-t", "tree", "--literally", "../tree")
    repo.git("reset", "-q", "--hard", repo.git("commit-tree", tree, "-p", "HEAD", "-m", "Padded"))
    repo.commit({"other.txt": "other"})
    claim = repo.record(code="lib/wait.py::pause")
    assert [entry["commit"] for entry in commits(repo, claim)][:-1] == [born]


def test_a_move_in_two_commits_is_followed_back(repo):
    repo.commit({"retry.py": None})
    back = repo.commit({"lib/wait.py": RETRY})
    found = commits(repo, repo.record(code="lib/wait.py::pause"))
    assert (found[0]["commit"], found[0]["edits"][0]["fromFile"]) == (back, "retry.py")
    assert {edit["file"] for edit in found[1]["edits"]} == {"README.md", "retry.py"}


def test_a_parameter_that_is_removed_is_gone_once(repo):
    claim = repo.record(code="retry.py::pause(attempt)")
    gone = repo.commit({"retry.py": "def pause():\n    return 2\n"})
    repo.commit({"retry.py": "def pause(*, loud=False):\n    return 2\n"})
    newest = repo.hibi("log", claim)["entries"][0]
    assert newest["commit"] == gone
    assert [(one["change"], one["after"]) for one in newest["edits"]] == [("removed", "")]
