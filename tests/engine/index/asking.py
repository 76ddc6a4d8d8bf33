"""Short ways to question an index of files in memory."""

from textwrap import dedent

from hibi_engine.index import CodeIndex, State


def index_of(files):
    return CodeIndex.of({path: dedent(content).lstrip("\n") for path, content in files.items()})


def told(answer):
    """`a.py::B.c` if found; else `absent`, or the name of the reason."""
    if answer.state == State.FOUND:
        return " ".join(map(repr, answer.entities))
    return answer.reason.name if answer.reason else "absent"


def ask(index, family, question, near=""):
    """`question` is a module and, after a space, a dotted name in it."""
    module, _, chain = question.partition(" ")
    return index.imported(family, module, tuple(filter(None, chain.split("."))), near)


def answers(index, family, questions):
    return {question: told(ask(index, family, question)) for question in questions}


def only(answer):
    (entity,) = answer.entities
    return entity


def written(signatures):
    """Each overload as a string, like `a, b=1, c?`."""

    def spell(parameter):
        stars = {"MORE_POSITIONS": "*", "MORE_KEYWORDS": "**"}.get(parameter.passing.name, "")
        if parameter.default:
            return f"{parameter.name}={parameter.default.text}"
        return stars + parameter.name + ("?" if parameter.is_optional and not stars else "")

    return [", ".join(map(spell, overload.parameters)) for overload in signatures.overloads]
