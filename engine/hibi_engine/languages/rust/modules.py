"""Rust: which file a path names, and what traits and macros can add to a type or module."""

import re
from collections.abc import Collection, Iterable
from functools import cached_property

from ...index.answers import Answer, Entity, found, unknown
from ...index.files import ancestors, folder_of, joined, name_of
from ...index.modules import Modules, split_name, words
from ...index.outline import TYPES, Chain, Kind, Reason
from ...path_kinds import is_product_source
from .manifests import library_root

# Well-known traits, and all that they and the standard blanket implementations give a type.
PLAIN_TRAITS = words(
    "Debug Display Clone Copy Default PartialEq Eq PartialOrd Ord Hash From Into TryFrom TryInto FromStr "
    "AsRef AsMut Borrow Drop Error Send Sync Sized Unpin Serialize Deserialize IntoIterator FromIterator "
    "JsonSchema"
)
_PLAIN_MEMBERS = words(
    "fmt clone clone_from clone_into default eq ne partial_cmp cmp lt le gt ge max min clamp hash from into "
    "try_from try_into from_str as_ref as_mut borrow borrow_mut drop source description cause provide "
    "serialize deserialize into_iter from_iter to_string to_owned type_id Err Error Item IntoIter Owned "
    "schema_name schema_id json_schema"
)
# Macros from outside that define only names that they are given.
_PLAIN_MACROS = ("cfg_if", "lazy_static", "thread_local", "bitflags", "pin_project", "compile_error")
_ROOT_NAMES = ("lib.rs", "main.rs")
_IMPLEMENTATION = r"\bimpl\b[^{;]{0,400}?(\w+)\s*(?:<[^{;]{0,200}>)?\s+for\s+[^{;]{0,40}?\b%s\b"


class RustModules(Modules):
    self_types = ("Self",)
    wrappers = frozenset(("Result", "Option", "Box", "Rc", "Arc", "Pin", "Cow"))
    has_bare_members = False
    imports_are_members = True
    open = None

    def of_file(self, path: str) -> Entity:
        stem = path.removesuffix(".rs").removesuffix("/mod")
        name = next((name for name, root in self._crates.items() if root == path), name_of(stem))
        return self.module(name, path, [path])

    def locate(self, module: str, importer: str) -> tuple[Answer, Chain]:
        first, *rest = split_name(module) or [""]
        folder = folder_of(importer)
        if module.startswith("./"):
            paths, rest = self._first(joined(folder, module)), []
        elif module.startswith("mod "):
            # A test or an example is the root of a crate, whatever its name.
            homes = [folder] if self._is_index(importer) else [importer.removesuffix(".rs"), folder]
            files = (joined(home, module[4:] + tail) for home in homes for tail in (".rs", "/mod.rs"))
            paths, rest = self._first(*files), []
        elif first in ("crate", "self", "super") and importer.endswith(".rs"):
            paths = self._roots(importer) if first == "crate" else [importer]
            for _ in range([first, *rest].count("super")):
                paths = [parent for path in paths for parent in self._parent(path)]
            rest = [name for name in rest if name != "super"]
        elif first in self._crates:
            paths = [self._crates[first]]
        else:
            return unknown(Reason.FOREIGN, module), ()
        if not paths:
            return unknown(Reason.UNRESOLVED_IMPORT, module), ()
        return found(map(self.of_file, paths)), tuple(rest)

    def qualified(self, chain: Chain, importer: str, scope: str) -> tuple[Answer, Chain]:
        by_symbol, around = self.files.outline(importer).by_symbol, split_name(scope)
        holders = (by_symbol.get(".".join(around[: depth + 1]), ()) for depth in range(len(around)))
        module, names = as_import(
            chain, tuple(same[0].name for same in holders if same and same[0].kind == Kind.MODULE)
        )
        if (module and chain[1:]) or chain[0] in self._crates:
            return self.locate("::".join((module, *names)), importer)
        is_crate = len(chain) > 1 and chain[0].islower()
        return unknown(Reason.FOREIGN if is_crate else Reason.UNBOUND, chain[0]), ()

    def distant_members(self, owner: Entity, name: str) -> Iterable[Entity]:
        """An `impl` can be in any file, and an exported macro is at the root of its crate."""
        named = self.members_named(name)
        if owner.kind in TYPES:
            return [one for one in named if one.definition.owner.rpartition(".")[2] == owner.name]
        macros = (one for one in named if one.kind == Kind.MACRO and one.definition.is_public)
        return [one for one in macros if not owner.symbol and owner.path in self._roots(one.path)]

    def builtin_members(self, base: Chain) -> Collection[str] | None:
        return _PLAIN_MEMBERS if base and base[-1] in PLAIN_TRAITS else None

    def doubt(self, owner: Entity, name: str) -> Reason | None:
        if any(name in self.files.outline(path).assigned for path in self.with_word(name)):
            return Reason.MACRO
        if owner.kind == Kind.MODULE:
            return self._doubt_of_module(owner, name)
        if name in _PLAIN_MEMBERS or name.isdigit():
            return Reason.FOREIGN_BASE
        if not is_product_source(owner.path):  # only the product's files are searched for an `impl`
            return Reason.EXTENDED
        for one in self.members_named(name):  # a trait's default method, or a blanket implementation
            owners = self.files.outline(one.path).by_symbol.get(one.definition.owner, ())
            if any(holder.kind == Kind.INTERFACE for holder in owners):
                return Reason.EXTENDED
        return self._doubt_of_type(owner.name, name)

    def bare_type(self, written: str) -> str:
        return re.sub(r"^(?:&\s*(?:'\w+\s+)?|mut\s+|dyn\s+|impl\s+)+|(?<=<)'\w+,\s*", "", written.strip())

    def _doubt_of_module(self, module: Entity, name: str) -> Reason | None:
        outline = self.files.outline(module.path)
        for macro in (word[:-1] for word in outline.patched if word.endswith("!")):
            ours = [one for one in self.members_named(macro) if one.kind == Kind.MACRO]
            if macro not in _PLAIN_MACROS and (not ours or "[<" in self.files.content(ours[0].path)):
                return Reason.MACRO
        # A `derive` on `Client` can make a `ClientBuilder`.
        is_derived = any(one.open == Reason.MACRO and one.name in name for one in outline.definitions)
        return Reason.MACRO if is_derived or outline.open else None

    def _doubt_of_type(self, type: str, name: str) -> Reason | None:
        pattern = re.compile(_IMPLEMENTATION % re.escape(type))
        traits: set[str] = set()
        for path in self.with_word(type):
            content = self.files.content(path)
            traits.update(pattern.findall(content))
            if "!" in content or "#[" in content:
                outline = self.files.outline(path)
                if type in outline.patched:
                    return Reason.MACRO
                if outline.has_errors and name in content:
                    return Reason.SYNTAX_ERROR
        for trait in traits - PLAIN_TRAITS:
            if not any(one.kind == Kind.INTERFACE for one in self.members_named(trait)):
                return Reason.FOREIGN_BASE
        return None

    def _first(self, *paths: str) -> list[str]:
        return next(([path] for path in paths if path in self.files.blobs), [])

    def _is_index(self, path: str) -> bool:
        return name_of(path) in ("mod.rs", *_ROOT_NAMES) or path in self._crates.values()

    def _roots(self, path: str) -> list[str]:
        """A package with a library and a program has two, and a file does not say whose it is."""
        if name_of(path) in _ROOT_NAMES or path in self._crates.values():
            return [path]
        for folder in ancestors(path):
            ours = [root for root in self._crates.values() if folder_of(root) == folder]
            usual = [joined(folder, name) for name in _ROOT_NAMES if joined(folder, name) in self.files.blobs]
            if ours or usual:
                return list(dict.fromkeys(ours + usual))
        return [path]

    def _parent(self, path: str) -> list[str]:
        folder = folder_of(folder_of(path)) if self._is_index(path) else folder_of(path)
        inner = self._first(f"{folder}.rs", joined(folder, "mod.rs"))
        return inner or [
            root
            for root in self._roots(joined(folder, "_"))
            if folder_of(root) == folder and root in self.files.blobs
        ]

    @cached_property
    def _crates(self) -> dict[str, str]:
        """The root file of each library, by the name that code knows it by."""
        packages = reversed(self.packages.all(self.family))
        return {name: library_root(self.files, one.manifest) for one in packages for name in one.import_names}


def as_import(path: Chain, modules: Chain) -> tuple[str, Chain]:
    """A path that is written inside inline modules, as an import of the file."""
    if path[0] == "crate":
        return path[0], path[1:]
    if path[0] not in ("self", "super"):
        return "", path
    rest = tuple(name for name in path if name not in ("self", "super"))
    ups = path.count("super")
    if ups <= len(modules):
        return "self", modules[: len(modules) - ups] + rest
    return "::".join(["super"] * (ups - len(modules))), rest


MODULES = RustModules
