"""The options and formats of `hibi scan`."""

import json
import os
import subprocess

import pytest

CODE = """MAX_RETRIES = 5
PAUSE = 30


class Client:
    def close_all(self):
        \"\"\"Waits for up to `MAX_RETRIES` rounds.\"\"\"

    def send_one(self): ...
"""
DOC = """# Guide

Use `Client.close_all` at the end.

`MAX_RETRIES` is 5.

`Client.send_one` returns nothing of use.

If it is busy, `Client.close_all` always waits.

## Again

`Client.send_one` raises when it is closed.
"""


@pytest.fixture
def repo(world):
    repo = world.init("repo")
    repo.commit({"docs/guide.md": DOC, "acme.py": CODE})
    return repo


def test_candidates_are_about_behaviour_come_best_first_and_are_recorded_as_suggested(repo):
    result = repo.hibi("scan", "--record", cwd="docs")
    assert [row["line"] for row in result["candidates"]] == [9, 13, 7]
    assert result["candidates"][0]["claim"]["code"] == [{"file": "acme.py", "symbol": "Client.close_all"}]
    verdicts = repo.check()["verdicts"]
    assert {one["assertionId"] for one in verdicts} == set(result["recorded"])
    assert {(one["enforcement"], one["doc"], one["code"]) for one in verdicts} == {
        ("suggested", "unchanged", "unchanged")
    }


def test_a_sentence_with_a_claim_is_not_offered_again(repo):
    repo.hibi("scan", "--record", "--enforcement", "enforced")
    assert repo.hibi("scan", "--record")["recorded"] == []
    repo.edit("acme.py", "send_one(self): ...", "send_one(self): return 1")
    assert repo.check()["summary"]["gating"] == 2


def test_the_json_can_be_piped_to_record_from_any_folder(repo):
    output = repo.run("hibi", "scan").stdout
    assert repo.hibi("record", "--from-file", "-", input=output, cwd="docs")["count"] == 3
    assert repo.check()["summary"]["gating"] == 0


def test_a_false_sentence_or_one_about_the_past_is_no_candidate(repo):
    repo.write({"docs/guide.md": "`Client.send_one` raises if [it](gone.md) is shut.\n", "CHANGELOG.md": DOC})
    assert repo.hibi("scan", status=2)["candidates"] == []


def test_every_place_is_a_row_and_the_terminal_groups_them_by_cause(repo):
    repo.commit(
        {"README.md": "[a](docs/guide.md)\n\n[b](./docs/guide.md#again)\n", "docs/b.md": "[c](guide.md)\n"}
    )
    repo.commit({"docs/guide.md": None, "docs/use.md": DOC})
    result = repo.hibi("scan", status=2)
    assert (result["summary"]["stale"], result["summary"]["findings"]) == (3, 1)
    assert result["stale"][2]["proposal"]["new"] == "[c](use.md)"
    shown = repo.text("scan", status=2)
    assert shown.count("docs/guide.md does not exist") == 1
    assert all(place in shown for place in ("README.md:1", "README.md:3", "docs/b.md:1"))
    assert f"{result['summary']['holds']} facts hold, 3 are false, 0 unknown" in shown


def test_explain_gives_the_reason_for_each_unknown_fact(repo):
    repo.write({"README.md": "See [it](out/a.md).\n", ".gitignore": "out/\n"})
    assert "unknown" not in repo.hibi("scan")
    (row,) = repo.hibi("scan", "--explain")["unknown"]
    assert (row["doc"], row["line"], row["name"], row["rule"]) == ("README.md", 1, "out/a.md", "built")
    assert row["reason"] in repo.text("scan", "--explain")


def test_links_through_symbolic_links_and_old_manuals_are_left_alone(repo):
    repo.write({"README.md": "[a](manual/guide.md)\n", "docs/v1/a.md": "[a](gone.md)\n", "docs/v2/a.md": ""})
    (repo.path / "manual").symlink_to("docs")
    repo.commit()
    assert repo.hibi("scan")["summary"]["unknown"] == 1


def test_a_dismissal_needs_a_reason_and_warns_once_it_is_idle(repo):
    repo.write({"README.md": "<!-- hibi-dismiss -->\n[a](plan.md)\n"})
    done = repo.run("hibi", "scan")
    assert done.returncode == 2 and "README.md:1: a dismissal needs a reason" in done.stderr
    repo.edit("README.md", "dismiss", "dismiss: comes next week")
    result = repo.hibi("scan", "--explain")
    assert [row["reason"] for row in result["dismissed"]] == ["comes next week"]
    assert repo.run("hibi", "scan").stderr == ""
    repo.write({"plan.md": ""})
    done = repo.run("hibi", "scan")
    assert done.returncode == 0 and "README.md:1: this dismissal no longer hides" in done.stderr


def test_the_configuration_dismisses_by_path_kind_and_subject(repo):
    rules = [
        {"path": "a/", "kind": "link", "subject": "p*", "reason": "plans"},
        {"path": "b/", "reason": "none"},
    ]
    repo.commit(
        {
            "a/x.md": "[a](plan.md) [b](gone.md) [c](#plan)\n",
            ".claims/config.json": json.dumps({"dismiss": rules}),
        }
    )
    for arguments in ((), ("--ref", "HEAD")):
        assert [row["name"] for row in repo.hibi("scan", *arguments, status=2)["stale"]] == [
            "gone.md",
            "#plan",
        ]
    assert "dismissal of b/ no longer hides" in repo.run("hibi", "scan").stderr
    assert repo.run("hibi", "scan", "a").stderr == ""


def test_fix_writes_what_is_certain_and_nothing_else(repo):
    page = b"\xef\xbb\xbf`MAX_RETRIES` is 5.\r\n\r\n`PAUSE` is 30, which is half a minute.\r\n"
    kept = {"made.md": "<!-- DO NOT EDIT -->\n\n`MAX_RETRIES` is 5.\n", "signed.md": "`MAX_RETRIES` is 5.\n"}
    repo.commit(kept | {"a.md": page, ".claims/config.json": '{"pristine": ["signed.md"]}'})
    repo.commit({"acme.py": CODE.replace("= 5", "= 6").replace("= 30", "= 45")})
    result = repo.hibi("scan", "--fix", status=2)
    assert [(row["file"], row["line"]) for row in result["fixed"]] == [("a.md", 1), ("docs/guide.md", 5)]
    assert (repo.path / "a.md").read_bytes() == page.replace(b"is 5", b"is 6")
    assert {row["doc"] for row in result["stale"]} == {"a.md", *kept}
    assert not any(row["proposal"]["certain"] for row in result["stale"])


def test_a_dry_run_gives_a_patch_that_git_applies(repo):
    repo.commit({"a.md": "`MAX_RETRIES` is 5.", "acme.py": CODE.replace("= 5", "= 6")})
    patch = repo.hibi("scan", "--fix", "--dry-run", status=2)["patch"]
    assert "+`MAX_RETRIES` is 6." in repo.text("scan", "--fix", "--dry-run", status=2)
    assert not repo.git("status", "--porcelain")
    repo.git("apply", input=patch)
    assert repo.hibi("scan", "--fix")["fixed"] == []
    assert "Add --fix" in repo.run("hibi", "scan", "--dry-run").stderr
    assert "working tree" in repo.error("scan", "--fix", "--ref", "HEAD")


def test_the_result_is_the_same_on_several_cores_and_from_the_cache(repo):
    repo.commit({f"docs/{number}.md": DOC for number in range(20)})
    repo.commit({"acme.py": CODE.replace("close_all", "shut")})
    first = repo.hibi("scan", status=2, process=True)
    assert first["summary"]["stale"] == 42
    assert repo.hibi("scan", status=2) == first


@pytest.mark.parametrize(
    "head", ["# Pots\n\n- **Status:** Accepted", "---\nstatus: draft\n---", "# ADR-7: Pots"]
)
def test_a_design_record_is_known_by_its_head(repo, head):
    repo.write({"design/pots.md": f"{head}\n\n`MAX_RETRIES` is 3.\n"})
    assert repo.hibi("scan")["stale"] == []
    repo.write({"README.md": repo.read("design/pots.md")})
    assert len(repo.hibi("scan", status=2)["stale"]) == 1


def test_coverage_counts_facts_apart_from_claims(repo):
    assert repo.hibi("coverage")["summary"]["withFacts"] == 5
    assert "no ledger" in repo.error("coverage", "--fail-uncovered")
    repo.record("returns nothing of use", "acme.py::Client.send_one", doc="docs/guide.md")
    result = repo.hibi("coverage")
    assert (result["summary"]["covered"], result["summary"]["withFacts"]) == (1, 4)
    assert "4 more with facts" in repo.text("coverage")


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
    repo.commit({"docs/guide.md": "In \x1b[31m[bold] ##[error] mode, `MAX_RETRIES` defaults to 5.\n"})
    repo.commit({"acme.py": CODE.replace("= 5", "= 6")}, "Retry \x1b[2J more")
    done = repo.run("hibi", "scan", "--format", format)
    assert done.returncode == 2
    assert all(part in done.stdout for part in ("docs/guide.md", "MAX_RETRIES", "to 6", "bold"))
    assert "\x1b" not in done.stdout and "##[" not in done.stdout
    if format == "sarif":
        assert json.loads(done.stdout)["runs"][0]["results"][0]["ruleId"] == "stale-value"


@pytest.mark.parametrize(("keys", "recorded"), [("nxyq", 1), ("na", 2), ("q", 0)])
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
    assert b"1 of 3" in screen and f"Recorded {recorded} claim".encode() in screen


def test_cached_facts_follow_edits_to_code_and_to_other_pages(repo):
    repo.commit({"README.md": "See [it](docs/guide.md#again).\n"})
    assert repo.hibi("scan")["stale"] == []
    repo.edit("docs/guide.md", "## Again", "## More")
    assert [row["fact"] for row in repo.hibi("scan", status=2)["stale"]] == ["fragment"]
    repo.edit("acme.py", "= 5", "= 6")
    assert [row["fact"] for row in repo.hibi("scan", status=2)["stale"]] == ["fragment", "default"]
