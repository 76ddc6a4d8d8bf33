"""A push, as git describes it to a pre-receive hook."""

import getpass
import json
import os
import re
import time
from collections.abc import Sequence
from typing import NamedTuple

from hibi_engine.errors import HibiError

from ..git import Repository
from ..results import iso_time

_LINE = re.compile(r"([0-9a-f]{40,64}) ([0-9a-f]{40,64}) ([^ ]+)")
# What GitLab, Gitea and Forgejo, GitHub Enterprise Server, Gitolite and web servers call the pusher.
_PUSHER_VARIABLES = ("GL_USERNAME", "GITEA_PUSHER_NAME", "GITHUB_USER_LOGIN", "GL_USER", "REMOTE_USER")


class Update(NamedTuple):
    ref: str
    old: str | None  # None for a new ref
    new: str | None  # None for a deletion


def read_updates(repo: Repository, data: bytes) -> list[Update]:
    updates = []
    for line in filter(None, (os.fsdecode(line.strip()) for line in data.splitlines())):
        if not (fields := _LINE.fullmatch(line)):
            hint = "`hibi gate` reads what git gives a pre-receive hook. To grade a commit: `hibi check`."
            raise HibiError(f"expected a line of OLD NEW REF, and got {line[:100]!r}", hint)
        old, new = (id if id.strip("0") else None for id in (fields[1], fields[2]))
        updates.append(Update(repo.symbolic_ref(fields[3]) or fields[3], old, new))
    return updates


def skip_reason() -> str | None:
    """The REASON of `git push -o hibi.skip=REASON`, which may be empty. None if it was not given."""
    for index in range(int(os.environ.get("GIT_PUSH_OPTION_COUNT") or 0)):
        name, _, reason = os.environ.get(f"GIT_PUSH_OPTION_{index}", "").partition("=")
        if name == "hibi.skip":
            return reason.strip()
    return None


def log_skip(repo: Repository, updates: Sequence[Update], reason: str) -> None:
    entry = {
        "time": iso_time(time.time()),
        "pusher": next(filter(None, map(os.environ.get, _PUSHER_VARIABLES)), None) or getpass.getuser(),
        "reason": reason,
        "updates": [update._asdict() for update in updates],
    }
    log = repo.common_dir / "hibi" / "skips.log"
    log.parent.mkdir(exist_ok=True)
    with log.open("ab", buffering=0) as file:  # one write, so that two pushes do not interleave
        file.write(json.dumps(entry).encode() + b"\n")


def shared_umask(repo: Repository, umask: int) -> int:
    """The umask that applies core.sharedRepository to the caches and the log, as git does to its files."""
    shared = ["false", *repo.config("core.sharedRepository")][-1].lower()
    if re.fullmatch("0[0-7]{3}", shared):
        return 0o777 & ~(int(shared, 8) | (int(shared, 8) & 0o444) >> 2)
    if shared in ("all", "world", "everybody", "2"):
        return umask & 0o002
    return umask & 0o007 if shared in ("group", "true", "yes", "on", "1", "") else umask
