import shlex
import sys

import pytest
from msgspec.structs import replace

from hibi_engine.thresholds import MAX_FILE_BYTES
from hibi_git.record.writer import Writer
from hibi_git.workspace import Workspace
from tests.samples import CLIENT, HELPERS


def changes(repo, *arguments):
    verdict = repo.verdict(*arguments)
    found = [(one["path"], one.get("symbol", ""), one["kind"]) for one in verdict.get("changedEvidence", ())]
    assert verdict["behavior"] == ("at-risk" if found else "unverified")
    return found


BACKOFF = [("helpers.py", "backoff", "changed")]
# The caller and its symbol; the helper's file, symbol and text; and the same text reformatted.
LANGUAGES = {
    "python": (
        {"client.py": CLIENT},
        "client.py::send",
        "helpers.py::backoff",
        "def backoff(n):\n    d = n * 60\n    return d\ndef other(): return 7\n",
        'def backoff(n: int) -> int:\n    """Wait."""\n    delay = (n\n        * 60)\n    return delay\n'
        "def other(): return 7\n",
    ),
    "typescript": (
        {"client.ts": "import { backoff } from './helpers';\nconst send = n => backoff(n);\n"},
        "client.ts::send",
        "helpers.ts::backoff",
        "export const backoff = n => n * 60\nexport function other() { return 7 }\n",
        "// Waits.\nexport const backoff = (n) =>\n  n * 60;\nexport function other() {\n  return 7;\n}\n",
    ),
    "rust": (
        {"src/lib.rs": "mod helpers;\nuse helpers::backoff;\npub fn send(n: u8) -> u8 { backoff(n) }\n"},
        "src/lib.rs::send",
        "src/helpers.rs::backoff",
        "pub fn backoff(n:u8)->u8{n*60}\npub fn other()->u8{7}\n",
        "/// Waits.\npub fn backoff(\n    n: u8,\n) -> u8 {\n    n * 60\n}\npub fn other() -> u8 { 7 }\n",
    ),
    "go": (
        {
            "go.mod": "module example.com/app\n",
            "a.go": 'package a\nimport "example.com/app/wait"\nfunc Send() { wait.Backoff(1) }\n',
        },
        "a.go::Send",
        "wait/wait.go::Backoff",
        "package wait\nfunc Backoff(n int) int {return n*60}\nfunc Other() int {return 7}\n",
        "package wait\nfunc Backoff(n int) int {\n\treturn n * 60\n}\nfunc Other() int { return 7 }\n",
    ),
    "java": (
        {"a/Client.java": "package a;\nclass Client { int send(int n) { return Wait.backoff(n); } }\n"},
        "a/Client.java::Client.send",
        "a/Wait.java::Wait.backoff",
        "package a; class Wait { static int backoff(int n){return n*60;} int other(){return 7;} }\n",
        "package a;\nclass Wait { int other() { return 7; }\nstatic int backoff(int n) { return (n * 60); }}",
    ),
}


@pytest.mark.parametrize(("files", "anchor", "helper", "text", "tidy"), LANGUAGES.values(), ids=LANGUAGES)
def test_only_a_real_edit_to_the_helper_puts_a_claim_at_risk(repo, files, anchor, helper, text, tidy):
    path, symbol = helper.split("::")
    repo.commit({**files, path: text})
    repo.record("retries 5 times", anchor, "--behavioral")
    repo.write({path: tidy.replace("7", "8")})
    assert changes(repo) == []
    repo.edit(path, "60", "61")
    assert changes(repo) == [(path, symbol, "changed")]


def test_at_risk_is_a_warning_at_any_commit_and_in_every_report(repo, risky):
    repo.commit({"helpers.py": HELPERS.replace("60", "61")})
    assert (changes(repo, "--ref", "HEAD"), changes(repo, "--ref", "HEAD~")) == (BACKOFF, [])
    assert "helpers.py:4: backoff changed" in repo.text("check")
    assert repo.hibi("list", "--state", "warning")["ids"] == [risky]
    repo.hibi("check", "--fail-on", "warn", "--since", "HEAD~", status=2)
    repo.hibi("check", "--fail-on", "warn", "--since", "HEAD")


def test_ignore_lasts_until_the_evidence_moves_again_and_leaves_other_branches_alone(repo, risky):
    repo.git("checkout", "-qb", "topic")
    repo.commit({"helpers.py": HELPERS.replace("60", "61")})
    command = repo.verdict()["remediation"]["actions"][0]["command"]
    assert "backoff changed" in repo.text(*shlex.split(command)[1:], "--dry-run") and changes(repo) == BACKOFF
    repo.hibi("ignore", "--claim", "README.md:3", "--reason", "a higher cap")
    assert changes(repo) == changes(repo, "--ref", "main") == []
    event = repo.hibi("show", risky)["events"][0]
    assert (event["action"], event["reason"]) == ("ignore", "a higher cap")
    assert repo.hibi("ignore", "--claim", risky, "--reason", "again")["results"][0]["outcome"] == "unchanged"
    repo.edit("helpers.py", "61", "62")
    assert changes(repo) == BACKOFF


def test_ignore_clears_no_changed_side(repo, risky):
    plain = repo.record("gives up after that")
    assert "not behavioral" in repo.error("ignore", "--claim", plain, "--reason", "fine")
    assert "reason is empty" in repo.error("ignore", "--claim", risky, "--reason", " ")
    repo.edit("client.py", "backoff(attempt)", "backoff(1)")
    assert "hibi reanchor" in repo.error("ignore", "--claim", risky, "--reason", "fine")


def test_a_wider_scope_is_not_excused_by_the_narrow_one_before_it(repo, risky):
    repo.edit("helpers.py", "BASE = 2", "BASE = 3")
    assert changes(repo) == []
    repo.hibi("reanchor", risky, "--depth", "2")
    repo.edit("helpers.py", "BASE = 3", "BASE = 4")
    assert changes(repo) == [("helpers.py", "BASE", "changed")]


def test_a_helper_may_move_but_not_vanish_or_be_swapped_behind_a_reexport(repo, risky):
    repo.commit({"helpers.py": "from timing import backoff\n", "timing.py": HELPERS})
    assert changes(repo) == []
    repo.hibi("reanchor", risky)
    repo.write({"helpers.py": "from timing import unrelated as backoff\n"})
    assert changes(repo) == [("timing.py", "unrelated", "new")]
    repo.write({"helpers.py": None, "timing.py": None})
    assert ("timing.py", "backoff", "missing") in changes(repo)


def test_globs_add_and_remove_files_but_documents_never_count(repo):
    files = {"conf/a.toml": "n = 1\n", "conf/b.bin": b"\0\1", "conf/about.md": "Hello.\n"}
    repo.commit({"client.py": CLIENT, "helpers.py": HELPERS, **files})
    repo.record("retries 5 times", "client.py::send", "--behavioral", "--include", "**", "--exclude", "help*")
    repo.write({"helpers.py": "", "conf/about.md": "Bye.\n", "conf/a.toml": "n=1 # one\n"})
    repo.edit("README.md", "a minute", "an hour")
    assert changes(repo) == []
    repo.git("checkout", ".")
    repo.write({"conf/c.toml": ""})
    assert changes(repo) == [("conf/c.toml", "", "new")]
    repo.write({"conf/c.toml": None, "conf/b.bin": b"\0\2", "conf/a.toml": None})
    assert changes(repo) == [("conf/b.bin", "", "changed"), ("conf/a.toml", "", "missing")]


def test_a_file_too_large_to_read_is_evidence_all_the_same(repo):
    repo.commit({"model.bin": bytes(MAX_FILE_BYTES + 1)})
    repo.record("retries 5 times", "retry.py::pause", "--behavioral", "--include", "*.bin")
    assert changes(repo, "--ref", "HEAD") == []
    repo.write({"model.bin": bytes(MAX_FILE_BYTES + 2)})
    assert changes(repo) == [("model.bin", "", "changed")]


def test_a_statement_rests_on_what_it_names_and_a_name_on_its_body(repo):
    repo.commit({"helpers.py": HELPERS})
    spans = {"retries 5 times": ":5", "gives up after": ":6", "time out after": "::backoff#exists"}
    for quote, span in spans.items():
        repo.record(quote, f"helpers.py{span}", "--behavioral")

    def at_risk(old, new):
        repo.write({"helpers.py": HELPERS.replace(old, new)})
        verdicts = sorted(repo.check()["verdicts"], key=lambda one: one["text"][::-1])
        return [one["text"][:3] for one in verdicts if one["severity"] == "warning"]

    assert at_risk("BASE = 2", "BASE = 3") == ["Req", "The"]
    assert at_risk("BASE**", "BASE*") == ["Req", "It "]
    assert at_risk("60", "61") == ["Req"]


def test_supersede_does_not_refresh_the_evidence(repo, risky):
    repo.commit({"helpers.py": HELPERS.replace("60", "61"), "NEW.md": repo.read("README.md")})
    assert repo.hibi("supersede", "--from", "README.md", "--to", "NEW.md")["moved"]
    assert changes(repo) == BACKOFF


def test_hashes_of_another_release_are_made_again(repo, risky, monkeypatch):
    monkeypatch.chdir(repo.path)
    project = Workspace(repo.path)
    (old,) = project.ledger().claims[risky]
    entries = tuple((path, symbol, "0" * 16) for path, symbol, _ in old.terms.behavior.evidence_baseline)
    terms = replace(old.terms, behavior=replace(old.terms.behavior, evidence_baseline=entries, version="0"))
    writer = Writer(project)
    writer.attest(risky, old.sides, terms, old, action="supersede")
    writer.revoke(old)
    writer.publish("As another release would")
    repo.edit("helpers.py", '"one"', '"two"')
    assert changes(repo) == []
    repo.edit("helpers.py", "60", "61")
    assert changes(repo) == BACKOFF


def test_a_check_imports_only_what_its_claims_need(repo, claim):
    def imported():
        log = repo.run(sys.executable, "-X", "importtime", "-m", "hibi_git", "check").stderr
        return {word for word in ("evidence", "resolver", "hibi_git.config", "tree_sitter") if word in log}

    assert imported() == set()
    repo.hibi("reanchor", claim, "--behavioral")
    assert imported() == {"evidence"}


def test_what_an_earlier_release_did_not_reach_is_no_new_evidence(repo):
    send = "class Client { int Send() { return Pause.Wait() + Limit; } const int Limit = 5; }\n"
    repo.commit({"Client.cs": send, "Pause.cs": "class Pause { static int Wait() { return 1; } }\n"})
    claim = repo.record("retries 5 times", "Client.cs::Client.Send", "--behavioral")
    workspace = Workspace(repo.path)
    (old,) = workspace.ledger().claims[claim]
    behavior = old.terms.behavior
    assert {entry[:2] for entry in behavior.evidence_baseline} >= {("Pause.cs", "Pause.Wait")}
    entries, blobs = (
        tuple(one for one in rows if one[0] == "Client.cs")
        for rows in (behavior.evidence_baseline, behavior.blobs)
    )
    terms = replace(
        old.terms, behavior=replace(behavior, evidence_baseline=entries, blobs=blobs, version="1")
    )
    writer = Writer(workspace)
    writer.attest(claim, old.sides, terms, old, action="supersede")
    writer.revoke(old)
    writer.publish("As a release that followed C# within one file would")
    repo.edit("Client.cs", "const int", "/* The most. */ const int")
    assert changes(repo) == []
    repo.edit("Client.cs", "= 5", "= 6")
    assert changes(repo) == [("Client.cs", "Client.Limit", "changed")]
