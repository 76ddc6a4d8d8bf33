import shutil

import cbor2
import pytest


def overwrite_note(repo, content):
    (key,) = (line.split()[1] for line in repo.git("notes", "--ref", "hibi", "list").splitlines())
    repo.write({".git/note": content})
    repo.git("notes", "--ref", "hibi", "add", "-f", "-C", repo.git("hash-object", "-w", ".git/note"), key)
    return key


def statuses(result):
    return {(check["name"], check["status"]) for check in result["checks"] if check["status"] != "ok"}


def test_a_healthy_clone(repo, server, claim):
    assert statuses(repo.hibi("doctor")) == {("remote", "warning")}
    repo.hibi("sync")
    assert statuses(repo.hibi("doctor")) == set()


@pytest.mark.parametrize(
    "content",
    [
        b"a note that someone typed\n",
        cbor2.dumps({"version": 1, "events": []}) + b"\0",
        cbor2.dumps({"version": 1, "events": [cbor2.dumps({"kind": "attest"})]}),
        cbor2.dumps({"version": 1, "events": [cbor2.CBORTag(35, "(a+)+")]}),
    ],
)
def test_a_damaged_note_is_named_and_restored(repo, claim, content):
    key = overwrite_note(repo, content)
    repo.git("update-ref", "-d", "refs/hibi/local")
    said = repo.error("check")
    assert key in said and "hibi doctor --repair" in said
    assert statuses(repo.hibi("doctor", status=1)) == {("ledger", "error")}
    assert statuses(repo.hibi("doctor", "--repair")) == {("ledger", "repaired")}
    assert repo.verdict()["assertionId"] == claim


def test_a_repair_reaches_the_remote(world, repo, server, claim):
    repo.hibi("sync")
    overwrite_note(server, b"typed\n")
    clone = world.clone(server, "clone")
    assert "hibi doctor --repair" in clone.hibi("sync", status=1)["hint"]
    clone.hibi("doctor", "--repair")
    clone.hibi("sync")
    repo.hibi("sync")
    assert server.state() == repo.state() == "holds"


def test_a_newer_format_is_never_repaired_away(repo, claim):
    overwrite_note(repo, cbor2.dumps({"version": 3, "anything": "new"}))
    assert "Upgrade hibi" in repo.error("check")
    before = repo.git("rev-parse", "refs/notes/hibi")
    repo.hibi("doctor", "--repair", status=1)
    assert repo.git("rev-parse", "refs/notes/hibi") == before


def test_a_missing_refspec_is_put_back(repo, server, claim):
    repo.hibi("sync")
    repo.git("config", "--unset", "remote.origin.fetch", "hibi")
    assert statuses(repo.hibi("doctor", "--repair")) == {("remote", "repaired")}
    assert statuses(repo.hibi("doctor")) == set()


def test_abandoned_events_are_listed_for_revoking(repo, claim):
    for name in ("alive", "abandoned"):
        repo.git("switch", "-c", name, "main")
        repo.commit({f"{name}.md": f"The pause is {name} now.\n"})
        repo.record("The pause is", "retry.py::pause", doc=f"{name}.md")
    repo.git("switch", "main")
    repo.git("branch", "-D", "abandoned")
    (pending,) = (check for check in repo.hibi("doctor")["checks"] if check["name"] == "pending")
    assert repo.hibi(*pending["command"].split()[1:])["count"] == 1
    assert repo.hibi("check", "--ref", "alive")["summary"]["clean"] == 2


def test_a_broken_hook_and_a_malformed_manifest(repo, claim):
    repo.hibi("hooks", "install", "pre-push")
    (repo.path / ".git/hooks/pre-push").chmod(0o644)
    repo.write({".claims/resolvers.json": '{"resolvers": 1}'})
    assert statuses(repo.hibi("doctor", status=1)) == {("hooks", "warning"), ("manifests", "error")}


def move_every_tree_into(repo, folder):
    """What `git filter-repo --to-subdirectory-filter` does to each ref."""
    for ref in ("refs/heads/main", "refs/notes/hibi", "refs/hibi/local"):
        tree = repo.git("mktree", input=f"040000 tree {repo.git('rev-parse', f'{ref}^{{tree}}')}\t{folder}\n")
        repo.git("update-ref", ref, repo.git("commit-tree", tree, "-m", "Rewritten"))
    repo.git("reset", "--hard")


def test_notes_that_a_rewrite_moved_stop_a_check_until_they_are_put_back(repo, claim):
    move_every_tree_into(repo, "lib")
    assert "doctor --repair" in repo.error("check")
    assert statuses(repo.hibi("doctor", "--repair")) == {("ledger", "repaired")}
    assert repo.state() == "holds"
    repo.commit({"lib/retry.py": "MAX_RETRIES = 6\n"})
    assert repo.state() == "gates"


def test_a_file_that_is_no_note_is_taken_out_of_the_ledger(repo, claim):
    blob = repo.git("hash-object", "-w", "README.md")
    notes = repo.git("ls-tree", "refs/notes/hibi")
    tree = repo.git("mktree", input=f"{notes}\n100644 blob {blob}\tREADME\n")
    repo.git(
        "update-ref", "refs/notes/hibi", repo.git("commit-tree", tree, "-p", "refs/notes/hibi", "-m", "x")
    )
    assert "README is in the ledger's tree" in repo.error("check")
    repo.hibi("doctor", "--repair")
    assert repo.state() == "holds" and "README" not in repo.git("ls-tree", "refs/notes/hibi")


@pytest.mark.parametrize("torn", ["commit", "tree", "note"])
def test_an_object_that_a_crash_left_empty_gives_way_to_the_one_before(repo, claim, torn):
    repo.record("time out after", "retry.py::pause")
    revision = "refs/notes/hibi^{tree}" if torn == "tree" else "refs/notes/hibi"
    id = (
        repo.git("notes", "--ref", "hibi", "list").split()[0]
        if torn == "note"
        else repo.git("rev-parse", revision)
    )
    shutil.rmtree(repo.path / ".git/hibi")
    repo.write({f".git/objects/{id[:2]}/{id[2:]}": None})
    repo.write({f".git/objects/{id[:2]}/{id[2:]}": b""})
    done = repo.run("hibi", "check")
    assert done.returncode == 1 and "damaged" in done.stderr
    assert statuses(repo.hibi("doctor", "--repair")) == {("ledger", "repaired")}
    assert repo.verdict()["assertionId"] == claim
    repo.record("time out after", "retry.py::pause")
    assert repo.check()["summary"]["clean"] == 2
