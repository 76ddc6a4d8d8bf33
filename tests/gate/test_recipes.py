"""The CI recipes: linted, and their shell steps run in fresh clones. Files stand in for a forge's API."""

import itertools
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from tests.gate.pushing import NOTES, break_code, mend

HOOKS = Path(__file__).parents[2] / "hooks"
JOBS = itertools.count()


class Forge:
    def __init__(self, world, repo):
        self.world, self.api = world, world.root / "api"
        self.upstream = world.init("upstream.git", "--bare")
        repo.git("remote", "add", "origin", self.upstream.url)
        repo.git("push", "origin", "main", NOTES)
        self.fork = world.clone(self.upstream, "fork.git", "--bare")

    def checkout(self, source, commit):
        job = self.world.clone(source, f"job{next(JOBS)}")
        job.git("fetch", self.fork.url, "+refs/heads/*:refs/pull/*")
        job.git("switch", "--detach", commit)
        job.git("remote", "set-head", "origin", "--delete")
        return job

    def reply(self, path, value):
        (self.api / path).parent.mkdir(parents=True, exist_ok=True)
        (self.api / path).write_text(json.dumps(value))

    def run(self, job, steps):
        """Whether all steps passed, and their output."""
        log = ""
        for text, env in steps:
            done = job.run("bash", "-eo", "pipefail", "-c", text, env=env)
            log += done.stdout + done.stderr
            if done.returncode:
                return False, log
        return True, log


class GitHub(Forge):
    def pull_request(self, source, head):
        job = self.checkout(self.upstream, "origin/main")
        job.git("merge", "--no-ff", head)
        context = {"github.event.pull_request.head.repo.clone_url": source.url}
        passed, log = self.job("pull-request", job, context, {"GITHUB_BASE_REF": "main"})
        return passed, log + job.read(".git/summary")

    def queued(self, parent, head):
        self.reply("repos/team/upstream/pulls/7", {"head": {"repo": {"clone_url": self.fork.url}}})
        queue = {"base_ref": "refs/heads/main", "base_sha": parent}
        context = {f"github.event.merge_group.{key}": value for key, value in queue.items()}
        env = {"GITHUB_REF": f"refs/heads/gh-readonly-queue/main/pr-7-{parent}"}
        return self.job("pull-request", self.checkout(self.upstream, head), context, env)

    def merged(self, before, commits, branch="main"):
        for commit in commits:
            head = {"repo": {"id": 2, "clone_url": self.fork.url}}
            pull = {"merged_at": "2024-01-01T00:00:00Z", "head": head, "base": {"repo": {"id": 1}}}
            self.reply(f"repos/team/upstream/commits/{commit}/pulls", [pull])
        context = {"github.event.before": before}
        return self.job(
            "merged", self.checkout(self.upstream, f"origin/{branch}"), context, {"GITHUB_REF_NAME": branch}
        )

    def job(self, name, clone, context, env):
        job = yaml.safe_load((HOOKS / "github-actions.yml").read_text())["jobs"][name]
        env |= {"GITHUB_STEP_SUMMARY": ".git/summary", "GITHUB_API_URL": self.api.as_uri()}
        env |= {"GITHUB_REPOSITORY": "team/upstream"}

        def variables(step):
            given = job.get("env", {}) | step.get("env", {})
            return env | {key: context.get(text.strip("${} "), "") for key, text in given.items()}

        steps = [step for step in job["steps"] if "run" in step and step["name"] != "Install hibi"]
        return self.run(clone, [(step["run"], variables(step)) for step in steps])


class GitLab(Forge):
    def queued(self, parent, head):
        return self.pull_request(self.fork, head, parent)

    def pull_request(self, source, head, ahead=""):
        env = {
            "CI_MERGE_REQUEST_TARGET_BRANCH_SHA": ahead,
            "CI_REPOSITORY_URL": source.url,
            "CI_PROJECT_PATH": source.path.stem,
            "CI_MERGE_REQUEST_SOURCE_PROJECT_PATH": source.path.stem,
            "CI_MERGE_REQUEST_PROJECT_PATH": "upstream",
            "CI_MERGE_REQUEST_TARGET_BRANCH_NAME": "main",
        }
        return self.job("hibi:merge-request", self.checkout(source, head), env)

    def merged(self, before, commits, branch="main"):
        self.reply("projects/2", {"http_url_to_repo": self.fork.url})
        for commit in commits:
            request = {"state": "merged", "project_id": 1, "source_project_id": 2}
            self.reply(f"projects/1/repository/commits/{commit}/merge_requests", [request])
        env = {
            "CI_API_V4_URL": self.api.as_uri(),
            "CI_PROJECT_ID": "1",
            "CI_COMMIT_SHA": commits[-1],
            "CI_COMMIT_BEFORE_SHA": before,
            "GITLAB_USER_NAME": "Dev",
            "GITLAB_USER_EMAIL": "dev@example.com",
        }
        return self.job("hibi:merged", self.checkout(self.upstream, f"origin/{branch}"), env)

    def job(self, name, clone, env):
        lines = yaml.safe_load((HOOKS / "gitlab-ci.yml").read_text())[name]["script"]
        return self.run(clone, [("\n".join(lines), env)])


@pytest.fixture(params=[GitHub, GitLab])
def forge(request, world, repo, claim):
    return request.param(world, repo)


def contribute(forge, source):
    clone = forge.world.clone(source, "contributor")
    clone.hibi("sync", "--fetch-only", forge.upstream.url)
    clone.hibi("hooks", "install", "pre-push")
    clone.git("switch", "-qc", "topic")
    return clone


@pytest.mark.parametrize(("source", "merge"), [("upstream", "--no-ff"), ("fork", "--squash")])
def test_green_before_the_merge_and_after_it(forge, repo, claim, source, merge):
    source = getattr(forge, source)
    clone = contribute(forge, source)
    head = break_code(clone)
    clone.git("push", "origin", "topic")
    passed, log = forge.pull_request(source, head)
    assert not passed and "MAX_RETRIES: 5 -> 50" in log

    head = mend(clone, claim)
    clone.git("push", "origin", "topic")
    passed, log = forge.pull_request(source, head)
    assert passed and "reanchored" in log.lower(), log

    before = repo.commit({"other.txt": "1"})
    repo.git("fetch", source.url, "topic")
    repo.git("merge", merge, "--no-commit", head)
    merged = repo.commit(message="Merge")
    repo.git("push", "origin", "main")
    passed, log = forge.merged(before, [merged])
    assert passed, log
    assert forge.upstream.state() == "holds"


def test_in_a_merge_queue_each_change_answers_for_itself(forge, claim):
    clone = contribute(forge, forge.fork)
    start, ahead = clone.git("rev-parse", "HEAD"), break_code(clone)
    innocent, mended = clone.commit({"other.txt": "1"}), mend(clone, claim)
    clone.git("push", "origin", "topic")
    passed, log = forge.queued(start, ahead)
    assert not passed and "MAX_RETRIES: 5 -> 50" in log
    assert forge.queued(ahead, innocent)[0] and forge.queued(start, mended)[0]


def test_a_stale_main_is_not_taken_for_the_trunk(forge, repo, claim):
    repo.git("switch", "-c", "develop")
    before = repo.commit({"GUIDE.md": "The pause doubles each time.\n"})
    later = repo.record("pause doubles", "retry.py::pause", doc="GUIDE.md")
    repo.git("push", "origin", "develop", NOTES)
    clone = contribute(forge, forge.fork)
    clone.git("pull", forge.upstream.url, "develop")
    clone.hibi("retire", later, "--everywhere")
    merged = clone.commit({"other.txt": "1"})
    clone.git("push", "origin", "topic", NOTES)
    clone.git("push", "--no-verify", forge.upstream.url, "topic:develop")
    assert forge.merged(before, [merged], "develop")[0]
    assert forge.upstream.check("--ref", "develop")["summary"]["clean"] == 2


def test_a_fork_cannot_retire_its_way_past_the_check(forge, claim):
    clone = contribute(forge, forge.fork)
    clone.hibi("retire", claim, "--everywhere")
    head = break_code(clone)
    clone.git("push", "origin", "topic", NOTES)
    passed, log = forge.pull_request(forge.fork, head)
    assert not passed and "MAX_RETRIES: 5 -> 50" in log


def test_a_branch_with_no_earlier_commit_is_checked_whole(forge, repo):
    commits = [repo.git("rev-parse", "HEAD"), break_code(repo)]
    repo.git("push", "origin", "main")
    passed, log = forge.merged("0" * 40, commits)
    assert not passed and "MAX_RETRIES: 5 -> 50" in log


@pytest.mark.skipif(not shutil.which("actionlint"), reason="needs actionlint")
def test_actionlint_accepts_the_workflow():
    done = subprocess.run(["actionlint", HOOKS / "github-actions.yml"], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_gitlab_recipe_fits_its_schema():
    check = [sys.executable, "-m", "check_jsonschema", "--builtin-schema", "vendor.gitlab-ci"]
    done = subprocess.run([*check, HOOKS / "gitlab-ci.yml"], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
