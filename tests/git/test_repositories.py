"""Hibi works wherever git does, and reads settings as git does."""

import os
import subprocess
import unicodedata

import pytest

from hibi_git.commands.check import Options, check
from hibi_git.git import Repository, history
from hibi_git.workspace import Workspace
from tests.world import DOC, RETRY

STALE = RETRY.replace("5", "50")
GIT_VERSION = tuple(map(int, subprocess.check_output(["git", "version"]).split()[2].split(b".")[:2]))
NEEDS_REFTABLE = pytest.mark.skipif(GIT_VERSION < (2, 45), reason="needs git 2.45")


@pytest.mark.parametrize(
    "option", ["--object-format=sha256", pytest.param("--ref-format=reftable", marks=NEEDS_REFTABLE)]
)
def test_a_claims_life_where_libgit2_cannot_go(world, option):
    repo, server = world.init("repo", option), world.init("server.git", "--bare", option)
    repo.commit({"README.md": DOC, "retry.py": RETRY})
    repo.git("remote", "add", "origin", server.url)
    repo.git("push", "-u", "origin", "main")
    claim = repo.record()
    assert repo.hibi("sync")["pushed"] == 1
    server.hibi("hooks", "install", "pre-receive")
    breaker = repo.commit({"retry.py": STALE})
    assert repo.verdict()["brokenBy"] == repo.hibi("history")["breakers"][0]["commit"] == breaker
    assert claim in repo.run("git", "push").stderr and server.state() == "holds"
    repo.hibi("review", "--fix")
    repo.commit()
    repo.hibi("sync")
    repo.git("push")
    repo.git("fsck", "--strict")
    assert server.state() == "holds"


def test_a_branch_named_like_the_ledger_is_not_the_ledger(world):
    repo = world.init("repo", "--object-format=sha256")
    repo.commit({"README.md": DOC})
    repo.git("branch", "refs/notes/hibi")
    assert "no ledger" in repo.error("check")


@pytest.mark.parametrize(
    "command", [("update-index", "--split-index"), ("sparse-checkout", "set", "--sparse-index", "lib")]
)
def test_an_index_that_is_split_or_sparse(repo, claim, command):
    repo.commit({"lib/a.py": "A = 1\n", "far/b.py": "B = 1\n"})
    repo.git(*command)
    repo.write({"retry.py": STALE, "lib/new.py": "NEW = 1\n"})
    assert repo.state() == "gates"
    repo.hibi("review", "--fix")
    repo.record("time out after", "lib/new.py::NEW")
    assert repo.check()["summary"]["clean"] == 2


def test_a_file_name_that_is_not_utf8(repo, claim):
    odd = os.fsdecode(b"caf\xe9")
    repo.commit({f"{odd}.md": "See `retry.py` and [it](gone.md).\n", f"{odd}.py": "X = 1\n"})
    repo.write({"retry.py": None, f"{odd}2.py": RETRY})
    assert repo.state() == "holds"
    repo.commit()
    for command in (["scan"], ["coverage"], ["log", claim], ["history"], ["check", "--write"], ["list"]):
        for format in ("json", "human"):
            done = repo.run("hibi", *command, "--format", format)
            assert done.returncode in (0, 2), done.stderr
    assert "not UTF-8" in repo.error("reanchor", claim)


def test_settings_come_from_wherever_git_takes_them(world, repo, claim):
    repo.git("branch", "stable")

    def trunk(*before, **options):
        said = repo.run("git", *before, "hibi", "doctor", "--format", "human", **options).stdout
        return said.partition("the trunk is ")[2].split()[0]

    assert trunk() == "refs/heads/main"
    assert trunk("-c", "hibi.trunk=stable") == "stable"
    counted = {"GIT_CONFIG_COUNT": "1", "GIT_CONFIG_KEY_0": "HIBI.Trunk", "GIT_CONFIG_VALUE_0": "stable"}
    assert trunk(env=counted) == "stable"
    (world.root / "more").write_text("[hibi]\ntrunk = stable\n")
    repo.git("remote", "add", "origin", "/nowhere/x.git")
    repo.git("config", "includeIf.hasconfig:remote.*.url:/nowhere/**.path", world.root / "more")
    assert trunk() == "stable"


def test_another_users_repository_opens_when_git_opens_it(repo, claim):
    foreign = {"GIT_TEST_ASSUME_DIFFERENT_OWNER": "1"}
    assert "safe.directory" in repo.error("check", env=foreign)
    allowed = {"GIT_CONFIG_COUNT": "1", "GIT_CONFIG_KEY_0": "safe.directory", "GIT_CONFIG_VALUE_0": "*"}
    assert repo.hibi("check", env=foreign | allowed)["summary"]["clean"] == 1


@pytest.mark.parametrize("start", ["tree", "."])
def test_a_working_tree_apart_from_its_git_directory(world, repo, claim, start):
    bare = world.clone(repo, "store.git", "--mirror")
    tree = world.root / "tree"
    tree.mkdir()
    git = "git", f"--git-dir={os.path.relpath(bare.path, world.root / start)}", f"--work-tree={tree}"
    assert repo.run(*git, "checkout", "-f", "main", cwd=f"../{start}").returncode == 0
    assert repo.run(*git, "hibi", "check", cwd=f"../{start}").returncode == 0
    (tree / "retry.py").write_text(STALE)
    assert repo.run(*git, "hibi", "check", "--doc", "README.md", cwd=f"../{start}").returncode == 2


def test_the_gate_where_bare_repositories_must_be_named(world, repo, claim):
    server = world.clone(repo, "server.git", "--mirror")
    repo.git("config", "--global", "safe.bareRepository", "explicit")
    assert "--git-dir" in server.run("hibi", "hooks", "install", "pre-receive").stderr
    repo.git(f"--git-dir={server.path}", "hibi", "hooks", "install", "pre-receive", cwd="..")
    repo.commit({"other": "1"})
    repo.git("push", server.url, "main")
    repo.commit({"retry.py": STALE})
    assert claim in repo.run("git", "push", server.url, "main").stderr


def test_authors_are_named_as_the_mailmap_says(repo, claim):
    breaker = repo.commit({"retry.py": STALE, ".mailmap": "Proper Name <dev@example.com>\n"})
    assert repo.check()["commits"][breaker]["author"] == "Proper Name"


def test_replace_refs_change_no_verdict(repo, claim):
    good = repo.git("rev-parse", "HEAD")
    repo.git("replace", repo.commit({"retry.py": STALE}), good)
    assert repo.state("--ref", "HEAD") == "gates"


@pytest.mark.parametrize(
    ("setting", "tracked", "typed"),
    [
        ("core.ignoreCase", "Guide.md", "guide.MD"),
        ("core.precomposeUnicode", "café.md", unicodedata.normalize("NFD", "café.md")),
    ],
)
def test_a_path_is_stored_as_git_spells_it(repo, setting, tracked, typed):
    """A second name for the file, which git does not list, stands in for such a file system."""
    repo.commit({tracked: DOC})
    repo.git("config", setting, "true")
    if not (repo.path / typed).exists():
        os.link(repo.path / tracked, repo.path / typed)
        repo.write({".git/info/exclude": typed})
    repo.record(doc=typed)
    assert repo.verdict("--ref", "HEAD", "--doc", typed)["locations"]["doc"]["file"] == tracked


def test_one_workspace_follows_commits_and_edits_from_any_directory(repo, claim):
    workspace = Workspace(repo.path)

    def asked():
        result = check(workspace, Options(doc="README.md"))
        return result.ref, result.summary.gating

    assert asked() == (repo.git("rev-parse", "HEAD"), 0)
    breaker = repo.commit({"retry.py": STALE})
    assert asked() == (breaker, 1)
    repo.write({"retry.py": RETRY})
    assert asked() == (breaker, 0)
    repo.write({"retry.py": STALE})
    repo.hibi("review", "--fix")
    assert asked() == (breaker, 0)


def test_a_server_can_have_its_pattern_in_the_ledgers_messages(repo):
    repo.git("config", "hibi.commitMessage", "chore(docs): {} [DOC-1]")
    repo.record()
    assert repo.git("log", "-1", "--format=%s", "refs/notes/hibi") == "chore(docs): Record 1 claim [DOC-1]"


def test_the_common_ancestor_of_many_commits(repo):
    repo.commit()
    fork, tips = repo.commit(), []
    for name in "abc":
        repo.git("switch", "-c", name, fork)
        tips.append(repo.commit({name: name}))
    repo.git("switch", "--orphan", "apart")
    apart, opened = repo.commit(), Repository(repo.path)
    asked = [], tips[:1], tips[:2], tips, [*tips, apart]
    assert [history.common_ancestor(opened, one) for one in asked] == [None, tips[0], fork, fork, None]
