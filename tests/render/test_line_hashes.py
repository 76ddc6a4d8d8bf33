"""The expected hashes are those that github/codeql-action gives for the same texts."""

import json

from hibi_git.render.line_hashes import line_hashes


def test_lines_hash_as_on_github():
    assert line_hashes("") == ["c129715d7a2bc9a3:1"]
    assert line_hashes(" a\r\nb\n  \t\tc\r d")[::3] == ["271789c17abda88f:1", "a23a3dc5e078b07b:1"]
    assert line_hashes("Lorem ipsum dolor sit amet.\n" * 10)[5:7] == [
        "a7f2ff13bc495cf2:6",
        "a7f2ff1481e87703:1",
    ]


def test_a_result_has_the_hash_of_its_line_in_the_commit_that_was_read(repo, claim):
    repo.commit({"retry.py": "MAX_RETRIES = 6\n"})
    expected = line_hashes(repo.read("README.md"))[2]
    repo.write({"README.md": "Something else.\n"})
    (run,) = json.loads(repo.run("hibi", "check", "--ref", "HEAD", "--format", "sarif").stdout)["runs"]
    assert run["results"][0]["partialFingerprints"]["primaryLocationLineHash"] == expected
    assert run["tool"]["driver"]["rules"][0]["fullDescription"]["text"]
