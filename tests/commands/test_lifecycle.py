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
