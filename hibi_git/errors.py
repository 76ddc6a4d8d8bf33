"""Errors that carry more than a message."""

from collections.abc import Mapping

from hibi_engine.errors import HibiError


class Damaged(ValueError):
    """A note that cannot be read."""


class NewerFormat(ValueError):
    """A note that only a later hibi can read."""


class BadBatch(HibiError):
    def __init__(self, errors: Mapping[int, HibiError], total: int) -> None:
        self.errors = dict(sorted(errors.items()))
        listed = "; ".join(f"entry {index}: {error.message}" for index, error in self.errors.items())
        super().__init__(
            f"{len(errors)} of {total} entries are bad: {listed}", "Correct them. Nothing was written."
        )
