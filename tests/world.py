"""Real repositories, and hibi and the real `git` run in them."""

import json
import os
import subprocess
import sys
import threading
from pathlib import Path

from tests import in_process

DOC = "# Client\n\nThe client retries 5 times. It gives up after that.\n\nRequests time out after a minute.\n"
RETRY = "MAX_RETRIES = 5\n\n\ndef pause(attempt):\n    return 2**attempt\n"
CONFIG = """[user]
name = Dev
email = dev@example.com
[init]
defaultBranch = main
[advice]
detachedHead = false
[uploadpack]
allowFilter = true
allowAnySHA1InWant = true
[gc]
auto = 0
"""

# HIBI_FORMAT runs the same tests on another kind of repository. Reftable needs git 2.45.
FORMATS = {
    "files": {"GIT_DEFAULT_HASH": "sha1", "GIT_DEFAULT_REF_FORMAT": "files"},
    "sha256": {"GIT_DEFAULT_HASH": "sha256", "GIT_DEFAULT_REF_FORMAT": "files"},
    "reftable": {"GIT_DEFAULT_HASH": "sha1", "GIT_DEFAULT_REF_FORMAT": "reftable"},
}
FORMAT = os.environ.get("HIBI_FORMAT", "files")


class World:
    def __init__(self, root):
        self.root = root
        self.clock = 1_700_000_000
        (root / "home").mkdir()
        (root / "home" / ".gitconfig").write_text(CONFIG)

    def environment(self):
        return {
            "HOME": str(self.root / "home"),
            "GIT_CONFIG_NOSYSTEM": "1",
            "GIT_CEILING_DIRECTORIES": str(self.root.parent),
            "GIT_EDITOR": "true",
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
            "LC_ALL": "C.UTF-8",
            **FORMATS[FORMAT],
        }

    def tick(self):
        """Each command happens a minute after the last, so that commits and events are in a known order."""
        self.clock += 60
        return dict.fromkeys(("GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE"), f"{self.clock} +0000")

    def init(self, name, *options):
        Repo(self, self.root).git("init", "-q", *options, name)
        return Repo(self, self.root / name)

    def clone(self, source, name, *options):
        Repo(self, self.root).git("clone", "-q", *options, source.url, name)
        return Repo(self, self.root / name)


class Repo:
    def __init__(self, world, path):
        self.world, self.path, self.url = world, path, path.as_uri()

    def run(self, *command, input=None, env=None, cwd="", process=False):
        """Hibi runs in this process, unless `process` or `env` asks for one of its own."""
        environment = os.environ | self.world.tick() | (env or {})
        is_alone = threading.current_thread() is threading.main_thread()  # threads share one directory
        if command[0] == "hibi" and is_alone and not (process or env):
            return in_process.run(list(map(str, command[1:])), self.path / cwd, environment, input)
        options = {"capture_output": True, "encoding": "utf-8", "errors": "replace", "timeout": 300}
        return subprocess.run(
            list(map(str, command)), cwd=self.path / cwd, input=input, env=environment, **options
        )

    def git(self, *arguments, **options):
        done = self.run("git", *arguments, **options)
        assert done.returncode == 0, done.stderr + done.stdout
        return done.stdout.strip()

    def blob(self, id):
        return subprocess.check_output(["git", "cat-file", "blob", id], cwd=self.path)

    def write(self, files):
        """Text or bytes by path. None deletes the file."""
        for name, content in files.items():
            place = self.path / name
            if content is None:
                place.unlink()
            else:
                place.parent.mkdir(parents=True, exist_ok=True)
                place.write_bytes(content if isinstance(content, bytes) else content.encode())

    def read(self, name):
        return (self.path / name).read_bytes().decode()

    def edit(self, name, old, new):
        assert old in self.read(name)
        self.write({name: self.read(name).replace(old, new)})

    def commit(self, files=None, message="Work"):
        self.write(files or {})
        self.git("add", "-A")
        self.git("commit", "-q", "--allow-empty", "-m", message)
        return self.git("rev-parse", "HEAD")

    def hibi(self, *arguments, status=0, **options):
        """The JSON result. `status` is the exit code that is expected; None takes 0 or 2."""
        done = self.run("hibi", *arguments, **options)
        assert done.returncode in ((0, 2) if status is None else (status,)), done.stderr + done.stdout
        return json.loads(done.stdout)

    def text(self, *arguments, status=0, **options):
        """The output in the human format."""
        done = self.run("hibi", "--format", "human", *arguments, **options)
        assert done.returncode == status, done.stderr + done.stdout
        return done.stdout

    def error(self, *arguments, **options):
        """The message and hint of a command that must fail cleanly, and leave the ledger as it was."""
        before = self.run("git", "for-each-ref", "refs/notes").stdout
        done = self.run("hibi", *arguments, **options)
        assert done.returncode == 1, done.stderr + done.stdout
        result = json.loads(done.stdout)
        assert result["ok"] is False and "internal error" not in result["error"], result
        assert len(done.stderr.splitlines()) == 1, done.stderr
        assert self.run("git", "for-each-ref", "refs/notes").stdout == before
        return f"{result['error']} {result.get('hint', '')}"

    def record(self, quote="retries 5 times", code="retry.py::MAX_RETRIES", *more, doc="README.md"):
        return self.hibi("record", "--doc", doc, "--doc-quote", quote, "--code", code, *more)["claimId"]

    def check(self, *arguments):
        return self.hibi("check", *arguments, status=None)

    def verdict(self, *arguments):
        """The only one."""
        (verdict,) = self.check(*arguments)["verdicts"]
        return verdict

    def state(self, *arguments):
        """Of a repository with one claim: holds, gates, warns, pending or retired."""
        summary = self.check(*arguments)["summary"]
        names = {
            "retired": "retired",
            "pending": "pending",
            "gating": "gates",
            "warning": "warns",
            "clean": "holds",
        }
        return next(name for key, name in names.items() if summary[key])
