import pytest

from tests.world import DOC

NEW = "A page about something else.\n"


def lifecycles(repo, *arguments):
    return {document["path"]: document["lifecycle"] for document in repo.check(*arguments)["documents"]}


def test_supersede_moves_what_it_can_and_names_the_rest(repo, claim):
    stranded = repo.record("time out after", "retry.py::pause")
    before = repo.git("rev-parse", "HEAD")
    repo.commit({"GUIDE.md": "# Guide\n\nThe client retries 5 times.\n"})
    result = repo.hibi("supersede", "--from", "README.md", "--to", "GUIDE.md")
    assert [[one["claimId"] for one in result[key]] for key in ("moved", "stranded")] == [[claim], [stranded]]
    assert lifecycles(repo) == {"GUIDE.md": "active", "README.md": "superseded"}
    assert lifecycles(repo, "--ref", before) == {"README.md": "active"}
    assert repo.run("hibi", "list", "--state", "stranded", "--ids-only").stdout.split() == [stranded]


def test_supersede_does_not_attest_drifted_code(repo, claim):
    repo.edit("retry.py", "5", "6")
    repo.commit({"GUIDE.md": "The client retries 5 times.\n"})
    assert repo.hibi("supersede", "--from", "README.md", "--to", "GUIDE.md")["moved"] == []
    assert repo.state() == "gates"


def test_archiving_can_be_revoked(repo, claim):
    result = repo.hibi("archive", "--doc", "README.md")
    assert ([one["claimId"] for one in result["stranded"]], lifecycles(repo)) == (
        [claim],
        {"README.md": "archived"},
    )
    repo.hibi("revoke", result["eventId"])
    assert lifecycles(repo) == {"README.md": "active"}


def test_a_branch_that_supersedes_leaves_the_trunk_alone(repo, claim):
    repo.git("switch", "-c", "work")
    repo.commit({"GUIDE.md": "The client retries 5 times.\n"})
    repo.hibi("supersede", "--from", "README.md", "--to", "GUIDE.md")
    assert lifecycles(repo, "--ref", "main") == {"README.md": "active"}
    repo.git("switch", "main")
    repo.git("merge", "--squash", "work")
    repo.commit()
    assert lifecycles(repo)["README.md"] == "superseded"


def test_bad_documents(repo, claim):
    assert "gone.md" in repo.error("archive", "--doc", "gone.md")
    assert "gone.md" in repo.error("supersede", "--from", "README.md", "--to", "gone.md")
    assert "itself" in repo.error("supersede", "--from", "README.md", "--to", "README.md")


def closed(repo, *arguments):
    return {path: state for path, state in lifecycles(repo, *arguments).items() if state != "active"}


@pytest.mark.parametrize("final", [DOC + "Deprecated.\nSee elsewhere.\n", DOC + "Obsolete.\n", DOC])
def test_an_archive_on_the_trunk_outlasts_whatever_becomes_of_an_edit(repo, claim, final):
    repo.write({"README.md": DOC + "Deprecated.\n"})
    repo.hibi("archive", "--doc", "README.md")
    repo.commit({"README.md": final})
    assert closed(repo) == {"README.md": "archived"}


@pytest.mark.parametrize("path", ["README.md", "old.md"])
def test_an_archive_on_a_branch_arrives_with_its_edit_and_no_other(repo, claim, path):
    repo.git("switch", "-c", "work")
    repo.write({"README.md": DOC + "Deprecated.\n"})
    repo.hibi("archive", "--doc", "README.md")
    repo.commit({"README.md": None} | {path: DOC + "Deprecated.\nSee elsewhere.\n"})
    assert closed(repo) == {path: "archived"}
    repo.git("switch", "main")
    repo.commit({"README.md": DOC.replace("# Client", "# The client")})
    assert closed(repo) == {}
    repo.git("merge", "--squash", "work")
    repo.commit()
    assert closed(repo) == {path: "archived"}


@pytest.mark.parametrize("commit_between", [False, True])
def test_a_lifecycle_follows_its_document(repo, claim, commit_between):
    repo.hibi("archive", "--doc", "README.md")
    repo.git("mv", "README.md", "old.md")
    if commit_between:
        repo.commit()
    repo.write({"README.md": NEW})
    assert closed(repo) == {"old.md": "archived"}
    repo.commit()
    assert repo.run("hibi", "list", "--state", "stranded", "--ids-only").stdout.split() == [claim]
    repo.commit({"old.md": "All of this is history.\n"})
    repo.git("mv", "old.md", "older.md")
    repo.commit()
    assert closed(repo) == {"older.md": "archived"}
    repo.hibi("supersede", "--from", "older.md", "--to", "README.md")
    assert closed(repo) == {"older.md": "superseded"}


@pytest.mark.parametrize(("content", "expected"), [(NEW, {}), (DOC + "More.\n", {"README.md": "archived"})])
def test_a_deleted_document_keeps_its_lifecycle_only_if_it_is_restored(repo, claim, content, expected):
    repo.hibi("archive", "--doc", "README.md")
    repo.commit({"README.md": None})
    assert closed(repo) == {"README.md": "archived"}
    repo.commit({"README.md": content})
    assert closed(repo) == expected


def test_a_successor_is_followed_and_never_taken_for_the_old_document(repo, claim):
    repo.write({"GUIDE.md": DOC})
    repo.hibi("supersede", "--from", "README.md", "--to", "GUIDE.md")
    repo.commit({"README.md": None})
    assert closed(repo) == {"README.md": "superseded"}
    repo.git("mv", "GUIDE.md", "MANUAL.md")
    repo.commit()
    assert closed(repo) == {"README.md": "superseded"}
    assert [one.get("successor") for one in repo.check()["documents"]] == [None, "MANUAL.md"]
