"""What a push may do to the ledger."""

import cbor2
import pytest

from tests.gate.pushing import NOTES, accepted, break_code, rejected, ungated


def note_key(repo):
    return repo.git("notes", "--ref", "hibi", "list").split()[1]


def put_note(repo, content):
    repo.write({".git/note": content})
    blob = repo.git("hash-object", "-w", ".git/note")
    repo.git("notes", "--ref", "hibi", "add", "-f", "-C", blob, note_key(repo))


def test_the_ledger_cannot_be_deleted_rewound_or_emptied(server, repo):
    repo.record("time out after", "retry.py::pause")
    accepted(repo, "origin", NOTES)
    assert "it deletes the ledger" in rejected(repo, "origin", f":{NOTES}")
    assert "it rewinds or rewrites the ledger" in rejected(repo, "origin", f"+{NOTES}~:{NOTES}")
    assert "not a commit" in rejected(repo, "origin", f"+HEAD:retry.py:{NOTES}")
    repo.git("notes", "--ref", "hibi", "remove", note_key(repo))
    assert "it drops 2 of the ledger's events" in rejected(repo, "origin", NOTES)
    assert server.check()["summary"]["clean"] == 2


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"text", "is damaged"),
        (cbor2.dumps({"version": 1, "events": [b"\xa0"]}), "is damaged"),
        (cbor2.dumps({"version": 1, "events": []}), "it drops 1 of"),
        (cbor2.dumps({"version": 99}), "upgrade hibi on the server"),
    ],
)
def test_a_note_cannot_be_corrupted(server, repo, content, cause):
    put_note(repo, content)
    repo.commit()
    assert cause in rejected(repo, "origin", "main", NOTES)
    assert server.state() == "holds"


def test_a_ref_that_clones_would_read_as_the_ledger_is_refused(server, repo):
    assert "clones would take" in rejected(repo, "origin", f"{NOTES}:{NOTES}-x/hibi")
    accepted(repo, "origin", f"{NOTES}:{NOTES}-backup")


def test_a_damaged_ledger_stops_pushes_until_it_is_repaired(server, repo):
    put_note(repo, b"text")
    ungated(repo, "origin", NOTES)
    repo.commit()
    assert "hibi doctor --repair" in rejected(repo)
    repo.hibi("doctor", "--repair", status=None)
    repo.hibi("sync")
    accepted(repo)


def test_weakening_is_printed(server, repo, claim):
    other = repo.record("time out after", "retry.py::pause")
    third = repo.record("gives up", "retry.py::pause")
    assert accepted(repo, "origin", NOTES) == ""
    repo.hibi("retire", claim)
    repo.hibi("reanchor", other, "--enforcement", "suggested")
    repo.hibi("revoke", third)
    message = accepted(repo, "origin", NOTES)
    assert "asks less of 3 claims" in message
    assert (
        f'README.md:3 on main: "The client retries 5 times." {claim}\n    Dev <dev@example.com> retires'
        in message
    )
    assert "makes the claim suggested" in message and "revokes the claim" in message


def test_a_purge_needs_warn_mode(server, repo, claim):
    repo.commit()
    accepted(repo)
    assert b"retries 5 times" in (server.path / "hibi/cache/notes").read_bytes()
    repo.hibi("revoke", "--purge", claim)
    assert "set hibi.gate.mode to warn" in rejected(repo, "--force", "origin", NOTES)
    server.git("config", "hibi.gate.mode", "warn")
    accepted(repo, "--force", "origin", NOTES)
    assert not (server.path / "hibi/cache/notes").exists()


def test_only_the_servers_own_ledger_counts(server, repo, claim):
    break_code(repo)
    repo.hibi("reanchor", claim, "--force")
    accepted(repo, "origin", f"{NOTES}:refs/hibi/local", f"{NOTES}:refs/hibi/remotes/origin/hibi")
    rejected(repo)
