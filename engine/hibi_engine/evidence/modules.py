"""Which files of the repository an import names. This reads paths and build manifests, and no source."""

import posixpath
import re
from collections.abc import Callable, Collection, Iterator
from functools import cache, cached_property

from .. import languages
from . import Chain

family = cache(languages.family)
Home = tuple[list[str], Chain]  # the files of a module, and what is left to look up in them
_SCRIPT_ENDINGS = (".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs", ".d.ts", ".json")
_ALIAS = re.compile(r'"([^"\n]+)"\s*:\s*\[\s*"([^"\n]+)"')


class Layout:
    """The names of a snapshot's files."""

    def __init__(self, paths: Collection[str]) -> None:
        self.paths = paths

    @cached_property
    def by_name(self) -> dict[str, list[str]]:
        return self._grouped(2)

    @cached_property
    def by_folder(self) -> dict[str, list[str]]:
        return self._grouped(0)

    def ending_in(self, tail: str) -> list[str]:
        return [p for p in self.by_name.get(tail.rpartition("/")[2], ()) if f"/{p}".endswith(f"/{tail}")]

    def _grouped(self, part: int) -> dict[str, list[str]]:
        groups: dict[str, list[str]] = {}
        for path in sorted(self.paths):
            groups.setdefault(path.rpartition("/")[part], []).append(path)
        return groups


class Modules:
    def __init__(self, layout: Layout, content: Callable[[str], str]) -> None:
        self.layout, self.content = layout, cache(content)
        self._packages = cache(self._read_packages)
        self._aliases = cache(self._read_aliases)
        self.package = cache(self._package)

    def homes(self, path: str, module: str, chain: Chain) -> Iterator[Home]:
        """Where to look, in turn, for what the file at `path` takes from the module."""
        find = getattr(self, f"_{family(path)}", None)
        homes: Iterator[Home] = find(path, module, chain) if find else iter(())
        return (home for home in homes if home[0])

    def _package(self, path: str) -> list[str]:
        """The files whose top-level names this one sees without an import, itself too."""
        return self._go_files(_folder(path), path.endswith("_test.go")) if family(path) == "go" else [path]

    def _first(self, *paths: str) -> list[str]:
        normal = (posixpath.normpath(path).lstrip("/") for path in paths)
        return next(([path] for path in normal if path in self.layout.paths), [])

    def _python(self, path: str, module: str, chain: Chain) -> Iterator[Home]:
        name = module.lstrip(".")
        parts = name.split(".") if name else []
        for taken in range(len(chain) + 1):
            stem = "/".join([*parts, *chain[:taken]])
            tails = f"{stem}/__init__.py", f"{stem}.py", f"{stem}.pyi"
            if level := len(module) - len(name):
                files = self._first(
                    *(f"{_folder(path) or '.'}/{'../' * (level - 1)}{tail}" for tail in tails)
                )
            else:
                matches = (
                    (file, file[: -len(tail)]) for tail in tails for file in self.layout.ending_in(tail)
                )
                files = _nearest(path, [f for f, root in matches if self._is_root(root, f, path)])
            yield files, chain[taken:]

    def _is_root(self, root: str, file: str, importer: str) -> bool:
        """A package can be installed from anywhere. A lone module has to be near."""
        top = file[len(root) :].partition("/")[0]
        near = importer.startswith(re.sub(r"(?<![^/])(src|lib)/$", "", root))
        is_package = f"{root}{top}/__init__.py" in self.layout.paths
        return f"{root}__init__.py" not in self.layout.paths and (near or is_package)

    def _script(self, path: str, module: str, chain: Chain) -> Iterator[Home]:
        for place in [f"{_folder(path) or '.'}/{module}"] if module[0] == "." else self._places(path, module):
            stem = re.sub(r"\.[mc]?jsx?$", "", place)
            stems = (stem, f"{stem}/index")
            if files := self._first(place, *(one + ending for one in stems for ending in _SCRIPT_ENDINGS)):
                yield files, chain
                return

    def _places(self, path: str, module: str) -> Iterator[str]:
        for folder in _ancestors(path):
            for pattern, target in self._aliases(folder):
                before, star, after = pattern.partition("*")
                if module == pattern or (star and module.startswith(before) and module.endswith(after)):
                    yield target.replace("*", module[len(before) : len(module) - len(after)])
            if module.startswith(("@/", "~/")):  # what bundlers' own settings usually mean
                yield from (f"{folder}/src/{module[2:]}", f"{folder}/{module[2:]}")
        for name, folder in self._packages("package.json", r'"name"\s*:\s*"([^"]+)"'):
            if f"{module}/".startswith(f"{name}/"):
                yield from (f"{folder}/{inner}{module[len(name) :]}" for inner in ("src", "source", "."))

    def _read_aliases(self, folder: str) -> list[tuple[str, str]]:
        aliases = []
        for file in self.layout.by_folder.get(folder, ()):
            if re.fullmatch(r"[tj]sconfig.*\.json", posixpath.basename(file)):
                base = re.search(r'"baseUrl"\s*:\s*"([^"]*)"', content := self.content(file))
                table = re.search(r'"paths"\s*:\s*\{([^}]*)', content)
                rows = _ALIAS.findall(table[1] if table else "") + [("*", "*")] * bool(base)
                aliases += [(key, f"{folder or '.'}/{base[1] if base else ''}/{to}") for key, to in rows]
        return aliases

    def _go(self, path: str, module: str, chain: Chain) -> Iterator[Home]:
        for name, folder in self._packages("go.mod", r'(?m)^\W*module\s+"?([^\s"]+)'):
            if f"{module}/".startswith(f"{name}/"):
                yield self._go_files((folder + module[len(name) :]).strip("/"), False), chain

    def _go_files(self, folder: str, tests: bool) -> list[str]:
        files = self.layout.by_folder.get(folder, ())
        return [file for file in files if file.endswith(".go") and (tests or not file.endswith("_test.go"))]

    def _java(self, path: str, module: str, chain: Chain) -> Iterator[Home]:
        names = (*filter(None, module.split(".")), *chain)
        if not module and names:
            yield self._first(f"{_folder(path)}/{names[0]}.java"), names
        for taken in range(2, len(names) + 1):
            yield _nearest(path, self.layout.ending_in("/".join(names[:taken]) + ".java")), names[taken - 1 :]

    def _rust(self, path: str, module: str, chain: Chain) -> Iterator[Home]:
        folder, stem = _folder(path), path.removesuffix(".rs")
        is_index = posixpath.basename(stem) in ("mod", "lib", "main")
        if module.startswith("./"):
            yield self._first(f"{folder}/{module}"), chain
        elif module.startswith("mod "):
            homes = (folder,) if is_index else (stem, folder)  # a test or example is a crate root too
            files = (f"{home}/{module[4:]}{tail}" for home in homes for tail in (".rs", "/mod.rs"))
            yield self._first(*files), chain
        elif module == "crate":
            roots = (f"{above}/{name}.rs" for above in _ancestors(path) for name in ("lib", "main"))
            yield (self._first(*roots) if stem.rpartition("/")[2] != "main" else []) or [path], chain
            yield self._first(*(f"{above}/main.rs" for above in _ancestors(path))), chain
        elif module == "super":
            above = _folder(folder) if is_index else folder
            yield self._first(*(above + tail for tail in (".rs", "/mod.rs", "/lib.rs", "/main.rs"))), chain
        else:
            for name, home in self._packages("Cargo.toml", r'(?s)\[package\].*?\bname\s*=\s*"([^"]+)"'):
                if name.replace("-", "_") == module:
                    yield self._first(f"{home}/src/lib.rs", f"{home}/lib.rs"), chain

    def _read_packages(self, manifest: str, pattern: str) -> list[tuple[str, str]]:
        """The name and folder of each, longest name first."""
        found = ((re.search(pattern, self.content(file)), file) for file in self.layout.ending_in(manifest))
        return sorted(
            ((name[1], _folder(file)) for name, file in found if name), key=lambda one: -len(one[0])
        )


def _folder(path: str) -> str:
    return path.rpartition("/")[0]


def _ancestors(path: str) -> Iterator[str]:
    while path:
        yield (path := _folder(path))


def _nearest(path: str, files: list[str]) -> list[str]:
    def distance(file: str) -> tuple[int, int]:
        return -len(posixpath.commonpath([path, file])), file.count("/")

    return sorted(files, key=distance)[:1]
