"""The files of the repository that a resolver is made of.

They are the files and folders that its command line names. A script also loads what lies beside it, so
they include each neighbour that it mentions, and the names of all the others: a new `json.py` would be
loaded in place of the library. Files that git ignores are left out, as no checkout brought them.
"""

import os
import posixpath
import re
import shutil
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path, PurePosixPath

from hibi_engine.errors import HibiError
from hibi_engine.formats import is_document
from hibi_engine.languages import is_program, language_of

from .. import config
from ..config import ResolverEntry
from ..git import worktree
from ..paths import is_under
from ..snapshot import OVERSIZED, Snapshot, WorkingTree
from ..workspace import Workspace

_PACKAGE_PROGRAM = "__init__.py"  # it runs, unmentioned, before whatever is loaded from their folder
_INLINE_OPTIONS = frozenset(("-m", "-c", "-e"))  # an interpreter then looks in the current folder first


def program_of(entry: ResolverEntry, root: Path) -> str:
    program = str(root / entry.command) if os.path.dirname(entry.command) else entry.command
    return os.path.abspath(found) if (found := shutil.which(program)) else program


class Sources:
    """Of the working tree, which is where resolvers are started from."""

    def __init__(self, workspace: Workspace, root: Path) -> None:
        self._repo, self._root = workspace.repo, Path(os.path.realpath(root))
        self._tree = WorkingTree(workspace.snapshots, root)

    def contents(self, entry: ResolverEntry) -> dict[str, str]:
        """The id of each file whose content counts."""
        return {path: self._id(path) for path in sorted(self._loaded(entry, self._paths))}

    def neighbours(self, entry: ResolverEntry, only_tracked: bool) -> set[str]:
        """The files and folders that a script could load by name alone."""
        return self._neighbours(entry, self._tracked if only_tracked else self._paths)

    def differ(self, entry: ResolverEntry, commit: Snapshot) -> bool:
        """Whether the commit has the resolver with another entry or other files, or not at all."""
        if entry not in entries_at(commit):
            return True
        files = set(commit.files())
        loaded = self._loaded(entry, self._paths | files)
        if any(commit.snapshots.trees.entry(commit.tree, path)[1] != self._id(path) for path in loaded):
            return True
        new = self._neighbours(entry, self._paths) - self._neighbours(entry, files)
        return any(not commit.snapshots.trees.entry(commit.tree, path)[1] for path in new)

    @cached_property
    def _tracked(self) -> set[str]:
        return set(worktree.tracked(self._repo))

    @cached_property
    def _paths(self) -> set[str]:
        return self._tracked | self._tree.edited

    def _id(self, path: str) -> str:
        """What git would store for it, or "" if it is gone."""
        place = self._root / path
        if place.is_symlink():
            return self._repo.blob_id(os.fsencode(os.readlink(place)))
        if place.is_dir():  # a submodule
            return self._tree.snapshots.trees.entry(self._tree.tree, path)[1]
        blob = self._tree.blob(path)
        return worktree.hash_file(self._repo, path) if blob == OVERSIZED else blob

    def _named(self, entry: ResolverEntry, paths: set[str]) -> set[str]:
        """With a word such as `tools.grader`, the file or folder that has this module."""
        words = _words(entry)
        modules = {word.replace(".", "/") for word in words if re.fullmatch(r"\w+(?:\.\w+)*", word)}
        places = {one for word in (program_of(entry, self._root), *words) for one in self._route(word)}
        folders = tuple(f"{place}/" for place in places | modules)
        return {
            path
            for path in paths
            if path in places or path.startswith(folders) or posixpath.splitext(path)[0] in modules
        }

    def _route(self, word: str) -> Iterator[str]:
        """The path that a word names, each link or submodule on the way to it, and where it ends up."""
        place = self._root / word
        for step in (*reversed(place.parents), place):
            parent = Path(os.path.realpath(step.parent))
            is_door = os.path.islink(step) or os.path.lexists(step / ".git")
            if is_door and parent.is_relative_to(self._root):
                yield (parent / step.name).relative_to(self._root).as_posix()
        if (real := Path(os.path.realpath(place))).is_relative_to(self._root):
            yield real.relative_to(self._root).as_posix()

    def _loaded(self, entry: ResolverEntry, paths: set[str]) -> set[str]:
        named = self._named(entry, paths)
        loaded = set(named)
        for folder in _folders(entry, named):
            unseen = self._by_name(folder, paths)
            todo = [path for path in named if is_under(path, folder) and not _is_inert(path)]
            while todo:
                text = self._tree.readable(next(self._ends(todo.pop()), ""))
                for name in set(re.findall(r"[\w-]+", text.content if text else "")) & set(unseen):
                    found = {one for path in unseen.pop(name) for one in (path, *self._ends(path))} & paths
                    todo += found - loaded
                    loaded |= found
        above = {folder for path in loaded for folder in PurePosixPath(path).parents}
        return loaded | ({str(folder / _PACKAGE_PROGRAM) for folder in above} & paths)

    def _ends(self, path: str) -> Iterator[str]:
        """The file itself, or the one that it links to."""
        if (real := Path(os.path.realpath(self._root / path))).is_relative_to(self._root):
            yield real.relative_to(self._root).as_posix()

    def _neighbours(self, entry: ResolverEntry, paths: set[str]) -> set[str]:
        return {
            posixpath.join(folder, _first_part(path, folder))
            for folder in _folders(entry, self._named(entry, self._paths))
            for files in self._by_name(folder, paths).values()
            for path in files
        }

    def _by_name(self, folder: str, paths: set[str]) -> dict[str, list[str]]:
        """What a script in the folder could load, by the name that it would write."""
        found: dict[str, list[str]] = {}
        for path in paths:
            if not is_under(path, folder) or _is_inert(path):
                continue
            name = _first_part(path, folder).partition(".")[0]
            if name and ("." in posixpath.basename(path) or os.access(self._root / path, os.X_OK)):
                found.setdefault(name, []).append(path)
        return found


def entries_at(commit: Snapshot) -> tuple[ResolverEntry, ...]:
    """What a commit's manifest lists. Nothing is started from it, and a broken one lists nothing."""
    try:
        text = commit.text(config.RESOLVERS)
        return config.parse_resolvers(text.content.encode() if text else None)
    except HibiError:
        return ()


def _folders(entry: ResolverEntry, named: set[str]) -> set[str]:
    """Where names are looked up: beside each script, and at the root for a module or inline code."""
    folders = {posixpath.dirname(path) for path in named if not _is_inert(path)}
    return folders | {""} if _INLINE_OPTIONS & _words(entry) else folders


def _words(entry: ResolverEntry) -> set[str]:
    return {word for one in entry.args for word in (one, *re.split(r"""[\s"'=;&|()<>,]+""", one)) if word}


def _first_part(path: str, folder: str) -> str:
    return path.removeprefix(f"{folder}/").partition("/")[0]


def _is_inert(path: str) -> bool:
    """Whether it is a document or data. A file of an unknown type may be a program."""
    has_ending = "." in posixpath.basename(path)
    return has_ending and (is_document(path) or (language_of(path) is not None and not is_program(path)))
