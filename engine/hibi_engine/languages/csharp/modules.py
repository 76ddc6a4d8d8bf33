"""C#: a namespace is every file that declares it, wherever that lies."""

import re
from collections.abc import Collection, Iterable
from functools import cached_property

from ...index.answers import Answer, Entity, found, unknown
from ...index.files import Paths, grouped
from ...index.modules import Modules, outermost, split_name, words
from ...index.outline import TYPES, Chain, Kind, Reason
from ...path_kinds import is_product_source
from ...text import Text

_OBJECT = words(
    "Equals GetHashCode GetType ToString MemberwiseClone ReferenceEquals Finalize Deconstruct PrintMembers"
)
_EXCEPTION = words(
    "Message InnerException StackTrace Data Source HelpLink HResult TargetSite GetBaseException"
)
_KNOWN_BASES: dict[str, Collection[str]] = {
    "Enum": ("HasFlag", "CompareTo", "GetTypeCode", "Parse", "TryParse"),
    "Exception": _EXCEPTION,
    "IDisposable": ("Dispose",),
    "IAsyncDisposable": ("DisposeAsync", "ConfigureAwait"),
    "IEquatable": ("Equals",),
    "IComparable": ("CompareTo",),
    "ICloneable": ("Clone",),
}
_DECLARATION = r"(?m)^[ \t]*(?:namespace\s+([\w.]+)|global\s+using\s+(?:global::)?([\w.]+)\s*;)"
_PLATFORM = ("System", "Microsoft")


def _read_header(text: Text) -> tuple[list[str], list[str]]:
    """The namespaces that a file declares, and those that it makes its whole project use."""
    namespaces: list[str] = []
    usings = []
    for match in re.finditer(_DECLARATION, text.content):
        if match[2]:
            usings.append(match[2])
        elif namespaces and match[0][0] in " \t":  # an indented one lies in the first
            namespaces.append(f"{namespaces[0]}.{match[1]}")
        else:
            namespaces.append(match[1])
    return namespaces, usings


class CSharpModules(Modules):
    self_types = ("this",)
    wrappers = frozenset(("Task", "ValueTask", "Nullable"))
    has_namespaces = True
    has_overloads = True
    open = None

    def top_names(self) -> Collection[str]:
        """The product's own namespaces that lie in no other."""
        names = {name for name in self._product if self._is_ours(name)}
        return outermost(names)

    def of_file(self, path: str) -> Entity:
        name = next(iter(self._headers.get(path, ([], []))[0]), "")
        return self._namespace(name, self._all) or self.module(name, path, [path])

    def locate(self, module: str, importer: str) -> tuple[Answer, Chain]:
        names, known = split_name(module), self._all if importer.endswith(".cs") else self._product
        for length in range(len(names), 0, -1):
            namespace, rest = self._namespace(".".join(names[:length]), known), names[length:]
            # Another package can have namespaces below ours, and their names look like those of types.
            if namespace and (not rest or self._defines(namespace, rest[0])):
                return found([namespace]), rest
        return unknown(Reason.FOREIGN, module), ()

    def qualified(self, chain: Chain, importer: str, scope: str) -> tuple[Answer, Chain]:
        own = split_name(self.module_of(importer).name)
        prefixes = [
            *(".".join(own[:length]) for length in range(len(own), -1, -1)),
            *self._global_usings(importer),
        ]
        for prefix in prefixes:
            answer, rest = self.locate(".".join((prefix, *chain)), importer)
            if answer.entities and len(rest) <= len(chain):
                return answer, rest
        return unknown(Reason.UNBOUND, chain[0]), ()

    def submodules(self, module: Entity) -> Collection[str]:
        inner = (
            name.removeprefix(f"{module.name}.")
            for name in self._product
            if name.startswith(f"{module.name}.")
        )
        return sorted({name.partition(".")[0] for name in inner})

    def submodule(self, module: Entity, name: str) -> Entity | None:
        return self._namespace(f"{module.name}.{name}", self._all)

    def member_files(self, owner: Entity) -> Iterable[str]:
        """A partial type has parts all over its namespace."""
        namespaces = self._headers.get(owner.path, ([], []))[0] or [""]
        groups = (self._all.get(name, (owner.path,)) for name in namespaces)
        return dict.fromkeys(path for files in groups for path in self.files.may_have(files, owner.name))

    def distant_members(self, owner: Entity, name: str) -> Iterable[Entity]:
        """Extension methods: of the type, or of a type parameter."""
        if owner.kind not in TYPES:
            return ()
        extensions = (one for one in self.members_named(name) if one.definition.has_receiver)
        receivers = ((one, self.type_name(one.definition.bases[0], unwrap=False)[-1:]) for one in extensions)
        fits = (owner.name, "object")
        return [one for one, type in receivers if set(type) & {*fits, *one.definition.type_parameters}]

    def builtin_members(self, base: Chain) -> Collection[str] | None:
        return _KNOWN_BASES.get(base[-1]) if base else None

    def doubt(self, owner: Entity, name: str) -> Reason | None:
        if owner.kind == Kind.MODULE:
            is_attribute = self._defines(owner, f"{name}Attribute")  # which is written without its ending
            return Reason.GENERATED if is_attribute else None
        if name in _OBJECT:
            return Reason.FOREIGN_BASE
        if not is_product_source(owner.path):  # only the product's files are searched for extensions
            return Reason.EXTENDED
        if any(self.files.outline(path).has_errors for path in self.with_word(name)):
            return Reason.SYNTAX_ERROR  # which may hide an extension method
        # A source generator in the project may write the other part of a partial type.
        partial = rf"\bpartial\s+(?:\w+\s+){{1,2}}{re.escape(owner.name)}\b"
        if self.files.with_word(name) and re.search(partial, self.files.content(owner.path)):
            return Reason.GENERATED
        # A type that the project gives extension methods is one that other packages give some too.
        extension = re.compile(rf"(?:\(\s*this\s+|extension\s*\(\s*){re.escape(owner.name)}\b")
        if any(extension.search(self.files.content(path)) for path in self.with_word(owner.name)):
            return Reason.SHARED_NAMESPACE
        return None

    def bare_type(self, written: str) -> str:
        return "" if written.endswith("]") else written.strip().removeprefix("global::").removesuffix("?")

    def _namespace(self, name: str, known: dict[str, Paths]) -> Entity | None:
        if name not in known:
            return None
        files = known[name]
        is_closed = files and self._is_ours(name)
        return self.module(
            name, files[0] if files else name, files, None if is_closed else Reason.SHARED_NAMESPACE
        )

    def _is_ours(self, namespace: str) -> bool:
        """A project may add to a namespace of the platform, or of a library that it extends."""
        if self._root_namespaces:
            return f"{namespace}.".startswith(self._root_namespaces)
        return namespace.partition(".")[0] not in _PLATFORM

    @cached_property
    def _root_namespaces(self) -> tuple[str, ...]:
        return tuple(f"{name}." for one in self.packages.all(self.family) for name in one.import_names)

    def _defines(self, namespace: Entity, name: str) -> bool:
        return any(
            self.files.outline(path).members("", name) for path in self.files.may_have(namespace.files, name)
        )

    @cached_property
    def _headers(self) -> dict[str, tuple[list[str], list[str]]]:
        paths = [path for path in self.files.sources if path.endswith(".cs")]
        return self.files.derive(paths, "csharp-headers", _read_header, tuple[list[str], list[str]])

    def _global_usings(self, path: str) -> list[str]:
        """Those of the file's own project."""
        project = self.packages.nearest(path, self.family)
        return [
            name
            for other, usings in self._usings.items()
            if self.packages.nearest(other, self.family) == project
            for name in usings
        ]

    @cached_property
    def _usings(self) -> dict[str, list[str]]:
        return {path: usings for path, (_, usings) in self._headers.items() if usings}

    @cached_property
    def _all(self) -> dict[str, Paths]:
        return self._by_namespace(self._headers)

    @cached_property
    def _product(self) -> dict[str, Paths]:
        return self._by_namespace(filter(is_product_source, self._headers))

    def _by_namespace(self, paths: Iterable[str]) -> dict[str, Paths]:
        """A namespace that only holds others is there too, with no files."""
        files = grouped(
            (name, path) for path in paths for name in dict.fromkeys(self._headers[path][0] or [""])
        )
        for names in map(split_name, list(files)):
            for length in range(1, len(names)):
                files.setdefault(".".join(names[:length]), [])
        return {name: tuple(paths) for name, paths in files.items()}


MODULES = CSharpModules
