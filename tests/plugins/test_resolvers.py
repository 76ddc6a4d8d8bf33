import json
import re
import shlex
import signal
import subprocess
import sys
import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hibi_git.plugins.client import Fault, read_reply
from hibi_git.resolver import ResolveResult, region_of, span_of
from tests import samples
from tests.samples import ROOT, SELECTOR, is_running, resolver

SDK = """
import os, re
from hibi_git.resolver import *

def resolve(params):
    print("stray")
    os.system("echo stray too")
    assert "GIT_DIR" not in os.environ
    side = params.assertion.anchor.code[0]
    limit = int(re.search(r"= (\\d+)", params.files.code[side.file])[1])
    state = "unchanged" if limit <= side.selector("limit")["most"] else "changed"
    return ResolveResult(Verdict(code=state, notes=[f"it is {limit}"]))

open("started", "a").write("x")
serve_resolver(DescribeResult("limit", "1", ["limit"]), resolve)
"""
# It describes itself and starts a child. What it does next is up to the test.
ROGUE = """
import json, os, subprocess, sys, time
child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"], start_new_session={detach})
open("pids", "w").write(f"{{os.getpid()}} {{child.pid}}")
def answer(result, id=2):
    print(json.dumps({{"id": id, "result": result}}), flush=True)
input()
answer({{"name": "x", "version": "1", "kinds": ["limit"], "advisory": {advisory}}}, 1)
{then}
time.sleep(60)
"""
FINE = "answer({'verdict': {'code': 'unchanged'}})"


def record(repo, *more, quote="retries 5 times"):
    flags = "--doc", "README.md", "--doc-quote", quote, "--code-file", "retry.py", "--selector", SELECTOR
    return repo.hibi("record", *flags, *more)["claimId"]


def manifest(repo, *entries):
    samples.manifest(repo, *entries)
    repo.hibi("allow")


def rogue(repo, then, advisory=False, detach=False, name="rogue", timeout=20_000):
    source = ROGUE.format(then=then, advisory=advisory, detach=detach)
    return resolver(repo, source, name, timeoutMs=timeout)


def survivors(repo):
    return [pid for pid in map(int, repo.read("pids").split()) if is_running(pid)]


def test_the_example_in_the_manual_works_as_printed(repo):
    blocks = dict(
        re.findall(r"```(\w+)\n(.*?)```", (ROOT / "docs/resolvers.md").read_text("utf-8"), re.S)[:3]
    )
    assert len(blocks["python"].splitlines()) < 40
    api = {"paths": {"/items": {"get": {"parameters": [{"schema": {"maximum": 100}}]}}}}
    files = {"tools/json_pointer.py": blocks["python"], ".claims/resolvers.json": blocks["json"]}
    repo.commit({**files, "openapi.json": json.dumps(api), "README.md": "A page has at most 100 items.\n"})
    repo.hibi("allow")
    repo.hibi(*shlex.split(blocks["sh"].replace("\\\n", ""))[1:])
    repo.write({"openapi.json": json.dumps(api | {"info": {}}, indent=2)})
    assert repo.state() == "holds"
    repo.edit("openapi.json", "100", "500")
    verdict = repo.verdict()
    assert verdict["gates"] and verdict["notes"] == [
        "/paths/~1items/get/parameters/0/schema/maximum: 100 -> 500"
    ]
    repo.hibi(*shlex.split(verdict["remediation"]["actions"][0]["command"])[1:])
    repo.write({"openapi.json": None})
    assert repo.verdict()["code"] == "orphaned"


def test_one_process_grades_any_snapshot_and_stray_prints_do_no_harm(repo):
    record(repo)
    record(repo, quote="gives up after that")
    manifest(repo, resolver(repo, SDK))
    assert repo.hibi("check", env={"GIT_DIR": ".git"})["summary"]["clean"] == 2
    assert repo.read("started") == "x"
    repo.commit({"retry.py": "MAX_RETRIES = 9\n"})
    assert repo.check()["verdicts"][0]["notes"] == ["it is 9"]
    assert repo.hibi("list", "--state", "gating")["count"] == 2
    assert repo.check("--ref", "HEAD~")["exitCode"] == 0
    assert [repo.check("--since", rev)["exitCode"] for rev in ("HEAD~", "HEAD")] == [2, 0]


def test_the_sdk_answers_errors_and_carries_on(repo):
    resolver(repo, SDK)
    requests = [
        json.dumps({"id": id, "method": name}) for id, name in enumerate(["verify", "resolve", "describe"])
    ]
    replies = repo.run(sys.executable, "mine.py", input="\n".join(["garbage", *requests])).stdout.splitlines()
    assert [[*json.loads(reply)][:2] for reply in replies] == [
        ["id", "error"],
        ["id", "error"],
        ["id", "result"],
    ]


def test_a_grader_of_custom_kinds_cannot_hide_what_hibi_sees(repo):
    record(repo, "--code-symbol", "MAX_RETRIES")
    manifest(repo, resolver(repo, SDK))
    repo.edit("retry.py", "= 5", "= 4")
    assert repo.verdict()["notes"][::2] == ["MAX_RETRIES: 5 -> 4", "it is 4"]
    repo.edit("README.md", "retries 5", "never retries 5")
    assert repo.verdict()["doc"] == "changed"


def test_a_selector_on_the_sentence_alone_can_gate(repo):
    repo.hibi("record", "--doc", "README.md", "--doc-quote", "retries 5 times", "--selector", SELECTOR)
    manifest(repo, rogue(repo, "input(); answer({'verdict': {'code': 'changed'}})"))
    assert "code changed" in repo.text("check", status=2)


def test_only_the_working_trees_manifest_starts_a_resolver(repo):
    id = record(repo)
    manifest(repo, resolver(repo, SDK))
    repo.commit()
    for command in (["coverage"], ["history"], ["log", id], ["blame", "README.md"], ["doctor"]):
        repo.hibi(*command)
    repo.write({".claims/resolvers.json": None})
    assert "no resolver graded the selector kind limit" in repo.error("check", "--ref", "HEAD")
    assert not (repo.path / "started").exists()


def test_a_kind_that_nothing_grades_is_never_passed_in_silence(repo):
    id = record(repo)
    manifest(repo, resolver(repo, SDK, kinds=["other"]))
    assert id in repo.error("check")
    assert repo.hibi("list", "--state", "warning")["claims"][0]["ungraded"]
    repo.hibi("reanchor", id, "--enforcement", "suggested")
    assert repo.state() == "warns"


@pytest.mark.parametrize(
    ("then", "cause"),
    [
        ("", "did not answer `resolve` within 1500 ms"),  # nor reads its input, which is larger than a pipe
        ("input(); child.kill(); sys.exit('it broke')", "exited with status 1 .*it broke"),
        ("input(); sys.exit(3)", "exited with status 3"),  # while its child holds the pipe open
        ("input(); print('\\x1b[2Jgarbage', flush=True)", "not a response: .*garbage"),
        ("input()\nwhile True: print('x' * 9999, end='')", "more than 1 MiB"),
        ("while True: print()", "did not answer"),
        ("while True: print('x' * 9999, file=sys.stderr)", "did not answer"),
        ("input(); answer({}, 7)", "with the id 7"),
        ("input(); answer({'verdict': {'code': 'fine'}})", "bad ResolveResult"),
        ("input(); answer({'verdict': {'code': 'skipped'}})", "skipped the code"),
        ("input(); print(json.dumps({'id': 2, 'error': {'message': 'no'}}), flush=True)", "error: no"),
    ],
)
def test_a_failed_grader_is_named_and_leaves_no_process(repo, then, cause):
    repo.write({"retry.py": "# padding\n" * (1 if then else 150_000)})
    record(repo)
    manifest(repo, rogue(repo, then, timeout=1500 if "did not" in cause else 20_000))
    assert re.search(f"the resolver rogue .*{cause}", repo.error("check"))
    assert not survivors(repo)


def test_a_grader_that_gives_no_verdict_is_named_and_blank_notes_are_dropped(repo):
    record(repo)
    manifest(repo, rogue(repo, "answer({})"))
    assert "rogue gave no verdict" in repo.error("check")
    manifest(repo, rogue(repo, "answer({'verdict': {'code': 'changed', 'notes': ['', 'why']}})"))
    assert repo.verdict()["notes"] == ["why"]


def test_a_grader_that_cannot_start_is_named(repo, claim):
    manifest(repo, {"name": "lost", "command": "./absent"})
    assert "lost could not be started" in repo.run("hibi", "check").stderr and repo.state() == "holds"
    manifest(repo, {"name": "lost", "command": "./absent", "override": True})
    assert "lost could not be started" in repo.error("check")


def test_a_noisy_grader_still_counts_and_what_it_detached_is_ended(repo):
    record(repo)
    then = f"input(); sys.stderr.write('x' * 2**24); {FINE}"
    manifest(repo, rogue(repo, then, detach=sys.platform == "linux"))
    done = repo.run("hibi", "check")
    assert done.returncode == 0 and len(done.stderr) < 10_000 and not survivors(repo)


def test_a_failed_advisor_is_one_warning(repo):
    record(repo)
    record(repo, quote="gives up after that")
    manifest(repo, resolver(repo, SDK), rogue(repo, "print('garbage', flush=True)", advisory=True))
    done = repo.run("hibi", "check")
    assert done.returncode == 0 and done.stderr.count("rogue") == 1 and not survivors(repo)


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_interrupting_hibi_ends_its_resolvers(repo, name):
    record(repo)
    manifest(repo, rogue(repo, "input(); open('asked', 'w')"))
    with subprocess.Popen(["hibi", "check"], cwd=repo.path, preexec_fn=_default_interrupt) as hibi:
        while not (repo.path / "asked").exists() and hibi.poll() is None:
            time.sleep(0.02)
        hibi.send_signal(number := getattr(signal, name))
    assert hibi.returncode == 128 + number and not survivors(repo)


def _default_interrupt():
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def test_a_manifest_is_read_as_windows_saves_it_or_refused_by_name(repo):
    record(repo)
    text = json.dumps({"resolvers": [resolver(repo, SDK)]}, indent=2)
    repo.write({".claims/resolvers.json": "\ufeff" + text.replace("\n", "\r\n")})
    assert repo.state("--allow-resolvers") == "holds"
    for broken, cause in (
        (text[:-1], "not valid JSON"),
        (text.replace("args", "argv"), "unknown field `argv`"),
    ):
        repo.write({".claims/resolvers.json": broken})
        assert re.search(f".claims/resolvers.json .*{cause}", repo.error("check"))


JSON = st.recursive(
    st.none() | st.integers() | st.sampled_from(["changed", "\ud800", ""]),
    lambda inner: (
        st.lists(inner)
        | st.dictionaries(st.sampled_from(["verdict", "code", "evidence", "advisories", "notes"]), inner)
    ),
    max_leaves=6,
)


@settings(derandomize=True, deadline=None)
@given(st.binary() | JSON.map(lambda result: json.dumps({"id": 1, "result": result}).encode()))
def test_any_reply_is_a_result_or_a_fault(line):
    try:
        assert isinstance(read_reply(line, 1, ResolveResult), ResolveResult)
    except Fault as fault:
        assert len(str(fault)) < 400


@settings(derandomize=True, deadline=None)
@given(st.text("a字😀\n"), st.text("a字😀\n"))
def test_offsets_count_utf16_units(before, inside):
    text, units = before + inside + "😀", len(before.encode("utf-16-le")) // 2
    region = region_of(text, len(before), len(before + inside))
    assert (region.start, region.end) == (units, units + len(inside.encode("utf-16-le")) // 2)
    assert span_of(text, region.start, region.end) == (len(before), len(before + inside))
