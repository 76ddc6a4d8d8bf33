import os

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from hibi_git.commands.check import Options, check
from hibi_git.workspace import Workspace
from tests.world import DOC, RETRY


def stale(repo):
    repo.edit("retry.py", "= 5", "= 50")


def write(repo, *arguments):
    return {one["path"]: one["change"] for one in repo.check("--write", *arguments)["banners"]}


def test_a_banner_comes_stays_and_goes_and_changes_no_verdict(repo, claim):
    assert write(repo) == {}
    stale(repo)
    written = repo.check("--write")
    html = MarkdownIt().render(repo.read("README.md"))
    visible = html[html.index("<blockquote>") : html.index("</blockquote>")]
    assert "[!WARNING]" in visible and "<li>&quot;The client retries 5 times.&quot;" in visible
    after = repo.verdict()
    line = after["locations"]["doc"]["line"]
    assert (
        after["locations"] == written["verdicts"][0]["locations"]
        and after["notes"] == written["verdicts"][0]["notes"]
    )
    assert repo.read("README.md").splitlines()[line - 1].startswith("The client") and write(repo) == {}
    repo.write({"retry.py": RETRY})
    assert "Banner removed: README.md" in repo.text("check", "--write")
    assert repo.git("status", "--porcelain") == ""


def test_another_clone_removes_it_after_the_page_was_renamed_and_its_claim_retired(world, repo, claim):
    stale(repo)
    write(repo)
    repo.commit()
    clone = world.clone(repo, "clone")
    clone.hibi("sync", "--fetch-only")
    clone.hibi("retire", claim)
    clone.git("mv", "README.md", "GUIDE.md")
    assert write(clone) == {"GUIDE.md": "removed"} and clone.read("GUIDE.md") == DOC


def test_a_closed_document_names_its_successor_and_doc_narrows_what_is_written(repo, claim):
    repo.commit({"old.rst": "Old\n===\n"})
    repo.hibi("archive", "--doc", "old.rst", "--successor", "README.md")
    stale(repo)
    assert write(repo, "--doc", "README.md") == {"README.md": "added"}
    assert write(repo, "--since", "HEAD") == {"old.rst": "added"}
    assert "archived" in repo.read("old.rst") and "Read README.md instead" in repo.read("old.rst")


def test_pristine_pages_and_banners_of_another_nonce_are_left_alone(repo, claim):
    quoted = "<!-- HIBI:BEGIN v1 theirs -->\nOld.\n<!-- HIBI:END v1 theirs -->\n"
    ours = "<!-- HIBI:BEGIN v1 abc -->\nOld.\n<!-- HIBI:END v1 abc sha=12ab -->\n\nText.\n"
    config = '\ufeff{"version": "v2", "nonce": "abc",\r\n"pristine": ["READ*"]}'
    repo.commit({".claims/config.json": config, "quote.md": quoted, "ours.md": ours})
    stale(repo)
    assert write(repo) == {"ours.md": "removed"} and repo.read("ours.md") == "Text.\n"


@pytest.mark.skipif(os.name == "nt", reason="needs modes and links")
def test_the_mode_is_kept_and_no_link_is_followed(world, repo, claim):
    (repo.path / "README.md").chmod(0o750)
    stale(repo)
    assert write(repo) and (repo.path / "README.md").stat().st_mode & 0o777 == 0o750
    repo.write({"README.md": None})
    (world.root / "outside.md").write_text(DOC)
    (repo.path / "README.md").symlink_to(world.root / "outside.md")
    assert write(repo) == {} and (world.root / "outside.md").read_text() == DOC


def test_only_the_working_tree_is_written(repo, claim):
    assert "working tree" in repo.error("check", "--write", "--ref", "HEAD")


@settings(max_examples=25, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(
    head=st.sampled_from(["", "\ufeff", "---\r\ntitle: é\r\n---\r\n", "\ufeff+++\na = 1\n+++\n\n", "\r\n\n"]),
    tail=st.lists(st.sampled_from(["\n", "\r\n", "\r", "字😀", " ", "```", "<!--", "HIBI:END v1 x"])).map(
        "".join
    ),
)
def test_writing_and_removing_restores_the_exact_bytes(repo, claim, monkeypatch, head, tail):
    monkeypatch.chdir(repo.path)
    repo.write({"README.md": head + DOC + tail})
    for code, expected in (
        (RETRY.replace("5", "6"), ["added"]),
        (RETRY.replace("5", "6"), []),
        (RETRY, ["removed"]),
    ):
        repo.write({"retry.py": code})
        assert [one.change for one in check(Workspace(repo.path), Options(write=True)).banners] == expected
    assert repo.read("README.md") == head + DOC + tail


def test_a_banner_that_lists_our_claim_is_ours_after_the_nonce_has_changed(repo, claim):
    stale(repo)
    write(repo)
    repo.write({".claims/config.json": '{"nonce": "abc"}'})
    assert write(repo) == {"README.md": "updated"}
    assert repo.read("README.md").count("HIBI:BEGIN") == 1


def test_only_a_run_of_its_verifier_clears_a_refuted_claim(repo):
    pin = "--doc", "README.md", "--doc-quote", "retries 5 times", "--code", "retry.py::MAX_RETRIES"
    repo.hibi("record", *pin, "--verifier", "command:git cat-file -e HEAD:mended")
    assert write(repo, "--run-verifiers") == {"README.md": "added"}
    assert write(repo) == {}
    repo.git("checkout", "README.md")
    assert write(repo) == {} and write(repo, "--run-verifiers") == {"README.md": "added"}
    repo.commit({"mended": ""})
    assert write(repo, "--run-verifiers") == {"README.md": "removed"}


def test_a_replacement_throughout_the_file_leaves_nothing_of_the_banner(repo, claim):
    before = repo.read("README.md")
    repo.write({"retry.py": "MAX_RETRIES = 50\n"})
    repo.hibi("check", "--write", status=2)
    repo.edit("README.md", "5 times", "50 times")
    repo.hibi("check", "--write", status=2)
    repo.hibi("reanchor", claim)
    repo.hibi("check", "--write")
    assert repo.read("README.md") == before.replace("5 times", "50 times")


def test_a_correction_that_is_typed_into_the_listed_sentence_is_kept(repo, claim):
    repo.write({"retry.py": "MAX_RETRIES = 50\n"})
    repo.hibi("check", "--write", status=2)
    repo.edit("README.md", '"The client retries 5 times."', '"The client retries 50 times now."')
    for _ in range(2):
        repo.hibi("check", "--write", status=2)
        assert repo.read("README.md").count("retries 50 times now") == 1
    repo.edit("README.md", "5 times. It", "50 times. It")
    repo.hibi("reanchor", claim)
    repo.hibi("check", "--write")
    assert "50 times now" in repo.read("README.md") and "5 times" not in repo.read("README.md")
