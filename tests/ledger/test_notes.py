"""Notes come from other people. Whatever their bytes, they decode or are called damaged."""

import random
import subprocess

import cbor2
import pytest

from hibi_git.errors import Damaged, NewerFormat
from hibi_git.ledger.codec import decode_event, encode_event, split_note


@pytest.fixture
def note(repo, claim):
    blob = repo.git("notes", "--ref", "hibi", "list").split()[0]
    return subprocess.check_output(["git", "cat-file", "blob", blob], cwd=repo.path)


def test_a_note_is_canonical_cbor_and_an_event_encodes_to_its_own_bytes(note):
    assert cbor2.dumps(cbor2.loads(note), canonical=True) == note
    (event,) = split_note(note)
    assert encode_event(decode_event(event)) == event == cbor2.dumps(cbor2.loads(event), canonical=True)


def test_random_damage_is_reported_as_damage(note):
    rng, refused = random.Random(0), 0
    for _ in range(3000):
        at, size = rng.randrange(len(note)), rng.randrange(3)
        try:
            for event in split_note(
                note[:at] + rng.randbytes(rng.choice([size, size, 1])) + note[at + size :]
            ):
                decode_event(event)
        except (Damaged, NewerFormat):
            refused += 1
    assert refused > 1000


@pytest.mark.parametrize("path", ["../secret", "/etc/passwd", ".git/config", "a/../../b", "a\\..\\..\\b"])
def test_a_path_in_a_note_stays_inside_the_repository(note, path):
    event = cbor2.loads(split_note(note)[0])
    event["sides"][1]["file"] = path
    with pytest.raises(Damaged, match="not inside the repository"):
        decode_event(cbor2.dumps(event))


def test_a_blob_id_in_a_note_is_one(note):
    event = cbor2.loads(split_note(note)[0])
    event["sides"][1]["blob"] = "--upload-pack=x"
    with pytest.raises(Damaged):
        decode_event(cbor2.dumps(event))


@pytest.mark.parametrize(
    "data", [b"\x81" * 100_000, b"\x9b" + b"\xff" * 8, b"\x5b" + b"\x7f" * 8, b"\xd8\x1c\x80"]
)
def test_bombs_are_refused(data):
    with pytest.raises(Damaged):
        split_note(data)
