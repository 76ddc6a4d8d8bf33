"""Which commit a sentence is read against, and which one is blamed."""

import pytest

CODE = "MAX_RETRIES = 5\n\n\ndef fetch_page(url, timeout=30):\n    return download(url, timeout)\n"
DOC = """# Guide

It retries `MAX_RETRIES` times, which is 5.

Call `fetch_page` to get one page of results.
"""


@pytest.fixture
def repo(world):
    repo = world.init("repo")
    repo.commit({"README.md": DOC, "net.py": CODE}, "Start")
    return repo


def found(repo, *arguments):
    result = repo.hibi("scan", *arguments, status=None)
    assert result["exitCode"] == (2 if result["stale"] else 0)
    return [(row["doc"], row["symbol"], row["commit"]) for row in result["stale"]]


def change(repo, old="= 5", new="= 7"):
    repo.edit("net.py", old, new)
    return repo.commit(message="Change it")


def test_a_finding_has_its_line_evidence_commit_and_new_name(repo):
    start = repo.git("rev-parse", "HEAD")
    commit = change(repo, "fetch_page", "get_one")
    repo.commit({"other.py": "x = 1\n"})
    result = repo.hibi("scan", status=2)
    assert result["stale"] == [
        {
            "doc": "README.md",
            "line": 5,
            "text": "Call `fetch_page` to get one page of results.",
            "kind": "renamed",
            "name": "fetch_page",
            "symbol": "fetch_page",
            "evidence": "fetch_page was probably renamed to get_one",
            "newName": "get_one",
            "oldValue": None,
            "newValue": None,
            "code": {"file": "net.py", "line": None},
            "writtenIn": start,
            "commit": commit,
        }
    ]
    assert result["commits"][commit]["subject"] == "Change it"
    assert found(repo, "--ref", start) == []
    assert not repo.git("for-each-ref", "refs/notes")


@pytest.mark.parametrize(
    ("files", "doc"),
    [
        ({"README.md": DOC.replace("times, ", "times,\n")}, "README.md"),
        ({"README.md": DOC.replace("It retries", "> It *retries*")}, "README.md"),
        ({"README.md": b"\xef\xbb\xbf" + DOC.replace("\n", "\r\n").encode()}, "README.md"),
        ({"README.md": None, "docs/güide one.md": DOC}, "docs/güide one.md"),
        ({"README.md": "# Guide\n", "docs/a.rst": DOC.replace("`MAX", ":data:`MAX")}, "docs/a.rst"),
    ],
)
def test_wrapping_or_moving_is_not_rewording(repo, files, doc):
    commit = change(repo)
    repo.write(files)
    assert found(repo) == [(doc, "MAX_RETRIES", commit)]
    repo.commit()
    assert found(repo) == [(doc, "MAX_RETRIES", commit)]


def test_a_value_is_read_against_the_code_of_its_last_rewording(repo):
    change(repo)
    repo.commit({"README.md": "`MAX_RETRIES` is shared by 5 clients.\n"})
    assert found(repo) == []


def test_a_name_that_was_gone_before_the_page_had_it_is_not_ours(repo):
    change(repo, "fetch_page", "get_one")
    repo.commit()
    repo.commit({"README.md": None})
    repo.commit({"new.md": "Write a `fetch_page` of your own.\n"})
    assert found(repo) == []


def test_an_edit_that_misses_the_stale_name_does_not_hide_it(repo):
    commit = change(repo, "fetch_page", "get_one")
    repo.commit()
    repo.commit({"README.md": DOC.replace("one page", "a page")})
    assert found(repo) == [("README.md", "fetch_page", commit)]


def test_docs_that_were_ahead_of_the_code(repo):
    repo.commit({"a.py": "class Page:\n    size = next(sizes)\n", "api.md": "See `Page.next`.\n"})
    repo.commit({"a.py": "class Page:\n    size = next(sizes)\n\n    def next(self): ...\n"})
    commit = repo.commit({"a.py": "class Page:\n    size = next(sizes)\n"})
    assert found(repo) == [("api.md", "Page.next", commit)]


def test_the_commit_on_a_merged_branch_is_blamed_and_not_a_move_before_it(repo):
    repo.commit({"net.py": None, "lib/net.py": CODE})
    repo.git("switch", "-qc", "side")
    commit = repo.commit({"lib/net.py": CODE.replace("= 5", "= 6")})
    repo.commit({"lib/net.py": CODE.replace("= 5", "= 7")})
    repo.git("switch", "-q", "main")
    repo.commit({"README.md": DOC + "\nMore.\n"})
    repo.git("merge", "-q", "--no-edit", "side")
    assert found(repo) == [("README.md", "MAX_RETRIES", commit)]


def test_a_dropped_export_is_blamed_through_a_merge(repo):
    files = {"pkg/__init__.py": "from .a import load\n", "pkg/a.py": "def load(): ...\n"}
    repo.commit(files | {"api.md": "Call `pkg.load`.\n"})
    repo.git("switch", "-qc", "side")
    commit = repo.commit({"pkg/__init__.py": "VERSION = 1\n"})
    repo.commit({"b.py": ""})
    repo.git("switch", "-q", "main")
    repo.commit({"c.py": ""})
    repo.git("merge", "-q", "--no-edit", "side")
    assert found(repo) == [("api.md", "load", commit)]


def test_a_moved_path_gets_its_new_place_and_an_ignored_one_is_not_stale(repo):
    repo.commit({"bin/run.sh": "true\n", "out/a.js": "1\n", "a.md": "Run `bin/run.sh` for `out/a.js`.\n"})
    repo.commit({"bin/run.sh": None, "tools/run.sh": "true\n", "out/a.js": None, ".gitignore": "out/\n"})
    (row,) = repo.hibi("scan", status=2)["stale"]
    assert (row["kind"], row["newName"]) == ("path", "tools/run.sh")


def test_code_that_left_for_a_project_of_its_own(repo):
    repo.commit({"net.py": "MAX_RETRIES = 5\n"}, "Move paging to its own package")
    assert found(repo) == []


@pytest.mark.parametrize(("code", "count"), [("import wire\n", 0), ("x = 1\n", 1)])
def test_a_bundled_library_that_becomes_a_dependency(repo, code, count):
    repo.commit({"packages/wire/pool.py": "class ProxyPool: ...\n", "a.md": "Returns a `ProxyPool`.\n"})
    repo.commit({"packages/wire/pool.py": None, "a.py": code})
    assert len(found(repo)) == count


def test_a_page_about_another_package(repo):
    repo.commit({"README.md": None, "a.rst": ".. currentmodule:: other\n\nCall :func:`fetch_page`.\n"})
    change(repo, "fetch_page", "get_one")
    assert found(repo) == []


def test_uncommitted_edits(repo):
    repo.edit("net.py", "= 5", "= 7")
    assert found(repo) == [("README.md", "MAX_RETRIES", None)]
    assert "not committed yet" in repo.text("scan", status=2)
    assert found(repo, "--ref", "HEAD") == []
    repo.edit("README.md", "is 5", "is 7")
    assert found(repo) == []


def test_a_repository_with_no_commit(world):
    repo = world.init("new")
    repo.write({"README.md": DOC + "\nSee `no_such_name`.\n", "net.py": CODE})
    result = repo.hibi("scan", "--record")
    assert (result["stale"], len(result["recorded"])) == ([], 2)


def test_a_shallow_clone_says_what_it_cannot_see(world, repo):
    commit = change(repo)
    done = world.clone(repo, "one", "--depth=1").run("hibi", "scan", "--format", "human")
    assert done.returncode == 0 and "git fetch --unshallow" in done.stderr and "shallow" in done.stdout
    assert found(world.clone(repo, "two", "--depth=2")) == [("README.md", "MAX_RETRIES", commit)]


@pytest.mark.parametrize("option", ["--filter=blob:none", "--filter=tree:0", "--bare"])
def test_partial_and_bare_clones(world, repo, option):
    commit = change(repo, "fetch_page", "get_one")
    repo.commit({"README.md": DOC + "\nMore.\n"})
    assert found(world.clone(repo, "clone", option)) == [("README.md", "fetch_page", commit)]


def test_git_settings_do_not_change_the_result(repo):
    commit = change(repo)
    for setting in ("log.showRoot=false", "diff.relative=true", "color.ui=always", "log.diffMerges=off"):
        repo.git("config", *setting.split("="))
    repo.write({"sub/a.txt": ""})
    assert repo.hibi("scan", status=2, cwd="sub")["stale"][0]["commit"] == commit


@pytest.mark.parametrize("package", ["acme", "src/acme"])
def test_a_python_package_needs_no_manifest(repo, package):
    load = "def load_all(): ...\n"
    repo.commit(
        {f"{package}/__init__.py": "", f"{package}/io.py": load, "a.md": "Call `acme.io.load_all`.\n"}
    )
    commit = repo.commit({f"{package}/io.py": "\n", f"{package}/files.py": load})
    assert found(repo) == [("a.md", "load_all", commit)]


def test_no_parameter_is_renamed_to_self(repo):
    method = 'class Frame:\n    def write({}):\n        """:param frame: what to write"""\n'
    repo.commit({"frames.py": method.format("frame")})
    repo.commit({"frames.py": method.format("self")})
    assert [row["newName"] for row in repo.hibi("scan", status=2)["stale"]] == [None]


def test_the_cause_is_found_among_many_edits_of_the_same_word(repo):
    def edit(parameter, count):
        uses = "".join(f"timeout = {number}\n" for number in range(count))
        return repo.commit({"net.py": f"def get({parameter}): ...\n{uses}"})

    repo.commit({"README.md": "Call `get(timeout=3)`.\n", "net.py": "def get(timeout): ...\n"})
    commits = [edit("timeout" if count < 4 else "", count) for count in range(1, 13)]
    assert found(repo) == [("README.md", "get(timeout)", commits[3])]


def test_a_flag_is_not_renamed_to_a_short_one(repo):
    option = 'add_option({}, action="store_true", help="show what would be done")\n'
    repo.commit({"cli.py": option.format('"-d", "--dry"'), "a.md": "Pass `--dry`.\n"})
    repo.commit({"cli.py": option.format('"-p", "--pretend", metavar="DRY"')})
    assert [row["newName"] for row in repo.hibi("scan", status=2)["stale"]] == ["--pretend"]


def test_code_that_became_a_self_contained_package(repo):
    repo.commit({"net.py": "MAX_RETRIES = 5\n"}, "Extract fetching as self-contained package")
    assert found(repo) == []
