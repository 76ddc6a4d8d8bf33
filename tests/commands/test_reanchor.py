import shlex

import pytest

from tests.world import DOC, RETRY


def verified(repo):
    return repo.record("retries 5 times", "retry.py::MAX_RETRIES", "--verified")


def test_trust_falls_unless_something_backs_the_reanchor(repo):
    claim = verified(repo)
    repo.edit("retry.py", "5", "6")
    (kept,) = repo.hibi("reanchor", claim, "--ref", "review 12", "--force")["results"]
    repo.edit("retry.py", "6", "7")
    repo.edit("README.md", "5 times", "7 times")
    (fallen,) = repo.hibi("reanchor", claim)["results"]
    assert [(one["trust"], one["downgraded"]) for one in (kept, fallen)] == [
        ("verified", False),
        ("inferred", True),
    ]


def test_a_pure_move_keeps_trust(repo):
    claim = verified(repo)
    repo.commit({"README.md": "Welcome, reader.\n\n" + DOC})
    assert repo.hibi("reanchor", claim)["results"][0]["trust"] == "verified"


def test_a_dry_run_writes_nothing(repo, claim):
    repo.edit("retry.py", "5", "6")
    repo.hibi("reanchor", claim, "--dry-run", "--force")
    repo.hibi("retire", claim, "--dry-run")
    assert repo.state() == "gates"


def test_it_never_guesses_but_suggests(repo, claim):
    repo.commit(
        {"retry.py": "def pause(attempt):\n    return 2**attempt\n", "limits.py": "RETRIES_MAX = 5\n"}
    )
    assert "--suggest" in repo.error("reanchor", claim)
    assert "limits.py::RETRIES_MAX" in repo.text("reanchor", claim, "--suggest")
    repo.hibi("reanchor", claim, "--code", "limits.py::RETRIES_MAX")
    assert repo.verdict()["locations"]["code"] == [{"file": "limits.py", "line": 1}]


def test_a_claim_that_holds_can_be_pointed_elsewhere(repo, claim):
    repo.hibi("reanchor", claim, "--code", "retry.py::pause")
    repo.commit({"retry.py": RETRY.replace("5", "6")})
    assert repo.state() == "holds"
    repo.edit("retry.py", "2**", "3**")
    assert repo.state() == "gates"


def test_several_at_once_by_the_commit_that_broke_them(repo, claim):
    repo.record("time out after", "retry.py::pause")
    commit = repo.commit({"retry.py": RETRY.replace("5", "6").replace("2**", "3**")})
    assert repo.hibi("reanchor", "--broken-by", commit, "--force")["count"] == 2
    assert repo.hibi("check")["summary"]["clean"] == 2


def test_at_attests_another_commit(repo, claim):
    repo.git("switch", "-c", "work")
    repo.commit({"retry.py": RETRY.replace("5", "6")})
    repo.git("switch", "main")
    repo.hibi("reanchor", claim, "--at", "work", "--force")
    assert (repo.state("--ref", "work"), repo.state()) == ("holds", "holds")


def test_revoking_a_reanchor_or_a_retirement_undoes_it(repo, claim):
    repo.commit({"retry.py": RETRY.replace("5", "5 + EXTRA")})
    for command, state in (("reanchor", "holds"), ("retire", "retired")):
        event = repo.hibi(command, claim)["results"][0]["eventId"]
        assert repo.state() == state
        repo.hibi("revoke", event)
        assert repo.state() == "gates"


def test_a_branch_may_not_weaken_the_trunk_by_accident(repo, claim):
    repo.git("switch", "-c", "work")
    for weakening in ("retire", "reanchor --enforcement suggested", "reanchor --code retry.py::pause"):
        assert "--everywhere" in repo.error(*weakening.split(), claim)
    repo.hibi("retire", claim, "--everywhere")
    assert repo.state("--ref", "main") == "retired"


def test_a_branch_that_is_older_than_the_claim_may_not_weaken_it_either(repo):
    repo.git("branch", "work")
    repo.commit({"other": "1"})
    claim = repo.record("retries 5 times", "retry.py::MAX_RETRIES", "--behavioral")
    repo.git("switch", "work")
    for weakening in ("retire", "reanchor --enforcement suggested", "reanchor --no-behavioral"):
        assert "--everywhere" in repo.error(*weakening.split(), claim)


@pytest.mark.parametrize("default", ["main", "work"])
def test_a_clone_of_one_branch_does_not_take_it_for_the_trunk_unless_it_is(world, repo, claim, default):
    repo.git("branch", "work")
    repo.git("switch", default)
    clone = world.clone(repo, "clone", "--depth=1", *["--branch=work"] * (default != "work"))
    clone.hibi("sync", "--fetch-only")
    clone.hibi("retire", claim, status=0 if default == "work" else 1)


def test_a_branch_can_mend_what_the_trunk_lost(repo, claim):
    repo.commit({"retry.py": "class Policy:\n    attempts = 5\n"})
    repo.git("switch", "-c", "work")
    assert "drifted there too" in repo.error("retire", claim)
    repo.hibi("reanchor", claim, "--code", "retry.py::Policy.attempts")
    assert repo.state() == "holds"


def test_a_retirement_can_be_renewed_so_that_it_outlives_a_squash(repo, claim):
    repo.git("switch", "-c", "work")
    repo.commit({"README.md": DOC.replace("5 times", "several times")})
    assert [repo.hibi("retire", claim)["results"][0]["outcome"] for _ in range(2)] == ["retired", "unchanged"]
    tip = repo.commit({"README.md": DOC.replace("5 times", "a few times")})
    assert repo.verdict("--since", "main")["brokenBy"] == tip
    repo.hibi("retire", claim)
    repo.hibi("check", "--since", "main")


def test_no_reanchor_is_recommended_that_would_be_refused(repo, claim):
    repo.write({"README.md": DOC.replace("5", "7"), "retry.py": "import os\n"})
    assert repo.verdict()["remediation"]["recommended"] == "find-span"


def test_a_new_span_keeps_the_custom_selectors(repo):
    claim = repo.record("retries 5 times", "retry.py::MAX_RETRIES", "--selector", '{"kind": "lookup"}')
    repo.hibi("reanchor", claim, "--code", "retry.py::pause")
    assert repo.hibi("show", claim)["anchor"]["code"][0]["custom"] == ['{"kind":"lookup"}']


@pytest.mark.parametrize(
    "command",
    [
        "reanchor README.md:3",
        "reanchor README.md:3 --dry-run",
        "reanchor --broken-by HEAD",
        "reanchor README.md:3 --code retry.py::MAX_RETRIES",
        "reanchor README.md:3 --code other.py::LIMIT",
        "record --doc README.md --doc-quote retries\\ 5 --code retry.py::MAX_RETRIES",
    ],
)
def test_a_sentence_that_quotes_the_old_value_is_attested_only_by_force(repo, claim, command):
    repo.commit({"retry.py": "MAX_RETRIES = 50\n", "other.py": "LIMIT = 50\n"})
    refusal = repo.error(*shlex.split(command))
    assert "README.md:3 says 5" in refusal and "retries 50 times" in refusal and "--force" in refusal
    assert [one["id"] for one in repo.verdict()["remediation"]["actions"]] == ["update-claim", "retire"]
    repo.hibi(*shlex.split(command), "--force")
    assert repo.state() == ("gates" if "--dry-run" in command else "holds")


@pytest.mark.parametrize(
    ("wording", "is_refused"),
    [
        ("retries 50 times", False),
        ("retries 50 (was 5) times", False),
        ("retries several times", False),
        ("always retries 5 times", True),
        ("retries five times", True),
        ("retries 15 times", True),
    ],
)
def test_an_edit_must_have_mended_the_value(repo, claim, wording, is_refused):
    repo.edit("retry.py", "= 5", "= 50")
    repo.edit("README.md", "retries 5 times", wording)
    repo.hibi("reanchor", claim, status=int(is_refused))
    assert repo.state() == ("gates" if is_refused else "holds")


@pytest.mark.parametrize(("name", "is_refused"), [("`pause`", True), ("pause", False)])
def test_an_old_name_is_refused_where_it_is_written_as_code(repo, name, is_refused):
    repo.commit({"README.md": f"Each {name} is twice as long as the last.\n"})
    claim = repo.record("twice as long", "retry.py::pause")
    repo.edit("retry.py", "def pause", "def delay")
    repo.hibi("reanchor", claim, status=int(is_refused))
