"""Go: a package is the files of one folder, and an import names a folder under a `go.mod`."""

import re
from collections.abc import Collection, Iterable

from ...index.answers import Answer, Entity, absent, found, unknown
from ...index.files import folder_of, joined, name_of
from ...index.modules import Modules
from ...index.outline import Chain, Reason
from .manifests import package_clause

_BASIC = r"any|comparable|bool|string|byte|rune|uintptr|u?int\d*|float\d+|complex\d+"
_KNOWN_BASES = {
    "error": ("Error",),
    "fmt.Stringer": ("String",),
    "io.Reader": ("Read",),
    "io.Writer": ("Write",),
    "io.Closer": ("Close",),
    "sync.Mutex": ("Lock", "Unlock", "TryLock"),
    "sync.RWMutex": ("Lock", "Unlock", "TryLock", "RLock", "RUnlock", "TryRLock", "RLocker"),
}


class GoModules(Modules):
    has_bare_members = False
    open = None

    def of_file(self, path: str) -> Entity:
        return self._package(folder_of(path), with_tests=path.endswith("_test.go"))

    def locate(self, module: str, importer: str) -> tuple[Answer, Chain]:
        roots = {name: one for one in reversed(self.packages.all(self.family)) for name in one.import_names}
        name = max((name for name in roots if f"{module}/".startswith(f"{name}/")), key=len, default="")
        if not name:
            return unknown(Reason.FOREIGN, module), ()
        inner = module[len(name) :].strip("/")
        package = self._package(joined(roots[name].folder, inner))
        if package.files:
            return found([package]), ()
        if re.match(r"v\d+(/|$)", inner):  # another major version
            return unknown(Reason.FOREIGN, module), ()
        if package.path in self.files.folders or self._is_imported(module):
            return unknown(Reason.GENERATED, inner), ()
        return absent(inner, [self._package(roots[name].folder)]), ()

    def member_files(self, owner: Entity) -> Iterable[str]:
        return self._files(folder_of(owner.path), owner.path.endswith("_test.go"))

    def builtin_members(self, base: Chain) -> Collection[str] | None:
        name = ".".join(base)
        return () if re.fullmatch(_BASIC, name) else _KNOWN_BASES.get(name)

    def bare_type(self, written: str) -> str:
        return written.strip().lstrip("*")

    def _is_imported(self, module: str) -> bool:
        """The project's own code compiles, so what it imports is made by its build."""
        return any(path.endswith(".go") for path in self.files.containing(f'"{module}"'))

    def _package(self, folder: str, with_tests: bool = False) -> Entity:
        files = self._files(folder, with_tests)
        own = next((path for path in files if not path.endswith("_test.go")), "")
        name = package_clause(self.files.content(own)) or name_of(folder)
        return self.module(name, folder, files)

    def _files(self, folder: str, with_tests: bool) -> list[str]:
        paths = (path for path in self.files.in_folder(folder) if path.endswith(".go"))
        return [path for path in paths if with_tests or not path.endswith("_test.go")]


MODULES = GoModules
