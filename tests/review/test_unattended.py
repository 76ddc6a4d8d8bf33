"""`review` without a terminal, and `review --fix`."""

import shlex

import pytest

from tests.review.sample import gating, paste, verdicts


def test_the_groups_come_with_commands_that_answer_them(repo, claims, claim):
    repo.edit("client.py", "timeout=30", "timeout=60")
    repo.commit({"retry.py": "def attempts():\n    return 5\n", "my docs/keep": ""})
    result = repo.hibi("review", cwd="my docs")
    shared, alone = result["groups"]
    assert result["count"] == 4 and len(shared["changes"]) == 1
    assert "timeout=30" in shared["changes"][0]["before"] and "timeout=60" in shared["changes"][0]["after"]
    assert (shared["claims"][0]["claimId"], shared["claims"][0]["mentioned"]) == (claims["timeout"], ["30"])
    answers = [
        {one["id"]: one["command"] for one in item["answers"]} for item in shared["claims"] + alone["claims"]
    ]
    assert "confirm" not in answers[-1] and claims["timeout"] not in shared["allTrue"]
    for command in (answers[0]["fix"], answers[1]["narrow"], answers[2]["confirm"], answers[3]["retire"]):
        paste(repo, command, cwd="my docs")
    assert {(one["gates"], one["trust"]) for one in verdicts(repo).values()} == {(False, "verified")}
    assert repo.hibi("review")["groups"] == []


def test_a_successor_comes_with_a_command_that_keeps_the_other_sides(repo, claims):
    repo.hibi("reanchor", claims["proxies"], "--code=client.py::send(proxies)", "--code=retry.py::pause")
    repo.edit("client.py", "proxies", "proxy")
    assert verdicts(repo)[claims["proxies"]]["remediation"]["recommended"] == "find-span"
    (item,) = repo.hibi("review", claims["proxies"])["groups"][0]["claims"]
    paste(repo, item["successors"][0]["command"])
    sides = repo.hibi("show", claims["proxies"])["events"][0]["sides"]
    assert [side["symbol"] for side in sides[1:]] == ["send(proxy)", "pause"]


def test_all_true_leaves_out_a_claim_that_needs_its_span_named(repo):
    lines = "one = alpha beta gamma\ntwo = delta epsilon zeta\nthree = eta theta iota\n"
    frame = "# the settings of the client start here\n{}# the settings of the client end here\n"
    repo.commit({"client.conf": frame.format(lines)})
    for quote in ("retries 5 times", "time out after"):
        repo.record(quote, "client.conf:L2:L4")
    repo.write({"client.conf": frame.format(lines.replace("eta", "psi psi").replace("alpha", "omicron"))})
    (group,) = repo.hibi("review")["groups"]
    confirms = [item["answers"][0]["command"] for item in group["claims"]]
    assert all("--code=" in command for command in confirms) and "allTrue" not in group
    paste(repo, " && ".join(confirms))
    assert not gating(repo)


def test_warnings_are_reviewed_on_request(repo):
    repo.record("retries 5 times", "retry.py::MAX_RETRIES", "--enforcement", "suggested")
    repo.edit("retry.py", "5", "6")
    assert [repo.hibi("review", *flags)["count"] for flags in ([], ["--warnings"])] == [0, 1]


def test_a_bare_repository_is_reviewed_at_a_commit(world, repo, claim):
    repo.commit({"retry.py": "MAX_RETRIES = 6\n"})
    bare = world.clone(repo, "bare.git", "--mirror")
    assert "no working tree" in bare.error("review", "--fix")
    (item,) = bare.hibi("review")["groups"][0]["claims"]
    assert "--force" in bare.error(*shlex.split(item["answers"][0]["command"])[1:])
    paste(bare, item["answers"][0]["command"] + " --force")
    assert bare.state() == "holds"


def test_check_leads_with_the_sentence_that_names_what_changed(repo, claims):
    repo.edit("client.py", "raise TooLarge(request)", "request.truncate()")
    first, *others = repo.check()["verdicts"]
    assert (first["assertionId"], first["mentioned"]) == (claims["large"], ["TooLarge"])
    assert "the change touches what the sentence names: TooLarge" in first["notes"]
    assert [(one["gates"], "mentioned" in one) for one in others] == [(True, False)] * 2


@pytest.mark.parametrize(
    ("sentence", "old", "new", "proposed", "certain"),
    [
        ("It waits 5s, not 50 or 1.5.", "5", "10", "It waits 10s, not 50 or 1.5.", False),
        ("It waits 5 seconds.", "5.0", "7.5", "It waits 7.5 seconds.", True),
        ("It keeps 10,000 rows.", "10_000", "250_000", "It keeps 250,000 rows.", True),
        ("Text is read as `utf-8`.", '"utf-8"', '"ascii"', "Text is read as `ascii`.", False),
        ("最多重试5次，然后放弃。", "5", "8", "最多重试8次，然后放弃。", False),
        ('The mode is "safe" here.', '"safe"', '"<auto>"', 'The mode is "<auto>" here.', False),
        ("It waits five seconds.", "5", "7", "It waits seven seconds.", True),
        ("It waits 5 seconds.", "(5, 5)", "(5, 9)", "It waits 9 seconds.", False),
        ("It waits 5 seconds.", "f(5) + g(x, 1)", "f(6) + g(x, 2)", "It waits 6 seconds.", False),
        (
            "It calls `load`, as `load` is safe.",
            "load()",
            "read()",
            "It calls `read`, as `read` is safe.",
            False,
        ),
        ("It waits 5 seconds.", "None if 5 else 3", "None if 6 else 3", "It waits 6 seconds.", False),
        ("It needs Python 3.9 or newer.", '">=3.9"', '">=3.10"', "It needs Python 3.10 or newer.", True),
        ("Set it to 0 to disable retrying.", "0", "3", "Set it to 3 to disable retrying.", False),
        ("It tries 5 times in 5 seconds.", "5", "6", None, False),
        ("Logging depends on the mode.", '"on"', '"off"', None, False),
    ],
)
def test_fix_applies_only_what_is_certain(repo, sentence, old, new, proposed, certain):
    repo.commit({"README.md": f"# Title\n\n{sentence}\n", "retry.py": f"SETTING = {old}\n"})
    repo.record(sentence, "retry.py::SETTING")
    repo.write({"retry.py": f"SETTING = {new}\n"})
    assert repo.verdict().get("proposal", {}).get("new") == proposed
    assert repo.hibi("review", "--fix")["count"] == (not certain)
    assert repo.read("README.md") == f"# Title\n\n{proposed if certain else sentence}\n"


def test_fix_corrects_several_values_on_one_line_and_keeps_its_neighbours_green(repo):
    line = "It tries 5 times. It waits 9 seconds. It keeps 7 hosts.\n"
    repo.commit({"README.md": line, "retry.py": "TRIES = 5\nPAUSE = 9\nJITTER = True\nHOSTS = 7\n"})
    for name in ("TRIES", "JITTER"):
        repo.record("It tries 5", f"retry.py::{name}")
    repo.record("It waits", "retry.py::PAUSE")
    repo.record("It keeps", "retry.py::HOSTS")
    repo.write({"retry.py": "TRIES = 500\nPAUSE = 10\nJITTER = True\nHOSTS = 17\n"})
    assert len(repo.hibi("review", "--fix", "--dry-run")["fixes"]) == 3 and repo.read("README.md") == line
    repo.hibi("review", "--fix")
    assert repo.read("README.md") == "It tries 500 times. It waits 10 seconds. It keeps 17 hosts.\n"
    assert repo.check()["summary"]["clean"] == 4


def test_fix_leaves_a_value_that_another_claim_still_rests_on(repo, claim):
    repo.commit({"server.py": "MAX_RETRIES = 5\n"})
    repo.record(code="server.py::MAX_RETRIES")
    repo.edit("retry.py", "5", "6")
    assert repo.hibi("review", "--fix")["fixes"] == [] and gating(repo) == {claim}
    assert "fix" not in [one["id"] for one in repo.hibi("review")["groups"][0]["claims"][0]["answers"]]


@pytest.mark.parametrize(
    ("doc", "top"),
    [
        ("CHANGELOG.md", "# 1.0"),
        ("api.md", "<!-- Code generated by gen. DO NOT EDIT. -->"),
        ("kept.md", "# A"),
    ],
)
def test_fix_leaves_the_past_and_what_is_generated_or_pristine(repo, doc, top):
    repo.commit({doc: f"{top}\n\nIt retries 5 times.\n", ".claims/config.json": '{"pristine": ["kept.md"]}'})
    repo.record(doc=doc)
    repo.edit("retry.py", "5", "6")
    assert repo.verdict()["proposal"] and repo.hibi("review", "--fix")["fixes"] == []


def test_fix_reads_the_whole_sentence_of_a_claim_on_a_part_of_it(repo):
    repo.commit({"README.md": "The client retries 5 times, so it gives up within a minute.\n"})
    repo.hibi("record", "--doc", "README.md", "--doc-range", "0:26", "--code", "retry.py::MAX_RETRIES")
    repo.edit("retry.py", "5", "60")
    assert repo.hibi("review", "--fix")["fixes"] == []


def test_fix_renews_no_ttl(repo, claim):
    neighbour = repo.record("retries 5 times", "retry.py::pause", "--ttl", "2020-01-01")
    repo.edit("retry.py", "5", "6")
    assert repo.hibi("review", "--fix")["count"] == 1 and gating(repo) == {neighbour}
    repo.hibi("reanchor", claim, "--ttl", "2020-01-01")
    repo.edit("retry.py", "6", "7")
    assert repo.hibi("review", "--fix")["fixes"] == []


@pytest.mark.parametrize(("scale", "fixes"), [("x", 1), ("x * 1000", 0)])
def test_fix_accepts_no_changed_evidence(repo, scale, fixes):
    code = "def scale(x):\n    return {}\n\n\ndef tries(retries={}):\n    return scale(retries)\n"
    repo.commit({"retry.py": code.format("x", 5)})
    repo.record("retries 5 times", "retry.py::tries", "--behavioral")
    repo.write({"retry.py": code.format(scale, 6)})
    assert len(repo.hibi("review", "--fix")["fixes"]) == fixes


def test_a_fix_that_cannot_be_attested_is_taken_back(repo, claim):
    repo.commit({"retry.py": "MAX_RETRIES = 6\n"})
    assert "who you are" in repo.error("review", "--fix", env={"GIT_AUTHOR_NAME": ""})
    assert repo.git("status", "--porcelain") == ""
