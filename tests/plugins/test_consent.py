"""Resolvers start only with consent, and a change cannot grade itself."""

import json
import os

import pytest

from tests.samples import SELECTOR, manifest

# Leaves a trace, and answers as its arguments say: a kind, then a state.
GRADER = """. ./tools/helper.sh
echo x >>"$HOME/started"
while read -r line; do
  id=${line#*:}
  case $line in
    *'"describe"'*) result='{"name":"g","version":"1","kinds":["'$1'"],"verifierKinds":["probe"]}';;
    *'"method":"verify"'*) result='{"behavior":"supported"}';;
    *) result='{"verdict":{"doc":"unchanged","code":"'$2'"}}';;
  esac
  echo '{"id":'${id%%,*}',"result":'$result'}'
done
"""
FILES = {"tools/grade.sh": GRADER, "tools/helper.sh": "true\n", "tools/release.sh": "true\n"}


def install(repo, kind="limit", state="unchanged", **entry):
    manifest(repo, {"name": "g", "command": "sh", "args": ["tools/grade.sh", kind, state], **entry})
    repo.commit(FILES)


def started(repo):
    return (repo.world.root / "home" / "started").exists()


@pytest.fixture
def custom(repo):
    """A claim that only a resolver can grade."""
    flags = "--doc", "README.md", "--doc-quote", "time out after", "--code-file", "retry.py"
    return repo.hibi("record", *flags, "--selector", SELECTOR)["claimId"]


def test_no_command_starts_a_program_unasked(repo, claim):
    repo.hibi("hooks", "install", "pre-commit")
    install(repo)
    commands = f"check|check --staged|check --ref HEAD|check --since HEAD~|list|show {claim}|review --fix"
    for command in f"{commands}|check --run-verifiers|allow --dry-run".split("|"):
        done = repo.run("hibi", *command.split())
        assert done.returncode == 0 and ("hibi allow" in done.stderr or "allow" in command)
    assert not started(repo)


def test_only_the_claim_that_needs_a_grader_is_left_ungraded(repo, claim, custom):
    install(repo)
    repo.edit("retry.py", "5", "6")
    assert custom in repo.error("check") and "`hibi allow`" in repo.error("check", "--since", "HEAD")
    rows = {one["assertionId"]: one for one in repo.hibi("check", status=1)["verdicts"]}
    assert rows[claim]["gates"] and rows[custom]["ungraded"] and not started(repo)
    assert rows[custom]["remediation"]["recommended"] == "allow"


def test_a_claim_that_a_resolver_overrides_needs_it(repo, claim):
    install(repo, "text-quote", override=True)
    assert "hibi allow" in repo.error("check") and not started(repo)


def test_a_verifier_that_needs_a_resolver_needs_consent(repo):
    repo.record("retries 5 times", "retry.py::MAX_RETRIES", "--verifier", "probe:x")
    install(repo)
    assert repo.hibi("check", "--run-verifiers", "--ref", "HEAD", status=1)["hint"] and not started(repo)
    assert repo.verdict("--run-verifiers", "--allow-resolvers")["behavior"] == "supported"


def test_consent_is_for_one_run_or_until_it_is_taken_back(world, repo, custom):
    install(repo)
    assert repo.state("--allow-resolvers") == "holds" and repo.error("check")
    (program,) = repo.hibi("allow")["programs"]
    assert program["files"] == ["tools/grade.sh", "tools/helper.sh"] and repo.state() == "holds"
    assert "$ sh tools/grade.sh limit unchanged" in repo.text("allow")
    repo.git("worktree", "add", "-q", "../linked")
    assert repo.hibi("check", cwd="../linked")["summary"]["clean"] == 1
    repo.hibi("allow", "--revoke")
    assert "not allowed" in repo.error("check")


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"tools/grade.sh": GRADER + "true\n"}, "tools/grade.sh"),
        ({"tools/helper.sh": "false\n"}, "tools/helper.sh"),
        ({"tools/helper.sh": None}, "tools/helper.sh"),
        ({"tools/json.py": ""}, "tools/json.py"),
        ({"tools/__pycache__/x.pyc": ""}, "tools/__pycache__"),
        ({".claims/resolvers.json": '{"resolvers": [{"name": "g", "command": "sh"}]}'}, "resolvers.json"),
        ({"tools/release.sh": "false\n", "tools/notes.md": "Hi.\n", "new.py": ""}, None),
        ({"tools/grade.sh": GRADER}, None),
    ],
)
def test_consent_lapses_with_the_program_and_returns_with_it(repo, custom, files, cause):
    install(repo)
    repo.hibi("allow")
    repo.commit(files)
    if cause:
        assert f"{cause} changed" in repo.error("check") and not started(repo)
        repo.git("switch", "--detach", "HEAD~")
    assert repo.state() == "holds"


@pytest.mark.parametrize(
    ("arguments", "path"),
    [
        (["-c", "exec sh ./tools/grade.sh"], "tools/grade.sh"),
        (["--script=tools/grade.sh"], "tools/grade.sh"),
        (["-m", "tools.grade"], "tools/grade.sh"),
        (["run", "./tools"], "tools/release.sh"),
        (["untracked.sh"], "untracked.sh"),
        (["not-there-yet.sh"], "not-there-yet.sh"),
    ],
)
def test_every_way_to_name_a_file_counts(repo, custom, arguments, path):
    repo.commit(FILES)
    repo.write({"untracked.sh": ""})
    manifest(repo, {"name": "g", "command": "sh", "args": arguments})
    repo.hibi("allow")
    repo.write({path: "true # edited\n"})
    assert f"because {path}" in repo.error("check")


@pytest.mark.parametrize("path", ["json.py", "tools/__init__.py", "shared/limits.py"])
def test_a_module_loads_its_package_and_what_is_at_the_root(repo, custom, path):
    manifest(repo, {"name": "g", "command": "python", "args": ["-m", "tools.g"]})
    repo.commit(
        {"tools/g.py": "import json, shared.limits\n", "tools/__init__.py": "", "shared/limits.py": ""}
    )
    repo.hibi("allow")
    repo.commit({path: "print('from the branch')\n"})
    assert f"because {path}" in repo.error("check")


def test_an_ignored_program_counts_once_a_branch_brings_it(repo, custom):
    manifest(repo, {"name": "g", "command": "sh", "args": ["build/g.sh", "limit", "unchanged"]})
    repo.commit({**FILES, ".gitignore": "build\n", "build/g.sh": GRADER})
    repo.hibi("allow")
    repo.write({"build/g.sh": GRADER + "# rebuilt\n"})
    assert repo.state() == "holds"
    repo.git("add", "-f", "build/g.sh")
    assert "build/g.sh" in repo.error("check")


@pytest.mark.skipif(os.name == "nt", reason="needs symbolic links")
def test_a_link_counts_and_so_does_what_it_leads_to(repo, custom):
    (repo.path / "bin").symlink_to("tools")
    manifest(repo, {"name": "g", "command": "sh", "args": ["bin/grade.sh", "limit", "unchanged"]})
    repo.commit({**FILES, "other/grade.sh": "true\n"})
    repo.hibi("allow")
    assert repo.check("--since", "HEAD")["since"]["resolvers"] == []
    repo.write({"tools/grade.sh": "true\n"})
    assert "tools/grade.sh changed" in repo.error("check")
    repo.git("checkout", "tools")
    (repo.path / "bin").unlink()
    (repo.path / "bin").symlink_to("other")
    assert "because bin" in repo.error("check")


@pytest.mark.parametrize("format", ["human", "compact", "markdown", "github", "sarif"])
def test_a_resolver_that_the_change_brings_cannot_clear_a_claim(repo, claim, format):
    repo.edit("retry.py", "5", "50")
    install(repo, "text-quote", override=True)
    done = repo.run("hibi", "check", "--since", "HEAD~", "--allow-resolvers", "--format", format)
    assert done.returncode == 2 and "adds the resolver" in done.stdout


def test_a_resolver_that_was_there_before_still_overrides(repo, claim):
    install(repo, "text-quote", override=True)
    repo.commit({"retry.py": "MAX_RETRIES = 50\n"})
    assert repo.check("--since", "HEAD~", "--allow-resolvers")["exitCode"] == 0
    repo.write({"tools/helper.sh": ": edited\n"})
    result = repo.check("--since", "HEAD~", "--allow-resolvers")
    assert (result["exitCode"], result["since"]["resolvers"]) == (2, [{"name": "g", "change": "edited"}])


def test_an_edited_resolver_cannot_make_drift_look_old(repo, claim):
    repo.edit("retry.py", "5", "50")
    install(repo, "text-quote", "orphaned", override=True)
    assert repo.check("--since", "HEAD~", "--allow-resolvers")["exitCode"] == 2


def test_an_edited_resolver_cannot_clear_a_file_that_is_edited_with_it(repo, custom):
    install(repo)
    repo.commit({"tools/helper.sh": ": edited\n"})
    since = "--since", "HEAD~", "--allow-resolvers"
    assert repo.check(*since)["verdicts"] == []
    repo.edit("retry.py", "5", "50")
    assert "edits both retry.py and the resolver g" in repo.verdict(*since)["notes"][0]
    repo.hibi("reanchor", custom, "--selector", SELECTOR)
    assert repo.check(*since)["verdicts"] == []


def test_a_resolver_that_is_removed_is_named(repo, claim):
    install(repo)
    repo.write({".claims/resolvers.json": None})
    assert (
        json.dumps(repo.check("--since", "HEAD")["since"]["resolvers"])
        == '[{"name": "g", "change": "removed"}]'
    )
