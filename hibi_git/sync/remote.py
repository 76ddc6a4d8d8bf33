"""Another repository: its ledger, and the branches that it has."""

import re
from collections.abc import Iterable
from functools import cached_property

from hibi_engine.errors import HibiError
from hibi_engine.text import digest

from ..console import Console
from ..git import GitFailed, Repository, transport
from ..git.settings import add_setting
from ..git.trunk import default_remote
from ..ledger import refs

_CHECK_ACCESS = "Check the remote's address and your access to it."
_FROM_THE_GATE = "hibi: push rejected: "


class Remote:
    def __init__(self, repo: Repository, address: str, namespace: str = refs.TRACKING) -> None:
        """`address` is the name of a remote, a URL or a path."""
        self.repo, self.address = repo, address
        self.is_named = address in repo.remotes()
        self.name = address if self.is_named else "url-" + digest(address)
        self.label = _without_token(address)
        self.tracking = f"{namespace}{self.name}/hibi"

    @classmethod
    def chosen(cls, repo: Repository, address: str | None) -> "Remote":
        if (address := address or default_remote(repo)) is None:
            raise HibiError("this repository has no remote", "Add one with `git remote add origin URL`.")
        return cls(repo, address)

    @cached_property
    def synced(self) -> str:
        """The ref for what this clone knows it to have had. A name can be given to another repository."""
        url = self._urls[0] if self.is_named else self.address
        return refs.SYNCED + "url-" + digest(_without_token(url))

    def destinations(self) -> list["Remote"]:
        """Where `git push` sends: the remote itself, unless it has push URLs of its own."""
        if not self.is_named or self._urls[1] == [self._urls[0]]:
            return [self]
        return [Remote(self.repo, url) for url in self._urls[1]]

    @cached_property
    def advertisement(self) -> transport.Advertisement:
        try:
            return transport.advertisement(self.repo, self.address)
        except GitFailed as error:
            raise self._error("list the branches of", error, _CHECK_ACCESS) from None

    def fetch(self) -> str | None:
        """The tip of its ledger; None if it has none."""
        for _ in refs.attempts(refs.STALE_LOCK_SECONDS):
            try:
                transport.fetch(self.repo, self.address, self.name, refs.refspec(self.tracking))
                return self.repo.ref(self.tracking)
            except GitFailed as error:
                failure = error
                if not error.met_a_lock:
                    break
        raise self._error("fetch the ledger from", failure, _CHECK_ACCESS)

    def fetch_commits(self, branches: Iterable[str]) -> None:
        try:
            transport.fetch_commits(self.repo, self.address, branches)
        except GitFailed as error:
            raise self._error("fetch the branches of", error, _CHECK_ACCESS) from None

    def push(self, commit: str) -> list[str]:
        """Returns what the server said. Raises GitFailed."""
        return transport.push(self.repo, self.address, self.name, f"{commit}:{refs.NOTES}")

    def refusal(self, error: GitFailed, console: Console) -> HibiError:
        """A long answer of the server is shown whole, since its last lines say what to do."""
        said = [_without_token(line) for line in transport.server_lines(error.output)]
        rejection = next((line for line in said if line.startswith(_FROM_THE_GATE)), None)
        if rejection or len(said) > 1:
            for line in said:
                console.warn(f"remote: {line}")
        if rejection:
            cause = rejection.removeprefix(_FROM_THE_GATE).rstrip(":")
            return HibiError(f"{self.label} rejected the ledger: {cause}", "See its message, above.")
        hint = (
            "If you may only read it, use `hibi sync --fetch-only`. "
            "If it wants a pattern in commit messages, set hibi.commitMessage."
        )
        return self._error("push the ledger to", error, hint)

    def has_refspec(self) -> bool:
        return refs.refspec(self.tracking) in self.repo.config(f"remote.{self.name}.fetch")

    def add_refspec(self) -> bool:
        """So that a plain `git fetch` brings new claims. False if there was nothing to do."""
        if not self.is_named or self.has_refspec():
            return False
        for _ in refs.attempts(refs.STALE_LOCK_SECONDS):
            try:
                add_setting(self.repo, f"remote.{self.name}.fetch", refs.refspec(self.tracking))
                return True
            except GitFailed as error:
                failure = error
        raise HibiError(failure.message, "Check that the repository's config file is writable.")

    def learn_trunk(self) -> None:
        """Record its default branch as a clone does, so that the trunk need never be guessed."""
        is_known = self.repo.config("hibi.trunk") or self.repo.ref(f"refs/remotes/{self.name}/HEAD")
        if self.name == default_remote(self.repo) and not is_known:
            branch = self.advertisement.default_branch
            if branch and self.repo.ref(f"refs/remotes/{self.name}/{branch}"):
                transport.set_default_branch(self.repo, self.name, branch)

    @cached_property
    def _urls(self) -> tuple[str, list[str]]:
        return transport.urls(self.repo, self.name)

    def _error(self, doing: str, error: GitFailed, hint: str) -> HibiError:
        return HibiError(f"cannot {doing} {self.label}: {_without_token(error.cause)}", hint)


def _without_token(text: str) -> str:
    return re.sub(r"(?<=://)[^/@\s]*@", "", text)
