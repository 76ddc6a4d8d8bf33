"""What the gate makes of each kind of push."""

import json
import re
import shlex

import pytest

from tests.gate.pushing import NOTES, accepted, break_code, mend, rejected, ungated
from tests.world import DOC, RETRY


def commands(message):
    return [shlex.split(line, comments=True) for line in re.findall(r"^  \$ (.*)", message, re.MULTILINE)]


def test_the_message_is_enough_to_fix_a_push(world, server, claim):
    clone = world.clone(server, "clone")  # it has no ledger
    commit = break_code(clone)
    message = rejected(clone)
    assert "push rejected: 1 claim would be stale on main" in message
    assert 'README.md:3: code changed\n  "The client retries 5 times."' in message
    assert "retry.py:1: MAX_RETRIES: 5 -> 50" in message
    assert f"broken by {commit[:10]} Retry more (Dev, " in message
    assert commands(message) == [["hibi", "reanchor", claim], ["hibi", "retire", claim]]

    first, again, push = (shlex.split(step) for step in re.findall("`(.*?)`", message))
    assert clone.run(*first).returncode == 0
    lines = clone.read("README.md").split("\n")
    lines[2] = re.search("proposed: (.*)", message)[1]
    clone.write({"README.md": "\n".join(lines)})
    assert clone.run(*commands(message)[0]).returncode == 0
    clone.commit()
    assert [clone.run(*step).returncode for step in (again, push)] == [0, 0]
    assert server.verdict()["text"] == "The client retries 50 times."


def test_with_the_pre_push_hook_a_plain_push_is_enough(server, repo, claim):
    repo.hibi("hooks", "install", "pre-push")
    break_code(repo)
    rejected(repo)
    mend(repo, claim)
    assert accepted(repo) == ""
    assert server.state() == "holds"


@pytest.mark.parametrize("hooked", [False, True])
def test_branch_and_ledger_in_one_atomic_push(server, repo, claim, hooked):
    if hooked:
        repo.hibi("hooks", "install", "pre-push")
    else:
        break_code(repo, 6)
        rejected(repo, "--atomic", "origin", "main", NOTES)
    break_code(repo)
    mend(repo, claim)
    assert accepted(repo, "--atomic", "origin", "main", NOTES) == ""
    assert server.state() == "holds"


def test_retiring_as_told_works_from_a_topic_branch(server, repo):
    repo.git("switch", "-qc", "topic")
    break_code(repo)
    assert repo.run(*commands(rejected(repo, "origin", "topic:main"))[1]).returncode == 0
    repo.hibi("sync", "--with-head")
    accepted(repo, "origin", "topic:main")
    assert server.state() == "retired"


def test_old_drift_blocks_only_in_strict_mode(server, repo):
    break_code(repo)
    ungated(repo)
    repo.commit({"other.txt": "1"})
    assert accepted(repo) == "hibi: main has 1 stale claim, but not through this push."
    repo.commit({"other.txt": "2"})
    server.git("config", "hibi.gate.mode", "strict")
    assert "MAX_RETRIES: 5 -> 50" in rejected(repo)
    server.git("config", "hibi.gate.mode", "ratchet")
    repo.commit({"retry.py": None})
    message = rejected(repo)
    assert "retry.py is gone" in message and "broken by" not in message
    assert "it was stale already, and this push adds to that in retry.py" in message


def test_warn_mode_only_prints(server, repo):
    server.git("config", "hibi.gate.mode", "warn")
    break_code(repo)
    assert "hibi: warning: 1 claim would be stale" in accepted(repo)
    assert "warning: it deletes the ledger" in accepted(repo, "origin", f":{NOTES}")


def test_a_ttl_that_ran_out_is_not_the_pushers_doing(server, repo, claim):
    repo.hibi("reanchor", claim, "--ttl", "2020-01-01")
    repo.commit({"other.txt": "1"})
    assert "not through this push" in accepted(repo, "origin", "main", NOTES)
    server.git("config", "hibi.gate.mode", "strict")
    repo.commit()
    assert "expired" in rejected(repo)


def test_a_suggested_claim_only_warns(server, repo, claim):
    repo.hibi("reanchor", claim, "--enforcement", "suggested")
    repo.hibi("sync")
    break_code(repo)
    assert f"new warnings for 1 claim; `hibi check` says more:\n  README.md:3 {claim}" in accepted(repo)


def test_only_the_default_branch_is_gated_by_default(server, repo):
    break_code(repo)
    repo.git("tag", "-am", "One", "v1")
    assert accepted(repo, "origin", "main:topic", "v1") == ""
    server.git("symbolic-ref", "refs/heads/master", "refs/heads/main")
    assert "stale on main" in rejected(repo, "origin", "main:master")


def test_a_new_branch_is_compared_with_where_it_left_the_default(server, repo):
    server.git("config", "hibi.gate.refs", "release/*")
    break_code(repo)
    assert "stale on release/1" in rejected(repo, "origin", "main:release/1")
    accepted(repo)
    repo.commit()
    accepted(repo, "origin", "main:release/1")
    assert accepted(repo, "origin", ":release/1") == ""


def test_tags_are_peeled(server, repo):
    server.git("config", "hibi.gate.refs", "refs/tags/*")
    repo.git("tag", "-am", "Good", "good")
    repo.git("tag", "-am", "A key", "key", "HEAD:retry.py")
    accepted(repo, "origin", "good", "key")
    break_code(repo)
    repo.git("tag", "-am", "Bad", "bad")
    assert "stale on refs/tags/bad" in rejected(repo, "origin", "bad")


def test_refs_in_one_push_do_not_excuse_each_other(server, repo):
    server.git("config", "hibi.gate.refs", "refs/heads/*")
    break_code(repo)
    message = rejected(repo, "origin", "main", "main:copy", "main~:refs/heads/good")
    assert sorted(re.findall(r"stale on (\w+)", message)) == ["copy", "main"]


def test_drift_is_new_unless_it_comes_from_another_gated_ref(server, repo):
    repo.git("switch", "-qc", "release")
    break_code(repo)
    accepted(repo, "origin", "release")
    repo.git("switch", "-q", "main")
    repo.commit({"other.txt": "1"})
    repo.git("merge", "release")
    rejected(repo)
    for name in ("main", "release"):
        server.git("config", "--add", "hibi.gate.refs", name)
    accepted(repo)
    break_code(repo, 5)
    accepted(repo)
    break_code(repo)
    rejected(repo)  # release has it still, but it did not come from there


def test_a_merge_is_judged_as_a_whole(server, repo):
    repo.git("switch", "-qc", "topic")
    break_code(repo)
    break_code(repo, 5)
    repo.git("switch", "-q", "main")
    repo.git("merge", "--no-ff", "topic")
    assert accepted(repo) == ""


def test_a_forced_push_that_keeps_the_claims_passes(server, repo):
    repo.git("commit", "--amend", "-m", "Begin")
    assert accepted(repo, "--force") == ""


@pytest.mark.parametrize(
    "files", [{"README.md": "# Client\n"}, {"README.md": None}, {"retry.py": RETRY.replace("5", "50")}]
)
def test_a_forced_push_sheds_no_claim(server, repo, files):
    repo.write(files)
    repo.world.clock -= 86_400
    repo.git("commit", "-a", "--amend", "-m", "Begin")
    repo.world.clock += 86_400
    message = rejected(repo, "--force")
    assert "A forced push keeps the claims" in message and "not committed" not in message
    done = repo.run(*commands(message)[-1])
    assert done.returncode == 0, done.stderr
    repo.hibi("sync")
    accepted(repo, "--force")


def test_a_rewind_to_before_a_sentence_sheds_no_claim(server, repo):
    repo.commit({"README.md": DOC + "\nPauses double each time.\n"})
    accepted(repo)
    repo.record("Pauses double", "retry.py::pause")
    repo.hibi("sync")
    repo.git("reset", "--hard", "HEAD~")
    message = rejected(repo, "--force")
    assert "sentence is gone" in message and "broken by" not in message
    done = repo.run(*commands(message)[-1])
    assert done.returncode == 0, done.stderr
    repo.hibi("sync")
    accepted(repo, "--force")


def test_the_first_push_to_an_empty_server(world, repo, claim):
    server = world.init("empty.git", "--bare", "--initial-branch=unborn")
    server.hibi("hooks", "install", "pre-receive")
    repo.git("remote", "add", "origin", server.path)
    break_code(repo)
    assert "stale on main" in rejected(repo, "origin", "main", NOTES)
    assert "no ledger yet" in accepted(repo, "origin", "main~:refs/heads/first")
    mend(repo, claim)
    assert accepted(repo, "origin", "main", NOTES) == ""


def test_twenty_claims_are_shown_and_the_rest_counted(server, repo):
    sentences = [f"Limit number {n} is fixed." for n in range(100, 123)]
    repo.commit({"limits.md": "\n\n".join(sentences)})
    batch = [{"doc": "limits.md", "docQuote": one, "code": ["retry.py::MAX_RETRIES"]} for one in sentences]
    repo.hibi("record", "--from-file", "-", input=json.dumps(batch))
    accepted(repo, "origin", "main", NOTES)
    break_code(repo)
    message = rejected(repo)
    assert "24 claims would" in message and "... and 4 more" in message
    assert message.count(": code changed") == 20


def test_what_a_rejected_push_leaves_in_the_caches_is_harmless(server, repo, claim):
    start = repo.git("rev-parse", "HEAD")
    repo.commit({"retry.py": None, "lib/retry.py": RETRY.replace("5", "50")})
    repo.commit({"other.txt": "1"})
    rejected(repo)
    repo.commit({"lib/retry.py": RETRY.replace("5", "60")})
    repo.hibi("reanchor", claim, "--force")
    repo.commit({"lib/retry.py": RETRY.replace("5", "70")})
    rejected(repo, "origin", "main", NOTES)
    assert any((server.path / "hibi" / "cache").iterdir())

    repo.git("reset", "--hard", start)
    repo.commit({"other.txt": "2"})
    assert accepted(repo) == ""
    culprit = break_code(repo, 60)  # only the ledger that was rejected attests this
    assert f"broken by {culprit[:10]}" in rejected(repo)


def test_old_drift_that_is_mended_and_broken_again_in_one_push_is_new(server, repo, claim):
    break_code(repo, 49)
    ungated(repo)
    break_code(repo, 50)
    accepted(repo)  # the server now knows that the first attestation is in force
    mend(repo, claim)
    culprit = break_code(repo, 60)
    repo.commit()
    assert f"old value: 50\n  broken by {culprit[:10]}" in rejected(repo, "origin", "main", NOTES)


def test_a_claim_that_comes_and_goes_within_a_push_gates(server, repo):
    repo.commit({"README.md": DOC + "\nPauses double each time.\n"})
    repo.record("Pauses double", "retry.py::pause")
    repo.commit({"README.md": DOC})
    assert "sentence is gone" in rejected(repo, "origin", "main", NOTES)


def test_a_claim_that_arrived_only_in_a_rejected_push_is_still_pending(server, repo):
    start = repo.git("rev-parse", "HEAD")
    repo.commit({"README.md": DOC + "\nPauses double each time.\n"})
    repo.record("Pauses double", "retry.py::pause")
    repo.hibi("sync")
    repo.commit({"README.md": DOC})
    rejected(repo)
    accepted(repo, "origin", "main:topic")
    repo.git("reset", "--hard", start)
    repo.commit({"other.txt": "1"})
    server.git("config", "hibi.gate.mode", "strict")
    assert accepted(repo) == ""


def test_a_retired_claim_whose_sentence_comes_back_gates_again(server, repo, claim):
    repo.edit("README.md", "The client retries 5 times. ", "")
    repo.hibi("retire", claim)
    repo.commit()
    accepted(repo, "origin", "main", NOTES)
    repo.commit({"README.md": DOC})
    break_code(repo)
    assert "5 -> 50" in rejected(repo)
