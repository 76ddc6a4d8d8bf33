"""Choosing documents, the formats, and recording candidates."""

import json
import os
import subprocess

import pytest

CODE = """import os

MAX_RETRIES = 5
HOME = os.environ.get("ACME_HOME", "/opt")


class Client:
    def __init__(self, timeout=30):
        self.base_url = None

    def close_all(self):
        \"\"\"Waits for up to `MAX_RETRIES` rounds.\"\"\"
"""
DOC = """# Guide

Use `Client.close_all` at the end.

It retries `MAX_RETRIES` times,
which is 5.

- Set `ACME_HOME` first. It must exist.
- Read `Client.base_url` later.

## Again

Use `Client.close_all` at the end.

```python
client = Client(timeout=1)
```
"""


@pytest.fixture
def repo(world):
    repo = world.init("repo")
    repo.commit({"docs/guide.md": DOC, "acme.py": CODE})
    return repo


def test_candidates_come_best_first_and_are_recorded_as_suggested(repo):
    result = repo.hibi("scan", "--record", cwd="docs")
    first = result["candidates"][0]
    assert (first["line"], first["text"]) == (5, "It retries `MAX_RETRIES` times,\nwhich is 5.")
    assert first["claim"]["code"] == [{"file": "acme.py", "symbol": "MAX_RETRIES"}]
    assert len(result["candidates"]) == 6
    verdicts = repo.check()["verdicts"]
    assert {one["assertionId"] for one in verdicts} == set(result["recorded"])
    assert {(one["enforcement"], one["doc"], one["code"]) for one in verdicts} == {
        ("suggested", "unchanged", "unchanged")
    }


def test_a_sentence_with_a_claim_is_not_offered_again(repo):
    repo.hibi("scan", "--record", "--enforcement", "enforced")
    assert repo.hibi("scan", "--record")["recorded"] == []
    repo.edit("acme.py", "= 5", "= 6")
    assert repo.check()["summary"]["gating"] == 1


def test_the_json_can_be_piped_to_record_from_any_folder(repo):
    output = repo.run("hibi", "scan").stdout
    assert repo.hibi("record", "--from-file", "-", input=output, cwd="docs")["count"] == 6
    assert repo.check()["summary"]["gating"] == 0


def test_a_stale_sentence_is_no_candidate(repo):
    repo.edit("acme.py", "= 5", "= 6")
    result = repo.hibi("scan", status=2)
    assert [row["oldValue"] for row in result["stale"]] == ["5"]
    assert not any("which is 5" in row["text"] for row in result["candidates"])


def test_naming_documents(repo):
    repo.commit({"CHANGELOG.md": "Added `close_all`.\n", "b.md": b"\xff`close_all`", "a.png": "x"})
    repo.commit({"acme.py": CODE.replace("close_all", "shut")})
    assert {row["doc"] for row in repo.hibi("scan", "guide.md", cwd="docs", status=2)["stale"]} == {
        "docs/guide.md"
    }
    assert repo.hibi("scan", "docs", status=2)["summary"]["files"] == 1
    assert repo.hibi("scan", "acme.py", "CHANGELOG.md")["stale"] == []
    assert "b.md is not UTF-8" in repo.run("hibi", "scan").stderr
    assert "missing.md is not in" in repo.error("scan", "missing.md")
    assert "neither a document" in repo.error("scan", "a.png")
    assert "unknown revision" in repo.error("scan", "--ref", "nowhere")
    assert "needs a terminal" in repo.error("scan", "--interactive")


@pytest.mark.parametrize("format", ["human", "compact", "markdown", "github", "sarif"])
def test_each_format_has_the_finding_and_keeps_text_as_text(repo, format):
    repo.commit({"docs/guide.md": "`MAX_RETRIES` is 5 \x1b[31m[bold] ##[error]\n"})
    repo.commit({"acme.py": CODE.replace("= 5", "= 6")}, "Retry \x1b[2J more")
    done = repo.run("hibi", "scan", "--format", format)
    assert done.returncode == 2
    assert all(part in done.stdout for part in ("docs/guide.md", "MAX_RETRIES: 5 -> 6", "bold"))
    assert "\x1b" not in done.stdout and "##[" not in done.stdout
    if format == "sarif":
        assert json.loads(done.stdout)["runs"][0]["results"][0]["ruleId"] == "stale-value"


@pytest.mark.parametrize(("keys", "recorded"), [("nxyq", 1), ("na", 5), ("q", 0)])
def test_interactive(repo, keys, recorded):
    ours, theirs = pytest.importorskip("pty").openpty()
    with subprocess.Popen(
        ["hibi", "scan", "--interactive"], cwd=repo.path, stdin=theirs, stdout=theirs
    ) as process:
        os.write(ours, keys.encode() + b"\n")
        screen = b""
        while b"Recorded" not in screen:
            screen += os.read(ours, 4096)
    os.close(ours)
    os.close(theirs)
    assert process.returncode == 0
    assert b"1 of 6" in screen and f"Recorded {recorded} claim".encode() in screen
