"""Another repository's ledger."""

import re

from hibi_engine.errors import HibiError
from hibi_engine.text import digest

from ..git import GitFailed, Repository, transport
from ..git.settings import add_setting
from ..git.trunk import default_remote
from ..ledger import refs


class Remote:
    def __init__(self, repo: Repository, address: str, namespace: str = refs.TRACKING) -> None:
        """`address` is the name of a remote, a URL or a path."""
        self.repo, self.address = repo, address
        self.is_named = address in repo.remotes()
        self.name = address if self.is_named else "url-" + digest(address)
        self.label = re.sub(r"(?<=://)[^/@]*@", "", address)  # a URL may hold a token
        self.tracking = f"{namespace}{self.name}/hibi"
        self.synced = refs.SYNCED + self.name

    @classmethod
    def chosen(cls, repo: Repository, address: str | None) -> "Remote":
        if (address := address or default_remote(repo)) is None:
            raise HibiError("this repository has no remote", "Add one with `git remote add origin URL`.")
        return cls(repo, address)

    def fetch(self) -> str | None:
        """The tip of its ledger; None if it has none."""
        for _ in refs.attempts(refs.STALE_LOCK_SECONDS):
            try:
                transport.fetch(self.repo, self.address, self.name, refs.refspec(self.tracking))
                return self.repo.ref(self.tracking)
            except GitFailed as error:
                failure = error
                if "cannot lock ref" not in error.output:
                    break
        raise self._error(
            "fetch the ledger from", failure, "Check the remote's address and your access to it."
        )

    def push(self, commit: str) -> GitFailed | None:
        try:
            transport.push(self.repo, self.address, self.name, f"{commit}:{refs.NOTES}")
        except GitFailed as error:
            return error
        return None

    def refusal(self, error: GitFailed) -> HibiError:
        return self._error(
            "push the ledger to", error, "If you may only read it, use `hibi sync --fetch-only`."
        )

    def has_refspec(self) -> bool:
        return refs.refspec(self.tracking) in self.repo.config(f"remote.{self.name}.fetch")

    def add_refspec(self) -> bool:
        """So that a plain `git fetch` brings new claims. False if there was nothing to do."""
        if not self.is_named or self.has_refspec():
            return False
        spec = refs.refspec(self.tracking)
        for _ in refs.attempts(refs.STALE_LOCK_SECONDS):
            try:
                add_setting(self.repo, f"remote.{self.name}.fetch", spec)
                return True
            except GitFailed as error:
                failure = error
        raise HibiError(failure.message, "Check that the repository's config file is writable.")

    def _error(self, doing: str, error: GitFailed, hint: str) -> HibiError:
        cause = error.cause.replace(self.address, self.label)
        return HibiError(f"cannot {doing} {self.label}: {cause}", hint)
