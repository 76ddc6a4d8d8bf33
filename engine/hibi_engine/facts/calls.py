"""Whether a call fits what it calls."""

from collections.abc import Iterable, Iterator

from ..index import CodeIndex, Entity, Parameter, Passing, Signature, Signatures
from .samples.reading import Call

_BY_POSITION = (Passing.POSITION, Passing.EITHER)


def signatures_of(entities: Iterable[Entity], index: CodeIndex) -> Signatures:
    """All the ways to call any of them."""
    each = [index.signatures(entity) for entity in entities]
    overloads = {one.entity: one for signatures in each for one in signatures.overloads}
    return Signatures(tuple(overloads.values()), next((one.open for one in each if one.open), None))


def parameters_of(signatures: Signatures) -> Iterator[tuple[Entity, Parameter]]:
    """Each with its function, and with the keys that a function takes out of one."""
    for function, parameters in signatures.overloads:
        for parameter in parameters:
            yield function, parameter
            yield from ((function, key) for key in parameter.keys)


def takes_any_keyword(signatures: Signatures) -> bool:
    return any(
        parameter.passing == Passing.MORE_KEYWORDS and (parameter.is_passed_on or not parameter.keys)
        for overload in signatures.overloads
        for parameter in overload.parameters
    )


def miscount(call: Call, signature: Signature, may_pass_receiver: bool) -> str:
    """What is wrong with the number of arguments, in words that follow the function's name; or ""."""
    parameters = signature.parameters
    positions = [one for one in parameters if one.passing in _BY_POSITION]
    is_unlimited = any(one.passing == Passing.MORE_POSITIONS for one in parameters)
    spare = int(may_pass_receiver and signature.entity.definition.has_receiver)
    if call.positional > len(positions) + spare and not is_unlimited:
        return f"takes {_arguments(len(positions))}, not {call.positional}"
    given = {keyword.text for keyword in call.keywords}
    left = [*positions[call.positional :], *(one for one in parameters if one.passing == Passing.KEYWORD)]
    missing = [one for one in left if _is_required(one) and one.name not in given]
    if missing and missing[0].name:
        return f"needs an argument for {missing[0].name}"
    return f"takes {_arguments(len(positions))}, not {call.positional}" if missing else ""


def _is_required(parameter: Parameter) -> bool:
    """A language that has neither types nor keywords lets a call leave out any."""
    is_lax = parameter.passing == Passing.POSITION and not parameter.type
    return not (parameter.is_optional or parameter.default or is_lax)


def _arguments(count: int) -> str:
    if count == 1:
        return "1 argument"
    return f"{count or 'no'} arguments"
