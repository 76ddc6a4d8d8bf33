import os
import subprocess
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest
from rich.cells import cell_len

from hibi_git.render.diff import code_diff, sentence_diff
from tests.world import DOC, RETRY

HOSTILE = "</pre></text><script>alert(1)</script> [bold]&amp; \x1b[2J \uffff"


@pytest.fixture
def reports(repo):
    """A stale claim, with markup in its sentence, code, file name and commit."""
    doc = (
        DOC.replace("5 times", f"5 times {HOSTILE.replace('<', '`<').replace('>', '>`')}")
        + "長い行です " * 60
    )
    repo.commit({"a&b.md": doc, "retry.py": RETRY})
    claim = repo.record(doc="a&b.md")
    repo.commit({"retry.py": RETRY.replace("= 5", f"= {'9' * 300} + len('''{HOSTILE}''')")}, HOSTILE)
    return [("log", claim), ("blame", "a&b.md"), ("history",)]


def test_blame_gives_state_commit_author_and_age(repo, claim):
    holding = repo.record("time out after", "retry.py::pause")
    gone = repo.record("gives up after", "retry.py::pause")
    broke = repo.commit({"retry.py": RETRY.replace("= 5", "= 50")}, "Retry more")
    repo.world.clock += 3 * 86_400
    cut = repo.commit({"README.md": DOC.replace(" It gives up after that.", "").replace("\n", "\r\n")})
    result = repo.hibi("blame", "README.md", "--ref", cut)
    rows = [(one["assertionId"], one["state"], one["brokenBy"]) for one in result["claims"]]
    assert rows == [(claim, "stale", broke), (holding, "holding", None), (gone, "stale", cut)]
    assert result["claims"][0]["extent"] == {"line": 3, "column": 0, "endLine": 3, "endColumn": 27}
    wide = repo.text("blame", "README.md", "--ref", cut, env={"COLUMNS": "200"})
    (row,) = [row for row in wide.splitlines() if "The client retries" in row]
    assert row.split()[:6] == ["✗", "stale", broke[:8], "Dev", "3", "days"]
    narrow = repo.text("blame", "README.md", "--ref", cut, env={"COLUMNS": "80"})
    assert f"{broke[:8]} Dev, 3 days ago" in narrow and "It gives up after that." in narrow
    assert {one["state"] for one in repo.hibi("blame", "README.md", "--ref", f"{broke}^")["claims"]} == {
        "holding"
    }


@pytest.mark.parametrize("width", [80, 200])
def test_reports_fit_the_terminal(repo, reports, width):
    for report in reports:
        text = repo.text(*report, env={"COLUMNS": str(width)})
        assert max(map(cell_len, text.splitlines())) <= width
        assert "\x1b" not in text and "[bold" in text


def test_an_ascii_locale_gets_ascii(repo, claim):
    repo.commit({"retry.py": RETRY.replace("= 5", "= 50")}, "A long subject " * 10)
    for report in (("log", claim), ("blame", "README.md"), ("history",)):
        text = repo.text(*report, env={"LC_ALL": "C"})
        assert text.isascii() and "?" not in text


def test_saved_files_are_self_contained_and_keep_text_as_text(repo, reports):
    class Page(HTMLParser):
        def handle_starttag(self, tag, attributes):
            assert tag not in ("script", "link", "img", "a") and not {"src", "href"} & dict(attributes).keys()

    for report in reports:
        assert repo.hibi(*report, "--html", "out.html", "--svg", "out.svg")["saved"] == [
            "out.html",
            "out.svg",
        ]
        Page().feed(page := repo.read("out.html"))
        assert "&lt;script&gt;" in page and "url(" not in page and "\x1b" not in page
        picture = ElementTree.fromstring(repo.read("out.svg"))
        assert {one.tag.partition("}")[2] for one in picture.iter()} <= {
            "svg",
            "rect",
            "text",
            "path",
            "title",
        }
        assert "<script>" in "".join(picture.itertext())


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(
    ("pager", "lines", "paged"),
    [("sed s/^/PAGED/", 5, True), ("sed s/^/PAGED/", 99, False), ("no-such", 5, False)],
)
def test_a_terminal_pages_what_does_not_fit(repo, claim, pager, lines, paged):
    ours, theirs = os.openpty()
    environment = os.environ | {"GIT_PAGER": pager, "LINES": str(lines), "COLUMNS": "80", "TERM": "xterm"}
    subprocess.run(["hibi", "blame", "README.md"], cwd=repo.path, env=environment, stdout=theirs, check=True)
    shown = os.read(ours, 1 << 16).decode()
    os.close(ours), os.close(theirs)
    assert "Requests time out" in shown and ("PAGED" in shown) == paged


def highlighted(rows):
    return [row.plain[span.start : span.end] for row in rows for span in row.spans]


def test_a_diff_highlights_the_words_that_differ():
    rows = code_diff("    def f(a=5):\n        return a", "def f(a=50):\n    return a", 40)
    assert [row.plain for row in rows] == ["- def f(a=5):", "+ def f(a=50):", "      return a"]
    assert highlighted(rows) == ["5", "50"]


def test_a_change_at_the_end_of_a_long_line_is_shown():
    rows = sentence_diff("word " * 200 + "five", "word " * 200 + "seven", 40)
    assert highlighted(rows) == ["five", "seven"] and max(row.cell_len for row in rows) <= 40


def test_a_long_removal_does_not_hide_what_came():
    rows = code_diff("\n".join(f"old_{number}" for number in range(50)), "new", 40, limit=6)
    assert [row.plain for row in rows[-2:]] == ["+ new", "... 45 more changed lines"]


def test_each_report_says_which_claims_need_a_resolver(repo, claim):
    custom = repo.record("time out after", "retry.py::pause", "--selector", '{"kind": "limit"}')
    history = repo.hibi("history", "--svg", "h.svg")
    assert [one["assertionId"] for one in history["leftOut"]] == [custom] and custom in repo.read("h.svg")
    assert [one["assertionId"] for one in history["claims"]] == [claim]
    assert [one["state"] for one in repo.hibi("blame", "README.md")["claims"]] == ["holding", "ungraded"]
    assert repo.hibi("log", custom)["state"] == "ungraded"
    for report in (("history",), ("blame", "README.md"), ("log", custom)):
        assert "a resolver" in (text := repo.text(*report)) and custom in text
    broke = repo.commit({"retry.py": RETRY.replace("2**", "3**")})
    stale = repo.hibi("blame", "README.md")["claims"][1]
    assert (stale["state"], stale["brokenBy"]) == ("stale", broke)


def test_a_saved_blame_does_not_overwrite_its_document(repo, claim):
    assert "would overwrite README.md" in repo.error("blame", "README.md", "--html", "./README.md")
