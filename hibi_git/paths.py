"""Paths are typed relative to the folder that hibi starts in, and stored relative to the root."""

import os
import posixpath
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path

from hibi_engine.errors import HibiError


def is_repository_path(path: str) -> bool:
    parts = path.lower().replace("\\", "/").split("/")
    return "\0" not in path and not {"", ".", "..", ".git"}.intersection(parts)


def stored(root: Path | None, typed: str, here: Path = Path(), follow_links: bool = False) -> str:
    """The path from the root, which is itself "". A bare repository's paths are typed from the root."""
    if not typed or "\0" in typed:
        raise HibiError("a path is empty or has a NUL in it", "Name a file in the repository.")
    if root is None:
        path = posixpath.normpath(typed)
    else:
        place = os.path.normpath(here / typed)
        if follow_links or not place.startswith(f"{root}{os.sep}"):
            place = os.path.realpath(place)
        path = os.path.relpath(place, root).replace(os.sep, "/") if Path(place).is_relative_to(root) else ".."
    if path != "." and not is_repository_path(path):
        raise HibiError(f"{typed} is outside the repository", "Name a file that git tracks, or could track.")
    return "" if path == "." else path


def shown(root: Path | None, here: Path, path: str) -> str:
    """The path as the user would type it here."""
    if root is None or here == root or not here.is_relative_to(root):
        return path
    return os.path.relpath(root / path, here).replace(os.sep, "/")


def is_under(path: str, folder: str) -> bool:
    return not folder or path == folder or path.startswith(folder + "/")


def matches_glob(glob: str, path: str) -> bool:
    """As a .gitignore at the root would match it, so a folder stands for all that it holds."""
    return _compiled(glob)(path)


@cache
def _compiled(glob: str) -> Callable[[str], bool]:
    from pathspec import GitIgnoreSpec

    try:
        return GitIgnoreSpec.from_lines([glob]).match_file
    except (ValueError, re.error):
        raise HibiError(f"{glob} is not a valid glob", "Write it as you would in .gitignore.") from None
