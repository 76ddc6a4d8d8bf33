import json

import pytest

from tests.world import DOC, RETRY

SENTENCE = "The client retries 5 times."
ENTRY = {"doc": "README.md", "docQuote": "retries 5 times", "code": ["retry.py::MAX_RETRIES"]}


def test_recording_leaves_the_working_tree_clean_and_a_ledger_that_git_accepts(repo, claim):
    assert repo.git("status", "--porcelain") == ""
    repo.git("fsck", "--strict")
    (note,) = repo.git("notes", "--ref", "hibi", "list").splitlines()
    assert note.split()[1] == repo.git("rev-parse", "HEAD:README.md")


@pytest.mark.parametrize(
    "spans",
    [
        "--doc-range 21:36 --code-file retry.py --code-quote MAX_RETRIES",
        "--doc-range 10:37 --code-file retry.py --code-symbol MAX_RETRIES",
        "--doc-range 10:37 --code-file retry.py --code-line 1",
        "--doc-range 10:37 --code-file retry.py --code-range 0:15",
        "--doc-range 10:37 --code retry.py:L1:L1",
    ],
)
def test_every_way_to_give_a_span_pins_the_same_thing(repo, spans):
    repo.hibi("record", "--doc", "README.md", *spans.split())
    repo.edit("retry.py", "= 5", "= 50")
    verdict = repo.verdict()
    assert (verdict["text"], verdict["notes"][0]) == (SENTENCE, "MAX_RETRIES: 5 -> 50")


def test_two_clones_give_one_claim_one_id(world, repo):
    other = world.clone(repo, "other")
    assert other.record() == repo.record("The client retries 5")


def test_recording_again_adds_an_event_only_if_something_differs(repo, claim):
    arguments = ["record", "--doc", "README.md", "--doc-quote", SENTENCE, "--code", "retry.py::MAX_RETRIES"]
    before = repo.git("rev-parse", "refs/notes/hibi")
    assert repo.hibi(*arguments)["outcome"] == "unchanged"
    assert repo.git("rev-parse", "refs/notes/hibi") == before
    again = repo.hibi(*arguments, "--owner", "docs")
    assert (again["outcome"], again["claimId"]) == ("reanchored", claim)


def test_paths_are_typed_from_the_current_directory(repo):
    repo.commit({"docs/guide.md": DOC})
    repo.hibi(
        "record", "--doc", "guide.md", "--doc-quote", SENTENCE, "--code", "../retry.py::pause", cwd="docs"
    )
    repo.edit("retry.py", "2**", "3**")
    repo.git("add", "-A")
    for snapshot in ((), ("--staged",)):
        (verdict,) = repo.hibi("check", *snapshot, cwd="docs", status=2)["verdicts"]
        assert verdict["locations"]["doc"] == {"file": "docs/guide.md", "line": 3}
    broke = repo.commit()
    repo.commit({"other": "1"})
    assert repo.hibi("check", cwd="docs", status=2)["verdicts"][0]["brokenBy"] == broke


def test_a_batch_is_one_commit(repo):
    second = {"doc": "README.md", "docQuote": "time out after", "codeFile": "retry.py", "codeSymbol": "pause"}
    result = repo.hibi("record", "--from-file", "-", input=json.dumps([ENTRY, second]))
    assert (result["batch"], result["count"]) == (True, 2)
    assert repo.git("rev-list", "--count", "refs/notes/hibi") == "1"


def test_a_batch_is_all_or_nothing_and_names_every_bad_entry(repo):
    batch = [ENTRY, ENTRY | {"doc": "gone.md"}, ENTRY | {"trust": "total"}, ENTRY | {"docQuot": "x"}, 7]
    result = repo.hibi("record", "--from-file", "-", input=json.dumps(batch), status=1)
    assert [error["index"] for error in result["errors"]] == [1, 2, 3, 4]
    assert repo.git("for-each-ref", "refs/notes") == ""


def test_a_batch_as_a_windows_editor_saves_it(repo):
    repo.write({"batch.json": "\ufeff" + json.dumps([ENTRY], indent=2).replace("\n", "\r\n")})
    assert repo.hibi("record", "--from-file", "batch.json")["count"] == 1
    repo.write({"batch.json": json.dumps([ENTRY]).encode("utf-16")})
    assert "Save it as UTF-8" in repo.error("record", "--from-file", "batch.json")


def test_at_reads_a_commit_even_in_a_bare_repository(world, repo):
    old = repo.git("rev-parse", "HEAD")
    repo.commit({"retry.py": RETRY.replace("5", "6")})
    bare = world.clone(repo, "bare", "--bare")
    bare.record("retries 5 times", "retry.py::MAX_RETRIES", "--at", old)
    assert (bare.state("--ref", old), bare.state()) == ("holds", "gates")


def test_ref_is_not_mistaken_for_at(repo):
    old = repo.git("rev-parse", "HEAD")
    repo.commit({"retry.py": RETRY.replace("5", "6")})
    flags = ["--doc", "README.md", "--doc-quote", SENTENCE, "--code", "retry.py::MAX_RETRIES", "--ref", old]
    assert f"--at {old[:12]}" in repo.error("record", *flags)


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("--doc gone.md --doc-line 1 --code retry.py::pause", "gone.md is not in the working tree"),
        ("--doc README.md --doc-line 3 --code retri.py::pause", "Did you mean retry.py"),
        ("--doc README.md --doc-quote retries_6_times --code retry.py::pause", SENTENCE),
        ("--doc README.md --doc-line 3 --code retry.py::paws", "pause"),
        ("--doc README.md --doc-range 9-12 --code retry.py::pause", "9-12 is malformed"),
        ("--doc README.md --doc-range L9:L3 --code retry.py::pause", "is empty"),
        ("--doc README.md --doc-line 99 --code retry.py::pause", "no line 99"),
        ("--doc README.md --doc-range 900:950 --code retry.py::pause", "README.md"),
        ("--doc ../outside.md --doc-line 1 --code retry.py::pause", "outside the repository"),
        ("--doc .git/config --doc-line 1 --code retry.py::pause", "outside the repository"),
        ("--doc README.md --doc-quote client --code retry.py::pause", "8"),
        ("--doc README.md --doc-line 3", "no code side"),
        ("--doc README.md --doc-line 3 --doc-range 1:9 --code retry.py::pause", "each name a span"),
        ("--doc README.md --doc-line 3 --code retry.py::pause --ttl soon", "not a date"),
        ("--doc README.md --doc-line 3 --code retry.py::pause --at nowhere", "unknown revision"),
        ("--doc README.md --doc-line 3 --code retry.py::pause --trust total", "total"),
        ("--from-file README.md", "not valid JSON"),
        ("--from-file gone.json", "cannot read gone.json"),
        ("--no-such-flag", "--no-such-flag"),
    ],
)
def test_bad_input_is_named_and_writes_nothing(repo, flags, said):
    assert said in repo.error("record", *(flag.replace("_", " ") for flag in flags.split()))


def test_a_quote_that_occurs_twice_is_refused_with_its_lines(repo):
    repo.commit({"README.md": f"{DOC}\nThe server retries 5 times too.\n"})
    said = repo.error(
        "record", "--doc", "README.md", "--doc-quote", "retries 5 times", "--code", "retry.py::pause"
    )
    assert "3" in said and "7" in said


def test_outside_a_repository(world, repo):
    assert "not in a git repository" in repo.error("-C", world.root / "home", "check")


@pytest.mark.parametrize(
    ("doc", "code"), [("GUIDE.md", "retry.py"), ("README.md", "b.py"), ("GUIDE.md", "b.py")]
)
def test_recording_again_after_a_rename_is_the_same_claim(repo, claim, doc, code):
    repo.write({"README.md": None, "retry.py": None})
    repo.commit({doc: DOC, code: RETRY})
    assert repo.record(SENTENCE, f"{code}::MAX_RETRIES", doc=doc) == claim
    repo.edit(code, "= 5", "= 2 + 3")
    assert repo.record(SENTENCE, f"{code}::MAX_RETRIES", doc=doc) == claim
    assert repo.verdict()["severity"] == "clean"


def test_the_same_sentence_about_other_code_or_in_a_copy_is_another_claim(repo, claim):
    repo.commit({"README.md": None, "GUIDE.md": DOC, "b.py": RETRY})
    repo.edit("retry.py", "= 5", "= 6")
    assert repo.record(SENTENCE, "b.py::MAX_RETRIES", doc="GUIDE.md") != claim
    repo.commit({"README.md": DOC})
    assert repo.record(doc="GUIDE.md") != claim


def test_an_inline_id_is_enough_to_name_the_sentence(repo):
    repo.edit("README.md", SENTENCE, f"{SENTENCE} <!-- hibi:claim id=r -->")
    repo.edit("README.md", "--> It", "-->\nIt")
    repo.hibi("record", "--doc", "README.md", "--inline-id", "r", "--code", "retry.py::MAX_RETRIES")
    assert repo.verdict()["text"] == SENTENCE


def test_show_gives_verifiers_and_behavior(repo):
    shown = repo.text("show", repo.record(SENTENCE, "retry.py::pause", "--verifier", "command:make test"))
    assert "verifier: command:make test" in shown and "behavior: unverified" in shown


def conflict(repo, path, old, operation="merge"):
    repo.commit()
    repo.git("switch", "-c", "work")
    repo.commit({path: repo.read(path).replace(old, f"{old}0")})
    repo.git("switch", "main")
    repo.commit({path: repo.read(path).replace(old, f"{old}1")})
    assert repo.run("git", operation, "work").returncode == 1


@pytest.mark.parametrize(("path", "operation"), [("README.md", "merge"), ("retry.py", "rebase")])
def test_a_conflict_in_an_anchored_file_is_an_error_until_its_markers_go(repo, claim, path, operation):
    resolved = repo.read(path)
    conflict(repo, path, "5", operation)
    record = ["record", "--doc", "README.md", "--doc-quote", "time out", "--code", "retry.py::pause"]
    for command in (["check"], ["check", "--since", "HEAD"], ["reanchor", claim], record):
        assert f"{path} has unresolved conflicts" in repo.error(*command)
    repo.write({path: resolved + "\n"})
    assert repo.state() == "holds"


def test_a_conflict_elsewhere_and_markers_that_are_only_text_stop_nothing(repo, claim):
    repo.write({"other.py": "MAX_RETRIES = 9\n"})
    conflict(repo, "other.py", "9")
    repo.write({"README.md": DOC + "\n```\n<<<<<<< HEAD\n=======\n>>>>>>> work\n```\n"})
    repo.git("mv", "retry.py", "b.py")
    assert repo.state() == "holds"
