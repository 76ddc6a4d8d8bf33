"""The gate's settings. They come from the server, and never from what is pushed."""

import math
from collections.abc import Sequence
from fnmatch import fnmatchcase
from typing import Literal, NamedTuple, TypeVar, get_args

from hibi_engine.errors import HibiError

from ..git import Repository
from ..ledger.refs import NOTES

Mode = Literal["ratchet", "strict", "warn"]
Weaken = Literal["allow", "deny"]
Choice = TypeVar("Choice", bound=str)
DEFAULT_TIMEOUT_SECONDS = 60
MAX_TIMEOUT_SECONDS = 86_400


class Settings(NamedTuple):
    refs: Sequence[str]  # globs of whole names
    mode: Mode
    timeout: float
    denies_weakening: bool

    def gates(self, ref: str) -> bool:
        return ref != NOTES and any(fnmatchcase(ref, glob) for glob in self.refs)


def default_branch(repo: Repository) -> str | None:
    """The branch that HEAD names, once it exists."""
    return repo.symbolic_ref("HEAD") if repo.head else None


def read_settings(
    repo: Repository,
    refs: Sequence[str],
    mode: Mode | None,
    timeout: str | None,
    weaken: Weaken | None = None,
) -> Settings:
    """What was given on the command line, or else git's config, or else the default."""
    globs = refs or repo.config("hibi.gate.refs") or [default_branch(repo) or "refs/heads/*"]
    return Settings(
        [glob if glob.startswith("refs/") else f"refs/heads/{glob}" for glob in globs],
        mode or _choice(repo, "hibi.gate.mode", get_args(Mode)),
        _seconds(timeout or [str(DEFAULT_TIMEOUT_SECONDS), *repo.config("hibi.gate.timeout")][-1]),
        (weaken or _choice(repo, "hibi.gate.weaken", get_args(Weaken))) == "deny",
    )


def _choice(repo: Repository, name: str, choices: Sequence[Choice]) -> Choice:
    """The first choice is the default."""
    typed = (repo.config(name) or [choices[0]])[-1]
    for choice in choices:
        if choice == typed.lower():
            return choice
    raise HibiError(
        f"the server's {name} is {typed!r}", f"Set it to {', '.join(choices[:-1])} or {choices[-1]}."
    )


def _seconds(typed: str) -> float:
    try:
        seconds = float(typed)
    except ValueError:
        seconds = math.nan
    if 0 < seconds <= MAX_TIMEOUT_SECONDS:
        return seconds
    hint = f"Set it to a number of seconds, above 0 and up to {MAX_TIMEOUT_SECONDS}."
    raise HibiError(f"the server's hibi.gate.timeout is {typed!r}", hint)
