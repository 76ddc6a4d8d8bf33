"""What the project has of a name, for a page that does not say where it comes from."""

from functools import cached_property

from ..index import Entity, Kind
from ..index.files import folder_of, grouped, name_of
from ..languages import family as family_of
from ..languages.samples import sample_syntax
from .project import Project

_MOST_PACKAGES = 4  # that are asked one by one


class Catalogue:
    """Get it with `project.derive(Catalogue)`. An empty `family` stands for any."""

    def __init__(self, project: Project) -> None:
        self.index = project.index
        self._named: dict[str, list[Entity]] = {}
        self._tops: dict[str, dict[str, list[str]]] = {}

    def families(self, family: str = "") -> list[str]:
        """Those of the product's code that samples can be in."""
        return [one for one in self._families if family in ("", one)]

    def is_built_in(self, name: str, family: str = "") -> bool:
        rows = map(sample_syntax, [family] if family else self._families)
        return any(name in syntax.built_in for syntax in rows if syntax)

    def named(self, name: str, family: str = "") -> list[Entity]:
        """The definitions in the product's programs that have this name."""
        if name not in self._named:
            self._named[name] = [one for one in self.index.named(name) if one.kind != Kind.KEY]
        return [one for one in self._named[name] if family in ("", family_of(one.path))]

    def exported(self, name: str, family: str, doc: str) -> list[Entity]:
        """What the project's packages offer under that name. Asking them spares reading every user of it."""
        if not self.index.files.with_word(name):
            return []
        tops = [(one, top) for one in self.families(family) for top in self.index.top_names(one)]
        if len(tops) > _MOST_PACKAGES:
            return [one for one in self.named(name, family) if not one.definition.owner]
        answers = (self.index.resolver(one).imported(top, (name,), doc) for one, top in tops)
        return list(dict.fromkeys(entity for answer in answers for entity in answer.entities))

    def tops(self, name: str, family: str) -> list[str]:
        """The project's packages that a sample would call by this name, or start with it."""
        if family not in self._tops:
            syntax, tops = sample_syntax(family), self.index.top_names(family)
            self._tops[family] = grouped((syntax.name_of_module(top), top) for top in tops) if syntax else {}
        return self._tops[family].get(name, [])

    def packages(self, name: str, family: str) -> list[Entity]:
        """The folders of that name, in a language whose files are known by their folder's name."""
        modules = (self.index.module_of(path) for path in self._last_files.get(name, ()))
        return [one for one in modules if one.name == name and family in ("", one.family)]

    @cached_property
    def _families(self) -> list[str]:
        return [one for one in dict.fromkeys(map(family_of, self.index.files.product)) if sample_syntax(one)]

    @cached_property
    def _last_files(self) -> dict[str, list[str]]:
        """One source file of each folder, by the folder's name."""
        files = (path for path in self.index.files.product if family_of(path) in self._families)
        by_folder = {folder_of(path): path for path in files}
        return grouped((name_of(folder), path) for folder, path in by_folder.items())
