"""The files that are evidence as a whole: those that a claim's globs match and its verifiers name."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from functools import cache

from hibi_engine.errors import HibiError
from hibi_engine.events import Terms
from hibi_engine.languages import language_of
from hibi_engine.model import Side

from ..paths import is_repository_path, matches_glob
from ..snapshot import Snapshot

MAX_FILES = 5_000


class Scopes:
    def __init__(self) -> None:
        self._matching = cache(self._find_matching)
        self._files_matching = cache(_files_matching)

    def globbed(self, sides: Sequence[Side], terms: Terms, snapshot: Snapshot) -> frozenset[str]:
        if not terms.behavior:
            return frozenset()
        # With no verifier, watching its files is all that a coarse side can do for a behavioral claim.
        coarse = () if terms.verifiers else tuple([side.file for side in sides if side.coarse])
        if not (globs := terms.behavior.include + coarse):
            return frozenset()
        return self._matching(snapshot, globs, terms.behavior.exclude, sides[0].file)

    def require_bounded(self, sides: Sequence[Side], terms: Terms, snapshot: Snapshot) -> None:
        for glob in terms.behavior.exclude if terms.behavior else ():
            matches_glob(glob, "any")
        if (count := len(self.globbed(sides, terms, snapshot))) > MAX_FILES:
            raise HibiError(
                f"the claim's globs match {count:,} files, and its evidence can hold {MAX_FILES:,}",
                "Narrow them, or add --exclude.",
            )

    def _find_matching(
        self, snapshot: Snapshot, globs: Sequence[str], exclude: Sequence[str], doc: str
    ) -> frozenset[str]:
        """A doc edit changes no behavior, so a document counts only for a glob that spells its ending."""
        from hibi_engine.formats import is_document, suffix

        return frozenset(
            path
            for glob in globs
            for path in self._files_matching(snapshot, glob)
            if (not is_document(path) or (path != doc and suffix(glob) == suffix(path)))
            and not is_excluded(path, exclude)
        )


def named_by_verifiers(terms: Terms, snapshot: Snapshot) -> Iterator[str]:
    """Source files, as in `pytest tests/test_retry.py::test_pause`, and programs, as in `./check`."""
    for verifier in terms.verifiers:
        for words in re.findall(r""""([^"]+)"|'([^']+)'|([^\s"';&|<>()=,]+)""", verifier.ref):
            for word in {"".join(words), *"".join(words).split()}:
                path = posixpath.normpath(re.split("[:#]", word)[0])
                is_source = language_of(path) or verifier.ref.startswith(f"./{path}")
                if is_source and len(path) < 256 and is_repository_path(path) and snapshot.blob(path):
                    yield path


def is_storable(path: str) -> bool:
    return path == path.encode(errors="replace").decode()


def is_excluded(path: str, exclude: Sequence[str]) -> bool:
    return (
        not is_storable(path)
        or path.startswith(".claims/")
        or any(matches_glob(glob, path) for glob in exclude)
    )


def _files_matching(snapshot: Snapshot, glob: str) -> list[str]:
    # Its longest plain part rules out most files at a tenth of the cost.
    literal = max(re.split(r"[*?/\\!\s]|\[.*\]", glob), key=len)
    return [path for path in snapshot.changes_since("") if literal in path and matches_glob(glob, path)]
