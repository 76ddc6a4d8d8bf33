import json

import pytest

from tests.world import DOC, RETRY


@pytest.mark.parametrize(
    ("files", "doc", "code", "status"),
    [
        ({}, "unchanged", "unchanged", 0),
        ({"retry.py": RETRY.replace("5", "50")}, "unchanged", "changed", 2),
        ({"retry.py": "import os\n\n" + RETRY.replace("5", "50")}, "unchanged", "changed", 2),
        ({"README.md": DOC.replace("5", "7")}, "changed", "skipped", 2),
        ({"README.md": DOC.replace("client retries", "client\nretries")}, "unchanged", "unchanged", 0),
        ({"README.md": "Welcome.\n\n" + DOC, "retry.py": "import os\n\n" + RETRY}, "moved", "moved", 0),
        ({"retry.py": RETRY.replace("= 5", "= (\n    5\n)")}, "unchanged", "unchanged", 0),
        ({"retry.py": None}, "unchanged", "orphaned", 2),
        ({"retry.py": None, "net/retry.py": RETRY}, "unchanged", "moved", 0),
        ({"README.md": None}, "orphaned", "skipped", 2),
    ],
)
def test_verdicts_agree_in_the_working_tree_and_in_a_commit(repo, claim, files, doc, code, status):
    repo.write(files)
    (draft,) = repo.hibi("check", status=status)["verdicts"]
    commit = repo.commit()
    (committed,) = repo.hibi("check", "--ref", commit, status=status)["verdicts"]
    assert (draft["doc"], draft["code"], draft["brokenBy"]) == (doc, code, None)
    assert (committed["doc"], committed["code"]) == (doc, code)
    assert committed["brokenBy"] == (commit if status else None)


def test_the_index_is_a_snapshot_of_its_own(repo, claim):
    repo.edit("retry.py", "5", "50")
    assert (repo.state(), repo.state("--staged")) == ("gates", "holds")
    repo.git("add", "-A")
    repo.write({"retry.py": RETRY})
    assert (repo.state(), repo.state("--staged")) == ("holds", "gates")


def test_the_report_says_what_changed_where_and_what_to_type(repo, claim):
    commit = repo.commit({"retry.py": RETRY.replace("5", "50")}, "Retry more")
    report = repo.text("check", status=2)
    for part in ("README.md:3", "retry.py:1", "MAX_RETRIES: 5 -> 50", commit[:10], f"hibi reanchor {claim}"):
        assert part in report
    assert "hibi reanchor" not in repo.text("check", "--no-hints", status=2)
    assert "text-quote" in repo.text("check", "--explain", status=2)


def test_the_recommended_remedy_works_as_printed(repo, claim):
    repo.commit({"retry.py": RETRY.replace("5", "50"), "README.md": DOC.replace("5", "50")})
    remedy = repo.verdict()["remediation"]
    (command,) = (action["command"] for action in remedy["actions"] if action["id"] == remedy["recommended"])
    assert repo.run("sh", "-c", command).returncode == 0
    assert repo.state() == "holds"


def test_fail_on(repo):
    repo.record("retries 5 times", "retry.py::MAX_RETRIES", "--enforcement", "suggested")
    repo.edit("retry.py", "5", "50")
    assert repo.hibi("check")["summary"]["warning"] == 1
    repo.hibi("check", "--fail-on", "warn", status=2)
    repo.hibi("reanchor", "README.md:3", "--enforcement", "enforced", "--force")
    repo.commit()
    repo.edit("retry.py", "50", "6")
    assert repo.hibi("check", "--fail-on", "never")["summary"]["gating"] == 1


def test_doc_and_overview(repo, claim):
    repo.commit({"docs/guide.md": "The pause doubles each time.\n"})
    repo.record("pause doubles", "retry.py::pause", doc="docs/guide.md")
    repo.edit("retry.py", "5", "50")
    assert repo.hibi("check", "--doc", "docs")["summary"]["total"] == 1
    assert "READM.md" in repo.error("check", "--doc", "READM.md")
    overview = repo.check("--overview")["overview"]
    assert {row["path"]: row["summary"]["gating"] for row in overview} == {"README.md": 1, "docs/guide.md": 0}


def test_a_coarse_claim_never_gates(repo):
    repo.hibi("record", "--doc", "README.md", "--doc-quote", "retries 5 times", "--glob", "*.py")
    repo.write({"retry.py": None})
    assert repo.state() == "holds"
    assert repo.hibi("list", "--path", "any.py")["count"] == 1


def test_a_ttl_gates_until_it_is_renewed(repo):
    claim = repo.record("retries 5 times", "retry.py::MAX_RETRIES", "--ttl", "2020-01-01")
    assert (repo.verdict()["expired"], repo.state()) == (True, "gates")
    repo.hibi("reanchor", claim, "--ttl", "2999-01-01")
    assert repo.state() == "holds"


def test_a_clone_without_the_ledger_never_passes(world, repo, claim):
    clone = world.clone(repo, "clone")
    assert "hibi sync --fetch-only" in clone.error("check")
    clone.hibi("sync", "--fetch-only")
    assert clone.state() == "holds"


def test_an_unknown_revision(repo, claim):
    assert "unknown revision: v9" in repo.error("check", "--ref", "v9")
    assert "unknown revision: v9" in repo.error("check", "--since", "v9")


def test_since_reports_only_what_got_worse_whatever_the_files_are_called(repo):
    repo.commit({"résumé 文書.md": "The pause doubles each time.\n", "délai.py": RETRY})
    repo.record()
    new = repo.record("pause doubles", "délai.py::pause", doc="résumé 文書.md")
    repo.commit({"retry.py": RETRY.replace("5", "50")})
    repo.git("switch", "-c", "work")
    repo.commit({"unrelated": "1"})
    assert repo.hibi("check", "--since", "main")["since"]["preexisting"] == 1
    repo.commit({"délai.py": RETRY.replace("2**", "3**")})
    assert [v["assertionId"] for v in repo.hibi("check", "--since", "main", status=2)["verdicts"]] == [new]


def test_list_and_show(repo, claim):
    other = repo.record("time out after", "retry.py::pause")
    repo.edit("retry.py", "5", "50")
    assert repo.run("hibi", "list", "--state", "gating", "--ids-only").stdout.split() == [claim]
    assert repo.run("hibi", "list", "--state", "clean", "--ids-only").stdout.split() == [other]
    for name in (claim, claim[:9], claim[5:10], "README.md:3"):
        assert repo.hibi("show", name)["verdict"]["assertionId"] == claim
    assert "matches 2 claims" in repo.error("show", "asrt_")
    assert "no claim matches" in repo.error("show", "asrt_zz")


@pytest.mark.parametrize(
    "rewritten",
    [
        {"README.md": DOC.replace("The client retries 5 times. It gives up after that.", "No second tries.")},
        {"retry.py": RETRY.replace("MAX_RETRIES = 5", "import os")},
    ],
)
def test_an_old_edition_that_is_kept_beside_a_file_does_not_stand_in_for_it(repo, claim, rewritten):
    repo.commit({"v1/README.md": DOC, "v1/retry.py": RETRY})
    repo.commit(rewritten)
    assert repo.state() == "gates"


def test_a_file_with_no_grammar_is_graded_as_text_and_the_verdict_says_so(repo):
    repo.commit({"client.conf": "retries = 5\n"})
    repo.record(code="client.conf:1")
    for content, gates in (("[client]\nretries = 5\n", False), ("retries = 6\n", True)):
        repo.write({"client.conf": content})
        verdict = repo.verdict()
        assert verdict["gates"] == gates and "graded as text" in " ".join(verdict["notes"])


def test_a_commit_in_an_unknown_encoding_can_be_blamed(repo, claim):
    repo.edit("retry.py", "5", "50")
    repo.git("-c", "i18n.commitEncoding=bogus", "commit", "-a", "-m", "Retry more")
    assert [commit["subject"] for commit in repo.check()["commits"].values()] == ["Retry more"]


def test_the_blame_for_a_moved_sentence_does_not_fall_on_a_look_alike(repo):
    filler = "".join(f"Paragraph {n} is about something else entirely.\n\n" for n in range(60))
    alike = DOC.replace("client retries 5", "server retries 5")
    repo.commit({"README.md": filler + DOC})
    repo.record()
    repo.commit({"README.md": None, "docs/client.md": filler + DOC})
    repo.commit({"docs/server.md": filler.replace("about", "on") + alike})
    broke = repo.commit({"docs/client.md": None})
    assert repo.verdict()["brokenBy"] == broke


def test_much_old_drift_is_blamed_as_recent_drift_is(repo):
    def settings(changed, edition):
        return {"many.py": "".join(f"SETTING_{n} = {n}{edition if n < changed else ''}\n" for n in range(31))}

    repo.commit({"many.md": "".join(f"Setting number {n} is {n}.\n\n" for n in range(31))} | settings(0, 0))
    batch = [{"doc": "many.md", "docLine": 2 * n + 1, "code": f"many.py:{n + 1}"} for n in range(31)]
    repo.hibi("record", "--from-file", "-", input=json.dumps(batch))
    old, *_ = (repo.commit(settings(30, edition)) for edition in range(1, 60))
    recent = repo.commit(settings(31, 1))
    for _ in range(2):
        assert [verdict["brokenBy"] for verdict in repo.check()["verdicts"]] == [old] * 30 + [recent]


def test_old_drift_alone_is_not_reported_as_having_no_claims(repo, claim):
    repo.commit({"retry.py": "MAX_RETRIES = 50\n"})
    assert "nothing got worse" in repo.text("check", "--since", "HEAD")
