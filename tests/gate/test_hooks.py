"""The installer, and the hooks of a clone."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
import yaml

from tests.gate.pushing import NOTES, accepted, break_code, mend, rejected, script
from tests.world import DOC

PROJECT = Path(__file__).parents[2]
PROBLEMS = (
    "import pathlib; from hibi_git import git, hooks\n"
    "print(*(' | '.join(p) for p in hooks.problems(git.Repository(pathlib.Path()))))"
)


def outcome(repo, *arguments, **options):
    return [hook["outcome"] for hook in repo.hibi("hooks", *arguments, **options)["hooks"]]


def problems(repo):
    done = repo.run(sys.executable, "-c", PROBLEMS)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def commit(repo, *options, **more):
    done = repo.run("git", "commit", "-am", "Work", "--allow-empty", *options, **more)
    return done.returncode == 0, done.stderr


def test_a_foreign_hook_is_kept_and_put_back(repo, claim):
    hook, text = repo.path / ".git/hooks/pre-commit", f"#!{sys.executable}\nprint('foreign')\n"
    script(hook, text)
    assert outcome(repo, "uninstall", "pre-commit") == ["absent"]
    assert outcome(repo, "install", "pre-commit", "pre-push") == ["installed", "installed"]
    assert outcome(repo, "install", "pre-commit") == ["unchanged"]
    passed, said = commit(repo)
    assert passed and said.count("foreign") == 1 and "1 clean" in said
    assert outcome(repo, "uninstall", "pre-commit", "pre-push") == ["removed", "removed"]
    assert hook.read_text() == text and os.access(hook, os.X_OK)
    assert [place.name for place in hook.parent.iterdir() if place.suffix != ".sample"] == ["pre-commit"]


@pytest.mark.parametrize(
    "text",
    [
        '#!/usr/bin/env sh\n. "$(dirname "$0")/$(basename "$0").steps"\n',
        '#!/bin/bash\nif [[ ${BASH_SOURCE[0]} == "$0" ]]; then echo ran; exit 3; fi\n',
        '#!/bin/sh\n[ -n "$BASH" ] || exec bash "$0" "$@"\necho ran; exit 3\n',
        "echo ran; exit 3\n",
    ],
)
def test_a_foreign_hook_still_finds_its_work(repo, claim, text):
    repo.git("config", "core.hooksPath", "tools/hooks")
    script(repo.path / "tools/hooks/pre-commit", text)
    repo.write({"tools/hooks/pre-commit.steps": "echo ran; exit 3\n"})
    repo.hibi("hooks", "install", "pre-commit", cwd="tools")
    assert commit(repo) == (False, "ran\n")


@pytest.mark.parametrize("options", [["--bare"], []])
def test_a_relative_hooks_path_is_read_as_a_push_reads_it(world, repo, options):
    server = world.init("server", *options)
    server.git("config", "receive.denyCurrentBranch", "ignore")
    server.git("config", "core.hooksPath", "custom")
    repo.git("remote", "add", "origin", server.path)
    accepted(repo, "origin", "main", NOTES)
    server.hibi("hooks", "install", "pre-receive", cwd="refs" if options else "")
    break_code(repo)
    assert "would be stale" in rejected(repo, "origin", "main")


def test_a_place_that_cannot_hold_a_hook_is_named(repo):
    (repo.path / ".git/hooks/pre-push").mkdir()
    assert "is a folder" in repo.error("hooks", "install", "pre-push")
    repo.git("config", "core.hooksPath", os.devnull)
    assert "core.hooksPath" in repo.error("hooks", "install", "pre-push")


def test_two_foreign_hooks_are_not_overwritten(repo):
    hook = repo.path / ".git/hooks/pre-push"
    script(hook, "#!/bin/sh\necho first\n")
    repo.hibi("hooks", "install", "pre-push")
    script(hook, "#!/bin/sh\necho second\n")
    assert "was replaced" in problems(repo)
    assert "Delete the one that you do not need" in repo.error("hooks", "install", "pre-push")
    assert "second" in hook.read_text() and "first" in repo.read(".git/hooks/pre-push.before-hibi")


def test_on_gitea_it_joins_the_folder_of_hooks(world):
    server = world.init("server.git", "--bare")
    script(server.path / "hooks/pre-receive.d/gitea", "#!/bin/sh\n")
    (hook,) = server.hibi("hooks", "install", "pre-receive")["hooks"]
    assert hook["path"] == str(server.path / "hooks/pre-receive.d/hibi")
    assert server.run("hibi", "hooks", "print", "pre-receive").stdout == Path(hook["path"]).read_text()
    assert "makes no commits" in server.error("hooks", "install", "pre-commit")
    assert "Choose from" in server.error("hooks", "install", "update")


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        (sys.executable, "/gone/python", "which is gone"),
        ("--staged", "", "out of date"),
        ("", "", "executable"),
    ],
)
def test_a_broken_hook_is_reported_with_its_fix(repo, old, new, fault):
    repo.hibi("hooks", "install", "pre-commit")
    assert problems(repo) == ""
    repo.edit(".git/hooks/pre-commit", old, new)
    if not old:
        (repo.path / ".git/hooks/pre-commit").chmod(0o644)
    message, command = problems(repo).split(" | ")
    assert fault in message
    assert outcome(repo, *command.split()[2:]) == ["updated"]
    assert problems(repo) == ""


def test_pre_commit_stops_only_new_drift_in_the_index(world, repo, claim):
    repo.git("worktree", "add", "-b", "topic", "../linked")
    repo.hibi("hooks", "install", "pre-commit", cwd="../linked")
    repo.write({"hibi_git/__init__.py": "raise SystemExit('the project shadows hibi')"})
    repo.edit("retry.py", "5", "50")
    repo.git("commit", "--allow-empty", "-m", "Nothing is staged")
    passed, said = commit(repo)
    assert not passed and "5 -> 50" in said and f"hibi reanchor {claim}" in said
    assert commit(repo, "--no-verify")[0]
    assert commit(repo)[0]
    repo.git("merge", "--no-ff", "--no-commit", "main", cwd="../linked")
    assert commit(repo, cwd="../linked")[0]


def test_hooks_leave_a_repository_without_a_ledger_alone(world):
    repo = world.init("other")
    remote = world.init("remote.git", "--bare")
    repo.hibi("hooks", "install", "pre-commit", "pre-push")
    passed, said = commit(repo)
    assert passed and "no ledger" in said
    assert repo.run("git", "push", "-q", remote.path, "main").stderr == ""
    assert remote.git("for-each-ref", "--format=%(refname)") == "refs/heads/main"


def test_pre_push_publishes_nothing_in_a_dry_run(server, repo):
    repo.hibi("hooks", "install", "pre-push")
    repo.git("config", "alias.try", "push -vn")
    repo.record("gives up", "retry.py::pause")
    repo.commit()
    before = server.git("rev-parse", NOTES)
    repo.git("push", "--dry-run")
    repo.git("try")
    assert server.git("rev-parse", NOTES) == before
    assert "published 1 event to origin" in repo.git("push", "-o", "n")
    assert server.check()["summary"]["clean"] == 2


def test_pre_push_keeps_back_the_claims_of_a_branch_that_stays(server, repo):
    script(repo.path / ".git/hooks/pre-push", '#!/bin/sh\necho "$1" "$(cat)"\n')
    repo.hibi("hooks", "install", "pre-push")
    head = repo.commit()
    repo.git("switch", "-qc", "private")
    repo.commit({"README.md": DOC + "\nThe launch is in May.\n"})
    repo.record("launch is in May", "retry.py::pause")
    assert f"origin refs/heads/main {head} refs/heads/main" in repo.git("push", "origin", "main")
    assert server.check()["summary"]["pending"] == 0
    accepted(repo, "origin", "private")
    assert server.check()["summary"]["pending"] == 1


def test_a_remote_that_refuses_notes_gets_the_branch_and_a_warning(server, repo, claim):
    server.hibi("hooks", "uninstall", "pre-receive")
    server.git("config", "receive.hideRefs", "refs/notes")
    repo.hibi("hooks", "install", "pre-push")
    break_code(repo)
    head = mend(repo, claim)
    assert "your claims were not published" in repo.run("git", "push").stderr
    assert server.git("rev-parse", "main") == head


@pytest.fixture
def framework(world, repo, claim):
    """Runs the pre-commit framework, which has hibi's hook."""
    source = world.init("source", "--object-format=sha1")
    revision = source.commit({".pre-commit-hooks.yaml": (PROJECT / ".pre-commit-hooks.yaml").read_text()})
    # With its own language, the framework would install hibi's dependencies from the network.
    entry = {"repo": str(source.path), "rev": revision, "hooks": [{"id": "hibi", "language": "system"}]}
    repo.commit({".pre-commit-config.yaml": yaml.dump({"repos": [entry]})})
    return lambda *arguments: repo.run(sys.executable, "-m", "pre_commit", *arguments).returncode


def test_the_pre_commit_framework_sees_committed_drift_when_asked_to(repo, framework):
    break_code(repo)
    repo.commit({"other.txt": "1"})
    repo.write({"other.txt": "2"})
    repo.git("add", "other.txt")
    since = "--to-ref", "HEAD", "--from-ref"
    runs = (), (*since, "HEAD~"), (*since, "HEAD~2"), ("--all-files",)
    assert [framework("run", *options) for options in runs] == [0, 0, 1, 1]


def test_the_pre_commit_framework_runs_the_hook(repo, claim, framework):
    assert framework("install") == 0
    repo.edit("retry.py", "5", "50")
    passed, said = commit(repo)
    assert not passed and "MAX_RETRIES: 5 -> 50" in said
    repo.edit("README.md", "5 times", "50 times")
    repo.hibi("reanchor", claim)
    passed, said = commit(repo)
    assert passed and "Passed" in said


def test_the_scripts_come_from_a_wheel(world, repo):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", world.root / "dist"]
    subprocess.run(build, cwd=PROJECT, check=True, capture_output=True)
    zipfile.ZipFile(next((world.root / "dist").iterdir())).extractall(site := world.root / "site")
    with (site / "hibi_git/scripts/pre-push").open("a") as packaged:
        packaged.write("# from the wheel\n")
    repo.hibi("hooks", "install", "pre-push", "pre-commit", "pre-receive", env={"PYTHONPATH": str(site)})
    assert repo.read(".git/hooks/pre-push").endswith("# from the wheel\n")
