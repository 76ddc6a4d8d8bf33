"""Whoever reviews or receives a change sees the weakening that it profits from."""

import pytest

from tests.gate.pushing import NOTES, accepted, break_code, rejected
from tests.world import DOC

WEAKENINGS = {
    "retires the claim": ("retire", "--reason", "in my way"),
    "revokes the claim": ("revoke", "--reason", "in my way"),
    "makes the claim suggested": ("reanchor", "--enforcement", "suggested"),
    "drops or moves a side": ("reanchor", "--code", "retry.py::pause"),
}


def weaken(repo, claim, how="retires the claim"):
    command, *options = WEAKENINGS[how]
    repo.hibi(command, claim, *options)


@pytest.mark.parametrize("how", WEAKENINGS)
def test_a_weakening_ahead_of_the_change_is_named_once_it_is_of_use(repo, claim, how):
    weaken(repo, claim, how)
    repo.commit({"other.txt": "1"})
    assert repo.check("--since", "HEAD~")["since"]["weakened"] == []
    break_code(repo)
    (found,) = repo.hibi("check", "--since", "HEAD~")["since"]["weakened"]
    assert (found["assertionId"], found["how"], found["wouldGate"]) == (claim, how, True)
    break_code(repo, 60)
    assert repo.check("--since", "HEAD~")["since"]["weakened"] == []


def test_the_gate_names_a_weakening_again_when_a_push_profits(server, repo, claim):
    weaken(repo, claim)
    assert "asks less of 1 claim" in accepted(repo, "origin", NOTES)
    break_code(repo)
    message = accepted(repo)
    assert "would have broken 1 claim" in message and "in my way" in message and "5 -> 50" in message


@pytest.mark.parametrize("format", ["human", "compact", "markdown", "github", "sarif"])
def test_every_format_says_who_when_and_why(repo, claim, format):
    weaken(repo, claim)
    break_code(repo)
    done = repo.run("hibi", "check", "--since", "HEAD~", "--format", format)
    said = " ".join(done.stdout.split())
    assert done.returncode == 0
    assert all(words in said for words in (claim, "Dev <dev@example.com> retires", "2023-11-", "in my way"))


def test_fail_on_warn_fails_a_change_that_profits(repo, claim):
    weaken(repo, claim)
    break_code(repo)
    repo.hibi("check", "--since", "HEAD~", "--fail-on", "warn", status=2)


def test_a_weakening_that_breaks_nothing_yet_is_named_when_the_branch_brings_it(repo, claim):
    repo.git("switch", "-qc", "topic")
    break_code(repo)
    repo.edit("README.md", "5 times", "50 times")
    repo.hibi("reanchor", claim, "--enforcement", "suggested")
    repo.commit()
    assert "makes the claim suggested" in repo.text("check", "--since", "main")


@pytest.mark.parametrize("setting", ["allow", "deny"])
def test_a_retirement_that_waits_on_a_branch_is_met_when_the_branch_lands(server, repo, claim, setting):
    server.git("config", "hibi.gate.weaken", setting)
    repo.git("switch", "-qc", "topic")
    break_code(repo)
    weaken(repo, claim)
    assert accepted(repo, "origin", "topic", NOTES) == ""
    message = (accepted if setting == "allow" else rejected)(repo, "origin", "topic:main")
    assert claim in message and "in my way" in message


@pytest.mark.parametrize("how", ["retires the claim", "revokes the claim"])
def test_deny_refuses_a_weakening_until_it_is_undone(server, repo, claim, how):
    server.git("config", "hibi.gate.weaken", "deny")
    weaken(repo, claim, how)
    message = rejected(repo, "origin", NOTES)
    assert how in message
    if how == "revokes the claim":
        repo.record()
    else:
        repo.hibi("revoke", next(word for word in message.split() if word.startswith("evt_")))
    assert accepted(repo, "origin", NOTES) == ""


def test_deny_lets_a_claim_go_with_its_sentence_and_be_mended(server, repo, claim):
    server.git("config", "hibi.gate.weaken", "deny")
    repo.git("switch", "-qc", "topic")
    break_code(repo)
    repo.edit("README.md", "5 times", "50 times")
    repo.hibi("reanchor", claim)
    repo.commit()
    assert accepted(repo, "origin", "topic:main", NOTES) == ""
    repo.commit({"README.md": DOC.replace("The client retries 5 times. ", "")})
    weaken(repo, claim)
    assert accepted(repo, "origin", "topic:main", NOTES) == ""


def test_a_skip_does_not_get_round_deny(server, repo, claim):
    server.git("config", "hibi.gate.weaken", "deny")
    server.git("config", "hibi.gate.allowSkip", "true")
    break_code(repo)
    weaken(repo, claim)
    assert "lets no claim be weakened" in rejected(repo, "-o", "hibi.skip=hurry", "origin", "main", NOTES)


def test_a_purged_claim_is_named_to_the_first_change_that_edits_its_code(server, repo, claim):
    repo.hibi("revoke", claim, "--purge", "--reason", "in my way")
    repo.hibi("sync")
    repo.commit({"other.txt": "1"})
    assert repo.check("--since", "HEAD~")["since"]["weakened"] == []
    break_code(repo)
    repo.commit()
    (one,) = repo.check("--since", "origin/main")["since"]["weakened"]
    assert (one["assertionId"], one["reason"], one["location"]["file"]) == (claim, "in my way", "retry.py")
    message = accepted(repo, "origin", "main")
    assert "may have broken" in message and "purges the claim" in message and "5 times" not in message
    repo.commit({"retry.py": "MAX_RETRIES = 7\n"})
    assert repo.check("--since", "origin/main")["since"]["weakened"] == []


def test_a_mistyped_setting_rejects(server, repo):
    server.git("config", "hibi.gate.weaken", "never")
    repo.commit()
    assert "allow or deny" in rejected(repo)
