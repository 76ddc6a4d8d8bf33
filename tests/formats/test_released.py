"""A note that a release wrote opens, whole, in every later one. Never regenerate these files."""

from pathlib import Path

import pytest

from tests.world import RETRY


@pytest.mark.parametrize("note", sorted(Path(__file__).parent.glob("*.cbor")), ids=lambda note: note.name)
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
