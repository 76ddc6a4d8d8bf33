"""What the resolver answers with."""

from collections.abc import Callable, Iterable
from enum import Enum
from typing import NamedTuple

from .outline import Chain, Definition, Kind, Parameter, Reason


class Entity:
    """What a name can stand for: a definition in a file, or a module."""

    __slots__ = ("_key", "definition", "family", "files", "path")

    def __init__(
        self, path: str, definition: Definition, files: tuple[str, ...] = (), family: str = ""
    ) -> None:
        self.path = path  # of a module: its main file, or else its folder
        self.definition = definition
        self.files = files  # those that make up a module
        self.family = family  # of a module, whose path need not tell
        self._key = path, definition.symbol, definition.name, definition.span

    @property
    def name(self) -> str:
        return self.definition.name

    @property
    def kind(self) -> Kind:
        return self.definition.kind

    @property
    def line(self) -> int:
        return self.definition.line

    @property
    def symbol(self) -> str:
        """Empty for a module that is made of whole files."""
        return self.definition.symbol

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Entity) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)

    def __repr__(self) -> str:
        return f"{self.path}::{self.symbol}" if self.symbol else self.path


class State(Enum):
    FOUND = "found"
    ABSENT = "absent"
    UNKNOWN = "unknown"


class Answer(NamedTuple):
    state: State
    entities: tuple[Entity, ...] = ()  # if found; overloads and conditional definitions make several
    reason: Reason | None = None  # if unknown
    name: str = ""  # if not found: the first name in the chain that was not
    owners: tuple[Entity, ...] = ()  # and where it was looked for
    by_type: Entity | None = None  # the variable through whose type or value the last name was followed


def found(entities: Iterable[Entity]) -> Answer:
    return Answer(State.FOUND, tuple(dict.fromkeys(entities)))


def unknown(reason: Reason, name: str = "", owners: Iterable[Entity] = ()) -> Answer:
    return Answer(State.UNKNOWN, (), reason, name, tuple(owners))


def absent(name: str, owners: Iterable[Entity] = ()) -> Answer:
    return Answer(State.ABSENT, (), None, name, tuple(owners))


def combined(answers: list[Answer]) -> Answer:
    """Found if any is, and absent only if all are. There must be at least one."""
    if len(answers) == 1:
        return answers[0]
    if entities := [entity for answer in answers for entity in answer.entities]:
        return found(entities)
    chosen = next((answer for answer in answers if answer.state == State.UNKNOWN), answers[0])
    owners = (owner for answer in answers if answer.name == chosen.name for owner in answer.owners)
    return chosen._replace(owners=tuple(dict.fromkeys(owners)))


def descended(answer: Answer, chain: Chain, member: Callable[[Entity, str], Answer]) -> Answer:
    """Follow members from what has been found."""
    for name in chain:
        if answer.state != State.FOUND:
            break
        answer = combined([member(owner, name) for owner in answer.entities])
    return answer


class Members(NamedTuple):
    names: tuple[str, ...]  # its own first, then those that it inherits or imports
    open: Reason | None  # why there may be more


class Signature(NamedTuple):
    entity: Entity
    parameters: tuple[Parameter, ...]


class Signatures(NamedTuple):
    overloads: tuple[Signature, ...]
    open: Reason | None  # why a call that fits none of them may still be right
