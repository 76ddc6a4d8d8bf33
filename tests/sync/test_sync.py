import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.world import DOC, RETRY

SECRET = "The launch code is tangerine."
MANY = {
    "many.md": "".join(f"Setting number {n} is {n}.\n\n" for n in range(24)),
    "many.py": "".join(f"SETTING_{n} = {n}\n" for n in range(24)),
}


def record_setting(repo, n):
    return repo.record(f"number {n} is", f"many.py::SETTING_{n}", doc="many.md")


def claims(repo):
    return set(repo.run("hibi", "list", "--ids-only").stdout.split())


def holds_text(repo, text):
    """Whether any object does, reachable or not."""
    return text in repo.git("cat-file", "--batch-all-objects", "--batch")


def test_after_one_sync_a_plain_fetch_brings_new_claims(world, repo, server, claim):
    repo.hibi("sync")
    clone = world.clone(server, "clone")
    assert clone.hibi("sync")["fetched"] == 1
    new = repo.record("time out after", "retry.py::pause")
    assert repo.hibi("sync")["pushed"] == 1
    clone.git("fetch")
    assert claims(clone) == {claim, new}
    assert clone.run("git", "config", "remote.origin.push").stdout == ""


def test_init_adopts_the_remotes_ledger_and_never_starts_a_second_blindly(world, repo, server, claim):
    repo.hibi("sync")
    clone = world.clone(server, "clone")
    clone.git("remote", "set-url", "origin", world.root / "nowhere")
    assert "--offline" in clone.error("init")
    clone.git("remote", "set-url", "origin", server.url)
    assert [clone.hibi("init")["outcome"] for _ in range(2)] == ["fetched", "present"]
    assert claims(clone) == {claim}


def test_a_fetch_works_when_the_remote_has_no_ledger_yet(repo, server):
    repo.hibi("init")
    repo.git("fetch")
    assert repo.hibi("check")["summary"]["total"] == 0


@pytest.mark.parametrize("order", [(0, 1, 0), (1, 0, 1)])
def test_two_clones_that_write_at_once_end_with_one_ledger(world, repo, server, claim, order):
    repo.hibi("sync")
    clones = [repo, world.clone(server, "clone")]
    clones[1].hibi("sync")
    for clone, quote in zip(clones, ("gives up after", "time out after"), strict=True):
        clone.record(quote, "retry.py::pause")
        clone.hibi("reanchor", claim, "--owner", quote)
    for index in order:
        clones[index].hibi("sync")
    assert len({one.git("rev-parse", "refs/notes/hibi^{tree}") for one in (*clones, server)}) == 1
    assert (len(claims(repo)), len(repo.hibi("show", claim)["events"])) == (3, 3)


def test_24_clones_sync_at_once(world, repo, server):
    repo.commit(MANY)
    repo.git("push", "-q")
    clones = [world.clone(server, f"clone-{n}") for n in range(24)]
    with ThreadPoolExecutor(24) as pool:
        recorded = set(pool.map(record_setting, clones, range(24)))
        list(pool.map(lambda clone: clone.hibi("sync"), clones))
    assert claims(server) == recorded and len(recorded) == 24


def test_eight_writers_in_one_clone(repo):
    repo.commit(MANY)
    with ThreadPoolExecutor(8) as pool:
        recorded = set(pool.map(record_setting, [repo] * 16, range(16)))
    assert claims(repo) == recorded and len(recorded) == 16


def test_a_sentence_that_was_never_committed_stays_here(repo, server, claim):
    repo.write({"README.md": f"{DOC}\n{SECRET}\n"})
    repo.record("launch code")
    repo.git("restore", ".")
    result = repo.hibi("sync")
    assert (result["pushed"], result["keptBack"]) == (1, 1)
    assert not holds_text(server, "tangerine")


def test_retiring_or_rewording_a_draft_sentence_does_not_publish_it(repo, server):
    repo.write({"README.md": f"{DOC}\n{SECRET}\n\nEach request waits for the tangerine pause in seconds.\n"})
    retired, reworded = repo.record("launch code"), repo.record("Each request", "retry.py::pause")
    repo.write({"README.md": f"{DOC}\nEach request waits for the usual pause in seconds.\n"})
    repo.hibi("retire", retired)
    repo.hibi("reanchor", reworded, "--doc-quote", "Each request")
    repo.commit()
    repo.git("push", "-q")
    assert repo.hibi("sync")["pushed"] == 1
    assert (server.state(), holds_text(server, "tangerine")) == ("holds", False)


def test_a_retirement_arrives_though_the_attestation_that_it_ends_stays_here(repo, server, claim):
    repo.git("switch", "-c", "work")
    repo.commit({"README.md": DOC.replace("5 times", "5 tangerine times")})
    repo.hibi("reanchor", claim, "--doc-quote", "5 tangerine times")
    repo.commit({"README.md": DOC.replace("5 times", "many times")})
    repo.hibi("retire", claim)
    repo.git("switch", "main")
    repo.git("merge", "--squash", "work")
    repo.commit()
    repo.git("push", "-q")
    repo.hibi("sync")
    assert (repo.state(), server.state(), holds_text(server, "tangerine")) == ("retired", "retired", False)


@pytest.mark.parametrize(("power", "state"), [("2**", "holds"), ("3**", "gates")])
def test_uncommitted_text_in_and_beside_a_claim_stays_here_too(repo, server, power, state):
    comment = "  # tangerine" * (state == "holds")
    repo.edit("retry.py", "def pause(attempt):", f"KEY = 'tangerine'\ndef pause(attempt):{comment}")
    repo.edit("README.md", "# Client\n", "# Client\n\nAsk for tangerine.\n")
    claim = repo.record("retries 5 times", "retry.py::pause")
    repo.hibi("reanchor", claim, "--owner", "docs")
    repo.commit({"README.md": DOC, "retry.py": RETRY.replace("2**", power)})
    repo.git("push", "-q")
    result = repo.hibi("sync")
    assert (result["fetched"], result["pushed"] > 0, repo.hibi("sync")["pushed"]) == (0, True, 0)
    assert (repo.state(), server.state(), holds_text(server, "tangerine")) == (state, state, False)
    assert server.hibi("show", claim)["events"][0]["action"] == "reanchor"


def test_a_claim_whose_file_was_edited_before_the_commit_reaches_the_server(repo, server):
    repo.write({"GUIDE.md": "The pause doubles each time.\n"})
    repo.record("pause doubles", "retry.py::pause", doc="GUIDE.md")
    repo.commit({"retry.py": RETRY.replace("2**", "3**")})
    repo.git("push", "-q")
    repo.hibi("sync")
    assert repo.state() == server.state() == "gates"


def test_ignored_and_filtered_files_cannot_be_anchored(repo):
    repo.commit({".gitignore": "local.py\n", ".gitattributes": "vault.py filter=crypt\n", "vault.py": RETRY})
    repo.write({"local.py": RETRY})
    for name in ("local.py", "vault.py"):
        said = repo.error("record", "--doc", "README.md", "--doc-line", "5", "--code", f"{name}::pause")
        assert "would publish its text" in said


def test_the_refspec_that_overwrites_notes_loses_nothing(repo, server, claim):
    repo.hibi("sync")
    unsent = repo.record("time out after", "retry.py::pause")
    repo.git("fetch", "origin", "+refs/notes/*:refs/notes/*")
    assert claims(repo) == {claim, unsent}
    repo.hibi("sync")
    assert claims(server) == {claim, unsent}


def test_pruning_notes_loses_nothing_even_on_the_server(world, repo, server):
    repo.edit("README.md", "a minute", "an hour")
    claim = repo.record()
    repo.commit({"README.md": DOC.replace("a minute", "a day")})
    repo.git("push", "-q")
    repo.hibi("sync")
    for one in (repo, server):
        one.git("notes", "--ref", "hibi", "prune")
        one.git("gc", "-q", "--prune=now")
        assert one.git("notes", "--ref", "hibi", "list") == ""
    fresh = world.clone(server, "fresh")
    fresh.hibi("sync")
    assert claims(repo) == claims(fresh) == {claim}


def test_a_rewound_remote_is_reported_and_healed(repo, server, claim):
    repo.hibi("sync")
    early = server.git("rev-parse", "refs/notes/hibi")
    second = repo.record("time out after", "retry.py::pause")
    repo.hibi("sync")
    server.git("update-ref", "refs/notes/hibi", early)
    result = repo.hibi("sync")
    assert (result["rewound"], result["restored"], claims(server)) == (True, 1, {claim, second})


def test_a_purged_secret_is_gone_and_no_clone_brings_it_back(world, repo, server, claim):
    repo.commit({"keys.py": "TOKEN = 'tangerine-dream'\n"})
    leak = repo.record("time out after", "keys.py::TOKEN")
    repo.hibi("sync")
    clone = world.clone(server, "clone")
    clone.hibi("sync")
    repo.git("reset", "--hard", "HEAD~")
    for command in repo.hibi("revoke", leak, "--purge")["purge"]["commands"]:
        assert repo.run("sh", "-c", command).returncode == 0
    clone.record("gives up after", "retry.py::pause")
    clone.hibi("sync")
    server.git("gc", "-q", "--prune=now")
    assert not holds_text(server, "tangerine") and not holds_text(repo, "tangerine")
    assert leak not in claims(server) and len(claims(server)) == 2


def test_a_remote_that_refuses_says_so_and_loses_nothing(repo, server, claim):
    server.write({"hooks/pre-receive": "#!/bin/sh\necho read only >&2\nexit 1\n"})
    (server.path / "hooks/pre-receive").chmod(0o755)
    result = repo.hibi("sync", status=1)
    assert "read only" in result["error"] and "--fetch-only" in result["hint"]
    assert claims(repo) == {claim}


@pytest.fixture
def fork(world, repo, server, claim):
    """A contributor's clone, on a branch. It cannot push to the server."""
    repo.hibi("sync")
    fork = world.clone(server, "fork")
    fork.hibi("sync", "--fetch-only")
    fork.git("switch", "-c", "work")
    return fork


def test_a_forks_reanchor_is_read_before_the_merge_and_adopted_after(repo, server, claim, fork):
    fork.commit({"retry.py": RETRY.replace("5", "7"), "README.md": DOC.replace("5", "7")})
    fork.hibi("reanchor", claim)
    repo.git("fetch", fork.url, "work:proposed")
    assert repo.state("--ref", "proposed") == "gates"
    assert repo.state("--ref", "proposed", "--with-ledger", fork.url) == "holds"
    repo.git("merge", "--squash", "proposed")
    repo.commit()
    repo.git("push", "-q")
    assert repo.hibi("sync", "--from", fork.url)["adopted"] == 1
    assert server.state() == "holds"


def test_a_fork_cannot_weaken_the_trunk_or_bring_what_its_change_does_not(repo, server, claim, fork):
    fork.hibi("retire", claim, "--everywhere")
    fork.write({"GUIDE.md": "The pause doubles each time.\n"})
    batch = [{"doc": "GUIDE.md", "docLine": 1, "code": "retry.py::pause"}]
    fork.hibi("record", "--from-file", "-", input=json.dumps(batch))
    fork.commit({"GUIDE.md": None, "retry.py": RETRY.replace("5", "7")})
    repo.git("fetch", fork.url, "work:proposed")
    assert repo.state("--ref", "proposed", "--with-ledger", fork.url) == "gates"
    repo.git("merge", "proposed")
    assert repo.hibi("sync", "--from", fork.url)["adopted"] == 0


@pytest.mark.parametrize("format", ["json", "human", "compact", "markdown", "github", "sarif"])
def test_every_report_says_that_a_fork_could_not_be_read(repo, claim, format):
    done = repo.run("hibi", "check", "--since", "HEAD", "--with-ledger", "../absent.git", "--format", format)
    assert done.returncode == 0 and "cannot fetch the ledger from ../absent.git" in done.stdout


def test_a_remote_with_no_ledger_does_not_turn_a_check_green(repo, server):
    for options in ((), ("--fetch-only",)):
        assert "neither this clone nor origin has a ledger" in repo.error("sync", *options)
    assert "no ledger" in repo.error("check") and "no ledger" in server.error("check")


def test_code_that_was_never_committed_stays_here_though_its_sentence_was(repo, server):
    repo.write({"README.md": f"{DOC}\nThe key is set locally.\n", "local.py": "KEY = 'tangerine'\n"})
    repo.record("key is set", "local.py::KEY")
    repo.git("commit", "-a", "-m", "Only the sentence")
    repo.git("push", "-q")
    assert (repo.hibi("sync")["keptBack"], repo.state()) == (1, "holds")
    repo.write({"local.py": None})
    assert repo.hibi("sync")["pushed"] == 1
    assert (repo.state(), server.state(), holds_text(server, "tangerine")) == ("gates", "gates", False)


def test_an_event_whose_quotes_were_all_committed_keeps_its_id(repo, server):
    code = f"class Client:\n    def send(self):\n        if self.on:\n            return 5\n{'#' * 99}\n"
    repo.write({"client.py": f"{code}# tangerine\n"})
    claim = repo.record(code="client.py:L4:L4")
    events = repo.hibi("show", claim)["events"]
    repo.commit({"client.py": code})
    repo.git("push", "-q")
    assert (repo.hibi("sync")["pushed"], holds_text(server, "tangerine")) == (1, False)
    assert repo.hibi("show", claim)["events"] == events


def test_evidence_names_nothing_that_was_never_committed(repo, server):
    code = "def send():\n    return pause()\n\n\ndef pause():\n    return 1\n"
    repo.commit({"send.py": code})
    repo.git("push", "-q")
    draft = code.replace("return 1", "return tangerine()") + "\n\ndef tangerine():\n    pass\n"
    repo.write({"send.py": draft, "tangerine_plan.py": "X = 1\n"})
    repo.record("retries 5 times", "send.py::send", "--behavioral", "--depth", "2", "--include", "t*.py")
    assert repo.hibi("sync")["pushed"] == 1
    assert not holds_text(server, "tangerine")
    assert [one["symbol"] for one in server.verdict()["changedEvidence"]] == ["pause"]


def test_an_event_that_was_kept_back_goes_once_its_text_is_committed(repo, server, claim):
    repo.write({"README.md": f"{DOC}\n{SECRET}\n"})
    repo.record("launch code")
    for files in ({}, {"other": "1"}):
        repo.commit({"README.md": DOC} | files)
        assert repo.hibi("sync")["keptBack"] == 1
    repo.commit({"README.md": f"{DOC}\n{SECRET}\n"})
    repo.commit({"README.md": DOC})
    assert repo.hibi("sync")["pushed"] == 1


def test_sync_shows_what_the_server_said(repo, server, claim):
    server.write({"hooks/pre-receive": "#!/bin/sh\nprintf 'noted \\033[31m[red]\\n'\n"})
    (server.path / "hooks/pre-receive").chmod(0o755)
    assert "remote: noted \\x1b[31m[red]" in repo.text("sync")


def test_sync_shows_all_of_a_gates_refusal(repo, server, claim):
    repo.hibi("sync")
    server.hibi("hooks", "install", "pre-receive")
    server.git("config", "hibi.gate.weaken", "deny")
    repo.hibi("retire", claim)
    done = repo.run("hibi", "sync", "--format", "human")
    assert done.returncode == 1 and "--fetch-only" not in done.stderr
    assert "remote: To end a claim, delete its sentence" in done.stderr


@pytest.mark.parametrize(
    "setting",
    [("branch.main.merge", "refs/heads/other"), ("remote.pushDefault", "x"), ("branch.main.pushRemote", "x")],
)
def test_new_commits_stay_here_if_a_push_would_not_put_them_on_that_branch(repo, server, setting):
    repo.commit({"README.md": f"{DOC}\n{SECRET}\n"})
    repo.record("launch code")
    repo.git("config", *setting)
    assert (repo.hibi("sync")["keptBack"], holds_text(server, "tangerine")) == (1, False)


@pytest.mark.parametrize("is_shared", [False, True])
def test_a_branch_that_has_moved_on_is_asked_what_it_has(world, repo, server, is_shared):
    """What was last fetched from it may have come from an earlier URL."""
    other = world.clone(server, "other")
    repo.commit({"README.md": f"{DOC}\n{SECRET}\n"})
    repo.record("launch code")
    repo.git("push", "-q")
    if is_shared:
        other.git("pull", "-q")
    other.commit()
    repo.git("switch", "--detach")
    repo.git("remote", "set-url", "origin", other.url)
    fetched = repo.git("rev-parse", "origin/main")
    assert (repo.hibi("sync")["keptBack"], holds_text(other, "tangerine")) == (not is_shared, is_shared)
    assert repo.git("rev-parse", "origin/main") == fetched


def test_sync_records_the_trunk_before_a_second_branch_puts_it_in_doubt(repo, server, claim):
    repo.run("git", "remote", "set-head", "origin", "--delete")
    repo.hibi("sync")
    assert repo.git("symbolic-ref", "refs/remotes/origin/HEAD") == "refs/remotes/origin/main"


def test_sync_learns_the_trunk_that_a_checkout_does_not_record(world, repo, server, claim):
    repo.git("push", "origin", "main:develop")
    repo.hibi("sync")
    server.git("symbolic-ref", "HEAD", "refs/heads/develop")
    job = world.clone(server, "job")
    job.git("remote", "set-head", "origin", "--delete")
    assert "may be refs/remotes/origin/main" in job.run("hibi", "doctor").stdout
    job.hibi("sync", "--fetch-only")
    assert "the trunk is refs/remotes/origin/develop" in job.text("doctor")
