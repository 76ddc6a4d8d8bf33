"""The gate in the places where servers run it."""

import json
import os
import shutil
import stat
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from tests.gate.pushing import NOTES, accepted, break_code, mend, rejected, script, serve


class Backend(BaseHTTPRequestHandler):
    """Runs `git http-backend` as a web server would: with nothing in the environment but the request."""

    def answer(self):
        path, _, query = self.path.partition("?")
        environment = {
            "GIT_PROJECT_ROOT": str(self.server.root),
            "GIT_HTTP_EXPORT_ALL": "1",
            "REMOTE_USER": "dev",
            "REQUEST_METHOD": self.command,
            "PATH_INFO": path,
            "QUERY_STRING": query,
            "CONTENT_TYPE": self.headers["Content-Type"] or "",
        }
        body = self.rfile.read(int(self.headers["Content-Length"] or 0))
        reply = subprocess.check_output([shutil.which("git"), "http-backend"], input=body, env=environment)
        self.wfile.write(b"HTTP/1.0 200 OK\r\n" + reply)

    do_GET = do_POST = answer


def test_over_smart_http(world, server, repo, claim, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Backend) as web:
        web.root = world.root
        threading.Thread(target=web.serve_forever, daemon=True).start()
        repo.git("remote", "set-url", "origin", f"http://127.0.0.1:{web.server_port}/server.git")
        repo.hibi("hooks", "install", "pre-push")
        try:
            break_code(repo)
            assert f"hibi reanchor {claim}" in rejected(repo)
            assert "deletes the ledger" in rejected(repo, "origin", f":{NOTES}")
            mend(repo, claim)
            accepted(repo)
        finally:
            web.shutdown()
    assert server.state() == "holds"


def test_nothing_that_is_pushed_is_run_or_obeyed(world, server, repo, claim):
    trace = world.root / "ran"
    script(repo.path / "tool", f"#!/bin/sh\ntouch {trace}\n")
    tool = str(repo.path / "tool")
    repo.hibi("reanchor", claim, "--verifier", f"command:{tool}")
    selector = json.dumps({"kind": "route", "path": "/retry"})
    custom = repo.record("gives up", "retry.py::MAX_RETRIES", "--selector", selector)
    resolvers = {"resolvers": [{"name": "routes", "command": tool, "kinds": ["route"]}]}
    repo.commit(
        {
            ".claims/resolvers.json": json.dumps(resolvers),
            ".claims/verifiers.json": json.dumps({"command": [tool]}),
            "hibi_git/__main__.py": f"open({str(trace)!r}, 'w')",
        }
    )
    message = accepted(repo, "origin", "main", NOTES)
    assert f"selectors of 1 claim, which only a resolver can grade:\n  README.md:3 {custom}" in message
    break_code(repo)
    assert "2 claims would be stale" in rejected(repo)
    assert not trace.exists()


@pytest.mark.parametrize("files", [{"retry.py": "MAX_RETRIES = 99\n"}, {"README.md": "Nothing.\n"}])
def test_a_custom_selector_takes_no_side_out_of_the_gate(server, repo, claim, files):
    repo.hibi("reanchor", claim, "--selector", '{"kind": "route"}')
    accepted(repo, "origin", NOTES)
    repo.commit(files)
    assert "1 claim would be stale" in rejected(repo)


def test_with_a_bare_path_and_an_earlier_hook(world, server, repo, claim):
    server.hibi("hooks", "uninstall", "pre-receive")
    earlier = '#!/bin/sh\nread -r old new ref\necho "${0##*/} saw $new $ref"\n[ ! -e closed ]\n'
    script(server.path / "hooks" / "pre-receive", earlier)
    server.hibi("hooks", "install", "pre-receive")
    repo.git(
        "config", "remote.origin.receivepack", f"env -i PATH=/nowhere {shutil.which('git')} receive-pack"
    )
    commit = break_code(repo)
    message = rejected(repo)
    assert f"pre-receive saw {commit} refs/heads/main" in message and f"broken by {commit[:10]}" in message
    break_code(repo, 5)
    server.write({"closed": ""})
    assert "hibi" not in rejected(repo)
    server.write({"closed": None})
    accepted(repo)


def test_a_hook_that_has_lost_hibi_rejects(server, repo):
    server.edit("hooks/pre-receive", sys.executable, "/gone/python")
    repo.git("config", "remote.origin.receivepack", f"env PATH=/nowhere {shutil.which('git')} receive-pack")
    repo.commit()
    assert "cannot find hibi" in rejected(repo)


def meet(server):
    """Holds each push at the hook until two are there."""
    server.hibi("hooks", "uninstall", "pre-receive")
    wait = '#!/bin/sh\ntouch "here.$$"\nuntil [ "$(ls here.* | wc -l)" -ge 2 ]; do sleep 0.02; done\n'
    script(server.path / "hooks" / "pre-receive", wait)
    server.hibi("hooks", "install", "pre-receive")


def together(*jobs):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    started = [subprocess.Popen(command.split(), cwd=clone.path, **options) for clone, command in jobs]
    return [(one.communicate(timeout=120)[0], one.returncode) for one in started]


def test_two_pushes_at_once_each_get_their_own_verdict(world, server, repo):
    server.git("config", "hibi.gate.refs", "*")
    other = world.clone(server, "other")
    meet(server)
    break_code(repo)
    good = other.commit({"other.txt": "1"})
    (message, bad), (_, status) = together((repo, "git push origin main:topic"), (other, "git push"))
    assert (bad, status) == (1, 0) and "MAX_RETRIES: 5 -> 50" in message
    assert server.git("for-each-ref", "--format=%(objectname)", "refs/heads") == good


def test_two_syncs_at_once_lose_no_claim(world, server, repo):
    other = world.clone(server, "other")
    other.record("gives up", "retry.py::pause")
    repo.record("time out after", "retry.py::pause")
    meet(server)
    results = together((repo, "hibi sync"), (other, "hibi sync"))
    assert [status for _, status in results] == [0, 0], results
    assert server.check()["summary"]["clean"] == 3


def test_a_repository_that_a_group_shares(world, repo, claim):
    server = serve(world, repo, "--shared=group")
    server.git("config", "hibi.gate.allowSkip", "true")
    if os.geteuid() == 0:  # only root can give it away
        for place in (server.path, *server.path.rglob("*")):
            os.chown(place, 12345, -1)
    trusting = "umask 077; git -c safe.directory='*'"
    repo.git("config", "remote.origin.receivepack", f"{trusting} receive-pack")
    repo.git("config", "remote.origin.uploadpack", f"{trusting} upload-pack")
    break_code(repo)
    assert "MAX_RETRIES: 5 -> 50" in rejected(repo)
    accepted(repo, "-o", "hibi.skip=outage")
    made = [server.path / "hibi", *(server.path / "hibi").rglob("*")]
    assert len(made) > 3
    assert {stat.S_IMODE(place.stat().st_mode) & 0o777 for place in made} == {0o770, 0o660}


@pytest.mark.parametrize("name", ["a b's.git", "host:22.git", "größe.git"])
def test_wherever_the_repository_is(world, repo, claim, name):
    serve(world, repo, name=name)
    break_code(repo)
    assert "MAX_RETRIES: 5 -> 50" in rejected(repo)


def test_where_no_cache_can_be_written(server, repo):
    server.write({"hibi": "in the way"})
    break_code(repo)
    assert "MAX_RETRIES: 5 -> 50" in rejected(repo)


def test_skipping_needs_leave_and_a_reason_and_is_logged(server, repo):
    commit = break_code(repo)
    assert "has not set hibi.gate.allowSkip" in rejected(repo, "-o", "hibi.skip=outage")
    server.git("config", "hibi.gate.allowSkip", "true")
    assert "without a reason" in rejected(repo, "-o", "hibi.skip")
    assert "deletes the ledger" in rejected(repo, "-o", "hibi.skip=outage", "origin", "main", f":{NOTES}")
    assert "logged" in accepted(repo, "-o", "hibi.skip=site is down", env={"GL_USERNAME": "dev"})
    entry = json.loads(server.read("hibi/skips.log"))
    assert (entry["pusher"], entry["reason"], entry["updates"][0]["new"]) == ("dev", "site is down", commit)


@pytest.mark.parametrize(
    ("setting", "value", "said"),
    [
        ("timeout", "0.0001", "it took more than 0.0001 seconds"),
        ("timeout", "soon", "hibi.gate.timeout is 'soon'"),
        ("mode", "lax", "Set it to ratchet, strict or warn"),
    ],
)
def test_a_push_that_cannot_be_judged_is_rejected_in_one_line(server, repo, setting, value, said):
    server.git("config", f"hibi.gate.{setting}", value)
    repo.commit()
    (line,) = rejected(repo).splitlines()
    assert said in line


def test_gitlab_gets_its_prefix_only_for_the_browser(server, repo):
    break_code(repo)
    assert "GL-HOOK-ERR" not in rejected(repo, env={"GL_PROTOCOL": "ssh"})
    lines = rejected(repo, env={"GL_PROTOCOL": "web"}).splitlines()
    assert len(lines) > 5 and all(line.startswith("GL-HOOK-ERR:") for line in lines)


def test_pushed_text_cannot_drive_the_terminal(server, repo):
    repo.edit("retry.py", "= 5", "= '\x1b[2J'")
    repo.commit(message="\x1b]0;title\x07 ##[error]x")
    message = rejected(repo)
    assert "\\x1b]0;title" in message and "\x1b" not in message and "##[" not in message


def test_by_hand(server, repo):
    old, new = repo.git("rev-parse", "HEAD"), break_code(repo)
    line = f"{old} {new} refs/heads/main\r\n"
    result = repo.hibi("gate", "--json", input=line, status=2)
    assert [verdict["brokenBy"] for verdict in result["refs"][0]["verdicts"]] == [new]
    assert repo.hibi("gate", "--json", "--mode", "warn", input=line)["refs"][0]["gating"] == 1
    assert "OLD NEW REF" in repo.error("gate", "--json", input="main\n")
    missing = repo.hibi("gate", "--json", input=f"{old} {'1' * 40} refs/heads/main\n", status=1)
    assert "cannot be read" in missing["error"]
