"""A key, in a sample or a table, that the configuration's type, schema or values file lacks."""

import re
from collections.abc import Iterator

from ...code.parse import parsed
from ...formats.patterns import lazy
from ...index.files import ancestors, joined
from ...index.interface.keys import data_keys
from ...text import Text
from ..editions import excused, is_about_more
from ..listings import Listing, Mention, listings
from ..model import Fact, Kind, Statement
from ..page import Page, Passage
from ..project import Project
from ..sections import KeyTree, fit, fits, judge_fit
from ..traces import settings_of

_DATA = {"json": "json", "jsonc": "json", "json5": "json", "yaml": "yaml", "yml": "yaml", "toml": "toml"}
# Other tools' files, whose keys a project's own configuration may share.
_OTHER_FILES = lazy(
    r"(?i)compose\b|workflows/|\.gitlab-ci|\.travis|\.pre-commit|tsconfig|mkdocs\.y|dependabot|\.circleci"
)


class Keys(Statement, frozen=True):
    keys: tuple[tuple[tuple[str, ...], Mention], ...]  # each with its path
    is_about_more: bool  # than this repository has


def read(page: Page) -> Iterator[Keys]:
    for sample in page.of_kind("sample"):
        yield from _sample(page, sample)
    for listing in page.derive(listings):
        if sum("." in name for name in listing.names) > 1 and listing.form in ("table", "list"):
            yield Keys(page.path, listing.at, tuple(_dotted_keys(listing)), listing.is_about_more)


def _sample(page: Page, sample: Passage) -> Iterator[Keys]:
    ending, code = _DATA.get(sample.language), sample.text
    source = parsed(Text(f"sample.{ending}", code + "\n")) if ending else None
    first_line = code[:200].lstrip().partition("\n")[0]
    label = " ".join([sample.info, first_line, sample.before.text if sample.before else ""])
    if source and not source.root.has_error and not _OTHER_FILES.search(label):
        keys = [
            (path, Mention(path[-1], (sample.at[0] + at[0], sample.at[0] + at[1])))
            for path, at, _ in data_keys(source)
        ]
        if keys:
            yield Keys(page.path, sample.at, tuple(keys), is_about_more(page, sample))


def _dotted_keys(listing: Listing) -> Iterator[tuple[tuple[str, ...], Mention]]:
    for entry in listing.entries:
        name, path = entry.names[0], tuple[str, ...]()
        for part in re.finditer(r"[^.]+", name.text):
            path = (*path, part[0])
            yield path, Mention(part[0], (name.at[0] + part.start(), name.at[0] + part.end()))


def judge(setting: Keys, project: Project) -> Iterator[Fact]:
    facts = _judge(setting, project)
    return excused(facts) if setting.is_about_more else facts


def _judge(setting: Keys, project: Project) -> Iterator[Fact]:
    tree, settings = KeyTree.of(setting.keys), settings_of(project)
    charts = (
        path for folder in ancestors(setting.doc) if settings.is_values(path := joined(folder, "values.yaml"))
    )
    values = next(
        (fit(tree, settings.section(path, ""), settings) for path in charts if path in project.files), None
    )
    if values and values.own * 2 > len(tree.children):
        yield from judge_fit(values, project)
        return
    for one in fits(tree, project):
        if not (values and settings.is_values(one.section.path)):  # a chart's page is not about another chart
            yield from judge_fit(one, project)


KIND = Kind("setting", Keys, read, judge)
