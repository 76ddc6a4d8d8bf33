"""Retirements and revocations act where their cause arrives, and no clock hides a claim."""

import json

import pytest

from tests.world import DOC, RETRY

SENTENCE = "The client retries 5 times. "
CUT = {"README.md": DOC.replace(SENTENCE, "")}
FIFTY = {"retry.py": RETRY.replace("5", "50")}


def test_a_sentence_that_returns_is_enforced_whatever_the_code_has_become(repo, claim):
    deletion = repo.commit(CUT)
    repo.hibi("retire", claim)
    repo.commit(FIFTY)
    repo.git("revert", deletion)
    assert (repo.state(), repo.verdict()["brokenBy"]) == ("gates", repo.git("rev-parse", "HEAD"))
    repo.commit({"README.md": DOC.replace(SENTENCE, "Zebras roam the open plains. ")})
    assert repo.state() == "gates"


@pytest.mark.parametrize(
    ("trunk", "state"),
    [
        (DOC.replace(SENTENCE, "Up to 500 attempts are made. "), "gates"),
        (None, "gates"),
        (CUT["README.md"] + "\nMore is said here.\n", "retired"),
    ],
    ids=["a rewrite", "the file deleted", "the same deletion"],
)
def test_a_retirement_acts_only_where_its_deletion_arrives(repo, claim, trunk, state):
    repo.git("switch", "-c", "work")
    repo.commit(CUT)
    repo.hibi("retire", claim)
    repo.git("switch", "main")
    repo.commit({"README.md": trunk})
    assert repo.state() == state


def test_a_retirement_outlasts_edits_of_its_place_and_older_branches(repo, claim):
    repo.commit(CUT)
    repo.git("branch", "old")
    repo.commit({"other": "1"})
    repo.hibi("retire", claim)
    repo.commit({"README.md": "# Client\n\nAll of this is new.\n"})
    repo.git("switch", "old")
    repo.commit({"more": "1"})
    repo.git("switch", "main")
    repo.git("merge", "old")
    assert repo.state() == "retired"


def test_a_deletion_arrives_in_a_document_that_the_trunk_has_renamed(repo, claim):
    repo.git("switch", "-c", "work")
    repo.commit(CUT)
    repo.hibi("retire", claim)
    repo.git("switch", "main")
    repo.git("mv", "README.md", "GUIDE.md")
    repo.commit()
    repo.git("merge", "--squash", "work")
    repo.commit()
    assert repo.state() == "retired"


@pytest.mark.parametrize("moved", ["README.md", "retry.py"])
@pytest.mark.parametrize("edit", [{}, FIFTY, CUT], ids=["unedited", "code changed", "sentence deleted"])
def test_retire_retires_wherever_the_files_have_moved(repo, claim, moved, edit):
    repo.git("mv", moved, f"new-{moved}")
    repo.commit()
    repo.commit({f"new-{path}" if path == moved else path: text for path, text in edit.items()})
    repo.hibi("retire", claim)
    assert repo.state() == "retired"


@pytest.mark.parametrize("is_new", [True, False], ids=["a new sentence", "a sentence of the trunk"])
def test_drift_inside_a_squash_gates_whatever_its_date(repo, is_new):
    repo.git("switch", "-c", "work")
    repo.commit({"pool.py": "POOL = 4\n"} | ({"README.md": DOC + "\nThe pool is small.\n"} if is_new else {}))
    repo.record("pool is small" if is_new else "time out after", "pool.py::POOL")
    repo.commit({"pool.py": "POOL = 400\n"})
    repo.git("switch", "main")
    repo.git("merge", "--squash", "work")
    repo.world.clock -= 86_400
    repo.commit()
    assert repo.state() == "gates"


def test_on_a_branch_revoke_spares_the_trunks_claims(repo, claim):
    repo.git("switch", "-c", "work")
    repo.commit({"retry.py": RETRY.replace("5", "7"), "README.md": DOC.replace("5", "7")})
    own = repo.hibi("reanchor", claim)["results"][0]["eventId"]
    assert "revokes the claim on every branch" in repo.error("revoke", claim)
    repo.hibi("revoke", own)
    assert (repo.state(), repo.state("--ref", "main")) == ("gates", "holds")
    repo.hibi("revoke", claim, "--everywhere")
    assert repo.check("--ref", "main")["summary"]["total"] == 0


def test_on_a_branch_revoke_spares_a_side_that_the_trunk_added(repo, claim):
    sides = ["--code", "retry.py::MAX_RETRIES", "--code", "retry.py::pause"]
    added = repo.hibi("reanchor", claim, *sides)["results"][0]["eventId"]
    repo.git("switch", "-c", "work")
    assert "drops or moves a side on every branch" in repo.error("revoke", added)


def test_a_new_selector_on_a_branch_waits_for_the_edit_of_its_file(repo):
    def selector(pointer):
        return "--selector", json.dumps({"kind": "json-pointer", "pointer": pointer})

    repo.commit({"api.json": '{"max": 5}'})
    arguments = "--doc", "README.md", "--doc-line", 5, "--code-file", "api.json"
    first = repo.hibi("record", *arguments, *selector("/max"))["results"][0]
    repo.git("switch", "-c", "work")
    assert "--everywhere" in repo.error("reanchor", first["claimId"], *selector("/other"))
    repo.commit({"api.json": '{"limit": 5}'})
    second = repo.hibi("reanchor", first["claimId"], *selector("/limit"))["results"][0]

    def in_force(ref):
        entries = repo.hibi("log", first["claimId"], "--ref", ref)["entries"]
        return [one["event"]["id"] for one in entries if one.get("inForceFrom")]

    assert in_force("main") == [first["eventId"]]
    assert in_force("work") == [second["eventId"], first["eventId"]]


def test_a_branch_from_before_the_sentence_brings_no_retirement(repo):
    repo.commit(CUT)
    repo.git("branch", "old")
    repo.commit({"README.md": DOC})
    claim = repo.record()
    repo.git("switch", "-c", "unmerged")
    repo.commit(CUT)
    repo.hibi("retire", claim)
    repo.git("switch", "old")
    repo.commit({"other": "1"})
    repo.git("switch", "main")
    repo.commit({"README.md": DOC.replace(SENTENCE, "Up to 500 attempts are made. ")})
    repo.git("merge", "old")
    assert repo.state() == "gates"
