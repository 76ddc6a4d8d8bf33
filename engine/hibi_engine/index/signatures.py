"""The ways to call a function, or to construct a type."""

from .answers import Entity, Signature, Signatures
from .outline import TYPES, Definition, Kind, Parameter, Passing, Reason
from .resolver import Resolver
from .type_members import Lineage


def signatures_of(resolver: Resolver, entity: Entity) -> Signatures:
    if entity.kind in TYPES:
        return _constructors(resolver, entity)
    if entity.definition.parameters is not None:
        return _function(resolver, entity)
    targets = resolver.types.renamed(entity).entities
    if len(targets) == 1 and (targets[0].kind in TYPES or not targets[0].definition.owner):
        return signatures_of(resolver, targets[0])
    return Signatures((), Reason.NOT_CALLABLE)


def _function(resolver: Resolver, function: Entity) -> Signatures:
    outline, owner, name = resolver.files.outline(function.path), function.definition.owner, function.name
    functions = [Entity(function.path, one) for one in outline.members(owner, name)]
    open = Reason.SYNTAX_ERROR if outline.has_errors and resolver.modules.has_overloads else None
    for definition in outline.by_symbol.get(owner, ()) if resolver.modules.has_overloads else ():
        lineage = resolver.types.lineage(Entity(function.path, definition))
        for type in lineage.types:
            functions += [*resolver.own_members(type, name), *resolver.modules.distant_members(type, name)]
            open = open or type.definition.open
        if resolver.types.may_inherit(lineage, name):
            open = open or Reason.FOREIGN_BASE
    return _overloads(list(dict.fromkeys(functions)), open)


def _overloads(functions: list[Entity], open: Reason | None = None) -> Signatures:
    overloads = []
    for function in functions:
        definition = function.definition
        if definition.parameters is not None:
            overloads.append(Signature(function, definition.parameters))
            open = open or definition.open
        elif definition.kind not in TYPES:
            open = open or Reason.NOT_CALLABLE
    return Signatures(tuple(overloads), open)


def _constructors(resolver: Resolver, type: Entity) -> Signatures:
    lineage = resolver.types.lineage(type)
    # What can change a type's members by other means than a lookup can change its constructor too.
    reasons = [one.definition.open for one in lineage.types]
    open = Reason.DECORATED if Reason.DECORATED in reasons else None
    for position, holder in enumerate(lineage.types[: lineage.certain]):
        names = resolver.modules.constructors or (holder.name,)
        own = [one for name in names for one in resolver.own_members(holder, name)]
        if not resolver.modules.constructors:
            own = [one for one in own if one.kind == Kind.FUNCTION and not holder.definition.takes_fields]
        # A type can have them in its header.
        own += [part for part in resolver.types.parts(holder) if part.definition.parameters is not None]
        if own:
            return _overloads(own, open)
        if holder.definition.takes_fields:
            return _from_fields(resolver, holder, lineage, position, open)
        if not resolver.modules.constructors and holder.kind != Kind.ALIAS:
            break  # one that has its type's name is not inherited
    return Signatures((), Reason.FOREIGN_BASE if lineage.outside else Reason.NOT_CALLABLE)


def _from_fields(
    resolver: Resolver, type: Entity, lineage: Lineage, position: int, open: Reason | None
) -> Signatures:
    parameters: dict[str, Parameter] = {}
    for holder in reversed(lineage.types[position:]):
        if holder.definition.takes_fields:
            members = resolver.files.outline(holder.path).by_owner.get(holder.symbol, {})
            fields = (one for same in members.values() for one in same if one.is_field)
            parameters.update((field.name, _as_parameter(field)) for field in fields)
    if any(resolver.modules.builtin_members(base) is None for base in lineage.outside):
        open = open or Reason.FOREIGN_BASE
    return Signatures((Signature(type, tuple(parameters.values())),), open)


def _as_parameter(field: Definition) -> Parameter:
    """It is optional even with no default: some languages allow that, and a class may change its order."""
    return Parameter(field.name, Passing.EITHER, field.line, field.type, field.value, is_optional=True)
