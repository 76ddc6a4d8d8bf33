"""Which commits are no secret to a remote. Only their text may reach it inside events."""

from collections.abc import Sequence

from ..git import Repository
from .remote import Remote


def public_commits(remote: Remote, destination: Remote, on_their_way: Sequence[str]) -> list[str]:
    """The commits that are being sent, and the tips of the branches that it has, the default one first.

    `destination` is where a push to the remote goes. Only its own word counts, since remote-tracking
    branches outlive a change of URL and a rewrite of its history.
    """
    repo, (branches, default_branch) = remote.repo, destination.advertisement
    tracking = f"refs/remotes/{remote.name}/"
    followed = {name.removeprefix(tracking) for name in repo.refs(tracking)} & branches.keys()
    if moved_on := sorted(branch for branch in followed if not repo.is_commit(branches[branch])):
        destination.fetch_commits(moved_on)
    tips = (branches[branch] for branch in sorted(branches, key=lambda branch: branch != default_branch))
    return [tip for tip in dict.fromkeys([*on_their_way, *tips]) if repo.is_commit(tip)]


def next_push(remote: Remote, destination: Remote) -> list[str]:
    """HEAD, if its branch is on the remote already, follows that branch, and is pushed there."""
    repo, branch = remote.repo, _current_branch(remote.repo)

    def setting(name: str) -> str:
        return ["", *repo.config(name)][-1]

    upstream = setting(f"branch.{branch}.remote"), setting(f"branch.{branch}.merge")
    pushed_to = setting(f"branch.{branch}.pushRemote") or setting("remote.pushDefault") or remote.address
    goes_there = upstream == (remote.address, f"refs/heads/{branch}") and pushed_to == remote.address
    return [repo.head] if repo.head and goes_there and branch in destination.advertisement.branches else []


def _current_branch(repo: Repository) -> str:
    return (repo.symbolic_ref("HEAD") or "").removeprefix("refs/heads/")
