"""The packages that a snapshot's manifests declare, and what the readers of manifests share.

A language's `manifests.py` has `read_packages(files)`, which yields a `Package` for each.
"""

import json
import re
from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from ..path_kinds import PathKind, kind_of
from .convention import families, offered
from .files import SourceFiles, ancestors, folder_of, grouped

_JSON_EXTRAS = r'("(?:[^"\\]|\\.)*+")|//[^\n]*|/\*(?s:.*?)(?:\*/|\Z)'
_JSON_LAST_COMMAS = r'("(?:[^"\\]|\\.)*+")|,(?=\s*+[\]}])'


class Stated(Struct, frozen=True):
    """Something that a manifest says, as it is written there."""

    value: str
    path: str
    line: int


class Package(Struct, eq=False):
    family: str  # of its language, as `languages.family` names it
    manifest: str
    name: Stated | None = None
    version: Stated | None = None  # None if it is computed
    minimum: Stated | None = None  # of the language or runtime: ">=3.9", "1.21", "net8.0"
    features: dict[str, Stated] | None = None  # or extras; None unless all are known
    executables: dict[str, Stated] = {}  # the value is the entry point: `module:function`, a path or a class
    scripts: dict[str, Stated] | None = None  # what its package manager can run; None unless all are known
    import_names: tuple[str, ...] = ()  # what other code writes to import it
    dependencies: tuple[str, ...] = ()
    is_private: bool = False  # it is not published

    @property
    def folder(self) -> str:
        return folder_of(self.manifest)

    @property
    def is_product(self) -> bool:
        """False for the package of an example, a test or the docs' own site."""
        return kind_of(self.manifest) == PathKind.PRODUCT


class Packages:
    def __init__(self, files: SourceFiles) -> None:
        self._files = files
        self._by_family: dict[str, list[Package]] = {}
        self._by_folder: dict[str, dict[str, list[Package]]] = {}  # by family first

    def all(self, family: str = "") -> list[Package]:
        """Those of one family or of all, the shallowest first. Vendored ones are left out."""
        if not family:
            return _shallowest_first(package for one in families() for package in self.all(one))
        if family not in self._by_family:
            read = offered(family, "manifests", "read_packages")
            self._by_family[family] = _shallowest_first(read(self._files) if read else ())
        return self._by_family[family]

    def nearest(self, path: str, family: str = "") -> list[Package]:
        """Those in the innermost folder around the path that has any. One folder can hold several."""
        if family not in self._by_folder:
            self._by_folder[family] = grouped((package.folder, package) for package in self.all(family))
        return next(filter(None, map(self._by_folder[family].get, ancestors(path))), [])


def _shallowest_first(packages: Iterable[Package]) -> list[Package]:
    return sorted(packages, key=lambda package: (package.manifest.count("/"), package.manifest))


def manifests_named(files: SourceFiles, *names: str) -> list[str]:
    paths = (path for name in names for path in files.by_name.get(name, ()))
    return [path for path in paths if kind_of(path) not in (PathKind.VENDORED, PathKind.BUILT)]


class Manifest:
    """A parsed manifest. What it lacks, or has in another type than was asked for, reads as empty."""

    def __init__(self, path: str, content: str, data: object) -> None:
        self.path, self.content, self.data = path, content, data

    @classmethod
    def toml(cls, files: SourceFiles, path: str) -> "Manifest":
        import tomllib

        content = files.content(path)
        try:
            return cls(path, content, tomllib.loads(content))
        except (ValueError, RecursionError):
            return cls(path, content, None)

    @classmethod
    def json(cls, files: SourceFiles, path: str) -> "Manifest":
        """Comments and trailing commas are allowed, as in a tsconfig."""
        content = files.content(path)
        plain = re.sub(_JSON_LAST_COMMAS, r"\1", re.sub(_JSON_EXTRAS, r"\1", content))
        try:
            return cls(path, content, json.loads(plain))
        except (ValueError, RecursionError):
            return cls(path, content, None)

    @classmethod
    def xml(cls, files: SourceFiles, path: str) -> "Manifest":
        """An element is its text, or else a table of its children and its `@attributes`.

        Children of one name make a list. The root element is the whole manifest.
        """
        from xml.etree.ElementTree import Element, ParseError, fromstring

        def plain(element: Element) -> object:
            pairs = [(child.tag.rpartition("}")[2], plain(child)) for child in element]
            pairs += [(f"@{name}", value) for name, value in element.attrib.items()]
            table = {name: same if len(same) > 1 else same[0] for name, same in grouped(pairs).items()}
            return table or (element.text or "").strip()

        content = files.content(path)
        try:
            return cls(path, content, None if "<!ENTITY" in content else plain(fromstring(content.lstrip())))
        except (ParseError, ValueError, RecursionError):
            return cls(path, content, None)

    def get(self, *keys: str) -> Any:
        value = self.data
        for key in keys:
            value = value.get(key) if isinstance(value, dict) else None
        return value

    def table(self, *keys: str) -> dict[str, Any]:
        value = self.get(*keys)
        return value if isinstance(value, dict) else {}

    def items(self, *keys: str) -> list[Any]:
        value = self.get(*keys)
        return list(value) if isinstance(value, list | tuple) else []

    def strings(self, *keys: str) -> list[str]:
        return [item for item in self.items(*keys) if isinstance(item, str)]

    def stated(self, *keys: str) -> Stated | None:
        value = self.get(*keys)
        return self.at(value, *keys) if isinstance(value, str) else None

    def entries(self, *keys: str) -> dict[str, Stated]:
        """Each key of a table, with its value if that is a string."""
        table = self.table(*keys)
        start = self._offset(keys)
        entries = {}
        for key, value in table.items():
            line = self.content.count("\n", 0, self._offset([str(key)], start)) + 1
            entries[str(key)] = Stated(value if isinstance(value, str) else "", self.path, line)
        return entries

    def at(self, value: str, *keys: str) -> Stated:
        """The value, at the line of the last of the keys. The parsers keep no positions."""
        return Stated(value, self.path, self.content.count("\n", 0, self._offset(keys)) + 1)

    def _offset(self, keys: Iterable[str], start: int = 0) -> int:
        for key in keys:
            # A key is followed by `=`, `:`, `.`, `]` or `>`, which tells it from the same word in a value.
            pattern = re.compile(
                rf"""(?<![\w-]){re.escape(key)}(?=["']?[ \t]*(?:[=:.>]|\]\]?[ \t]*$))""", re.M
            )
            if match := pattern.search(self.content, start):
                start = match.end()
        return start
