"""A resolver that knows only the schemas, in a language whose strings are UTF-16."""

import json
import shutil
from pathlib import Path

import pytest

from tests.samples import manifest, validate

NODE = shutil.which("node") or shutil.which("bun")
pytestmark = pytest.mark.skipif(not NODE, reason="needs node or bun")
DOC = "\ufeff# 🚀🚀 客户端\r\n\r\n🎉 Hello.\r\n\r\nThe client 👩‍💻 retries 5 times.\r\n"
CODE = "# 🚀🚀🚀🚀🚀🚀 重试\nA = '𠮷'\nMAX_RETRIES = 5\n"


@pytest.fixture
def use(repo, tmp_path):
    repo.commit({"README.md": DOC, "retry.py": CODE})
    log = tmp_path / "messages"

    def use(role, **entry):
        script = str(Path(__file__).with_name("resolver.mjs"))
        manifest(repo, {"name": role, "command": NODE, "args": [script, role, str(log)], **entry})
        repo.hibi("allow")

    yield use
    for line in log.read_text("utf-8").splitlines():
        request, response = json.loads(line).values()
        validate(request, "RpcRequest")
        validate(response, "RpcResponse")
        validate(response["result"], f"{request['method'].title()}Result")
        if request["method"] != "describe":
            validate(request["params"], f"{request['method'].title()}Params")


def test_a_grader_finds_each_span_by_its_offsets(repo, use):
    repo.record()
    use("grader", override=True)
    verdict = repo.verdict()
    assert (verdict["doc"], verdict["code"], verdict["gradedBy"]) == ("unchanged", "unchanged", ["grader"])

    repo.write({"retry.py": "# " + "😀" * 40 + "\n" + CODE + "B = 1\nC = 2\n"})
    verdict = repo.verdict()
    assert (verdict["code"], verdict["locations"]["code"][0]["line"]) == ("moved", 4)

    repo.edit("retry.py", "RETRIES = 5", "RETRIES=5")  # equivalent, as hibi itself grades
    verdict = repo.verdict()
    assert (verdict["code"], verdict["gates"]) == ("changed", True)


def test_built_in_kinds_need_override(repo, use):
    repo.record()
    use("grader")
    repo.edit("retry.py", "RETRIES = 5", "RETRIES=5")
    done = repo.run("hibi", "check")
    assert done.returncode == 0 and '"override": true' in done.stderr


def test_a_runner_looks_at_the_snapshot_that_is_checked(repo, use):
    repo.record("retries 5 times", "retry.py::MAX_RETRIES", "--verifier", "exists:proof")
    use("runner")
    repo.write({"proof": ""})
    assert repo.verdict("--run-verifiers")["behavior"] == "supported"
    verdict = repo.verdict("--run-verifiers", "--ref", "HEAD")
    assert (verdict["behavior"], verdict["gates"], verdict["verifiers"][0]["output"]) == (
        "refuted",
        True,
        "looked",
    )


def test_an_advisor_changes_no_state_and_a_model_must_say_which_it_is(repo, use):
    repo.record()
    repo.record("🎉 Hello.", "retry.py::A")
    use("advisor")
    assert [len(verdict["advisories"]) for verdict in repo.hibi("check")["verdicts"]] == [2, 2]
    use("advisor", modelBacked=True)
    done = repo.run("hibi", "check", "--format", "human")
    assert done.returncode == 0 and done.stderr.count("provenance") == 1
    assert "advisor (m): Reread: The client" in done.stdout and "From nowhere" not in done.stdout
