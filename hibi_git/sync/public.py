"""Which commits are no secret to a remote. Only their text may reach it inside events."""

from collections.abc import Sequence

from ..git import Repository
from .remote import Remote


def public_commits(remote: Remote, destination: Remote, on_their_way: Sequence[str]) -> list[str]:
    """The commits that are being sent, and the tips of the branches that it has.

    `destination` is where a push to the remote goes. It is asked, since remote-tracking branches
    outlive a change of URL.
    """
    repo, branches = remote.repo, destination.advertisement.branches
    tips = list(on_their_way)
    for branch, tip in branches.items():
        if not repo.is_commit(tip) and destination is remote:  # it has moved on since the last fetch
            tip = repo.ref(f"refs/remotes/{remote.name}/{branch}") or ""
        tips.insert(
            len(on_their_way) if branch == destination.advertisement.default_branch else len(tips), tip
        )
    return [tip for tip in dict.fromkeys(tips) if repo.is_commit(tip)]


def next_push(remote: Remote, destination: Remote) -> list[str]:
    """HEAD, if its branch is on the remote already and has its upstream there."""
    repo, branch = remote.repo, _current_branch(remote.repo)
    has_upstream = repo.config(f"branch.{branch}.remote")[-1:] == [remote.address]
    return [repo.head] if repo.head and has_upstream and branch in destination.advertisement.branches else []


def _current_branch(repo: Repository) -> str:
    return (repo.symbolic_ref("HEAD") or "").removeprefix("refs/heads/")
