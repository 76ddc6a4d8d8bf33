import json
from typing import get_args

import jsonschema
import pytest

from hibi_engine.events import Event
from hibi_git import schemas
from hibi_git.cli import COMMANDS
from tests.formats import notes
from tests.samples import CLIENT, HELPERS, ROOT, SELECTOR, python, validate

CDDL = (ROOT / "schemas/notes.cddl").read_text("utf-8")


def test_the_files_are_what_the_model_generates(tmp_path):
    schemas.write_all(tmp_path)
    fresh, stored = (
        {path.name: json.loads(path.read_bytes()) for path in folder.glob("*.json")}
        for folder in (tmp_path, ROOT / "schemas")
    )
    stale = [name for name in fresh | stored if fresh.get(name) != stored.get(name)]
    assert not stale, "Run `python -m hibi_git.schemas schemas`."
    for schema in fresh.values():
        jsonschema.Draft202012Validator.check_schema(schema)


def test_the_command_prints_them_outside_a_repository(world):
    nowhere = type(world.init("repo"))(world, world.root)
    assert {"Verdict", "Spec", "CheckResult"} <= set(nowhere.hibi("schema")["schemas"])
    assert nowhere.run("hibi", "schema", "--name", "check").stdout == schemas.text("CheckResult").decode()
    assert "ResolveParams" in nowhere.error("schema", "--name", "Absent")


@pytest.mark.parametrize(
    ("name", "good", "bad"),
    [
        ("Selector", json.loads(SELECTOR), {"kind": "text-quote"}),
        ("Spec", {"doc": "a.md", "docLine": 1, "code": ["a.py::b"]}, {"doc": "a.md", "line": 1}),
        ("Verdict", {"code": "moved"}, {"code": "fine"}),
        ("ResolverManifest", {"resolvers": [{"name": "a", "command": "b"}]}, {"resolvers": [{"name": "a"}]}),
        ("Failure", {"ok": False, "action": "", "schemaVersion": "v3", "error": ""}, {"error": ""}),
    ],
)
def test_a_schema_tells_good_from_bad(name, good, bad):
    validate(good, name)
    with pytest.raises(jsonschema.ValidationError):
        validate(bad, name)


def test_the_output_of_every_command_and_the_notes_that_they_write(world, repo):
    names, seen = {action: model.__name__ for action, model in schemas.results().items()}, set()

    def run(*arguments, **options):
        result = json.loads(repo.run("hibi", "--json", *arguments, process=True, **options).stdout)
        assert "error" not in result, result
        validate(result, names[result["action"]])
        seen.add(result["action"])
        return result

    repo.git("remote", "add", "origin", world.init("origin", "--bare").url)
    start = repo.commit(
        {"client.py": CLIENT, "helpers.py": HELPERS, "api.md": "Call `unrelated()` for one.\n"}
    )
    run("init")
    batch = [
        {
            "docQuote": "retries 5 times",
            "code": "retry.py::MAX_RETRIES",
            "ttl": "2999-01-01",
            "owner": "docs",
        },
        {"docQuote": "gives up after", "code": "client.py::send", "verifier": f"command:{python('exit(1)')}"},
        {"docQuote": "time out after", "glob": "*.py", "selector": json.loads(SELECTOR)},
    ]
    flags = "--doc", "README.md", "--enforcement", "suggested"
    value, risky, custom = (
        one["claimId"]
        for one in run("record", "--from-file", "-", *flags, input=json.dumps(batch))["results"]
    )
    run("reanchor", value, "--enforcement", "enforced", "--verified")
    repo.edit("retry.py", "= 5", "= 6")
    tip = repo.commit({"helpers.py": HELPERS.replace("60", "61").replace("unrelated", "other")})
    run("check", "--explain", "--overview", "--run-verifiers", "--write", "--since", start)
    run("gate", input=f"{start} {tip} refs/heads/main\n")
    for command in (
        f"list|show {risky}|log {value}|blame README.md|history|scan|coverage|review --fix"
        f"|reanchor {value} --suggest|ignore --claim {risky} --reason fine|archive --doc api.md"
        "|supersede --from README.md --to api.md|hooks install pre-commit|sync|doctor|schema|version"
        "|allow --revoke"
    ).split("|"):
        run(*command.split())
    repo.edit("README.md", "a minute", "an hour")
    run("revoke", run("retire", custom)["results"][0]["eventId"])
    (repo.path / "old/claims").mkdir(parents=True)
    run("import", "old")
    validate(repo.hibi("record", "--from-file", "-", input="[{}]", status=1), "Failure")
    assert seen == set(COMMANDS) - {"completions"}

    assert len(notes.validate(repo, CDDL)) == len(get_args(Event))
