"""What is at a path of a snapshot, and what could be there without being committed."""

import posixpath
import re
from contextlib import suppress
from functools import cached_property

from ..index.files import ancestors, grouped, name_of
from ..text import Text
from .project import Project

# A line of .gitignore: its regular expression, a word that any match has, and whether it ignores.
_Rule = tuple[str, str, bool]


def resolved(folder: str, path: str) -> str | None:
    """The path from the root. None if it leaves the repository."""
    whole = posixpath.normpath(f"{folder or '.'}/{path}")
    if whole == ".." or whole.startswith("../"):
        return None
    return "" if whole == "." else whole


def relative(path: str, folder: str) -> str:
    """The way from the folder to the path."""
    return posixpath.relpath(f"/{path}", f"/{folder}")


class Files:
    """Get it with `project.derive(Files)`."""

    def __init__(self, project: Project) -> None:
        self._project, self.folders = project, project.index.files.folders

    @cached_property
    def by_name(self) -> dict[str, list[str]]:
        """Files and folders by their last part."""
        return grouped((name_of(path), path) for path in (*self._project.files, *self.folders))

    def has(self, path: str | None) -> bool:
        return path in self._project.files or path in self.folders

    def ending_in(self, tail: str) -> list[str]:
        return [path for path in self.by_name.get(name_of(tail), ()) if f"/{path}".endswith(f"/{tail}")]

    def may_be_uncommitted(self, path: str) -> bool:
        """Whether git ignores the path, or it goes through a symbolic link or a submodule."""
        if self._project.is_opaque(path):
            return True
        for folder in ancestors(path):
            inner = path.removeprefix(f"{folder}/") if folder else path
            rules = self._project.parsed(posixpath.join(folder, ".gitignore"), _ignore_rules, list[_Rule])
            for pattern, word, is_ignored in reversed(rules or ()):
                if word in inner and re.search(pattern, f"{inner}/"):
                    return is_ignored
        return False


def _ignore_rules(text: Text) -> list[_Rule]:
    from pathspec import GitIgnoreSpec

    found = []
    for line in text.content.splitlines():
        with suppress(ValueError, re.error):  # git passes over a line that it cannot read
            for rule in GitIgnoreSpec.from_lines([line]).patterns:
                if rule.include is not None and rule.regex:
                    word = max(re.findall(r"\w+", line.partition("[")[0]), key=len, default="")
                    found.append((str(rule.regex.pattern), word, rule.include))
    return found
