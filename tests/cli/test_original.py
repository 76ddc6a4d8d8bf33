"""What users of the original hibi type."""

import shlex

import pytest


def test_its_first_example_records_an_enforced_claim(repo):
    command = """record --doc README.md --doc-quote "retries 5 times" --code-file retry.py
        --code-quote "MAX_RETRIES = 5" --trust verified --ref PR-1234 --enforce --owner alice"""
    (result,) = repo.hibi(*shlex.split(command))["results"]
    assert (result["enforcement"], result["trust"]) == ("enforced", "verified")


def test_coarse_pins_nothing(repo, claim):
    repo.hibi("reanchor", claim, "--code-file", "retry.py", "--coarse")
    assert repo.hibi("show", claim)["anchor"]["code"][0]["coarse"]


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        ("check --pretty", "check --format human"),
        ("--pretty -C . list", "list --format human"),
        ("check --compact", "check --format compact"),
        ("--json check --pretty", "check --format json-pretty"),
        ("check --detailed", "check --explain"),
        ("check --simple --pretty", "check --ascii --format human"),
        ("help", "--help"),
    ],
)
def test_an_option_that_has_another_name_here_works(repo, claim, theirs, ours):
    assert repo.run("hibi", *theirs.split()).stdout == repo.run("hibi", *ours.split()).stdout != ""


def test_simple_output_is_ascii_and_advice_can_be_turned_off(repo, claim):
    repo.edit("retry.py", "5", "6")
    assert repo.text("check", "--simple", status=2).isascii() and not repo.text("check", status=2).isascii()
    assert "$ hibi" not in repo.text("check", status=2, env={"HIBI_ADVICE": "0"})


def test_supersede_takes_old_and_new(repo, claim):
    repo.commit({"new.md": repo.read("README.md")})
    assert repo.hibi("supersede", "--old", "README.md", "--new=new.md", "--type", "supersedes")["moved"]


def test_a_value_is_never_taken_for_an_option(repo, claim):
    repo.hibi("retire", claim, "--reason", "--no-ast")
    assert repo.hibi("show", claim)["events"][0]["reason"] == "--no-ast"


@pytest.mark.parametrize(
    ("theirs", "instead"),
    [
        ("check --fail-on tamper", "--fail-on gating"),
        ("check --fail-on=tamper", "--fail-on gating"),
        ("--store-dir x check", "hibi import"),
        ("list --no-ast", "Leave it out"),
        ("record --doc README.md --pristine", ".claims/config.json"),
        ("record --enforcement retired", "hibi retire"),
        ("supersede --old a --new b --type amends", "hibi reanchor"),
        ("diff --since HEAD", "hibi check --since"),
        ("status", "hibi check --overview"),
        ("query --path retry.py", "hibi list --path"),
        ("relocate --from a --to b", "hibi supersede"),
        ("retract --doc README.md", "hibi archive"),
    ],
)
def test_the_rest_says_what_to_type(repo, theirs, instead):
    assert instead in repo.error(*theirs.split())
