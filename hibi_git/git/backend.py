"""The primitives that a back end supplies. All else is written once, on top of them."""

from collections.abc import Sequence
from typing import Literal, Protocol

Kind = Literal["blob", "tree", "commit", "tag"]


class Backend(Protocol):
    """An object that is damaged counts as missing. No method fetches anything."""

    def has(self, id: str) -> bool: ...

    def header(self, id: str) -> tuple[Kind, int] | None:
        """An object's kind and size."""

    def read(self, id: str) -> bytes | None: ...

    def write(self, kind: Kind, data: bytes) -> str:
        """Store an object, synced to disk, and return its id. Raises OSError if it cannot."""

    def ref(self, name: str) -> str | None:
        """The object that a ref of exactly this name leads to."""

    def symbolic_ref(self, name: str) -> str | None: ...

    def refs(self, prefix: str) -> dict[str, str]: ...

    def peel(self, revision: str) -> str | None:
        """The commit that a revision names, if it names one."""

    def descends(self, commit: str, ancestor: str) -> bool:
        """Whether `ancestor` is a proper ancestor of the commit."""

    def merge_base(self, commits: Sequence[str]) -> str | None:
        """The best common ancestor of the first commit and a merge of the others."""
