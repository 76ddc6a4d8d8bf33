"""No acknowledged claim is lost, and no verdict changes. HIBI_KILLS=200 kills more writers."""

import os
import random
import signal
import subprocess
import threading
import time

import pytest

from tests.world import FORMAT, RETRY

KILLS = int(os.environ.get("HIBI_KILLS", 9))
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs process groups and resource limits")


def settings(repo, count):
    repo.commit(
        {
            "many.md": "".join(f"Setting number {n} is {n}.\n\n" for n in range(count)),
            "many.py": "".join(f"SETTING_{n} = {n}\n" for n in range(count)),
        }
    )
    return [
        ["record", "--doc", "many.md", "--doc-line", str(2 * n + 1), "--code", f"many.py::SETTING_{n}"]
        for n in range(count)
    ]


def sentences(repo):
    return {verdict["text"] for verdict in repo.hibi("check")["verdicts"]}


def kill_once_it_writes(repo, writer, delay):
    def objects():
        return set(repo.path.glob(".git/objects/??/*"))

    before = objects()
    while writer.poll() is None and objects() == before:
        time.sleep(0.001)
    try:
        writer.wait(delay)
    except subprocess.TimeoutExpired:
        os.killpg(writer.pid, signal.SIGKILL)


@posix_only
def test_a_writer_that_is_killed_leaves_the_old_ledger_or_the_new(repo):
    """One in three dies with the refs locked, one just after they moved, and one as it writes objects."""
    first, *commands = settings(repo, KILLS + 1)
    repo.hibi(*first)
    repo.write({".git/hooks/reference-transaction": '#!/bin/sh\n[ "$1" != "$DIE_WHEN" ] || kill -KILL 0\n'})
    (repo.path / ".git/hooks/reference-transaction").chmod(0o755)
    rng, written, killed = random.Random(0), {"Setting number 0 is 0."}, 0
    for n, command in enumerate(commands, 1):
        phase = ("prepared", "committed", "")[n % 3]
        options = {
            "stdout": subprocess.PIPE,
            "start_new_session": True,
            "env": os.environ | {"DIE_WHEN": phase},
        }
        writer = subprocess.Popen(["hibi", *command], cwd=repo.path, **options)
        if not phase:
            kill_once_it_writes(repo, writer, rng.uniform(0, 0.01))
        is_acknowledged = b'"ok":true' in writer.communicate()[0]
        killed += writer.returncode == -signal.SIGKILL
        for lock in repo.path.glob(".git/ref*/**/*.lock"):
            lock.unlink()
        new = written | {f"Setting number {n} is {n}."}
        allowed = [new] if is_acknowledged or phase == "committed" else [written] if phase else [written, new]
        written = sentences(repo)
        assert written in allowed
    assert killed >= KILLS * 2 // 3
    repo.git("fsck", "--strict")


@posix_only
def test_a_disk_with_no_room(repo, claim):
    command = "hibi record --doc README.md --doc-line 5 --code retry.py::pause"
    done = repo.run("sh", "-c", f"trap '' XFSZ; ulimit -f 0; {command}")
    assert done.returncode == 1 and "the disk has room" in done.stderr
    assert repo.verdict()["assertionId"] == claim
    repo.git("fsck", "--strict")


def test_a_stale_lock_is_named_with_the_way_out(repo, claim):
    repo.write(
        {".git/reftable/tables.list.lock" if FORMAT == "reftable" else ".git/refs/notes/hibi.lock": ""}
    )
    assert "`rm " in repo.error("retire", claim)
    assert repo.state() == "holds"
    (lock,) = (check for check in repo.hibi("doctor")["checks"] if check["status"] == "warning")
    repo.run("sh", "-c", lock["command"])
    repo.hibi("retire", claim)


def test_no_state_of_the_cache_changes_a_verdict(repo, claim):
    repo.commit({"retry.py": RETRY.replace("5", "50")})
    repo.commit({"other": "1"})
    expected, cache = repo.check(), repo.path / ".git/hibi/cache"
    assert expected["exitCode"] == 2 and any(cache.iterdir())
    for damage in (lambda data: data[:-9], lambda data: data.replace(b"50", b"60"), lambda _: b""):
        for file in cache.iterdir():
            file.write_bytes(damage(file.read_bytes()))
        assert repo.check() == expected
    cache.parent.rename(repo.path / ".git/gone")
    cache.parent.write_text("A file in the cache's place cannot be written into, even by root.")
    assert repo.check() == expected


@posix_only
def test_a_read_only_repository_can_be_checked(repo, claim):
    repo.commit({"retry.py": RETRY.replace("5", "50")})
    repo.run("chmod", "-R", "a-w", ".")
    without_privilege = ["setpriv", "--bounding-set=-dac_override"] * (os.geteuid() == 0)
    assert repo.run(*without_privilege, "hibi", "check").returncode == 2
    refused = repo.run(*without_privilege, "hibi", "reanchor", claim, "--force")
    assert refused.returncode == 1 and "writable" in refused.stderr
    repo.run("chmod", "-R", "u+w", ".")


def test_housekeeping_alongside_a_writer(repo):
    commands, finished = settings(repo, 8), threading.Event()
    repo.edit("many.md", "is 0.\n", "is 0. Never committed.\n")
    commands[0][3:5] = ["--doc-quote", "number 0 is"]

    def keep_house():
        while not finished.is_set():
            for chore in ("gc --quiet", "notes --ref hibi prune", "pack-refs --all"):
                repo.run("git", *chore.split())

    housekeeper = threading.Thread(target=keep_house)
    housekeeper.start()
    try:
        for count, command in enumerate(commands, 1):
            repo.hibi(*command)
            assert len(sentences(repo)) == count
    finally:
        finished.set()
        housekeeper.join()
    repo.git("fsck", "--strict")
