"""What is taken from a fork's ledger."""

import pytest

from tests.world import DOC, RETRY

BOTH = ["--code", "retry.py::MAX_RETRIES", "--code", "retry.py::pause"]
SEVEN = {"retry.py": RETRY.replace("5", "7"), "README.md": DOC.replace("5", "7")}
NO_PAUSE = SEVEN | {"retry.py": "MAX_RETRIES = 7\n"}
CASES = {
    "a reanchor": (SEVEN, ["reanchor"], True),
    "a stricter term": (SEVEN, ["reanchor", "--ttl", "2998-01-01"], True),
    "a side dropped with its code": (NO_PAUSE, ["reanchor", *BOTH[:2]], True),
    "a retirement with the deletion": ({"README.md": "# Client\n"}, ["retire"], True),
    "a retirement with a rewording": (SEVEN, ["retire"], True),
    "a retirement of a sentence that stays": ({"retry.py": SEVEN["retry.py"]}, ["retire"], False),
    "a downgrade": (SEVEN, ["reanchor", "--enforcement", "suggested"], False),
    "a later TTL": (SEVEN, ["reanchor", "--ttl", "3000-01-01"], False),
    "no TTL": (SEVEN, ["reanchor", "--ttl", ""], False),
    "a side dropped that is still there": (SEVEN, ["reanchor", *BOTH[:2]], False),
}


@pytest.mark.parametrize(("files", "command", "is_taken"), CASES.values(), ids=CASES)
def test_a_fork_may_not_ask_less(world, repo, files, command, is_taken):
    claim = repo.record("retries 5 times", *BOTH[1:], "--ttl", "2999-01-01")
    fork = world.clone(repo, "fork")
    fork.hibi("sync", "--fetch-only")
    fork.git("switch", "-c", "work")
    fork.commit(files)
    fork.hibi(command[0], claim, *command[1:])
    repo.git("fetch", fork.url, "work:work")
    result = repo.check("--ref", "work", "--since", "main", "--with-ledger", fork.url)
    assert result["exitCode"] == (0 if is_taken else 2)

    repo.git("merge", "work")
    assert (repo.state("--with-ledger", fork.url) == "gates") != is_taken


def test_a_fork_that_cannot_be_read_adds_nothing(world, repo, claim):
    repo.git("switch", "-c", "work")
    arguments = "hibi", "check", "--since", "main", "--with-ledger", world.root / "absent.git"
    done = repo.run(*arguments)
    assert (done.returncode, "the fork's claims are left out" in done.stderr) == (0, True)
    repo.commit({"retry.py": SEVEN["retry.py"]})
    assert repo.run(*arguments).returncode == 2
