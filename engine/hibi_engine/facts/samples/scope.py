"""What the names in a page's samples stand for. Samples are read in order, as a reader would."""

from collections import Counter
from typing import NamedTuple

from ...formats.patterns import lazy
from ...languages import family as family_of_path
from ...languages.samples import SampleSyntax, family_of_sample, family_of_tag, implied_family, sample_syntax
from ..page import Page, Passage
from .reading import PAGE, Binding, Call, Chain, Import, Sample, Use, Word, read_sample

INSTANCE = ":"  # a step from a type to a value of it
_LONGEST_CHAIN = 16
_QUOTED_WORD = lazy(r"""["']([^\W\d]\w*+)["']""")
_NOT_PROGRAM = lazy(r"\s*(?:[$%<\[{]|\S+$)")


class Step(NamedTuple):
    name: str  # empty for a call
    at: int  # in the file
    call: Call | None = None
    is_local: bool = False  # the page's samples define, set or quote something of this name


class Reference(NamedTuple):
    """A chain of names, with its first name replaced by what the page made it stand for."""

    steps: tuple[Step, ...]
    own: int = 0  # the first step that is written here; those before come from a binding
    module: str = ""  # that the steps start from. Without one, the first step is a name that nothing binds.
    family: str = ""
    is_default: bool = False  # it starts from the module's default export
    is_loose: bool = False  # it relies on a binding in another sample, or one that may mean something else


class ReadSample(NamedTuple):
    passage: Passage
    syntax: SampleSyntax
    sample: Sample
    is_tagged: bool  # it states its language


class Samples:
    """The program samples of a page. Get it with `page.derive(Samples)`."""

    def __init__(self, page: Page) -> None:
        self.read = _read_all(page)
        self.bound: set[str] = set()  # every name that a sample imports or binds
        self.local: set[str] = set()
        self._defined: set[str] = set()  # functions and types, which a sample may use before they appear
        self.wildcards: list[str] = []  # modules whose names are all imported
        self.imports: dict[str, Reference] = {}  # the first of each name
        self._rivalled: set[str] = set()  # names that it imports from several modules, as alternatives
        self.variables: dict[str, Reference] = {}  # the first known value of each
        for one in self.read:
            self._survey(one)
        self.references: dict[Passage, list[Reference]] = {}
        self.import_references: dict[Passage, list[Reference]] = {}
        self._meanings: dict[str, list[tuple[int, Passage, Reference | None]]] = {}
        for previous, one in zip([None, *self.read], self.read, strict=False):
            if previous and previous.passage.definition != one.passage.definition:
                self._meanings.clear()
            self._follow(one)

    def _survey(self, one: ReadSample) -> None:
        self.local.update(one.sample.assigned, _QUOTED_WORD.findall(one.passage.text))
        for event in one.sample.events:
            if isinstance(event, Binding):
                self.bound.add(event.name)
                if not event.chain:
                    self.local.add(event.name)
                if not event.chain and event.until == PAGE:
                    self._defined.add(event.name)
            elif isinstance(event, Import) and event.local == "*":
                self.wildcards += [] if event.module.text in self.wildcards else [event.module.text]
            elif isinstance(event, Import):
                self.bound.add(event.local)
                imported = self._imported(event, one)
                if self.imports.setdefault(event.local, imported).module != imported.module:
                    self._rivalled.add(event.local)

    def _follow(self, one: ReadSample) -> None:
        passage = one.passage
        uses, imports = (
            self.references.setdefault(passage, []),
            self.import_references.setdefault(passage, []),
        )
        for event in one.sample.events:
            if isinstance(event, Use):
                reference = self._expand(event.chain, one)
                if reference and reference.own < len(reference.steps):
                    uses.append(reference)
            elif isinstance(event, Import):
                imported = self._imported(event, one)
                imports.append(imported._replace(steps=(self._step(event.module, one), *imported.steps)))
                self._meanings[event.local] = [(PAGE, passage, imported)]
            else:
                meaning = self._bound(event, one)
                if meaning:
                    self.variables.setdefault(event.name, meaning._replace(is_loose=True))
                self._meanings.setdefault(event.name, []).append((event.until, passage, meaning))

    def _imported(self, event: Import, one: ReadSample) -> Reference:
        steps = tuple(self._step(name, one) for name in event.names)
        return Reference(steps, 0, event.module.text, one.syntax.family, event.is_default)

    def _bound(self, event: Binding, one: ReadSample) -> Reference | None:
        value = self._expand(event.chain, one) if event.chain else None
        if value is None:
            return None
        steps = (*value.steps, Step(INSTANCE, 0)) if event.is_type else value.steps
        return value._replace(steps=steps, is_loose=value.is_loose or event.is_loose)

    def _expand(self, chain: Chain, one: ReadSample) -> Reference | None:
        """None if it starts with something of the reader's own, or of the language."""
        first = chain[0]
        if not isinstance(first, Word) or not first.text:
            return None
        meanings = self._meanings.get(first.text, [])
        while meanings and meanings[-1][0] != PAGE:
            if meanings[-1][1] is one.passage and first.at < meanings[-1][0]:
                break
            meanings.pop()
        if first.text in self._rivalled and not (meanings and meanings[-1][1] is one.passage):
            return None
        if meanings:
            _, where, meaning = meanings[-1]
            if meaning and where is not one.passage and first.text not in self.imports:
                meaning = meaning._replace(is_loose=True)
        elif first.text in self.imports:
            meaning = self.imports[first.text]._replace(is_loose=True)
        elif first.text in one.syntax.built_in or first.text in self._defined:
            return None
        else:
            return Reference(self._steps(chain, one), family=one.syntax.family)
        if meaning is None or len(meaning.steps) > _LONGEST_CHAIN:
            return None
        steps = (*meaning.steps, *self._steps(chain[1:], one))
        return meaning._replace(steps=steps, own=len(meaning.steps), family=one.syntax.family)

    def _steps(self, chain: Chain, one: ReadSample) -> tuple[Step, ...]:
        return tuple(self._step(link, one) for link in chain[:_LONGEST_CHAIN])

    def _step(self, link: Word | Call, one: ReadSample) -> Step:
        start = one.passage.at[0]
        if isinstance(link, Word):
            return Step(link.text, start + link.at, None, link.text in self.local)
        return Step("", start + link.at, link.moved(start))


def _read_all(page: Page) -> list[ReadSample]:
    """A sample with no tag is taken to be in the page's usual language, if it parses as that."""
    samples = list(page.of_kind("sample"))
    tags = Counter(filter(None, (family_of_tag(passage.language) for passage in samples)))
    usual = family_of_path(page.path) if page.doc_comments else max(tags, key=tags.__getitem__, default="")
    found = []
    for passage in samples:
        family = family_of_sample(passage.language, passage.text)
        is_tagged = bool(family)
        if not family and not passage.language and not _NOT_PROGRAM.match(passage.text):
            family = usual or implied_family(page.path)
        if syntax := sample_syntax(family):
            sample = read_sample(passage.text, syntax)
            if is_tagged or sample.is_sound:
                found.append(ReadSample(passage, syntax, sample, is_tagged))
    return found
