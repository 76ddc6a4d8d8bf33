"""What the parts of the resolver share: the questions that they ask each other, and a file's own names."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator

from .answers import Answer, Entity, State, absent, descended, unknown
from .memo import Memo
from .modules import Modules
from .outline import Chain, Definition, Import, Kind, Reason

NO_SUCH_NAME = "NoSuchNameOfAnyMember"  # to ask whether an owner is closed


class Search(ABC):
    def __init__(self, modules: Modules, declared_only: bool) -> None:
        self.modules, self.files, self.declared_only = modules, modules.files, declared_only
        self.memo = Memo(self.files)

    @abstractmethod
    def lookup(self, path: str, chain: Chain, scope: str = "") -> Answer:
        """A name as the file writes it inside the definition `scope`. Its first part is never absent."""

    @abstractmethod
    def member(self, owner: Entity, name: str) -> Answer:
        """A name in a module, a type or a variable."""

    def descend(self, answer: Answer, chain: Chain) -> Answer:
        return descended(answer, chain, self.member)

    def imported(self, module: str, chain: Chain, importer: str) -> Answer:
        answer, rest = self.modules.located(module, importer)
        return self.descend(answer, rest + chain)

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

    def declared(self, paths: Iterable[str], owner: str, name: str) -> list[Entity]:
        """The definitions of that name and owner. Of several files, only those with the word are parsed."""
        paths = tuple(paths)
        return [
            Entity(path, definition)
            for path in (self.files.may_have(paths, name) if len(paths) > 1 else paths)
            for definition in self.files.outline(path).members(owner, name)
            if not (definition.is_implicit and self.declared_only)
        ]

    def own_members(self, owner: Entity, name: str) -> list[Entity]:
        """Those that a definition declares itself, rather than inherits."""
        paths = [owner.path] if owner.definition.is_local else self.modules.member_files(owner)
        return self.declared(paths, owner.symbol, name)

    def scopes(self, path: str, symbol: str) -> Iterator[Definition]:
        """The definition and all that it lies in. An owner that another file defines is a bare class."""
        by_symbol = self.files.outline(path).by_symbol
        while symbol:
            if symbol in by_symbol:
                definition = by_symbol[symbol][0]
            else:
                owner, _, name = symbol.rpartition(".")
                definition = Definition(name, Kind.CLASS, symbol, owner, is_implicit=True)
            yield definition
            symbol = definition.owner

    def lacking(self, owner: Entity, name: str, holders: Iterable[Entity]) -> Answer:
        """Absent, unless one of the holders may have members that the index has not seen."""
        if self.declared_only:  # it has left definitions out, so it cannot say
            return unknown(Reason.UNSUPPORTED, name, [owner])
        for holder in holders:
            paths = self.modules.member_files(holder) if holder.symbol else holder.files
            if reason := holder.definition.open or self._unread(paths, name):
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
