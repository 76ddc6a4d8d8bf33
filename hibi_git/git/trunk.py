"""The line of history that branches leave and return to."""

from collections.abc import Sequence

from hibi_engine.errors import HibiError

from .repository import Repository

USUAL_NAMES = ("main", "master")


def default_remote(repo: Repository) -> str | None:
    remotes = repo.remotes()
    branch = (repo.symbolic_ref("HEAD") or "").removeprefix("refs/heads/")
    tracked = repo.config(f"branch.{branch}.remote") if branch else []
    return next((name for name in (*tracked[-1:], "origin", *remotes) if name in remotes), None)


def trunks(repo: Repository) -> list[str]:
    """The `hibi.trunk` setting; else the first there is of the remote's HEAD, a usual name and HEAD."""
    if configured := repo.config("hibi.trunk"):
        spellings = [name for trunk in configured for name in (trunk, f"{default_remote(repo)}/{trunk}")]
        if known := [name for name in spellings if repo.peel(name)]:
            return known
        raise HibiError(f"hibi.trunk names no branch: {configured[0]}", "Correct it with `git config`.")
    remote = f"refs/remotes/{default_remote(repo)}"
    usual = [f"{where}/{name}" for where in (remote, "refs/heads") for name in USUAL_NAMES]
    names = (repo.symbolic_ref(f"{remote}/HEAD"), *usual, repo.symbolic_ref("HEAD"), "HEAD")
    return [name for name in names if name and repo.ref(name)][:1]


def require_trunk(repo: Repository) -> None:
    """For a decision that could weaken a claim, where the usual names are not proof enough."""
    if is_guessed(repo):
        remote = default_remote(repo)
        hint = f"Run `git remote set-head {remote} --auto`, or `git config hibi.trunk BRANCH`."
        raise HibiError(f"this clone does not know which branch of {remote} is the trunk", hint)


def is_guessed(repo: Repository) -> bool:
    """Whether nothing names the trunk, and the remote has a branch that it could be instead."""
    remote = default_remote(repo)
    if remote is None or repo.config("hibi.trunk") or repo.ref(f"refs/remotes/{remote}/HEAD"):
        return False
    return bool(repo.refs(f"refs/remotes/{remote}/").keys() - set(trunks(repo)))


def base_of(repo: Repository, commits: Sequence[str]) -> str:
    """The newest commit of the trunk that the commits contain, or ""."""
    bases = [base for trunk in trunks(repo) if (base := repo.merge_base(repo.resolve(trunk), *commits))]
    return next((base for base in bases if not any(b != base and repo.descends(b, base) for b in bases)), "")


def on_trunk(repo: Repository) -> bool:
    """Whether the trunk, or the local branch that follows it, is known to be checked out."""
    if is_guessed(repo):
        return False
    if (ref := repo.symbolic_ref("HEAD")) is None:
        return any(repo.peel(trunk) == repo.head for trunk in trunks(repo) if trunk != "HEAD")
    branch = ref.removeprefix("refs/heads/")
    if _sees_one_branch(repo) and branch not in USUAL_NAMES and not repo.config("hibi.trunk"):
        return False  # it is the trunk only for want of any other
    names = {ref, branch}
    for remote in repo.remotes():
        names |= {f"{remote}/{branch}", f"refs/remotes/{remote}/{branch}"}
    return not repo.head or bool(names.intersection(trunks(repo)))


def _sees_one_branch(repo: Repository) -> bool:
    """As after `git clone --single-branch --branch NAME`, unless that is the remote's default."""
    remote = default_remote(repo)
    branches = [spec for spec in repo.config(f"remote.{remote}.fetch") if "refs/heads/" in spec]
    return bool(branches) and "*" not in "".join(branches) and not repo.ref(f"refs/remotes/{remote}/HEAD")
