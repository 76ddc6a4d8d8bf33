"""TypeScript and JavaScript: which file an import names."""

import re
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property

from ...index.answers import Answer, Entity, absent, found, unknown
from ...index.files import ancestors, folder_of, joined, name_of, nearest_first
from ...index.modules import Modules, split_outside_brackets, words
from ...index.outline import Chain, Kind, Reason
from ...index.packages import Manifest, Package
from ...text import Text
from .. import family
from .manifests import entry_points, path_aliases

_ENDINGS = (".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs", ".d.ts", ".json")
_BUILT_ENDING = r"(\.d)?\.[mc]?[jt]sx?$"
_BUILD_FOLDERS = r"^((dist|build|lib|out|es|esm|cjs|mjs|umd|types|typings|distribution|commonjs)/)+"
_OBJECT_MEMBERS = words(
    "constructor prototype name length toString toLocaleString valueOf hasOwnProperty isPrototypeOf call "
    "apply bind"
)
_KNOWN_BASES = {"Error": ("message", "name", "stack", "cause", "captureStackTrace", "stackTraceLimit")}

_ASSIGNED = r"""\.([\w$]++)\s*+(?:\?\?|\|\|)?=[^=]|["'`]([\w$]++)["'`]"""
_PATCHED = (
    r"(?:assign|definePropert(?:y|ies)|setPrototypeOf|[mM]ixins?|extend|inherits)\(\s*+([\w$]++)"
    r"|(?<![\w$])([\w$]++)(?:\.prototype\s*+[^.]|(?: as any\))?\[[^\n=]{1,200}\]\s*+=[^=])"
)

# The names that a file may give to some object, and those of the objects that it may give any name.
Patches = tuple[frozenset[str], frozenset[str]]


def _read_patches(text: Text) -> Patches:
    assigned = frozenset(map("".join, re.findall(_ASSIGNED, text.content)))
    return assigned, frozenset(map("".join, re.findall(_PATCHED, text.content)))


class ScriptModules(Modules):
    constructors = ("constructor",)
    self_types = ("this",)
    views = frozenset(("Partial", "Required", "Readonly", "NonNullable"))
    wrappers = frozenset(("Promise", "PromiseLike", "Awaited"))
    default_export = "default"
    has_bare_members = False
    imports_are_members = True
    open = None

    def top_names(self) -> Collection[str]:
        return [name for name, same in self._by_name.items() if any(one.is_product for one in same)]

    def locate(self, module: str, importer: str) -> tuple[Answer, Chain]:
        is_code = family(importer) == self.family
        if module.startswith("."):
            places = [joined(folder_of(importer), module)]
        else:
            places = list(self._aliased(module, importer)) if is_code else []
        if path := next(filter(None, map(self._file, places)), None):
            return found([self.of_file(path)]), ()
        for package in self.packages.all(self.family) if module.startswith(".") else ():
            if package.folder == places[0]:
                return self._published(package, ""), ()
        parts = module.split("/")
        name = "/".join(parts[: 2 if module.startswith("@") else 1])
        packages = {one.manifest: one for one in self._by_name.get(name, ()) if is_code or one.is_product}
        if not packages:
            is_ours = module.startswith((".", "@/", "~/", "#"))
            return unknown(Reason.UNRESOLVED_IMPORT if is_ours else Reason.FOREIGN, module), ()
        package, subpath = packages[nearest_first(importer, packages)[0]], module[len(name) :]
        # Within a workspace, a package is mostly read from its sources.
        source = self._conventional(package, subpath) if is_code else None
        return found([self.of_file(source)]) if source else self._published(package, subpath), ()

    def hides_unexported(self, path: str) -> bool:
        """A declaration file exports what it does not mark, too."""
        return not re.search(r"\.d\.[mc]?ts$", path)

    def companions(self, module: Entity) -> Iterable[Entity]:
        stem, is_plain = re.subn(r"\.([mc]?)js$", r".d.\1ts", module.path)
        return [self.of_file(stem)] if is_plain and not module.symbol and stem in self.files.blobs else []

    def distant_members(self, owner: Entity, name: str) -> Iterable[Entity]:
        """A namespace or interface of the same name merges with it, and a prototype can be added to."""
        if not owner.symbol:
            return ()
        return [one for one in self.members_named(name) if one.definition.owner.split(".")[-1] == owner.name]

    def builtin_members(self, base: Chain) -> Collection[str] | None:
        return _KNOWN_BASES.get(".".join(base))

    def doubt(self, owner: Entity, name: str) -> Reason | None:
        if owner.symbol and name in _OBJECT_MEMBERS:
            return Reason.FOREIGN_BASE
        if owner.kind in (Kind.INTERFACE, Kind.ALIAS, Kind.ENUM):
            return None
        if not owner.symbol and self.files.outline(owner.path).exports is not None:
            is_augmented = any("declare module" in self.files.content(path) for path in self.with_word(name))
            return Reason.EXTENDED if is_augmented else None
        if any(name in assigned for assigned, _ in self._patches(name)):
            return Reason.RUN_TIME
        if owner.symbol and any(owner.name in patched for _, patched in self._patches(owner.name)):
            return Reason.RUN_TIME
        return None

    def bare_type(self, written: str) -> str:
        options = [
            one for one in split_outside_brackets(written, "|") if one not in ("", "null", "undefined")
        ]
        return options[0] if len(options) == 1 and not options[0].endswith("]") else ""

    def _patches(self, word: str) -> Iterable[Patches]:
        return self.files.derive(self.with_word(word), "script-patches", _read_patches, Patches).values()

    def _file(self, place: str) -> str | None:
        """TypeScript imports `a.ts` as `a.js`."""
        stem = re.sub(r"\.[mc]?jsx?$", "", place)
        paths = (place, *(one + ending for one in (stem, joined(stem, "index")) for ending in _ENDINGS))
        return next((path for path in paths if path in self.files.blobs), None)

    def _conventional(self, package: Package, subpath: str) -> str | None:
        places = (joined(package.folder, inner, subpath) for inner in ("src", "source", ""))
        return next(filter(None, map(self._file, places)), None)

    def _published(self, package: Package, subpath: str) -> Answer:
        """The sources of what the manifest offers at that subpath, under any condition."""
        manifest = self._manifest(package.manifest)
        targets = entry_points(manifest, subpath)
        if targets is None:
            return absent(subpath.lstrip("/"), self._published(package, "").entities if subpath else ())
        sources = [self._source_of(package, target) for target in targets]
        if any(sources):
            return found(self.of_file(path) for path in sources if path)
        if guess := self._conventional(package, subpath):  # a bundler's own settings may name another
            return found([self.module(name_of(guess), guess, [guess], Reason.GENERATED)])
        return unknown(Reason.GENERATED, subpath.lstrip("/"))

    def _source_of(self, package: Package, target: str) -> str | None:
        target = joined(target)
        stem = re.sub(_BUILT_ENDING, "", target)
        inner = re.sub(_BUILD_FOLDERS, "", stem)
        places = [target, stem, *(joined(folder, inner) for folder in ("src", "source", "lib", ""))]
        paths = filter(None, (self._file(joined(package.folder, place)) for place in places))
        return next((path for path in paths if family(path) == self.family or target.endswith(".json")), None)

    def _aliased(self, module: str, importer: str) -> Iterator[str]:
        for folder in ancestors(importer):
            for pattern, target in self._aliases.get(folder, ()):
                before, star, after = pattern.partition("*")
                if module == pattern or (star and module.startswith(before) and module.endswith(after)):
                    yield joined(target.replace("*", module[len(before) : len(module) - len(after)]))
            if module.startswith(("@/", "~/")):  # what bundlers' own settings usually mean
                yield from (joined(folder, "src", module[2:]), joined(folder, module[2:]))

    def _manifest(self, path: str) -> Manifest:
        return Manifest.json(self.files, path)

    @cached_property
    def _aliases(self) -> dict[str, list[tuple[str, str]]]:
        return path_aliases(self.files)

    @cached_property
    def _by_name(self) -> dict[str, list[Package]]:
        packages: dict[str, list[Package]] = {}
        for package in self.packages.all(self.family):
            for name in package.import_names:
                packages.setdefault(name, []).append(package)
        return packages


MODULES = ScriptModules
