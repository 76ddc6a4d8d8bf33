"""Making sides from a snapshot's files."""

import os
import posixpath
from collections.abc import Sequence
from functools import cache

import msgspec
from msgspec.structs import replace

from hibi_engine.anchor import anchoring
from hibi_engine.errors import HibiError
from hibi_engine.grade import is_certain
from hibi_engine.model import BUILT_IN_KINDS, Match, Role, Side, Target
from hibi_engine.text import Text

from .. import paths
from ..git.trees import SUBMODULE, SYMLINK
from ..git.worktree import spelling
from ..snapshot import Snapshot, WorkingTree
from ..workspace import Workspace
from .spec import CodeSpec, Spec, listed

MAX_LINKS = 8


class Pinner:
    def __init__(self, workspace: Workspace, snapshot: Snapshot, base: str) -> None:
        self.workspace, self.snapshot, self.base = workspace, snapshot, base
        self._root = workspace.repo.root
        self.path = cache(self._path)
        self.text = cache(self._text)

    def read_paths_from_root(self) -> None:
        """For paths that hibi printed as JSON, rather than a user typed."""
        self._root = None

    def doc(self, path: str, target: Target) -> Side:
        return self._pin("doc", path, target)

    def code(self, spec: Spec, default_file: str | None = None) -> list[Side]:
        """`default_file` is as the user would type it."""
        sides = [self._code(one) for one in spec.code_specs(default_file)]
        sides += [self._glob(glob) for glob in listed(spec.glob)]
        return list(dict.fromkeys(sides))

    def with_selectors(self, sides: Sequence[Side], spec: Spec) -> list[Side]:
        """Custom selectors go to the first code side, or to the doc side when there is none."""
        selectors = listed(spec.selector)
        for selector in selectors:
            if not isinstance(kind := selector.get("kind"), str) or not kind or kind in BUILT_IN_KINDS:
                hint = 'For example: {"kind": "json-pointer", "pointer": "/info/version"}'
                raise HibiError("a selector needs a `kind` that is not one of hibi's own", hint)
        if not selectors:
            return list(sides)
        custom = tuple(msgspec.json.encode(selector, order="sorted").decode() for selector in selectors)
        return self.with_custom(sides, custom)

    def with_custom(self, sides: Sequence[Side], custom: tuple[str, ...]) -> list[Side]:
        side = sides[at := min(1, len(sides) - 1)]
        blob = self.snapshot.blob(side.file)
        return [
            *sides[:at],
            replace(side, custom=custom, coarse=side.coarse and not blob, blob=blob),
            *sides[at + 1 :],
        ]

    def again(self, side: Side, found: Match, claim: str) -> Side:
        """The side where it is now. It never guesses."""
        if not side.quote:
            return replace(side, blob=self.snapshot.blob(side.file)) if side.blob else side
        if not is_certain(found):
            state = "changed too much to be sure of" if found.state == "changed" else found.state
            flags = "--doc-quote TEXT" if side.role == "doc" else "--code FILE::SYMBOL"
            hint = f"Give a new span with {flags}; `hibi reanchor {claim} --suggest` lists candidates."
            raise HibiError(f"the {side.role} side of {claim} in {side.file} is {state}", hint)
        text = self.text(found.file)
        return self._finish(replace(anchoring(side.role).repin(side, text, found), custom=side.custom), text)

    def _pin(self, role: Role, path: str, target: Target) -> Side:
        text = self.text(path)
        return self._finish(anchoring(role).pin(text, target), text)

    def _finish(self, side: Side, text: Text) -> Side:
        side = replace(side, blob=text.blob)
        twins = self.workspace.grader.twins(side, self.base, self.snapshot)
        return replace(side, hints=replace(side.hints, twins=twins))

    def _code(self, spec: CodeSpec) -> Side:
        path = self.path(spec.file)
        if target := spec.target():
            return self._pin("code", path, target)
        if not self.snapshot.blob(path) and not any(
            paths.is_under(file, path) for file in self.snapshot.files()
        ):
            raise self._absent(path)
        return Side("code", path or "**", coarse=True)

    def _glob(self, glob: str) -> Side:
        pattern = paths.stored(self._root, glob, self.workspace.repo.start) or "**"
        paths.matches_glob(pattern, "any")
        return Side("code", pattern, coarse=True)

    def _path(self, typed: str) -> str:
        """A symlink stands for the file that it leads to, if that is in the repository."""
        if isinstance(self.snapshot, WorkingTree) and self._root:
            path = paths.stored(self._root, typed, self.workspace.repo.start, follow_links=True)
            path = path if self._is_committed(path) else spelling(self.workspace.repo, path)
        else:
            path = paths.stored(self._root, typed, self.workspace.repo.start)
            for _ in range(MAX_LINKS):
                mode, blob = self.workspace.snapshots.trees.entry(self.snapshot.tree, path)
                if mode == SYMLINK and not self.snapshot.blob(path):
                    link = os.fsdecode(self.workspace.repo.read(blob))
                    path = paths.stored(None, posixpath.join(posixpath.dirname(path), link))
        _require_utf8(path)
        return path

    def _is_committed(self, path: str) -> bool:
        return bool(self.workspace.snapshots.at(self.snapshot.commit).blob(path))

    def _text(self, path: str) -> Text:
        _require_utf8(path)
        if (filtered := self.workspace.repo.attribute(path, "filter")) and isinstance(filtered, str):
            how = "is stored in Git LFS" if filtered == "lfs" else f"goes through the git filter {filtered}"
            raise HibiError(
                f"{path} {how}",
                "An anchor would publish its text. Anchor to a file that git stores as it is.",
            )
        if (text := self.snapshot.text(path)) is None:
            raise self._absent(path)
        return text

    def _absent(self, path: str) -> HibiError:
        repo, snapshot = self.workspace.repo, self.snapshot
        folders = [path[:at] for at, sign in enumerate(path + "/") if sign == "/"]
        for folder in folders:
            nested = (
                isinstance(snapshot, WorkingTree) and folder and os.path.lexists(f"{repo.root}/{folder}/.git")
            )
            if nested or self.workspace.snapshots.trees.entry(snapshot.tree, folder)[0] == SUBMODULE:
                return HibiError(
                    f"{path} is in the submodule {folder}", "Record the claim in that repository."
                )
        if isinstance(snapshot, WorkingTree) and os.path.isfile(f"{repo.root}/{path}") and repo.ignores(path):
            return HibiError(f"git ignores {path}", "An anchor would publish its text. Track the file first.")
        files = snapshot.files()
        if any(paths.is_under(file, path) for file in files):
            return HibiError(
                f"{path or '.'} is a directory", "Name a file in it, or use --glob for a coarse side."
            )
        from rapidfuzz import process

        near = process.extractOne(path, list(files), score_cutoff=80)
        hint = (
            f"Did you mean {self.workspace.shown(near[0])}?"
            if near
            else "Paths are relative to the current directory."
        )
        return HibiError(f"{path} is not in {snapshot.label}", hint)


def _require_utf8(path: str) -> None:
    if path != path.encode(errors="replace").decode():
        raise HibiError(f"the name {path} is not UTF-8", "Rename the file.")
