"""From a name that some code uses to the pieces of evidence that stand for it."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import TypeVar, TypeVarTuple

from ..index import CodeIndex
from ..index.answers import Answer, Entity, found, unknown
from ..index.memo import Memo
from ..index.outline import TYPES, Chain, Definition, Kind, Reason
from ..index.resolver import Resolver
from ..languages import family
from . import SELF, Piece

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class Uses:
    """Asks the index, and keeps to the definitions that a claim can name."""

    def __init__(self, index: CodeIndex) -> None:
        self.files = index.files
        of_family = cache(lambda name: Resolver(index.resolver(name).modules, declared_only=True))
        self._resolver: Callable[[str], Resolver] = cache(lambda path: of_family(family(path)))
        self.resolve = self.remembered(self._resolve)
        self.member = self.remembered(self._member)

    def remembered(self, answer: Callable[[*Arguments], T]) -> Callable[[*Arguments], T]:
        """Cached, yet adding the files that it read to the index's trail each time."""
        kept = Memo(self.files).kept
        return lambda *question: kept(question, lambda: answer(*question))

    def kind(self, piece: Piece) -> Kind | None:
        definitions = self._definitions(piece)
        return definitions[-1].kind if definitions else None  # a field's accessor, not the field

    def owners(self, path: str, symbol: str) -> list[Piece]:
        """What `self` is an instance of there."""
        for scope in self._resolver(path).scopes(path, symbol):
            piece = Piece(path, scope.symbol)
            if scope.is_implicit and scope.kind in TYPES:  # another file defines it
                return [piece, *self.resolve(path, "", (scope.name,))]
            if scope.kind in TYPES or (scope.kind == Kind.VARIABLE and scope.symbol != symbol):
                return [piece]
        return []

    def _definitions(self, piece: Piece) -> list[Definition]:
        same = () if piece.foreign else self.files.outline(piece.path).by_symbol.get(piece.symbol, ())
        return [definition for definition in same if not definition.is_implicit]

    def _entity(self, piece: Piece) -> Entity:
        return Entity(piece.path, next(self._resolver(piece.path).scopes(piece.path, piece.symbol)))

    def _member(self, owner: Piece, name: str) -> list[Piece]:
        if owner.foreign or not owner.symbol:
            return []
        answer = self._resolver(owner.path).member(self._entity(owner), name)
        return _pieces(entity for entity in answer.entities if entity.symbol)

    def _resolve(self, path: str, symbol: str, chain: Chain) -> list[Piece]:
        resolver = self._resolver(path)
        if chain[0] == SELF:
            owners = self.owners(path, symbol) if chain[1:] else []
            members = [self._entity(one) for owner in owners for one in self.member(owner, chain[1])]
            start = found(members) if members else unknown(Reason.UNBOUND)
            return self._reached(resolver, resolver.descend(start, chain[2:]))
        # A type's methods are part of its evidence, and they do not see its members as its body does.
        if resolver.modules.has_class_scope and self.kind(Piece(path, symbol)) in TYPES:
            symbol = self._definitions(Piece(path, symbol))[0].owner
        answer = resolver.lookup(path, chain, symbol)
        if reached := self._reached(resolver, answer):
            return reached
        imports = self.files.outline(path).bindings.get(chain[0], ())
        return [Piece(path, chain[0], (*filter(None, [one.module]), *one.names)) for one in imports]

    def _reached(self, resolver: Resolver, answer: Answer) -> list[Piece]:
        """As far down the chain as there are definitions. A module's files stand in for what it lacks."""
        if answer.reason == Reason.UNBOUND:
            return []
        entities = list(answer.entities or answer.owners)
        default = resolver.modules.default_export
        for module in answer.entities if default else ():
            if not module.symbol:  # as a value, it is its default export
                entities += resolver.member(module, default).entities
        definitions = [entity for entity in entities if entity.symbol]
        return _pieces(definitions if definitions or resolver.modules.has_namespaces else entities)


def _pieces(entities: Iterable[Entity]) -> list[Piece]:
    pieces = (
        Piece(path, entity.symbol)
        for entity in entities
        for path in ((entity.path,) if entity.symbol else entity.files)
    )
    return list(dict.fromkeys(pieces))
