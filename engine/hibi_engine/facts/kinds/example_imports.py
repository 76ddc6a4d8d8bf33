"""A sample that imports names from the project imports all of the project's names that it uses."""

from collections.abc import Iterator

from ...index import Kind as Sort
from ..absence import evidence_of
from ..model import Fact, Kind, Statement, false
from ..page import Page
from ..project import Project
from ..references import is_distinct
from ..samples.reading import Import, Word
from ..samples.scope import Samples


class Unbound(Statement, frozen=True):
    family: str
    modules: tuple[str, ...]  # that the sample imports names from
    names: list[Word]  # that it uses, and no sample on the page imports or binds


def read(page: Page) -> Iterator[Unbound]:
    samples = page.derive(Samples)
    if samples.wildcards or page.doc_comments:  # a doctest sees the names of its module
        return
    for passage, syntax, sample, _ in samples.read:
        modules = dict.fromkeys(
            one.module.text
            for one in sample.events
            if isinstance(one, Import) and one.names and one.module.text[0] != "."
        )
        if not (modules and syntax.imports_each_name and sample.is_sound):
            continue
        free = (one.steps for one in samples.references[passage] if not one.module and not one.own)
        used = (steps[0] for steps in free if len(steps) > 1 or steps[0].name[0].isupper())
        names = {
            one.name: Word(one.name, one.at) for one in reversed([*used]) if one.name not in samples.bound
        }
        if names:
            yield Unbound(
                page.path, passage.at, syntax.family, tuple(modules), sorted(names.values(), key=_place)
            )


def _place(word: Word) -> int:
    return word.at


def judge(statement: Unbound, project: Project) -> Iterator[Fact]:
    for name, at in statement.names:
        for module in statement.modules:
            entities = project.index.imported(statement.family, module, (name,), statement.doc).entities
            is_variable = any(one.kind in (Sort.MODULE, Sort.VARIABLE) for one in entities)
            if entities and not is_variable and (is_distinct(name) or name[0].isupper()):
                message = f"the example uses {name} and does not import it from {module}"
                yield false(
                    name,
                    (at, at + len(name)),
                    message,
                    evidence_of(entities[0]),
                    cause=f"{statement.doc} {module}",
                )
                break


KIND = Kind("example", Unbound, read, judge)
