"""What a name stands for: through scopes, imports, re-exports, bases and declared types."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .answers import Answer, Entity, State, absent, combined, found, unknown
from .memo import MAX_DEPTH, Memo
from .modules import Modules, split_name
from .outline import EVERYTHING, FUNCTIONS, TYPES, Chain, Definition, Import, Kind, Reason, Shape

NO_SUCH_NAME = "NoSuchNameOfAnyMember"  # to ask whether an owner is closed
_MANY_WILDCARDS = 6


class Lineage(NamedTuple):
    """A type and all that it inherits from, in the order in which members are looked for."""

    types: tuple[Entity, ...]
    outside: tuple[Chain, ...]  # the bases that are not in the repository
    certain: int  # how many of the types come before the first of those that may have any member


class Resolver:
    """Follows names in one family of languages. It reads only the files that lie on the way."""

    def __init__(self, modules: Modules, declared_only: bool = False) -> None:
        """With `declared_only` it sees no implicit definitions, and a chain ends at a variable."""
        self.modules, self.files, self._declared_only = modules, modules.files, declared_only
        # Evidence must see every file that an answer rests on being read, so it keeps no answer for long.
        self._memo = Memo(is_lasting=not declared_only)

    def imported(self, module: str, chain: Chain, importer: str) -> Answer:
        answer, rest = self.modules.located(module, importer)
        return self.descend(answer, rest + chain)

    def lookup(self, path: str, chain: Chain, scope: str = "") -> Answer:
        """A name as the file writes it inside the definition `scope`. Its first part is never absent."""
        answer = self._memo.once(
            ("lookup", path, chain[0], scope), lambda: self._in_sight(path, chain[0], scope)
        )
        # A file can give members to something that it does not define.
        extended = self._declared([path], chain[0], chain[1]) if chain[1:] else []
        if extended and not any(entity.path == path for entity in answer.entities):
            return self.descend(found(extended), chain[2:])
        if answer.state == State.FOUND:
            return self.descend(answer, chain[1:])
        if answer.reason in (Reason.FOREIGN, Reason.UNRESOLVED_IMPORT):
            return answer
        return self.descend(*self.modules.qualified(chain, path, scope))

    def descend(self, answer: Answer, chain: Chain) -> Answer:
        for name in chain:
            if answer.state != State.FOUND:
                break
            answer = combined([self.member(owner, name) for owner in answer.entities])
        return answer

    def member(self, owner: Entity, name: str) -> Answer:
        answer = self._memo.once((owner, name), lambda: self._member(owner, name))
        if answer.state == State.ABSENT and self.modules.open:
            return unknown(self.modules.open, name, [owner])
        return answer

    def own_members(self, owner: Entity, name: str) -> list[Entity]:
        """Those that a definition declares itself, rather than inherits."""
        if owner.definition.is_local:
            return self._declared([owner.path], owner.symbol, name)
        return self._declared(self.modules.member_files(owner), owner.symbol, name)

    def lineage(self, type: Entity) -> Lineage:
        order: list[Entity | Chain] = []  # backwards, so that a shared base comes after all its heirs
        seen: set[Entity] = set()

        def visit(entity: Entity, depth: int) -> None:
            seen.add(entity)
            for base in reversed(self.bases(entity) if depth < MAX_DEPTH else [()]):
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
        same = self._declared(self.modules.member_files(type), type.definition.owner, type.name)
        return [part for part in same if part.kind in TYPES]

    def bases(self, type: Entity) -> list[Entity | Chain]:
        """Its direct bases. One that is not a type in the repository is given by its name, if it has one."""
        definition = type.definition
        parts = self.parts(type)
        bases: list[Entity | Chain] = [part for part in parts if part != type]
        for written in definition.bases:
            chain = self.modules.base_name(written)
            answer = self.type_named(type, chain, definition.owner)
            # `class Session(Session)` inherits from the one that was imported.
            ours = [base for base in answer.entities if base not in parts and base != type]
            bases += [base for base in ours if base.kind in TYPES]
            if not ours:
                bases.append(chain)
            elif any(base.kind not in TYPES for base in ours):
                bases.append(())
        return bases

    def type_of(self, entity: Entity, written: str = "") -> Answer:
        """The type of a variable or of a function's result; or else that of an annotation in it."""
        definition = entity.definition
        chain = self.modules.type_name(written or definition.type)
        if chain and chain[0] in self.modules.self_types and not chain[1:]:
            chain = split_name(definition.owner)
        if not chain:
            return unknown(Reason.UNTYPED)
        answer = self._memo.once(
            ("type", entity, chain), lambda: self.type_named(entity, chain, definition.owner)
        )
        if answer.entities and all(one.kind in TYPES for one in answer.entities):
            return answer
        return unknown(Reason.FOREIGN if answer.reason == Reason.FOREIGN else Reason.UNTYPED)

    def type_named(self, user: Entity, chain: Chain, scope: str) -> Answer:
        """A type as the definition `user` names it. A variable that only renames another is followed."""
        around = [user.definition, *self.scopes(user.path, user.definition.owner)]
        if not chain or any(chain[0] in one.type_parameters for one in around):
            return unknown(Reason.UNTYPED)
        answer = self.lookup(user.path, chain, scope)
        if answer.state != State.FOUND:
            return answer
        # In some languages a type and a value can share a name.
        entities = [one for one in answer.entities if one.kind in TYPES] or answer.entities
        return found(target for one in entities for target in self.renamed(one).entities or [one])

    def renamed(self, variable: Entity) -> Answer:
        """What a variable stands for, if its value is a name."""
        definition = variable.definition
        if not definition.value or definition.value.shape != Shape.NAME or variable.kind != Kind.VARIABLE:
            return unknown(Reason.UNTYPED)
        if definition.is_implicit:  # the name is most likely a parameter's
            return unknown(Reason.UNTYPED)
        chain = split_name(definition.value.text)

        def follow() -> Answer:
            others = [
                one for one in self.lookup(variable.path, chain, definition.owner).entities if one != variable
            ]
            targets = [target for one in others for target in self.renamed(one).entities or [one]]
            return found(targets) if targets else unknown(Reason.UNTYPED)

        return self._memo.once(("renamed", variable), follow)

    def scopes(self, path: str, symbol: str) -> Iterator[Definition]:
        """The definition and all that it lies in. An owner that another file defines is a bare class."""
        by_symbol = self.files.outline(path).by_symbol
        while symbol:
            owner, _, name = symbol.rpartition(".")
            definition = by_symbol[symbol][0] if symbol in by_symbol else None
            definition = definition or Definition(name, Kind.CLASS, symbol, owner, is_implicit=True)
            yield definition
            symbol = definition.owner

    def follow(self, path: str, statement: Import) -> Answer:
        """What an import binds. The project's own code is taken to be right, so that is never absent."""
        if statement.module:
            answer = self.imported(statement.module, statement.names, path)
        else:
            answer = self.lookup(path, statement.names, statement.scope)
        if answer.state == State.FOUND or answer.reason == Reason.FOREIGN:
            return answer
        reason = Reason.FOREIGN if answer.reason == Reason.UNBOUND else Reason.UNRESOLVED_IMPORT
        return answer._replace(state=State.UNKNOWN, reason=reason)

    def _declared(self, paths: Iterable[str], owner: str, name: str) -> list[Entity]:
        paths = tuple(paths)
        if len(paths) > 1:
            paths = tuple(self.files.may_have(paths, name))
        return [
            Entity(path, definition)
            for path in paths
            for definition in self.files.outline(path).members(owner, name)
            if not (definition.is_implicit and self._declared_only)
        ]

    def _in_sight(self, path: str, name: str, scope: str) -> Answer:
        outline, around = self.files.outline(path), list(self.scopes(path, scope))
        is_in_class = self.modules.has_class_scope and bool(around) and around[0].kind not in FUNCTIONS
        for definition in around:
            entity = Entity(path, definition)
            if definition.kind in FUNCTIONS or definition.kind == Kind.MODULE:
                entities = self.own_members(entity, name)
            elif self.modules.has_bare_members and definition.kind in TYPES:
                entities = list(self.member(entity, name).entities)
            else:
                is_in_sight = self.modules.has_bare_members or is_in_class
                entities = self.own_members(entity, name) if is_in_sight else []
                entities = [one for one in entities if not one.definition.is_implicit]
            # In its own class, a type's name is not its constructor's.
            if entities := [one for one in entities if one.name != definition.name or one.kind in TYPES]:
                return found(entities)

        module = self.modules.module_of(path)
        symbols = {"", *(definition.symbol for definition in around)}
        imports = [one for one in outline.bindings.get(name, ()) if one.scope in symbols]
        # An import hides what the other files of the package define.
        own = self._declared([path] if imports else module.files, "", name)
        if not own and not imports:  # a doc comment may name what only some function imports
            imports = outline.bindings.get(name, [])
        if own or imports:
            return combined([*([found(own)] if own else []), *(self.follow(path, one) for one in imports)])
        answer = self._through_wildcards(path, None, name, module)
        return answer if answer.reason == Reason.UNRESOLVED_IMPORT else answer._replace(owners=())

    def _member(self, owner: Entity, name: str) -> Answer:
        if owner.kind == Kind.MODULE:
            answers = [self._in_module(owner, name)]
            if answers[0].state != State.FOUND:
                answers += [self.member(other, name) for other in self.modules.companions(owner)]
                answers += self._through_default(owner, name)
            return combined(answers)
        if owner.kind in TYPES:
            return self._in_type(owner, name)
        if own := [one for one in self.own_members(owner, name) if not one.definition.is_local]:
            return found(own)
        if owner.kind == Kind.KEY or (owner.definition.is_object and not owner.definition.type):
            return self._closed(owner, name, [owner])
        holders = unknown(Reason.UNTYPED)
        if owner.kind in (Kind.VARIABLE, Kind.PROPERTY) and not self._declared_only:
            holders = self.type_of(owner) if owner.definition.type else self.renamed(owner)
        answer = self.descend(holders, (name,))
        if not answer.entities and not answer.name:
            return unknown(Reason.UNTYPED, name, [owner])
        return answer._replace(by_type=owner)

    def _through_default(self, module: Entity, name: str) -> list[Answer]:
        """A module's default export can stand for the module, and the module for a default that it lacks."""
        default = self.modules.default_export
        if not default or module.symbol:
            return []
        if name == default:
            return [found([module])]
        exported = self._memo.once((module, default, "own"), lambda: self._in_module(module, default))
        answer = self.descend(exported, (name,))
        lists_exports = self.files.outline(module.path).exports is not None
        if exported.state == State.ABSENT or (lists_exports and answer.state != State.FOUND):
            return []
        return [answer]

    def _in_type(self, owner: Entity, name: str) -> Answer:
        own = self.own_members(owner, name)
        if own and (self._declared_only or not self.modules.has_overloads):
            return found(own)
        lineage = self.lineage(owner)
        for type in lineage.types[1:]:
            is_overloaded = self.modules.has_overloads and not self._declared_only
            # Each part of a union may have it, and each base may overload it.
            if own and owner.kind != Kind.ALIAS and not (is_overloaded and own[0].kind == Kind.FUNCTION):
                break
            own += self.own_members(type, name)
        if own:
            return found(own)
        for base in lineage.outside:
            members = self.modules.builtin_members(base)
            if members is None or name in members:
                return unknown(Reason.FOREIGN_BASE, name, [owner])
        return self._closed(owner, name, lineage.types)

    def _closed(self, owner: Entity, name: str, holders: Iterable[Entity]) -> Answer:
        """Absent, unless one of the holders may have members that the index has not seen."""
        for holder in holders:
            paths = self.modules.member_files(holder) if holder.symbol else holder.files
            reason = holder.definition.open or self._unread(paths, name)
            if reason:
                return unknown(reason, name, [owner])
        return absent(name, [owner])

    def _unread(self, paths: Iterable[str], name: str) -> Reason | None:
        for path in self.files.may_have(paths, name):
            outline = self.files.outline(path)
            if outline.has_errors:
                return Reason.SYNTAX_ERROR
            if outline.open == Reason.UNREADABLE:
                return outline.open
        return None

    def _in_module(self, module: Entity, name: str) -> Answer:
        paths, scope = module.files if not module.symbol else (module.path,), module.symbol
        if not self.modules.imports_are_members:
            answers, outlines = [found(self._declared(paths, scope, name))], {}
        else:
            outlines = {path: self.files.outline(path) for path in paths}
            offering = [path for path in paths if scope or self._offers(path, name)]
            answers = [found(self._declared(offering, scope, name))]
            for path in offering:
                imports = outlines[path].bindings.get(name, ())
                answers += [self.follow(path, one) for one in imports if one.scope == scope]
        answers = [answer for answer in answers if answer.entities or answer.reason]
        if submodule := self.modules.submodule(module, name):
            answers.append(found([submodule]))
        if answers:
            answer = combined(answers)
            return (
                answer if answer.entities or answer.owners else answer._replace(name=name, owners=(module,))
            )

        answers = [self._closed(module, name, [module])]
        for path, outline in outlines.items():
            if EVERYTHING in outline.bindings:
                answers.append(self._through_wildcards(path, scope, name, module))
            if outline.open and not scope:
                answers.append(unknown(outline.open, name, [module]))
        return combined(answers)

    def _offers(self, path: str, name: str) -> bool:
        exports = self.files.outline(path).exports
        return exports is None or name in exports or not self.modules.hides_unexported(path)

    def _through_wildcards(self, path: str, scope: str | None, name: str, owner: Entity) -> Answer:
        """Through the file's wildcard imports in one scope, or with None in all."""
        sources, reason = self._wildcard_sources(path, scope)
        missing = [unknown(reason, name, [owner]) if reason else absent(name, [owner])]
        for source in self._likely(sources, name):
            if not self._spreads(source, name):
                continue
            answer = self.member(source, name)
            if answer.state == State.FOUND:
                return answer
            if answer.reason == Reason.UNRESOLVED_IMPORT:
                missing.insert(0, answer)
            elif answer.reason:
                missing.append(unknown(answer.reason, name, [owner]))
        return combined(missing)

    def _wildcard_sources(self, path: str, scope: str | None) -> tuple[tuple[Entity, ...], Reason | None]:
        def follow_all() -> Answer:
            wildcards = self.files.outline(path).bindings.get(EVERYTHING, ())
            answers = [self.follow(path, one) for one in wildcards if scope in (None, one.scope)]
            is_known = all(answer.entities for answer in answers)
            sources = found(source for answer in answers for source in answer.entities)
            return sources if is_known else sources._replace(reason=Reason.FOREIGN_WILDCARD)

        answer = self._memo.once(("wildcards", path, scope), follow_all)
        return answer.entities, answer.reason

    def _likely(self, sources: tuple[Entity, ...], name: str) -> Iterator[Entity]:
        """Of many modules, first those that have the word. The rest are parsed only if those fail."""
        if len(sources) < _MANY_WILDCARDS:
            yield from sources
            return
        having = set(self.files.may_have((one.path for one in sources if one.files == (one.path,)), name))
        yield from (source for source in sources if source.path in having)
        others = self._memo.once(("indirect", sources), lambda: found(filter(self._is_indirect, sources)))
        yield from (source for source in others.entities if source.path not in having)

    def _is_indirect(self, source: Entity) -> bool:
        """Whether a module can have a name that is not written in its one file."""
        modules = self.modules
        if source.files != (source.path,) or modules.submodules(source) or modules.companions(source):
            return True
        outline = self.files.outline(source.path)
        if EVERYTHING in outline.bindings or (modules.default_export and outline.exports is None):
            return True
        return self.member(source, NO_SUCH_NAME).state != State.ABSENT

    def _spreads(self, source: Entity, name: str) -> bool:
        """False if the module lists what a wildcard takes from it, and the name is not there."""
        if self.modules.default_export:
            return name != self.modules.default_export
        if source.symbol or not self.modules.imports_are_members or not source.files:
            return True
        exports = self.files.outline(source.files[0]).exports
        return exports is None or name in exports
