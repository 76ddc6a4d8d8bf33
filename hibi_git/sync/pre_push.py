"""Sending the ledger ahead of a push, from the pre-push hook."""

import os
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from ..ledger.refs import NOTES
from ..workspace import Workspace
from .exchange import Exchange, Request, exchange
from .remote import Remote

ANCESTORS = 8  # a hook manager puts a few processes between git and hibi
_DRY_RUN = re.compile(r"--dr(y(-(r(un?)?)?)?)?|-[46dfquv]*n[46dfnquv]*")


def publish_ahead(workspace: Workspace, remote: Remote, data: bytes) -> Exchange:
    """`data` is git's lines of LOCAL-REF LOCAL-ID REMOTE-REF REMOTE-ID."""
    repo, store = workspace.repo, workspace.store
    updates = [os.fsdecode(line).rsplit(" ", 3) for line in data.splitlines() if line.count(b" ") >= 3]
    # Moving the remote's ledger now would fail a push that names it.
    if any(remote_ref == NOTES for _, _, remote_ref, _ in updates):
        return Exchange()
    theirs = [store.union([repo.ref(one.tracking)]) for one in remote.destinations()]
    if all(store.current().ids <= ledger.ids for ledger in theirs) or _is_dry_run():
        return Exchange()
    pushed = (repo.peel(id) for _, id, _, _ in updates)
    return exchange(workspace, remote, Request(on_their_way=[commit for commit in pushed if commit]))


def _is_dry_run() -> bool:
    """Git does not tell a hook, so this looks at the command line of the push."""
    for words in _ancestors():
        if words and Path(words[0]).name == "git" and "push" in words:
            return any(map(_DRY_RUN.fullmatch, words[words.index("push") :]))
    return False


def _ancestors() -> Iterator[list[str]]:
    pid = os.getppid()
    for _ in range(0 if sys.platform == "win32" else ANCESTORS):
        try:
            if sys.platform == "linux":
                words = os.fsdecode(Path(f"/proc/{pid}/cmdline").read_bytes()).split("\0")
                parent = os.fsdecode(Path(f"/proc/{pid}/stat").read_bytes().rpartition(b")")[2].split()[1])
            else:
                row = subprocess.check_output(["ps", "-ww", "-o", "ppid=", "-o", "args=", "-p", str(pid)])
                parent, *words = os.fsdecode(row).split()
        except (OSError, subprocess.CalledProcessError):
            return
        yield words
        pid = int(parent)
