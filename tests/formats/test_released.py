"""A note that a release wrote opens, whole, in every later one. Never regenerate these files."""

import json
from pathlib import Path

import pytest

from hibi_git.ledger.codec import decode_event, encode_event, encode_note, split_note
from hibi_git.record.writer import Writer
from hibi_git.workspace import Workspace
from tests.formats.notes import notes, validate, versions
from tests.world import RETRY

HERE = Path(__file__).parent


@pytest.mark.parametrize("note", sorted(HERE.glob("*.cbor")), ids=lambda note: note.name)
def test_every_kind_of_event_still_counts(repo, note):
    repo.commit({"OLD.md": "An old page.\n"})
    repo.git("notes", "--ref", "hibi", "add", "-C", repo.git("hash-object", "-w", note), "HEAD:README.md")
    repo.commit({"retry.py": "# Retrying\n\n" + RETRY.replace("2**attempt", "2 ** attempt")})
    result = repo.hibi("check")
    assert (result["summary"]["clean"], result["summary"]["retired"]) == (2, 1)
    first, second = result["verdicts"]
    assert (first["trust"], first["owner"], second["behavior"]) == ("verified", "docs", "unverified")
    assert [document["lifecycle"] for document in result["documents"]] == ["archived", "active"]
    repo.edit("retry.py", "5", "50")
    assert repo.check()["verdicts"][0]["notes"][0] == "MAX_RETRIES: 5 -> 50"


@pytest.fixture
def released(world):
    """Six claims and their branches, reanchors, retirements and revocations, as release 0.1.0 wrote them."""
    repo = world.init("released", "--object-format=sha1")
    repo.git("fetch", "-q", "--update-head-ok", HERE / "1.bundle", "refs/*:refs/*")
    repo.git("reset", "--hard")
    return repo


def test_every_commit_has_the_verdicts_that_the_release_gave(released):
    for commit, expected in json.loads((HERE / "1.json").read_text()).items():
        result = released.check("--ref", commit)
        counts = [result["summary"][key] for key in ("clean", "warning", "gating", "pending", "retired")]
        keys = ("assertionId", "severity", "doc", "code", "brokenBy")
        stale = (
            " ".join(one[key] for key in keys) for one in result["verdicts"] if one["severity"] != "clean"
        )
        assert [counts, *sorted(stale)] == expected, commit


def test_its_events_encode_to_their_own_bytes(released):
    events = [event for note in notes(released) for event in split_note(note)]
    assert [encode_event(decode_event(event)) for event in events] == events
    assert [encode_note(split_note(note)) for note in notes(released)] == notes(released)


def test_it_is_written_to_in_its_own_format(released):
    released.hibi(
        "reanchor", "README.md:3", "--code", "backoff.py::MAX_RETRIES", "--code", "backoff.py::pause"
    )
    claim = released.record("Requests time out", "settings.py::CAP")
    released.hibi("revoke", claim)
    released.edit("README.md", "The agent is called fetcher.\n", "")
    released.hibi("retire", "asrt_7591387d41a6dbf9")
    released.hibi("archive", "--doc", "README.md")
    assert released.check()["summary"]["gating"] == 0
    assert versions(released) == {1}
    assert validate(released, (HERE / "1.cddl").read_text()) == {"attest", "retire", "lifecycle", "revoke"}


def test_an_upgrade_raises_the_format_and_changes_no_verdict(released):
    before = released.check()["verdicts"]
    writer = Writer(Workspace(released.path))
    assert writer.ledger.format == 1
    writer.upgrade()
    writer.publish("Upgrade")
    assert (Workspace(released.path).ledger().format, versions(released)) == (2, {1, 2})
    assert released.check()["verdicts"] == before
    event = released.hibi("reanchor", "README.md:3")["results"][0]["eventId"]
    assert Workspace(released.path).ledger().event(event).format == 2


def test_a_new_ledger_starts_in_format_2(repo, claim):
    assert versions(repo) == {2}
