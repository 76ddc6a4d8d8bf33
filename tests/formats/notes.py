"""Reading a repository's notes with nothing of hibi's, and holding them to a schema."""

import re
import subprocess

import cbor2
import pytest


def notes(repo):
    blobs = [row.split()[0] for row in repo.git("notes", "--ref", "hibi", "list").splitlines()]
    return [subprocess.check_output(["git", "cat-file", "blob", blob], cwd=repo.path) for blob in blobs]


def versions(repo):
    return {cbor2.loads(note)["version"] for note in notes(repo)}


def inlined(cddl):
    """With the header's keys written into each event, since pycddl checks little of a group."""
    header = re.search(r"^header = \(\n(.*?)^\)\n", cddl, re.S | re.M)
    return cddl.replace(header[0], "").replace("  header,\n", header[1])


def validate(repo, cddl):
    """Returns the kinds of events that were seen."""
    pycddl, kinds = pytest.importorskip("pycddl"), set()
    for note in notes(repo):
        pycddl.Schema(cddl).validate_cbor(note)
        for event in cbor2.loads(note)["events"]:
            kinds.add(kind := cbor2.loads(event)["kind"])
            # pycddl is lax in a choice of maps, so each event is also held to its own rule.
            rule = pycddl.Schema(f"start = {kind}\n{inlined(cddl)}")
            rule.validate_cbor(event)
            for wrong in ({"seq": "1"}, {"more": 1}, {"subject": "x"}, {"sides": [{"role": "doc"}]}):
                with pytest.raises(pycddl.ValidationError):
                    rule.validate_cbor(cbor2.dumps(cbor2.loads(event) | wrong))
    return kinds
