"""Java: a package is the files of every folder whose path ends in its name."""

import re
from collections.abc import Collection
from functools import cached_property

from ...index.answers import Answer, Entity, found, unknown
from ...index.files import folder_of, grouped, name_of, nearest_first
from ...index.modules import Modules, outermost, split_name, words
from ...index.outline import Chain, Kind, Reason
from ...path_kinds import is_product_source

_OBJECT = words("equals hashCode toString getClass clone finalize notify notifyAll wait class this super")
_THROWABLE = words(
    "getMessage getLocalizedMessage getCause initCause getStackTrace setStackTrace printStackTrace "
    "fillInStackTrace addSuppressed getSuppressed"
)
_KNOWN_BASES: dict[str, Collection[str]] = {
    **dict.fromkeys(("Object", "Serializable", "Cloneable"), ()),
    **dict.fromkeys(("Exception", "RuntimeException", "Error", "Throwable", "IOException"), _THROWABLE),
    **dict.fromkeys(("Closeable", "AutoCloseable"), ("close",)),
    "Enum": ("name", "ordinal", "values", "valueOf", "compareTo", "getDeclaringClass", "describeConstable"),
    "Comparable": ("compareTo",),
    "Runnable": ("run",),
    "Callable": ("call",),
    "Iterable": ("iterator", "forEach", "spliterator"),
}
_PACKAGE = r"(?m)^\s*package\s+([\w.]+)\s*;"


class JavaModules(Modules):
    self_types = ("this",)
    wrappers = frozenset(("Optional", "CompletableFuture", "CompletionStage", "Future"))
    has_namespaces = True
    has_overloads = True
    open = None

    def top_names(self) -> Collection[str]:
        """The product's packages that lie in no other."""
        names = {
            self._declared_package(paths) for paths in self._by_folder.values() if is_product_source(paths[0])
        }
        names.discard("")
        return outermost(names)

    def of_file(self, path: str) -> Entity:
        folder = folder_of(path)
        return self.module(self._declared_package([path]), folder, self._by_folder.get(folder, [path]))

    def locate(self, module: str, importer: str) -> tuple[Answer, Chain]:
        names = split_name(module)
        for length in range(len(names), 0, -1):
            package = self._package(names[:length], importer)
            # Another artifact can have packages below ours.
            if package and not (names[length:] and names[length][:1].islower()):
                return found([package]), names[length:]
        return unknown(Reason.FOREIGN, module), ()

    def qualified(self, chain: Chain, importer: str, scope: str) -> tuple[Answer, Chain]:
        answer, rest = self.locate(".".join(chain), importer) if chain[1:] else (unknown(Reason.FOREIGN), ())
        return (answer, rest) if answer.entities else (unknown(Reason.UNBOUND, chain[0]), ())

    def submodule(self, module: Entity, name: str) -> Entity | None:
        return self._package((*split_name(module.name), name), module.path) if name[:1].islower() else None

    def submodules(self, module: Entity) -> Collection[str]:
        return [name for name in self.files.subfolders(module.path) if self.submodule(module, name)]

    def builtin_members(self, base: Chain) -> Collection[str] | None:
        return _KNOWN_BASES.get(base[-1]) if base else None

    def doubt(self, owner: Entity, name: str) -> Reason | None:
        if owner.kind != Kind.MODULE:
            return Reason.FOREIGN_BASE if name in _OBJECT else None
        if name[:1].islower():
            return Reason.SHARED_NAMESPACE
        tail = f"/{owner.name.replace('.', '/')}"
        folders = [folder for folder in self.files.folders if f"/{folder}".endswith(tail)]
        if any(
            path.endswith((".kt", ".scala", ".groovy"))
            for one in folders
            for path in self.files.in_folder(one)
        ):
            return Reason.GENERATED
        # The project's own code compiles, so a class that it uses and nowhere defines is made by its build.
        if self.files.has_word(name) and not any(self.members_named(name)):
            use = re.compile(rf"(?m)^[^\n*/\"]*\b{re.escape(name)}\b")
            paths = self.files.may_have(self.files.sources, name)
            if any(use.search(self.files.content(path)) for path in paths):
                return Reason.GENERATED
        return None

    def bare_type(self, written: str) -> str:
        return "" if written.endswith("]") else re.sub(r"@\w+\s+|\?\s+extends\s+", "", written).strip()

    def _package(self, names: Chain, importer: str) -> Entity | None:
        """Only code sees the packages of tests and examples."""
        name, tail = ".".join(names), "/" + "/".join(names)
        folders = [
            folder
            for folder in self._folders_named.get(names[-1], ())
            if f"/{folder}".endswith(tail)
            and (importer.endswith(".java") or is_product_source(self._by_folder[folder][0]))
            and self._declared_package(self._by_folder[folder]) == name
        ]
        folders = nearest_first(importer, folders)
        files = [path for folder in folders for path in self._by_folder[folder]]
        return self.module(name, folders[0], files) if folders else None

    def _declared_package(self, paths: list[str]) -> str:
        folder = folder_of(paths[0])
        if folder not in self._packages:
            matches = (re.search(_PACKAGE, self.files.content(path)) for path in paths[:3])
            self._packages[folder] = next((match[1] for match in matches if match), "")
        return self._packages[folder]

    @cached_property
    def _packages(self) -> dict[str, str]:
        """By folder, as far as they have been read."""
        return {}

    @cached_property
    def _by_folder(self) -> dict[str, list[str]]:
        return grouped((folder_of(path), path) for path in sorted(self.files.blobs) if path.endswith(".java"))

    @cached_property
    def _folders_named(self) -> dict[str, list[str]]:
        return grouped((name_of(folder), folder) for folder in self._by_folder)


MODULES = JavaModules
