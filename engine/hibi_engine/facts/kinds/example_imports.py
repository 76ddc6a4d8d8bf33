"""A sample that sets out to import what it needs from the project imports all of it."""

import re
from collections import Counter
from collections.abc import Iterator

from ...index import Kind as Sort
from ..absence import evidence_of
from ..model import Fact, Kind, Statement, false
from ..page import Page
from ..project import Project
from ..references import is_distinct
from ..samples.reading import Import, Word
from ..samples.scope import ReadSample, Samples

_FEWEST_IMPORTED = 3  # a sample with fewer shows only the import that is new to the reader


class Unbound(Statement, frozen=True):
    family: str
    modules: list[str]
    names: list[Word]  # that it calls, and no sample on the page imports or binds


def read(page: Page) -> Iterator[Unbound]:
    samples = page.derive(Samples)
    if samples.wildcards or page.doc_comments:  # a doctest sees the names of its module
        return
    for one in samples.read:
        if one.syntax.imports_each_name and one.sample.is_sound and (modules := _imported_from(one)):
            free = (use.steps for use in samples.references[one.passage] if not use.module and not use.own)
            names: dict[str, Word] = {}
            for first, *rest in free:
                if first.name not in samples.bound and any(step.call for step in rest[:2]):
                    names.setdefault(first.name, Word(first.name, first.at))
            if names:
                yield Unbound(page.path, one.passage.at, one.syntax.family, modules, list(names.values()))


def _imported_from(one: ReadSample) -> list[str]:
    """The modules from which it takes many names, or one that it does not use and so is the wrong one."""
    imports = [event for event in one.sample.events if isinstance(event, Import) and event.names]
    words = Counter(re.findall(r"(?<![\w.])\w+", one.passage.text) if imports else ())
    counts = Counter(event.module.text for event in imports)
    modules = (
        event.module.text
        for event in imports
        if counts[event.module.text] >= _FEWEST_IMPORTED or words[event.local] == 1
    )
    return [module for module in dict.fromkeys(modules) if not module.startswith(".")]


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
