import json
import re

import pytest

from tests.samples import is_running, python, touch

LIST = ".claims/verifiers.json"


def record(repo, *commands, quote="retries 5 times"):
    flags = [part for command in commands for part in ("--verifier", f"command:{command}")]
    return repo.record(quote, "retry.py::MAX_RETRIES", *flags)


@pytest.fixture
def trace(tmp_path):
    return tmp_path / "trace"


def test_only_check_with_the_flag_starts_a_verifier_and_a_shared_one_runs_once(repo, trace):
    id = record(repo, touch(trace))
    record(repo, touch(trace), quote="gives up after")
    repo.commit()
    for command in (
        f"check|check --write|check --ref HEAD|list|show {id}|coverage|reanchor {id}|log {id}|history"
        f"|scan|doctor|blame README.md|ignore --claim {id} --reason fine"
    ).split("|"):
        repo.hibi(*command.split())
    assert not trace.exists()
    assert [one["behavior"] for one in repo.check("--run-verifiers")["verdicts"]] == ["supported"] * 2
    assert trace.read_text() == "x"


def test_a_command_that_came_only_in_a_note_never_runs(world, repo, trace):
    id = record(repo, touch(trace))
    clone = world.clone(repo, "clone")
    clone.hibi("sync", "--fetch-only")
    clone.hibi("reanchor", id, "--owner", "someone")
    clone.record()
    done = clone.run("hibi", "check", "--run-verifiers")
    (verdict,) = json.loads(done.stdout)["verdicts"]
    assert (verdict["behavior"], verdict["verifiers"][0]["outcome"]) == ("unverified", "unlisted")
    assert LIST in done.stderr and not trace.exists() and not (clone.path / LIST).exists()

    record(clone, touch(trace))  # typed out, so it is the user's own
    assert clone.verdict("--run-verifiers")["behavior"] == "supported"


def test_an_imported_verifier_is_not_listed(repo, trace):
    doc = {"file": "README.md", "selectors": [{"kind": "text-quote", "exact": "The client retries 5 times."}]}
    ids = {"id": "asrt_" + "a" * 16, "propositionId": "prop_" + "a" * 16, "documentId": "doc_" + "a" * 16}
    claim = {**ids, "anchor": {"doc": doc}, "verifiers": [{"kind": "command", "ref": touch(trace)}]}
    repo.write({f".claims/claims/{ids['id']}.json": json.dumps(claim)})
    repo.hibi("import")
    assert repo.verdict("--run-verifiers")["verifiers"][0]["outcome"] == "unlisted" and not trace.exists()


def test_record_extends_the_list_as_it_was_saved_unless_it_is_a_dry_run(repo):
    repo.write({LIST: '\ufeff{\r\n"verifiers": [{"kind": "a", "ref": "é"}]}\r\n'})
    flags = "hibi", "record", "--doc", "README.md", "--doc-quote", "retries 5 times", "--verifier", "b:c"
    assert repo.run(*flags, "--dry-run").stderr == "" and '"b"' not in repo.read(LIST)
    assert "commit that file" in repo.run(*flags).stderr
    assert json.loads(repo.read(LIST))["verifiers"] == [{"kind": "a", "ref": "é"}, {"kind": "b", "ref": "c"}]
    repo.write({LIST: "{"})
    assert LIST in repo.error(*flags[1:-1], "b:d") and repo.read(LIST) == "{"


def test_any_failure_refutes_and_shows_the_end_of_its_output(repo):
    record(repo, python("pass"), python("[print(n) for n in range(10**5)]; print(chr(27) + '[2J'); exit(3)"))
    verdict = repo.hibi("check", "--run-verifiers", status=2)["verdicts"][0]
    assert verdict["behavior"] == "refuted" and len(verdict["verifiers"][1]["output"].splitlines()) == 20
    text = repo.text("check", "--run-verifiers", status=2)
    assert "| 99999" in text and "status 3" in " ".join(text.split()) and "\x1b" not in text
    repo.hibi("check", "--run-verifiers", "--since", "HEAD", status=2)


def test_nothing_runs_for_a_sentence_that_is_gone(repo, trace):
    record(repo, touch(trace))
    repo.edit("README.md", "retries 5 times", "retries 6 times")
    assert repo.verdict("--run-verifiers")["behavior"] == "unverified" and not trace.exists()


def test_a_timeout_is_no_result_and_ends_the_whole_group(repo):
    script = "import os, subprocess, sys\nchild = subprocess.Popen([sys.executable, '-c', 'import time; "
    script += "time.sleep(60)'])\nprint(os.getpid(), child.pid, flush=True)\nchild.wait()\n"
    repo.commit({"slow.py": script})
    record(repo, python("pass"), "python slow.py")
    verdict = repo.verdict("--run-verifiers", "--verifier-timeout", "1.5")
    run = verdict["verifiers"][1]
    assert (verdict["behavior"], run["outcome"]) == ("unverified", "no-result")
    assert [is_running(int(pid)) for pid in run["output"].split()] == [False, False]
    assert "out of range" in repo.error("check", "--run-verifiers", "--verifier-timeout", "nan")


def test_another_snapshot_is_verified_in_a_checkout_of_its_own(repo):
    script = "import os\nprint(os.getcwd(), open('sub/state').read())\nopen('litter', 'w')\nexit(1)\n"
    repo.commit({"probe.py": script, "sub/state": "committed"})
    record(repo, "python probe.py")
    repo.write({"sub/state": "staged"})
    repo.git("add", "-A")
    repo.write({"sub/state": "working"})
    before = repo.git("status", "--porcelain")
    for flags, state in ((["--ref", "HEAD"], "committed"), (["--staged"], "staged")):
        result = repo.hibi("check", "--run-verifiers", *flags, status=2, cwd="sub")
        folder, seen = result["verdicts"][0]["verifiers"][0]["output"].rsplit(" ", 1)
        assert seen == state and not (repo.path / folder).exists()
    assert repo.git("status", "--porcelain") == before
    result = repo.hibi("check", "--run-verifiers", status=2, cwd="sub")
    assert result["verdicts"][0]["verifiers"][0]["output"] == f"{repo.path} working"


def test_the_file_that_a_verifier_names_is_evidence_and_a_pass_outweighs_it(repo):
    repo.commit({"tests/check.py": "assert 1\n"})
    record(repo, "python ./tests/check.py")
    repo.write({"tests/check.py": "assert 2\n"})
    assert re.match("tests/check.py: the file changed", repo.verdict()["notes"][0])
    assert repo.state("--run-verifiers") == "holds"
