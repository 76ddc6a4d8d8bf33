"""The questions that are asked of a project's interface. Each reads only the files that can matter to it."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from ...languages import family, is_program
from ...languages.framework import FAMILIES, load_dialect
from ...spellings import spellings
from ...text import Text
from ..code_index import CodeIndex
from ..files import folder_of, joined, name_of
from .commands import Command, Commands
from .parts import Parts
from .variables import Variable, prefix_pattern, read_variables

_MOST_FILES = 12
_LIKELY = r"(?i)conf|schema|option|setting|type|model|values"


class Executable(NamedTuple):
    name: str
    entry: str  # as its manifest gives it
    commands: list[Command]  # its parser; several if it is not clear which, and none if it is hand-made


class Interface:
    def __init__(self, index: CodeIndex) -> None:
        self.index, self.files = index, index.files
        self._under: dict[str, set[str]] = {}
        self._having: dict[str, frozenset[str]] = {}

    @cached_property
    def commands(self) -> Commands:
        families = {family(path) for path in self.files.product}.intersection(FAMILIES)
        paths = {
            path
            for name in families
            for framework in load_dialect(name).frameworks
            for word in framework.words
            for path in self.files.with_word(word)
            if family(path) == name
        }
        read = self.files.derive(sorted(paths), "command-parts", _read_parts, Parts)
        return Commands({path: parts for path, parts in read.items() if parts.parts or not parts.is_whole})

    @cached_property
    def own_names(self) -> set[str]:
        """What the project's packages and executables are called."""
        packages = [package for package in self.index.packages.all() if package.is_product]
        names = {name_of(re.sub(r"/v\d+$", "", one.name.value)) for one in packages if one.name}
        names |= {name.rpartition(":")[2] for name in names}
        return names.union(*(package.executables for package in packages))

    @cached_property
    def executables(self) -> dict[str, Executable]:
        roots = [one for one in self.commands.all if not one.parents and (one.flags or one.subcommands)]
        found: dict[str, Executable] = {}
        for package in (one for one in self.index.packages.all() if one.is_product):
            inside = [
                root for root in roots if f"/{root.path}".startswith(f"/{package.folder}".rstrip("/") + "/")
            ]
            inside = [root for root in inside if family(root.path) == package.family]
            for name, entry in package.executables.items():
                own = _parsers_of(name, entry.value, inside, len(package.executables) == 1)
                if name not in found or (own and not found[name].commands):
                    found[name] = Executable(name, entry.value, own)
        for root in roots:
            has_main = "main" in self.commands.files[root.path].parameters
            for name in root.names[:1]:
                is_own = name in self.own_names or name.startswith(tuple(f"{own}-" for own in self.own_names))
                if name not in found and (is_own or (has_main and root.flags and name != "main")):
                    found[name] = Executable(name, root.path, [one for one in roots if name in one.names])
        return found

    @cached_property
    def is_parsed_by_hand(self) -> bool:
        """Or by a framework that the index does not know."""
        return not any(one.commands for name, one in self.executables.items() if name in self.own_names)

    @cached_property
    def may_derive_flags(self) -> bool:
        """Whether flags may be made of names that are not written as flags, such as those of fields."""
        return self.is_parsed_by_hand or any(flag.part.is_computed for flag in self.commands.flags)

    def executable(self, name: str, via: str, near: str) -> Executable | None:
        """What a command line runs. `via` is that of its `Invocation`, and `near` is its page."""
        if via == "default":
            packages = self.index.packages.nearest(near, "rust")
            names = [name for package in packages if package.is_product for name in package.executables]
            # A page about a library may mean the reader's own package.
            return self.executables.get(names[0]) if len(names) == 1 else None
        if via in ("file", "module"):
            return self._executable_at(name, via)
        packages = [one for one in self.index.packages.all() if one.is_product]
        if via == "package":
            names = [
                exe for one in packages if one.name and one.name.value == name for exe in one.executables
            ]
            name = names[0] if len(names) == 1 else name
        is_own = name.partition("-")[0] in self.own_names or name in self.own_names
        return self.executables.get(name) if is_own or not any(one.executables for one in packages) else None

    def _executable_at(self, name: str, via: str) -> Executable | None:
        if via == "module":
            stem = name.replace(".", "/")
            paths = self.files.ending_in(f"{stem}/__main__.py") or (
                self.files.ending_in(f"{stem}.py") if "." in name else []
            )
            if len(paths) != 1:
                return None
            path = paths[0]
        else:
            path = joined(name)
            if "/" not in path or (path not in self.files.blobs and path not in self.files.folders):
                return None
        roots = [
            one for one in self.commands.all if not one.parents and path in (one.path, folder_of(one.path))
        ]
        if roots:
            return Executable(name, path, roots)
        entries = (path, folder_of(path))
        return next(
            (
                one
                for one in self.executables.values()
                if one.entry in entries
                or (via == "module" and one.entry.startswith((f"{name}.", f"{name}:")) and one.name == name)
            ),
            None,
        )

    def variables_under(self, prefix: str) -> set[str]:
        """The names in the product's programs that start with the prefix and stand in quotes, or are read."""
        if prefix not in self._under:
            pattern = re.compile(rf"""(?:["'`]|env\.)({re.escape(prefix)}_[A-Z\d_]*[A-Z\d])\b""")
            contents = (self.files.content(path) for path in self.files.product if is_program(path))
            self._under[prefix] = {
                name for content in contents if prefix in content for name in pattern.findall(content)
            }
        return self._under[prefix]

    def variable(self, name: str) -> tuple[str, int] | None:
        """The file and line where it is read."""
        paths = [path for path in self.files.with_word(name) if is_program(path)]
        for path, read in self.files.derive(paths, "variables", read_variables, list[Variable]).items():
            for one in read:
                if one.name == name:
                    return path, one.line
        flags = self.commands.flags if paths else ()
        return next(((one.path, one.part.line) for one in flags if name in one.part.variables), None)

    def open_prefix(self, name: str) -> tuple[str, str] | None:
        """A start of the variable's name that the code completes at run time, and the file that does."""
        for cut in reversed([*re.finditer("(?<=[^_])_", name)]):
            prefix = name[: cut.start()]
            pattern = re.compile(prefix_pattern(prefix))
            words = (prefix, f"{prefix}_", f"{prefix}__", prefix.lower(), f"{prefix.lower()}_")
            for path in dict.fromkeys(path for word in words for path in self.files.with_word(word)):
                if is_program(path) and pattern.search(self.files.content(path)):
                    return prefix, path
        return None

    def having(self, name: str) -> frozenset[str]:
        """The product files that have the name, in any of its spellings."""
        if name not in self._having:
            self._having[name] = frozenset(path for one in spellings(name) for path in self.writing(one))
        return self._having[name]

    def writing(self, text: str) -> list[str]:
        return self.files.with_word(text) if text.isidentifier() else self.files.containing(text)

    def may_declare(self, path: str, type_name: str) -> bool:
        """Whether the file is worth parsing for that type."""
        content, name = self.files.content(path), re.escape(type_name)
        return bool(re.search(rf"(?:type|struct|class|interface) {name}\b|\t{name} +struct", content))

    def having_most(self, names: Iterable[str], fewest: int) -> list[str]:
        """The few files that have the most of the names, the likeliest to define them first."""
        counts = Counter(path for name in set(names) for path in self.having(name))
        paths = [path for path, count in counts.items() if count >= fewest]
        paths.sort(key=lambda path: (-counts[path], not re.search(_LIKELY, path), len(path), path))
        return paths[:_MOST_FILES]


def _parsers_of(name: str, entry: str, roots: list[Command], is_alone: bool) -> list[Command]:
    """Of the commands that have no parent, those that an executable may start with."""
    module = entry.partition(":")[0].replace(".", "/") if ":" in entry else entry.removeprefix("./")
    stem = re.sub(r"\.\w+$", "", module)
    programs = [root for root in roots if not root.names or root.part.kind == "program" or root.subcommands]
    in_file = [
        root for root in roots if root.path.rpartition(".")[0].removesuffix("/__init__").endswith(stem)
    ]
    choices = (
        [root for root in roots if name in root.names],
        [root for root in in_file if root in programs] or in_file,
        [root for root in programs if folder_of(root.path) == module],
        [root for root in programs if name_of(root.path).partition(".")[0] == name_of(stem)],
        [root for root in programs if root.path.startswith(folder_of(module) + "/")] if is_alone else [],
        programs if is_alone and len(programs) == 1 else [],
    )
    return next((choice for choice in choices if choice), [])


def _read_parts(text: Text) -> Parts:
    from .reading import read_parts  # what the cache answers needs no grammar

    return read_parts(text)
