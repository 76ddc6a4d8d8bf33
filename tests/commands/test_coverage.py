from tests.world import DOC

PAGE = """# Guide

One is the first. Two comes
after it.

- An item. It has two sentences.

| Key | Default |
|---|---|
| retries | five times |

```sh
make all

make test
```
"""


def test_each_sentence_heading_item_row_and_block_is_a_region(repo):
    repo.commit({"guide.md": PAGE})
    id = repo.record("Two comes after it", doc="guide.md")
    repo.record("retries | five times", doc="guide.md")
    result = repo.hibi("coverage", "--doc", "guide.md")
    assert [(one["kind"], one["line"], one["covered"]) for one in result["regions"]][:-1] == [
        ("heading", 1, False),
        ("sentence", 3, False),
        ("sentence", 3, True),
        ("list-item", 6, False),
        ("table-row", 8, False),
        ("table-row", 10, True),
    ]
    assert result["regions"][2]["claimIds"] == [id] and result["regions"][-1]["kind"] == "code-block"
    assert (result["covered"], result["uncovered"], result["coverageRatio"]) == (2, 5, 2 / 7)
    assert "2 of 7 regions covered (28%)" in repo.text("coverage", "--doc", "guide.md")


def test_with_no_doc_it_reads_every_document_but_no_licence_script_or_unreadable_file(repo, claim):
    others = {"LICENSE.md": DOC, "scripts/install": "#!/bin/sh\nmake all\n", "bad.md": b"\xff"}
    repo.commit({"docs/guide.md": PAGE, **others})
    result = repo.hibi("coverage")
    assert [(one["path"], one["covered"]) for one in result["documents"]] == [
        ("README.md", 1),
        ("docs/guide.md", 0),
    ]
    assert repo.hibi("coverage", "--doc", ".", cwd="docs")["summary"]["regions"] == 7
    assert len(repo.hibi("coverage", "--ref", "HEAD~")["documents"]) == 1
    assert "not UTF-8" in repo.error("coverage", "--doc", "bad.md")
    assert "absent.md is not in" in repo.error("coverage", "--doc", "absent.md")


def test_only_a_sentence_that_holds_is_covered_and_a_banner_is_no_region(repo):
    repo.commit({"README.md": "The client retries 5 times.\n"})
    id = repo.record()
    repo.edit("retry.py", "= 5", "= 6")
    repo.check("--write")
    repo.hibi("coverage", "--fail-uncovered")
    repo.write({"README.md": "The client retries 6 times.\n"})
    repo.hibi("coverage", "--fail-uncovered", status=2)
    repo.git("checkout", ".")
    repo.hibi("retire", id)
    assert repo.hibi("coverage")["covered"] == 0
