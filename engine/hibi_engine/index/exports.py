"""The members of a module: what it defines and imports, its submodules, and what its wildcards bring."""

from collections.abc import Iterable, Iterator

from .answers import Answer, Entity, State, absent, combined, found, unknown
from .outline import EVERYTHING, Reason
from .search import NO_SUCH_NAME, Search

_MANY_WILDCARDS = 6


class Exports:
    def __init__(self, search: Search) -> None:
        self.search, self.modules, self.files = search, search.modules, search.files

    def member(self, module: Entity, name: str) -> Answer:
        answers = [self._own(module, name)]
        if answers[0].state != State.FOUND:
            answers += [self.search.member(other, name) for other in self.modules.companions(module)]
            answers += self._through_default(module, name)
        return combined(answers)

    def names(self, module: Entity, seen: set[Entity]) -> Iterator[str]:
        """`seen` has the modules whose names are already being listed."""
        seen.add(module)
        paths, scope = (module.path,) if module.symbol else module.files, module.symbol
        self.files.preload(paths)
        for path in paths:
            outline = self.files.outline(path)
            imports = outline.imports if self.modules.imports_are_members else ()
            own = (*outline.by_owner.get(scope, ()), *(one.name for one in imports if one.scope == scope))
            yield from (name for name in own if name != EVERYTHING and (scope or self._offers(path, name)))
            for source in self._sources(path, scope).entities if EVERYTHING in own else ():
                if source not in seen:
                    yield from (name for name in self.names(source, seen) if self._spreads(source, name))
        yield from self.modules.submodules(module)

    def through_wildcards(self, path: str, scope: str | None, name: str, owner: Entity) -> Answer:
        """Through the file's wildcard imports in one scope, or with None in all."""
        sources = self.search.memo.once(("wildcards", path, scope), lambda: self._sources(path, scope))
        answers = [unknown(sources.reason, name, [owner]) if sources.reason else absent(name, [owner])]
        for group in self._by_promise(sources.entities, name):
            for source in (one for one in group if self._spreads(one, name)):
                answer = self.search.member(source, name)
                if answer.state == State.FOUND and not self.modules.wildcards_rebind:
                    return answer
                if answer.state == State.FOUND or answer.reason == Reason.UNRESOLVED_IMPORT:
                    answers.insert(0, answer)
                elif answer.reason:
                    answers.append(unknown(answer.reason, name, [owner]))
            if any(answer.entities for answer in answers):
                break
        return combined(answers)

    def _own(self, module: Entity, name: str) -> Answer:
        paths, scope = (module.path,) if module.symbol else module.files, module.symbol
        reexporting = paths if self.modules.imports_are_members else ()
        if reexporting and not scope:
            paths = tuple(path for path in paths if self._offers(path, name))
        definitions = self.search.declared(paths, scope, name)
        answers, lines = [found(definitions)] if definitions else [], [one.line for one in definitions]
        for path in paths if reexporting else ():
            for statement in self.files.outline(path).bindings.get(name, ()):
                if statement.scope == scope:
                    answers.append(self.search.follow(path, statement))
                    lines.append(statement.line)
        if submodule := self.modules.submodule(module, name):
            answers.append(found([submodule]))
        is_bound = bool(answers)
        for path in reexporting:
            outline = self.files.outline(path)
            wildcards = outline.bindings.get(EVERYTHING, ())
            may_rebind = (
                self.modules.wildcards_rebind and wildcards and wildcards[-1].line > max(lines, default=0)
            )
            if wildcards and (may_rebind or not is_bound):
                answers.append(self.through_wildcards(path, scope, name, module))
            if outline.open and not scope and not is_bound:
                answers.append(unknown(outline.open, name, [module]))
        if not any(answer.entities for answer in answers) and not is_bound:
            answers.insert(0, self.search.lacking(module, name, [module]))
        answer = combined(answers)
        return answer if answer.entities or answer.owners else answer._replace(name=name, owners=(module,))

    def _through_default(self, module: Entity, name: str) -> list[Answer]:
        """A module's default export can stand for the module, and the module for a default that it lacks."""
        default = self.modules.default_export
        if not default or module.symbol:
            return []
        if name == default:
            return [found([module])]
        exported = self.search.memo.once(("default", module), lambda: self._own(module, default))
        answer = self.search.descend(exported, (name,))
        lists_exports = self.files.outline(module.path).exports is not None
        if exported.state == State.ABSENT or (lists_exports and answer.state != State.FOUND):
            return []
        return [answer]

    def _offers(self, path: str, name: str) -> bool:
        exports = self.files.outline(path).exports
        return exports is None or name in exports or not self.modules.hides_unexported(path)

    def _sources(self, path: str, scope: str | None) -> Answer:
        """The modules that a file imports everything from. It has a reason too, if some are not known."""
        wildcards = self.files.outline(path).bindings.get(EVERYTHING, ())
        answers = [self.search.follow(path, one) for one in wildcards if scope in (None, one.scope)]
        sources = found(source for answer in answers for source in answer.entities)
        if all(answer.entities for answer in answers):
            return sources
        return sources._replace(reason=Reason.FOREIGN_WILDCARD)

    def _by_promise(self, sources: tuple[Entity, ...], name: str) -> Iterator[Iterable[Entity]]:
        """Of many modules, first those that may have the word. The rest are parsed only if those fail."""
        if len(sources) < _MANY_WILDCARDS:
            yield sources
            return
        once = self.search.memo.once
        plain = once(("one file", sources), lambda: found(filter(self._is_one_file, sources))).entities
        paths = tuple(source.path for source in plain)
        lacking = set(paths).difference(self.files.may_have(paths, name))
        yield [source for source in sources if source.path not in lacking or source.symbol]
        indirect = once(("indirect", sources), lambda: found(filter(self._is_indirect, plain))).entities
        yield [source for source in indirect if source.path in lacking]

    def _is_one_file(self, source: Entity) -> bool:
        modules = self.modules
        return source.files == (source.path,) and not (
            modules.submodules(source) or modules.companions(source)
        )

    def _is_indirect(self, source: Entity) -> bool:
        """Whether a module of one file can have a name that is not written in it."""
        outline = self.files.outline(source.path)
        if EVERYTHING in outline.bindings or (self.modules.default_export and outline.exports is None):
            return True
        return self.search.member(source, NO_SUCH_NAME).state != State.ABSENT

    def _spreads(self, source: Entity, name: str) -> bool:
        """False if the module lists what a wildcard takes from it, and the name is not there."""
        if self.modules.default_export:
            return name != self.modules.default_export
        if source.symbol or not self.modules.imports_are_members or not source.files:
            return True
        exports = self.files.outline(source.files[0]).exports
        return exports is None or name in exports
