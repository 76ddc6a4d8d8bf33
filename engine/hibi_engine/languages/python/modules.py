"""Python: which files an import names, and what its classes inherit from outside."""

import builtins
import re
import sys
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property

from ...index.answers import Answer, Entity, found, unknown
from ...index.files import ancestors, folder_of, joined, name_of, nearest_first
from ...index.modules import Modules, split_outside_brackets
from ...index.outline import Chain, Kind, Reason
from ...path_kinds import PathKind, kind_of

_ENDINGS = (".py", ".pyi")
# What every module, class or enum has, and private names as they are mangled.
_FROM_INTERPRETER = r"_\w*_|mro|_abc_impl|_is_(runtime_)?protocol|_[^\W_]+__\w+"
_EMPTY_BASES = ("object", "Generic", "Protocol", "ABC")
_ENUM_MEMBERS = ("name", "value")
_KNOWN_BASES: dict[str, Collection[str]] = {
    "Enum": _ENUM_MEMBERS,
    "Flag": _ENUM_MEMBERS,
    "IntEnum": (*_ENUM_MEMBERS, *dir(int)),
    "IntFlag": (*_ENUM_MEMBERS, *dir(int)),
    "StrEnum": (*_ENUM_MEMBERS, *dir(str)),
    "TypedDict": dir(dict),
    "NamedTuple": (*dir(tuple), "_asdict", "_replace", "_fields", "_field_defaults", "_make"),
    "Mapping": dir(dict),
    "MutableMapping": dir(dict),
}


class PythonModules(Modules):
    constructors = ("__init__", "__new__")
    self_types = ("Self", "self", "cls")
    wrappers = frozenset(
        ("Optional", "Final", "ClassVar", "Annotated", "Awaitable", "Required", "NotRequired")
    )
    has_bare_members = False
    has_class_scope = True
    imports_are_members = True
    wildcards_rebind = True
    open = None

    def top_names(self) -> Collection[str]:
        return self._importable.keys()

    def of_file(self, path: str) -> Entity:
        stem = path.rpartition(".")[0].removesuffix("/__init__")
        return self.module(self._dotted(stem), path, [path])

    def locate(self, module: str, importer: str) -> tuple[Answer, Chain]:
        names = tuple(filter(None, module.split(".")))
        level = len(module) - len(module.lstrip("."))
        if level:
            start = self._at(joined(folder_of(importer), *[".."] * (level - 1)))
        else:
            start, names = self._top(names[0], importer) if names else None, names[1:]
        if not start:
            return unknown(Reason.FOREIGN, module), ()
        while names and (inner := self.submodule(start, names[0])):
            start, names = inner, names[1:]
        if names and start.definition.open == Reason.SHARED_NAMESPACE:
            return unknown(Reason.FOREIGN, module), ()
        return found([start]), names

    def submodules(self, module: Entity) -> Collection[str]:
        folder = self._folder(module)
        if folder is None:
            return ()
        stems = (name_of(path).rpartition(".")[0] for path in self.files.in_folder(folder))
        names = dict.fromkeys((*stems, *self.files.subfolders(folder)))
        return [name for name in names if name.isidentifier() and self.submodule(module, name)]

    def submodule(self, module: Entity, name: str) -> Entity | None:
        folder = self._folder(module)
        return None if folder is None or name == "__init__" else self._at(joined(folder, name))

    def companions(self, module: Entity) -> Iterable[Entity]:
        stub = f"{module.path}i"
        return [self.module(module.name, stub, [stub])] if stub in self.files.blobs else []

    def builtin_members(self, base: Chain) -> Collection[str] | None:
        name = base[-1] if base else ""
        if name in _EMPTY_BASES:
            return ()
        builtin = getattr(builtins, name, None) if len(base) == 1 else None
        return dir(builtin) if isinstance(builtin, type) else _KNOWN_BASES.get(name)

    def doubt(self, owner: Entity, name: str) -> Reason | None:
        if re.fullmatch(_FROM_INTERPRETER, name):
            return Reason.FOREIGN_BASE
        if owner.kind == Kind.MODULE and self._may_be_built(owner, name):
            return Reason.GENERATED
        # A helper can give a module the names that it passes as strings, as for aliases or lazy imports.
        if any(
            re.search(rf"""["']{re.escape(name)}["']""", self.files.content(path)) for path in owner.files
        ):
            return Reason.RUN_TIME
        own_name = owner.name.rpartition(".")[2]
        # As in `define(Client, "timeout")`.
        definition = re.compile(rf"""\(\s*{re.escape(own_name)}\s*,\s*["']{re.escape(name)}["']""")
        for path in self.with_word(name):
            if name in self.files.outline(path).assigned or definition.search(self.files.content(path)):
                return Reason.RUN_TIME
        patching = {*self.with_word("setattr"), *self.with_word("__dict__")}
        for path in patching.intersection(self.with_word(own_name)):
            if own_name in self.files.outline(path).patched:
                return Reason.RUN_TIME
        return None

    def bare_type(self, written: str) -> str:
        options = split_outside_brackets(written.strip().strip("\"'"), "|")
        options = [option.strip("\"'") for option in options if option != "None"]
        return options[0] if len(options) == 1 else ""

    def _may_be_built(self, package: Entity, name: str) -> bool:
        """Whether a missing submodule has a source in another language, or the project itself imports it."""
        folder = self._folder(package)
        if folder is None:
            return False
        if any(name_of(path).partition(".")[0] == name for path in self.files.in_folder(folder)):
            return True
        wanted = f"{package.name}.{name}."
        for path in self.with_word(name):
            for one in self.files.outline(path).imports:
                level = len(one.module) - len(one.module.lstrip("."))
                base = self._dotted(joined(folder_of(path), *[".."] * (level - 1))) if level else ""
                if ".".join(filter(None, (base, one.module[level:], *one.names, " "))).startswith(wanted):
                    return True
        return False

    def _at(self, stem: str) -> Entity | None:
        """The package or module at a path that has no ending."""
        for path in (joined(stem, "__init__.py"), f"{stem}.py", joined(stem, "__init__.pyi"), f"{stem}.pyi"):
            if path in self.files.blobs:
                return self.module(self._dotted(stem), path, [path])
        if stem not in self._folders_with_code:
            return None
        open = None if self._is_in_package(stem) else Reason.SHARED_NAMESPACE
        return self.module(self._dotted(stem), stem, [], open)

    def _folder(self, module: Entity) -> str | None:
        """None for a module that is no package."""
        if not module.files:
            return module.path
        return folder_of(module.path) if name_of(module.path).startswith("__init__.") else None

    def _is_package(self, folder: str) -> bool:
        return any(joined(folder, f"__init__{ending}") in self.files.blobs for ending in _ENDINGS)

    def _is_in_package(self, path: str) -> bool:
        return any(folder and self._is_package(folder) for folder in ancestors(path))

    def _dotted(self, stem: str) -> str:
        outermost = stem
        for folder in ancestors(stem):
            if folder and (self._is_package(folder) or folder in self._importable_paths):
                outermost = folder
        return stem[len(outermost) - len(name_of(outermost)) :].replace("/", ".")

    def _top(self, name: str, importer: str) -> Entity | None:
        """A package can be installed from anywhere. A lone module has to be near the file that imports it."""
        stems = self._importable.get(name, [])
        if importer.endswith(_ENDINGS):
            roots = (joined(folder, inner) for folder in ancestors(importer) for inner in ("", "src", "lib"))
            near = [joined(root, name) for root in roots]
            near = [stem for stem in near if self._dotted(stem) == name]
            stems = [*near, *stems]
            if not any(map(self._at, stems)) and name not in sys.stdlib_module_names:
                stems = [one for one in self._packages.get(name, ()) if self._dotted(one) == name]
        modules = [module for module in map(self._at, nearest_first(importer, stems)) if module]
        # A script called `redis.py` that imports `redis` means the library.
        modules = [module for module in modules if module.path != importer or self._folder(module)]
        return next((module for module in modules if module.files), modules[0] if modules else None)

    @cached_property
    def _folders_with_code(self) -> set[str]:
        folders = {folder_of(path) for path in self.files.blobs if path.endswith(_ENDINGS)}
        return folders.union(*map(ancestors, folders))

    @cached_property
    def _packages(self) -> dict[str, list[str]]:
        """The folders of the packages that lie in no other, by name."""
        packages: dict[str, list[str]] = {}
        for folder in sorted(self._folders_with_code):
            if folder and self._is_package(folder) and not self._is_in_package(folder):
                packages.setdefault(name_of(folder), []).append(folder)
        return packages

    @cached_property
    def _importable(self) -> dict[str, list[str]]:
        """What a user of the project can import: paths without endings, by name."""
        stems: dict[str, list[str]] = {}
        for stem in dict.fromkeys(self._importable_stems()):
            is_product = kind_of(f"{stem}/__init__.py") == PathKind.PRODUCT
            exists = stem in self._folders_with_code or f"{stem}.py" in self.files.blobs
            if exists and is_product and name_of(stem).isidentifier():
                stems.setdefault(name_of(stem), []).append(stem)
        return stems

    @cached_property
    def _importable_paths(self) -> set[str]:
        return {stem for stems in self._importable.values() for stem in stems}

    def _importable_stems(self) -> Iterator[str]:
        packages = [package for package in self.packages.all(self.family) if package.is_product]
        roots = {joined(one.folder, inner) for one in packages for inner in ("", "src", "lib", "python")}
        for package in packages:
            for name in package.import_names:
                yield from (joined(package.folder, inner, name) for inner in ("src", "", "lib", "python"))
        for folders in self._packages.values():
            for folder in folders:
                root = folder_of(folder)
                if root in roots or name_of(root) in ("", "src", "lib"):
                    yield folder


MODULES = PythonModules
