"""The members of a type, through its bases; and the type that a variable or annotation stands for."""

from collections.abc import Iterator
from typing import NamedTuple

from .answers import Answer, Entity, State, found, unknown
from .memo import MAX_DEPTH
from .modules import split_name
from .outline import TYPES, Chain, Kind, Reason, Shape
from .search import Search


class Lineage(NamedTuple):
    """A type and all that it inherits from, in the order in which members are looked for."""

    types: tuple[Entity, ...]
    outside: tuple[Chain, ...]  # the bases that are not in the repository
    certain: int  # how many of the types come before the first of those that has members


class Types:
    def __init__(self, search: Search) -> None:
        self.search, self.modules = search, search.modules

    def member(self, owner: Entity, name: str) -> Answer:
        members = self.search.own_members(owner, name)
        adds_overloads = self.modules.has_overloads and not self.search.declared_only
        if members and not adds_overloads:
            return found(members)
        lineage = self.lineage(owner)
        for type in lineage.types[1:]:
            # Each part of a union may have it, and each base may overload it.
            if (
                members
                and owner.kind != Kind.ALIAS
                and not (adds_overloads and members[0].kind == Kind.FUNCTION)
            ):
                break
            members += self.search.own_members(type, name)
        if members:
            return found(members)
        if self.may_inherit(lineage, name):
            return unknown(Reason.FOREIGN_BASE, name, [owner])
        return self.search.lacking(owner, name, lineage.types)

    def names(self, owner: Entity) -> Iterator[str]:
        files = self.search.files
        for holder in self.lineage(owner).types:
            for path in files.may_have(self.modules.member_files(holder), holder.name):
                members = files.outline(path).by_owner.get(holder.symbol, {})
                yield from (name for name, same in members.items() if not same[0].is_local)

    def may_inherit(self, lineage: Lineage, name: str) -> bool:
        """Whether a base from outside the repository may have the name."""
        known = map(self.modules.builtin_members, lineage.outside)
        return any(members is None or name in members for members in known)

    def lineage(self, type: Entity) -> Lineage:
        return self.search.memo.kept(("lineage", type), lambda: self._lineage(type))

    def _lineage(self, type: Entity) -> Lineage:
        order: list[Entity | Chain] = []  # backwards, so that a shared base comes after all its heirs
        seen: set[Entity] = set()

        def visit(entity: Entity, depth: int) -> None:
            seen.add(entity)
            for base in reversed(self._bases(entity) if depth < MAX_DEPTH else [()]):
                if not isinstance(base, Entity):
                    order.append(base)
                elif base not in seen:
                    visit(base, depth + 1)
            order.append(entity)

        visit(type, 0)
        types, outside, certain = [], [], None
        for one in reversed(order):
            if isinstance(one, Entity):
                types.append(one)
                continue
            outside.append(one)
            if certain is None and self.modules.builtin_members(one) != ():
                certain = len(types)
        return Lineage(tuple(types), tuple(outside), len(types) if certain is None else certain)

    def parts(self, type: Entity) -> list[Entity]:
        """Its declarations. Some languages allow several, each with members and bases of its own."""
        same = self.search.declared(self.modules.member_files(type), type.definition.owner, type.name)
        return [part for part in same if part.kind in TYPES]

    def type_of(self, entity: Entity, written: str = "") -> Answer:
        """The type of a variable or of a function's result; or else that of an annotation in it."""
        definition = entity.definition
        chain = self.modules.type_name(written or definition.type)
        if len(chain) == 1 and chain[0] in self.modules.self_types:
            chain = split_name(definition.owner)
        answer = self._named(entity, chain)
        if answer.entities and all(one.kind in TYPES for one in answer.entities):
            return answer
        return unknown(Reason.FOREIGN if answer.reason == Reason.FOREIGN else Reason.UNTYPED)

    def renamed(self, variable: Entity) -> Answer:
        """What a variable stands for, if its value is a name."""
        definition, value = variable.definition, variable.definition.value
        # In `self.client = client`, the name is a parameter's.
        if variable.kind != Kind.VARIABLE or definition.is_implicit or not value or value.shape != Shape.NAME:
            return unknown(Reason.UNTYPED)

        def follow() -> Answer:
            named = self.search.lookup(variable.path, split_name(value.text), definition.owner)
            targets = self._past_renames([one for one in named.entities if one != variable])
            return found(targets) if targets else unknown(Reason.UNTYPED)

        return self.search.memo.once(("renamed", variable), follow)

    def _past_renames(self, entities: list[Entity]) -> list[Entity]:
        return [target for one in entities for target in self.renamed(one).entities or [one]]

    def _bases(self, type: Entity) -> list[Entity | Chain]:
        """Its direct bases. One that is not a type in the repository is given by its name, if it has one."""
        parts = self.parts(type)
        bases: list[Entity | Chain] = [part for part in parts if part != type]
        for chain in map(self.modules.base_name, type.definition.bases):
            # `class Session(Session)` inherits from the one that was imported.
            ours = [base for base in self._named(type, chain).entities if base not in parts and base != type]
            bases += [base for base in ours if base.kind in TYPES]
            if not ours:
                bases.append(chain)
            elif any(base.kind not in TYPES for base in ours):
                bases.append(())
        return bases

    def _named(self, user: Entity, chain: Chain) -> Answer:
        """A type as the definition `user` names it."""
        scope = user.definition.owner
        around = [user.definition, *self.search.scopes(user.path, scope)]
        if not chain or any(chain[0] in one.type_parameters for one in around):
            return unknown(Reason.UNTYPED)
        answer = self.search.lookup(user.path, chain, scope)
        if answer.state != State.FOUND:
            return answer
        # In some languages a type and a value can share a name.
        types = [one for one in answer.entities if one.kind in TYPES]
        return found(types or self._past_renames(list(answer.entities)))
