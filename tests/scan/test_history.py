"""Which commit a sentence is read against, and which one is blamed."""

import pytest

CODE = "MAX_RETRIES = 5\n\n\ndef fetch_page(url, timeout=30):\n    return download(url, timeout)\n"
DOC = """# Guide

The default of `MAX_RETRIES` is 5.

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
            "evidence": "fetch_page is no longer in the code; it is probably get_one now",
            "newName": "get_one",
            "oldValue": None,
            "newValue": None,
            "code": {"file": "net.py", "line": None},
            "writtenIn": start,
            "commit": commit,
            "fact": "name",
            "cause": result["stale"][0]["cause"],
            "story": "drifted",
            "proposal": {
                "file": "README.md",
                "line": 5,
                "old": "Call `fetch_page` to get one page of results.",
                "new": "Call `get_one` to get one page of results.",
                "certain": False,
            },
        }
    ]
    assert result["commits"][commit]["subject"] == "Change it"
    assert found(repo, "--ref", start) == []
    assert not repo.git("for-each-ref", "refs/notes")


@pytest.mark.parametrize(
    ("files", "doc"),
    [
        ({"README.md": DOC.replace("of ", "of\n")}, "README.md"),
        ({"README.md": DOC.replace("The default", "> The *default*")}, "README.md"),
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


def test_what_was_never_true_is_blamed_on_its_writing(repo):
    commit = repo.commit({"README.md": DOC.replace("is 5", "is 4")})
    repo.commit({"net.py": CODE + "\nOTHER = 1\n"})
    (row,) = repo.hibi("scan", status=2)["stale"]
    assert (row["story"], row["commit"], row["writtenIn"]) == ("never-true", commit, commit)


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


@pytest.mark.parametrize(("needs", "count"), [('"wire"', 0), ("", 1)])
def test_a_bundled_library_that_becomes_a_dependency(repo, needs, count):
    manifest = '[project]\nname = "net"\ndependencies = [{}]\n'
    files = {"wire/pool.py": "class ProxyPool: ...\n", "a.md": "Returns a `ProxyPool`.\n"}
    repo.commit(files | {"pyproject.toml": manifest.format("")})
    repo.commit({"wire/pool.py": None, "pyproject.toml": manifest.format(needs)})
    assert len(found(repo)) == count


@pytest.mark.parametrize(("page", "count"), [("design.md", 0), ("AGENTS.md", 6)])
def test_a_page_that_outlived_its_names_is_a_record_of_the_past(repo, page, count):
    def code(first):
        return "".join(f"def step_{name}(): ...\n" for name in "abcdef"[first:])

    text = "".join(f"Call `step_{name}`.\n\n" for name in "abcdef")
    repo.commit({page: text, "steps.py": code(0)})
    for first in (2, 4, 6):
        repo.commit({"steps.py": code(first)})
    assert len(found(repo)) == count
    assert ("record of the past" in repo.run("hibi", "scan").stderr) == (not count)
    repo.write({page: text + "More.\n"})
    assert len(found(repo)) == 6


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
    repo.edit("net.py", "= 5", "= 7")
    assert found(repo) == [("README.md", "MAX_RETRIES", None)]


def test_a_shallow_clone_has_every_finding_that_needs_no_history(world, repo):
    repo.edit("net.py", "= 5", "= 7")
    commit = change(repo, "fetch_page", "get_one")
    one = world.clone(repo, "one", "--depth=1")
    assert found(one) == [("README.md", "MAX_RETRIES", None)]
    done = one.run("hibi", "scan", "--format", "human")
    assert "git fetch --unshallow" in done.stderr and "before this shallow clone begins" in done.stdout
    one.git("fetch", "-q", "--deepen=1")
    assert found(one) == [("README.md", "MAX_RETRIES", commit), ("README.md", "fetch_page", commit)]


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
    assert [commit for _, _, commit in found(repo)] == [commits[3]]


def test_one_rename_in_many_functions_is_one_finding(repo):
    code = "".join(f'def {name}(opts):\n    """:param opts: how"""\n' for name in ("pull", "push"))
    repo.commit({"git.py": code})
    repo.commit({"git.py": code.replace("(opts)", "(options)")})
    summary = repo.hibi("scan", status=2)["summary"]
    assert (summary["stale"], summary["findings"]) == (2, 1)
