"""Searches the text of the code: the last check before a flag, key or variable is called absent."""

import re
from collections.abc import Iterable
from functools import cached_property

from ..formats import is_document
from ..formats.patterns import lazy
from ..index.interface.interface import Interface
from ..index.interface.settings import Settings
from ..languages import language_of
from ..path_kinds import PathKind, kind_of
from .model import Evidence
from .project import Project

# Scripts, templates, and programs in languages that have no grammar here.
_OTHER_CODE = lazy(
    r"(?:(?:bin|scripts?|hooks)/[^./]++|^[^./]++|file|(?:Dockerfile|\.env)[^/]*+)$"
    r"|\.(?:in|mk|cmake|gradle|groovy|scala|ps1|psm1|bat|cmd|fish"
    r"|zsh|nu|elv|xsh|lua|vim|el|pl|pm|exs?|erl|hs|ml|zig|nix|dart|vue|svelte|pyx|tf|proto|cfg|ini|conf|properties"
    r"|xml|props|targets|tm?pl|template|j2|jinja2?|hbs|ejs|erb|html|service|sql)$"
)
_MOST_OTHER_FILES = 2000
_REACH = 100  # how far before the needle a pattern may start


def interface_of(project: Project) -> Interface:
    return project.derive(_interface)


def settings_of(project: Project) -> Settings:
    return project.derive(_settings)


def traces_of(project: Project) -> "Traces":
    return project.derive(Traces)


def _interface(project: Project) -> Interface:
    return Interface(project.index)


def _settings(project: Project) -> Settings:
    return Settings(interface_of(project))


class Traces:
    def __init__(self, project: Project) -> None:
        self.files, self._is_probe = project.index.files, project.is_probe

    def first(self, pattern: str, needle: str, paths: Iterable[str]) -> Evidence | None:
        """Where the files first have the pattern, which must end with the needle or just after it."""
        for text in filter(None, map(self.files.text, paths)):
            content, at = text.content, text.content.find(needle)
            while at >= 0:
                start = max(0, at - _REACH)
                start, end = max(start, content.rfind("\n", start, at)), at + len(needle) + 4
                if re.search(pattern, content[start:end]):
                    return Evidence(text.path, text.line_at(at))
                at = content.find(needle, at + len(needle))
        return None

    def quoted(self, name: str, paths: Iterable[str]) -> Evidence | None:
        """A string that is the name, or starts with it and then gives options."""
        return self.first(rf"""["'`]{re.escape(name)}["'`,=]""", name, paths)

    def in_other_code(self, name: str) -> bool:
        """Whether a script or template that the index does not read has the name."""
        if self._is_probe:
            return False  # history is asked what held, and this makes nothing hold
        pattern = re.compile(rf"(?<![\w-]){re.escape(name)}(?![\w-])")
        return any(name in content and pattern.search(content) for content in self._other_code)

    @cached_property
    def _other_code(self) -> list[str]:
        paths = [path for path in self.files.blobs if _OTHER_CODE.search(path) and not language_of(path)]
        paths = [path for path in paths if kind_of(path) == PathKind.PRODUCT and not is_document(path)]
        return [self.files.content(path) for path in paths[:_MOST_OTHER_FILES]]
