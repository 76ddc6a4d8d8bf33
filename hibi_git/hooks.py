"""Putting the scripts of hooks/ into a repository, and taking them out again."""

import os
import re
import shlex
import sys
from pathlib import Path
from typing import Literal, NamedTuple, get_args

from hibi_engine.errors import HibiError

from .git import Repository
from .git.settings import hooks_folder

Name = Literal["pre-receive", "pre-push", "pre-commit"]
NAMES: tuple[Name, ...] = get_args(Name)
Outcome = Literal["installed", "updated", "unchanged", "removed", "absent"]

MARK = b"\n# hibi hook: "
KEPT_SUFFIX = ".before-hibi"
_SHEBANG = re.compile(rb"#! *((?:\S*/env +|\S*/)(?:ba|da)?sh(?: +-[eu]+)?) *\n")
_NEEDS_ITS_OWN_FILE = re.compile(rb"""BASH_SOURCE|\bexec\b[^\n(]*\$\{?0\}?["'\s]""")


class Problem(NamedTuple):
    message: str
    command: str  # that fixes it


class Hook:
    """The place for one of hibi's hooks. What was there before is kept beside it."""

    def __init__(self, repo: Repository, name: Name) -> None:
        self.name = name
        self.path = hooks_folder(repo, is_on_server=name == "pre-receive") / name
        # Gitea and Forgejo run all of this folder, from a hook that they rewrite at will.
        folder = self.path.with_name(f"{name}.d")
        if (folder / "gitea").exists() or (folder / "hibi").exists():
            self.path = folder / "hibi"
        self.kept = self.path.with_name(self.path.name + KEPT_SUFFIX)

    @property
    def is_installed(self) -> bool:
        return MARK in _content(self.path)[:100]

    def install(self) -> Outcome:
        if self.path.parent.exists() and not self.path.parent.is_dir():
            hint = "If core.hooksPath names it, set that to a folder, or unset it."
            raise HibiError(f"git looks for hooks in {self.path.parent}, which is not a folder", hint)
        if self.path.is_dir():
            raise HibiError(f"{self.path} is a folder, where git expects a program", "Move it away.")
        was_installed = self.is_installed
        foreign = os.path.lexists(self.path) and not was_installed
        if foreign and os.path.lexists(self.kept) and _content(self.kept) != _content(self.path):
            raise HibiError(
                f"{self.path} has replaced hibi's hook, and {self.kept.name} holds an earlier one",
                "Delete the one that you do not need, and install again.",
            )
        wanted = script(self.name, _content(self.path if foreign else self.kept))
        if _content(self.path) == wanted and os.access(self.path, os.X_OK):
            return "unchanged"
        self.path.parent.mkdir(parents=True, exist_ok=True)
        fresh = self.path.with_name(f".{self.path.name}.{os.getpid()}")
        fresh.write_bytes(wanted)
        fresh.chmod(0o755)  # whatever the umask: git skips a hook that the pusher cannot run
        if foreign:
            self.path.replace(self.kept)
        fresh.replace(self.path)
        return "updated" if was_installed else "installed"

    def uninstall(self) -> Outcome:
        if not self.is_installed:
            return "absent"
        if os.path.lexists(self.kept):
            self.kept.replace(self.path)
        else:
            self.path.unlink()
        return "removed"

    def fault(self) -> str:
        """What is wrong with it, if it is installed."""
        if not self.is_installed:
            return "was replaced by another" if os.path.lexists(self.kept) and not self._is_chained else ""
        content = _content(self.path)
        pinned = re.search(rb"^python='?(.*?)'?$", content, re.MULTILINE)
        python = os.fsdecode(pinned[1]).replace("'\"'\"'", "'") if pinned else ""
        if not os.access(self.path, os.X_OK):
            return "is not executable, so git skips it"
        if python and not os.access(python, os.X_OK):
            return f"runs {python}, which is gone"
        if python and Path(python).parent != Path(sys.executable).parent:
            return f"runs another installation of hibi, with {python}"
        return "" if content == script(self.name, _content(self.kept), python) else "is out of date"

    @property
    def _is_chained(self) -> bool:
        """The pre-commit framework moves a hook aside, and goes on running it."""
        return MARK in _content(self.path.with_name(f"{self.name}.legacy"))


def problems(repo: Repository) -> list[Problem]:
    """The installed hooks that are stale or broken."""
    found = [
        Problem(f"the {name} hook {fault}", f"hibi hooks install {name}")
        for name in NAMES
        if (fault := Hook(repo, name).fault())
    ]
    if repo.flag("hibi.gate.allowSkip") and not repo.flag("receive.advertisePushOptions"):
        message = "hibi.gate.allowSkip is set, but this repository takes no push options"
        found.append(Problem(message, "git config receive.advertisePushOptions true"))
    return found


def script(name: Name, before: bytes = b"", python: str = sys.executable) -> bytes:
    """The hook, pinned to an interpreter. `before` is the content of the hook that it keeps running."""
    package = Path(__file__).parent
    folder = package / "scripts"  # in a wheel; an editable install has the project's hooks/
    text = ((folder if folder.is_dir() else package.parent / "hooks") / name).read_text("utf-8")
    shebang = None if _NEEDS_ITS_OWN_FILE.search(before) else _SHEBANG.match(before)
    settings = {"python": python and Path(python).as_posix(), "shell": shebang and os.fsdecode(shebang[1])}
    for key, value in settings.items():
        text = text.replace(f"\n{key}=\n", f"\n{key}={shlex.quote(value) if value else ''}\n", 1)
    return os.fsencode(text)


def _content(path: Path) -> bytes:
    return path.read_bytes() if path.is_file() else b""
