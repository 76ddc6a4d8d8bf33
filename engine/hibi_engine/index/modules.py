"""What the resolver needs to know of a language. Its `modules.py` has a subclass, as `MODULES`."""

import re
from collections.abc import Collection, Iterable, Iterator
from functools import cache

from ..languages import family as family_of
from .answers import Answer, Entity, unknown
from .files import SourceFiles, name_of
from .outline import Chain, Definition, Kind, Reason
from .packages import Packages

_DOTTED = r"[^\W\d][\w$]*+(?:(?:\.|::)[\w$]++)*+"


class Modules:
    """The defaults suit a language in which hibi follows names within one file only. It parses nothing."""

    constructors: tuple[str, ...] = ()  # besides a function with its type's name
    self_types: tuple[str, ...] = ()  # what a type calls itself
    views: frozenset[str] = frozenset()  # generic types that have the members of their first argument
    wrappers: frozenset[str] = frozenset()  # those that hold one such value, as a promise does
    default_export = ""  # the name of what stands for a whole module
    has_bare_members = True  # a method can name its type's members with no `self`
    has_class_scope = False  # at least the body of a class can, outside its methods
    imports_are_members = False  # what a module imports can be imported from it
    wildcards_rebind = False  # a later wildcard import replaces what a name meant before
    has_namespaces = False  # a module is only a prefix of names, which any number of files share
    has_overloads = False  # a method does not hide those of its name that the type inherits
    open: Reason | None = Reason.UNSUPPORTED  # why no name in this language is ever absent

    def __init__(self, family: str, files: SourceFiles, packages: Packages) -> None:
        self.family, self.files, self.packages = family, files, packages
        self.located = cache(self.locate)
        self.module_of = cache(self.of_file)
        self.base_name = cache(lambda written: self.type_name(written, unwrap=False))

    def module(self, name: str, path: str, files: Iterable[str], open: Reason | None = None) -> Entity:
        return Entity(path, Definition(name, Kind.MODULE, open=open), tuple(files), self.family)

    def top_names(self) -> Collection[str]:
        """What an import of the project's own code starts with."""
        packages = self.packages.all(self.family)
        return [name for package in packages if package.is_product for name in package.import_names]

    def of_file(self, path: str) -> Entity:
        """The module whose top-level names the file sees without an import."""
        return self.module(name_of(path).partition(".")[0], path, [path])

    def locate(self, module: str, importer: str) -> tuple[Answer, Chain]:
        """The module that an import names, and the end of its name that is left to look up in it.

        An `importer` that is not in this language, such as a page, stands for a user of the package.
        """
        return unknown(Reason.FOREIGN, module), ()

    def qualified(self, chain: Chain, importer: str, scope: str) -> tuple[Answer, Chain]:
        """As `locate`, for a name that the file has not imported: a path that is written out in full."""
        return unknown(Reason.UNBOUND, chain[0]), ()

    def hides_unexported(self, path: str) -> bool:
        """Whether other files cannot import what the file's `Outline.exports` leaves out."""
        return False

    def submodules(self, module: Entity) -> Collection[str]:
        return ()

    def submodule(self, module: Entity, name: str) -> Entity | None:
        return None

    def companions(self, module: Entity) -> Iterable[Entity]:
        """Where else a name of the module may be declared, such as in a stub."""
        return ()

    def member_files(self, owner: Entity) -> Iterable[str]:
        """The files that can declare members of a definition as its own file can."""
        return (owner.path,)

    def distant_members(self, owner: Entity, name: str) -> Iterable[Entity]:
        """The members that files anywhere in the project give it, such as extension methods."""
        return ()

    def builtin_members(self, base: Chain) -> Collection[str] | None:
        """Every member of a base from outside the repository, if they are known."""
        return None

    def doubt(self, owner: Entity, name: str) -> Reason | None:
        """Why a name that the owner does not declare may exist all the same."""
        return None

    def with_word(self, word: str) -> list[str]:
        """The product files in this language that have the word."""
        return [path for path in self.files.with_word(word) if family_of(path) == self.family]

    def members_named(self, name: str) -> Iterator[Entity]:
        """Every definition of that name in the product's files in this language."""
        paths = self.with_word(name)
        self.files.preload(paths)
        for path in paths:
            yield from (Entity(path, one) for one in self.files.outline(path).named(name))

    def type_name(self, written: str, unwrap: bool = True) -> Chain:
        """The one type that an annotation names, without pointers, wrappers and arguments; or nothing."""
        while match := re.fullmatch(rf"({_DOTTED})\s*+(?:[<\[](.*)[>\]])?", self.bare_type(written), re.S):
            chain = split_name(match[1])
            if not match[2] or not (chain[-1] in self.views or (unwrap and chain[-1] in self.wrappers)):
                return chain
            written = split_outside_brackets(match[2], ",")[0]
        return ()

    def bare_type(self, written: str) -> str:
        """Without the marks that say only how the value is held, or that it may be missing."""
        return written.strip()


def words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


def split_name(dotted: str) -> Chain:
    return tuple(filter(None, dotted.replace("::", ".").split(".")))


def split_outside_brackets(written: str, separator: str) -> list[str]:
    parts, depth, start = [], 0, 0
    for match in re.finditer(rf"[-=]>|[<\[({{]|[>\])}}]|{re.escape(separator)}", written):
        if match[0] in "<[({":
            depth += 1
        elif match[0] in ">])}":
            depth -= 1
        elif match[0] == separator and depth == 0:
            parts.append(written[start : match.start()].strip())
            start = match.end()
    return [*parts, written[start:].strip()]


def outermost(names: Collection[str]) -> list[str]:
    """Those of the dotted names that lie in no other."""
    return sorted(name for name in names if not any(name.startswith(f"{other}.") for other in names))
