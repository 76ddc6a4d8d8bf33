"""The fragments and labels that the pages of a snapshot answer to."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from functools import cached_property

from .destinations import Destinations
from .outline import Outline, outline_of, read_labels
from .project import Project, table_of

_TAGS = r":\w+:|<[^<>]*>|\{[^{}]*\}|\[[^\[\]]*\]$"  # what a site may leave out of a heading's fragment
_NOTHING = Outline([], [], [], "", False, False)


def letters(text: str) -> str:
    """What every publisher's spelling of a heading has in common."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.lower())))


class Anchors:
    """Get it with `project.derive(Anchors)`."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._exact: dict[tuple[str, Callable[[str], str]], set[str]] = {}
        self._loose: dict[str, dict[str, str]] = {}

    def of(self, page: str, slug: Callable[[str], str]) -> set[str]:
        """A page's fragments. A heading that repeats another gets a number."""
        if (page, slug) not in self._exact:
            outline = outline_of(page, self._project) or _NOTHING
            found = self._exact[page, slug] = {anchor.lower() for anchor in outline.anchors}
            for name, count in Counter(map(slug, outline.headings)).items():
                found.update([name], (f"{name}{mark}{n}" for mark in "-_" for n in range(1, count)))
        return self._exact[page, slug]

    def loosely(self, page: str) -> dict[str, str]:
        """A page's headings and anchors, by their `letters`."""
        if page not in self._loose:
            outline = outline_of(page, self._project) or _NOTHING
            titles = re.findall(r"(?m)^title: *(.+)", outline.front_matter)
            found = self._loose[page] = {}
            counts = Counter[str]()
            for name in [*outline.headings, *outline.anchors, *titles]:
                spellings = name, re.sub(_TAGS, "", name), name.lstrip("0123456789. ")
                for key in set(map(letters, spellings)):
                    found.setdefault(key, name)
                    if counts[key]:  # some number the second one 1, and some 2
                        found[f"{key}{counts[key]}"] = found[f"{key}{counts[key] + 1}"] = found[key]
                    counts[key] += 1
        return self._loose[page]

    def page_with(self, label: str) -> str:
        """A page that has the label, or a heading that can serve as one."""
        key = letters(label)
        return self._labels.get(key) or ("" if self._project.is_probe else self._everywhere.get(key, ""))

    @cached_property
    def _labels(self) -> dict[str, str]:
        pages = self._project.derive(Destinations).pages
        labels = self._project.index.files.derive(pages, table_of(read_labels), read_labels, list[str])
        return {letters(label): page for page in labels for label in labels[page]}

    @cached_property
    def _everywhere(self) -> dict[str, str]:
        return {key: page for page in self._project.derive(Destinations).pages for key in self.loosely(page)}
