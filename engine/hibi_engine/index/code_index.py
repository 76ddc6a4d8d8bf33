"""The questions that the rest of hibi asks about a snapshot's code."""

from collections.abc import Collection, Mapping

from msgspec.structs import replace

from ..languages import family as family_of
from .answers import Answer, Entity, Members, Signatures, State, descended, found, unknown
from .convention import offered
from .files import SourceFiles
from .modules import Modules, split_name
from .outline import TYPES, Chain, Kind, Reason, Shape, Value
from .packages import Packages
from .resolver import Resolver
from .search import NO_SUCH_NAME
from .signatures import signatures_of

_MAX_CONSTANT_HOPS = 8


class CodeIndex:
    """A `family` is that of `languages.family`: "python", "script", "go", "rust", "java", "csharp"."""

    def __init__(self, files: SourceFiles) -> None:
        self.files = files
        self.packages = Packages(files)
        self._resolvers: dict[str, Resolver] = {}
        self._members: dict[tuple[Entity, str], Answer] = {}

    @classmethod
    def of(cls, contents: Mapping[str, str]) -> "CodeIndex":
        """The index of files that are in memory, by path."""
        return cls(SourceFiles.of(contents))

    def top_names(self, family: str) -> Collection[str]:
        """What an import of the project's own code starts with: `httpx`, `@scope/name`, `com.acme.retry`."""
        return self.resolver(family).modules.top_names()

    def imported(self, family: str, module: str, chain: Chain = (), near: str = "") -> Answer:
        """A module as an import writes it, and then names in it. `near` is the page or file that asks.

        The reason is `FOREIGN` for a module that is not the project's.
        """
        answer, rest = self.resolver(family).modules.located(module, near)
        return self.descend(answer, rest + chain)

    def lookup(self, path: str, chain: Chain, scope: str = "") -> Answer:
        """A name as the file would write it inside the definition whose symbol is `scope`.

        The first name may be built into the language, so it is never absent: its reason is `UNBOUND`.
        """
        if not chain:
            return unknown(Reason.UNBOUND)
        resolver = self.resolver(family_of(path))
        for around in resolver.scopes(path, scope):
            if any(parameter.name == chain[0] for parameter in around.parameters or ()):
                return unknown(Reason.UNTYPED, chain[0], [Entity(path, around)])
        answer = resolver.lookup(path, chain[:1], scope)
        if answer.reason == Reason.UNBOUND:
            return self.descend(*resolver.modules.qualified(chain, path, scope))
        return self.descend(answer, chain[1:])

    def descend(self, start: Answer, chain: Chain) -> Answer:
        """Follow members from what has been found."""
        return descended(start, chain, self.member)

    def member(self, owner: Entity, name: str) -> Answer:
        """Through re-exports and bases. The members of a variable are those of its type."""
        if (owner, name) not in self._members:
            self._members[owner, name] = self._confirmed(self._resolver_of(owner).member(owner, name))
        return self._members[owner, name]

    def members(self, owner: Entity) -> Members:
        """The names in a module, type or data key. Pass one to `member` for its definitions."""
        names = tuple(dict.fromkeys(self._resolver_of(owner).names(owner)))
        return Members(names, self.member(owner, NO_SUCH_NAME).reason or self._unlisted(owner))

    def lineage(self, type: Entity) -> tuple[Entity, ...]:
        """The type, and all in the repository that it inherits from."""
        return self._resolver_of(type).types.lineage(type).types

    def named(self, name: str) -> list[Entity]:
        """Every definition of that name in the product's files, but for those inside functions."""
        paths = self.files.with_word(name)
        self.files.preload(paths)
        return [
            Entity(path, definition) for path in paths for definition in self.files.outline(path).named(name)
        ]

    def definitions(self, path: str) -> list[Entity]:
        return [Entity(path, definition) for definition in self.files.outline(path).definitions]

    def module_of(self, path: str) -> Entity:
        return self.resolver(family_of(path)).modules.module_of(path)

    def owner_of(self, entity: Entity) -> Answer:
        """The type or module that a definition is a member of."""
        owner = entity.definition.owner
        if not owner:
            return found([self.module_of(entity.path)])
        if here := self.files.outline(entity.path).by_symbol.get(owner):
            return found(Entity(entity.path, definition) for definition in here)
        return self.lookup(entity.path, split_name(owner))

    def type_of(self, entity: Entity, written: str = "") -> Answer:
        """The project's type that a variable holds or a function returns. It is never absent.

        With `written`, such as the `type` of one of its parameters, the type that this names there.
        """
        return self._resolver_of(entity).types.type_of(entity, written)

    def signatures(self, entity: Entity) -> Signatures:
        """The ways to call a function, or to construct a type."""
        return signatures_of(self._resolver_of(entity), entity)

    def value_of(self, entity: Entity, value: Value | None = None) -> tuple[str, Value] | None:
        """A definition's value, or else the given one of its defaults, with named constants followed.

        It comes with the path of the file that has it. A name stays a name if it is an enum's member, or
        if it does not lead to exactly one value.
        """
        value = value or entity.definition.value
        return self._followed(entity, value, _MAX_CONSTANT_HOPS) if value else None

    def resolver(self, family: str) -> Resolver:
        if family not in self._resolvers:
            modules: type[Modules] = offered(family, "modules", "MODULES") or Modules
            self._resolvers[family] = Resolver(modules(family, self.files, self.packages))
        return self._resolvers[family]

    def _resolver_of(self, entity: Entity) -> Resolver:
        return self.resolver(entity.family or family_of(entity.path))

    def _confirmed(self, answer: Answer) -> Answer:
        """The resolver reads only the files on its way. Before a name is absent, all others have a say."""
        if answer.state == State.FOUND or not answer.name:
            return answer
        holders = [
            holder
            for owner in answer.owners
            for holder in (self.lineage(owner) if owner.kind in TYPES else (owner,))
        ]
        pairs = [(holder, self._resolver_of(holder).modules) for holder in holders]
        if distant := [
            one for holder, modules in pairs for one in modules.distant_members(holder, answer.name)
        ]:
            return found(distant)
        for holder, modules in pairs if answer.state == State.ABSENT else ():
            if reason := modules.doubt(holder, answer.name):
                return unknown(reason, answer.name, answer.owners)
        return answer

    def _unlisted(self, owner: Entity) -> Reason | None:
        """A syntax error hides only names that the file has, so it leaves a list incomplete."""
        paths = (*owner.files, *(type.path for type in self.lineage(owner) if type.symbol))
        return Reason.SYNTAX_ERROR if any(self.files.outline(path).has_errors for path in paths) else None

    def _followed(self, entity: Entity, value: Value, hops: int) -> tuple[str, Value]:
        if value.shape == Shape.LIST:
            items = tuple(self._followed(entity, item, hops - 1)[1] for item in value.items)
            return entity.path, replace(value, items=items)
        if value.shape != Shape.NAME or hops <= 0 or entity.definition.is_implicit:
            return entity.path, value
        chain = split_name(value.text)
        if chain[0] in self._resolver_of(entity).modules.self_types:
            chain = (*split_name(entity.definition.owner), *chain[1:])
        targets = self.lookup(entity.path, chain, entity.definition.owner).entities if chain else ()
        targets = tuple(target for target in targets if target != entity)
        if len(targets) != 1 or targets[0].kind != Kind.VARIABLE or not targets[0].definition.value:
            return entity.path, value
        return self._followed(targets[0], targets[0].definition.value, hops - 1)
