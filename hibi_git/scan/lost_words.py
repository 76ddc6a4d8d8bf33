"""Which words the code has lost, and when. A doubt whose word it never lost needs no old index."""

from bisect import bisect_left
from collections.abc import Collection
from itertools import pairwise

from hibi_engine.facts.wording import words_of
from hibi_engine.path_kinds import is_product_source

from .. import parallel
from .mainline import Mainline

MOST_BYTES = 1 << 20


def key_of(word: str) -> bytes:
    """The longest run of letters in it, which a line with the word must have."""
    return max(words_of(word.encode(errors="replace")), key=len, default=b"")


def lost_words(mainline: Mainline, steps: Collection[int], keys: set[bytes]) -> dict[bytes, int]:
    """For each key, the last step that took away a line or a path which had it at one of the steps."""
    wanted, lost = sorted(steps), dict[bytes, int]()
    sources = []
    for path, versions in mainline.versions.items():
        if not versions[-1].blob:
            for key in keys.intersection(words_of(path.encode(errors="replace"))):
                lost[key] = max(lost.get(key, 0), versions[-1].step)
        if len(versions) > 1 and versions[-1].step > wanted[0] and is_product_source(path):
            sources.append(path)
    replaced = {path: _replaced(mainline, path, wanted) for path in sources}
    mainline.snapshots.prefetch(blob for versions in replaced.values() for _, blob in versions)

    def of_file(path: str) -> dict[bytes, int]:
        found: dict[bytes, int] = {}
        later = set(mainline.data(path, mainline.versions[path][-1].blob).splitlines())
        for step, blob in reversed(replaced[path]):
            if len(data := mainline.data(path, blob)) > MOST_BYTES:
                break
            lines = set(data.splitlines())
            for key in keys.intersection(words_of(b" ".join(lines - later))):
                found.setdefault(key, step)
            later = lines
        return found

    console = mainline.snapshots.console
    for _, found in parallel.each(of_file, sources, dict[bytes, int], console, "Reading history"):
        for key, step in found.items():
            lost[key] = max(lost.get(key, 0), step)
    return lost


def _replaced(mainline: Mainline, path: str, steps: list[int]) -> list[tuple[int, str]]:
    """The versions that the file had at those steps and has no more, each with the step that replaced it."""
    versions = mainline.versions[path]
    return [
        (following.step, version.blob)
        for version, following in pairwise(versions)
        if version.blob and bisect_left(steps, version.step) < bisect_left(steps, following.step)
    ]
