"""What a name stands for, in one family of languages. It reads only the files that lie on the way."""

from collections.abc import Iterator

from .answers import Answer, Entity, State, combined, found, unknown
from .exports import Exports
from .modules import Modules
from .outline import FUNCTIONS, TYPES, Chain, Definition, Import, Kind, Reason
from .search import Search
from .type_members import Types


class Resolver(Search):
    def __init__(self, modules: Modules, declared_only: bool = False) -> None:
        """With `declared_only` it sees no implicit definition, stops at a variable, and never says absent."""
        super().__init__(modules, declared_only)
        self.exports, self.types = Exports(self), Types(self)

    def lookup(self, path: str, chain: Chain, scope: str = "") -> Answer:
        if not chain:
            return unknown(Reason.UNBOUND)
        name = chain[0]
        answer = self.memo.once(("lookup", path, name, scope), lambda: self._in_sight(path, name, scope))
        # A file can give members to something that it does not define.
        extended = self.declared([path], name, chain[1]) if chain[1:] else []
        if extended and not any(entity.path == path for entity in answer.entities):
            return self.descend(found(extended), chain[2:])
        if answer.state == State.FOUND or answer.reason in (Reason.FOREIGN, Reason.UNRESOLVED_IMPORT):
            return self.descend(answer, chain[1:])
        return self.descend(*self.modules.qualified(chain, path, scope))

    def member(self, owner: Entity, name: str) -> Answer:
        answer = self.memo.once((owner, name), lambda: self._member(owner, name))
        if answer.state == State.ABSENT and self.modules.open:
            return unknown(self.modules.open, name, [owner])
        return answer

    def names(self, owner: Entity) -> Iterator[str]:
        """Those of its members, with repeats."""
        return self.exports.names(owner, set()) if owner.kind == Kind.MODULE else self.types.names(owner)

    def _member(self, owner: Entity, name: str) -> Answer:
        if owner.kind == Kind.MODULE:
            return self.exports.member(owner, name)
        if owner.kind in TYPES:
            return self.types.member(owner, name)
        if own := [one for one in self.own_members(owner, name) if not one.definition.is_local]:
            return found(own)
        if owner.kind == Kind.KEY or (owner.definition.is_object and not owner.definition.type):
            return self.lacking(owner, name, [owner])
        if owner.kind in (Kind.VARIABLE, Kind.PROPERTY) and not self.declared_only:
            holders = self.types.type_of(owner) if owner.definition.type else self.types.renamed(owner)
            answer = self.descend(holders, (name,))
            if answer.entities or answer.name:
                return answer._replace(by_type=owner)
        return unknown(Reason.UNTYPED, name, [owner])

    def _in_sight(self, path: str, name: str, scope: str) -> Answer:
        """The innermost definition or import of a bare name."""
        around = list(self.scopes(path, scope))
        for definition in around:
            if entities := self._in_scope(Entity(path, definition), name, around[0]):
                return found(entities)
        symbols = {"", *(definition.symbol for definition in around)}
        imports = tuple(
            one for one in self.files.outline(path).bindings.get(name, ()) if one.scope in symbols
        )
        return self.memo.kept(("top", path, name, imports), lambda: self._at_top(path, name, imports))

    def _at_top(self, path: str, name: str, imports: tuple[Import, ...]) -> Answer:
        """`imports` are those of the name that are in sight."""
        module = self.modules.module_of(path)
        # An import hides what the other files of the package define.
        own = self.declared([path] if imports else module.files, "", name)
        if not own and not imports:  # a doc comment may name what only some function imports
            imports = tuple(self.files.outline(path).bindings.get(name, ()))
        answers = [self.follow(path, one) for one in imports]
        if own or answers:
            return combined([found(own), *answers] if own else answers)
        answer = self.exports.through_wildcards(path, None, name, module)
        return answer if answer.reason == Reason.UNRESOLVED_IMPORT else answer._replace(owners=())

    def _in_scope(self, holder: Entity, name: str, innermost: Definition) -> list[Entity]:
        """The members of one of the definitions around a name that it can mean with no qualifier."""
        is_in_class = self.modules.has_class_scope and innermost.kind not in FUNCTIONS
        entities: list[Entity] = []
        if self.modules.has_bare_members and holder.kind in TYPES:
            entities += self.member(holder, name).entities
        elif (
            holder.kind in FUNCTIONS
            or holder.kind == Kind.MODULE
            or self.modules.has_bare_members
            or is_in_class
        ):
            entities += (one for one in self.own_members(holder, name) if not one.definition.is_implicit)
        if (
            self.declared_only
        ):  # a method that names its own class rests on the constructors, not on all of it
            return entities
        # In its own class, a type's name is not its constructor's.
        return [one for one in entities if one.name != holder.name or one.kind in TYPES]
