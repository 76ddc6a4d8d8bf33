"""Fits a tree of keys, from a sample or a table, to the shapes of a project's configuration."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from ..formats import is_document
from ..formats.patterns import lazy
from ..index.files import name_of
from ..index.interface.settings import Section, Settings
from ..languages import is_program
from ..spellings import folded
from .list_binding import is_named_by
from .listings import Mention
from .model import Correction, Evidence, Fact, false, holds, in_doubt, unknown
from .neighbours import slip_of
from .project import Project
from .reasons import Reason
from .traces import interface_of, settings_of, traces_of

_KEY = lazy(r"(?!x-)[^\W\d][\w-]*")
_PLACEHOLDERS = lazy(r"(?i)(?:my|your|some|other)(?:[_-].*)?|foo|bar|baz|key\d?|option\d?|etc")
_DEEPEST = 12


@dataclass
class KeyTree:
    places: list[Mention] = field(default_factory=list)
    children: dict[str, "KeyTree"] = field(default_factory=dict)

    @classmethod
    def of(cls, keys: Iterable[tuple[tuple[str, ...], Mention]]) -> "KeyTree":
        root = cls()
        for path, place in keys:
            tree = root
            for name in path[:_DEEPEST]:
                tree = tree.children.setdefault(name, cls())
            tree.places += [place] if len(path) <= _DEEPEST else []
        return root


class Odd(NamedTuple):
    name: str
    mapping: KeyTree  # that has the key
    section: Section  # that lacks it


class Fit(NamedTuple):
    section: Section
    known: list[tuple[KeyTree, Evidence]]
    odd: list[Odd]
    weight: int  # of the known keys. One that is right for its parent's type counts double.
    own: int  # the known keys at the top
    is_named: bool = False  # by the key that it stands under


def fit(tree: KeyTree, section: Section, settings: Settings) -> Fit:
    known, odd, weight, own = [], [], 0, 0
    queue = [(tree, section)]
    for mapping, allowed in queue:
        for name, child in mapping.children.items():
            if located := allowed.get(name):
                known.append((child, Evidence(located.path, located.key.line)))
                weight += 1 if mapping is tree else 2
                own += mapping is tree
            elif not allowed.others and allowed.keys and _KEY.fullmatch(name):
                odd.append(Odd(name, mapping, allowed))
            below = [located] if located else allowed.others if len(allowed.others) == 1 else []
            queue += [(child, settings.below(one)) for one in below if child.children]
    return Fit(section, known, odd, weight, own)


def fits(tree: KeyTree, project: Project, above: tuple[str, ...] = ()) -> Iterator[Fit]:
    """The best fit of the whole tree, or else of each mapping in it."""
    settings = settings_of(project)
    names = [name for name in tree.children if _KEY.fullmatch(name)]
    found = [fit(tree, section, settings) for section in settings.with_keys(names)] if names else []
    found = [one for one in found if one.weight > 1]
    ranked = [(one, _is_named(one.section, above[-2:])) for one in found]
    ranked = [
        (one, is_named) for one, is_named in ranked if _is_enough(one, len(names), is_named, bool(above))
    ]
    if not ranked:
        for name, child in tree.children.items():
            yield from fits(child, project, (*above, name)) if child.children else ()
        return
    best, is_named = max(
        ranked, key=lambda pair: (pair[0].weight, pair[1], -len(pair[0].odd), -len(pair[0].section.keys))
    )
    # A type and its schema may both fit, and either may be the one that is behind.
    allowed = {id(child) for one, _ in ranked if one.weight == best.weight for child, _ in one.known}
    yield best._replace(
        is_named=is_named, odd=[odd for odd in best.odd if id(odd.mapping.children[odd.name]) not in allowed]
    )


def _is_named(section: Section, keys: tuple[str, ...]) -> bool:
    """Whether a key is the name of the type, or of the module that has it."""
    names = {folded(key) for key in keys}
    return any(is_named_by(one, names) for one in (section.label, section.path.rpartition(".")[0]))


def _is_enough(one: Fit, count: int, is_named: bool, is_inner: bool) -> bool:
    if is_named:
        return one.own * 2 >= count and one.weight >= 2
    if one.weight > one.own:
        return one.own * 2 >= count and one.weight >= 3 * max(1, count - one.own)
    return one.own >= max(4 if is_inner else 3, 0.75 * count)


def judge_fit(one: Fit, project: Project) -> Iterator[Fact]:
    for child, evidence in one.known:
        yield from (holds(place.text, place.at, evidence) for place in child.places)
    is_sure = one.section.is_configuration
    for odd in one.odd:
        for place in odd.mapping.children[odd.name].places:
            if odd.section is one.section and not (is_sure or one.is_named):
                yield unknown(place.text, place.at, Reason.UNBOUND)
            elif has_rival(odd.name, odd.mapping.children, odd.section, project):
                yield unknown(place.text, place.at, Reason.AMBIGUOUS)
            else:
                yield judge_key(place, odd.section, project, is_sure)


def has_rival(name: str, beside: Iterable[str], section: Section, project: Project) -> bool:
    """Whether another shape has the key, and all that are right beside it. It may embed the section's."""
    right, settings = [*filter(section.get, beside)], settings_of(project)
    rivals = [*settings.with_keys([name]), *settings.with_keys([name, *right])] if right else []
    return any(rival.get(name) and all(map(rival.get, right)) for rival in rivals)


def judge_key(key: Mention, section: Section, project: Project, is_sure: bool) -> Fact:
    """A key that the section lacks. `is_sure`: the passage is about that section and nothing else."""
    assert section.shape
    name, at = key.text, key.at
    interface, traces = interface_of(project), traces_of(project)
    if _PLACEHOLDERS.fullmatch(name) or not _KEY.fullmatch(name):
        return unknown(name, at, Reason.PLACEHOLDER)
    meant, origin = slip_of(name, section.keys), section.shape.origin
    paths = [path for path in interface.having(name) if is_program(path)]
    if origin == "values":
        is_read = _may_be_value(name, section, project)
    else:
        is_read = bool(traces.quoted(name, _decoders(section, name, paths, project)))
    is_respelled = origin == "decoded" and folded(meant) == folded(name)
    if (is_read and not is_respelled) or (origin == "plain" and section.path in paths):
        return unknown(name, at, Reason.IN_SOURCE)
    correction = Correction(at, meant, folded(meant) == folded(name)) if meant else None
    evidence = Evidence(section.path, section.keys[meant].key.line if meant else section.shape.line)
    fact = false(name, at, f"{section.label} has no {section.noun} {name}", evidence, correction=correction)
    is_nowhere = not paths and not traces.in_other_code(name)
    if section.is_open:
        if is_nowhere:
            return fact if meant else in_doubt(fact, Reason.OPEN, name)
        return unknown(name, at, Reason.OPEN)
    if (is_nowhere and (is_sure or meant)) or (is_sure and (origin in ("decoded", "values") or meant)):
        return fact
    return in_doubt(fact, Reason.UNBOUND, name) if is_nowhere else in_doubt(fact, Reason.IN_SOURCE)


def _may_be_value(name: str, section: Section, project: Project) -> bool:
    """Whether a chart's templates may use the key: by its name, or with all of its mapping."""
    assert section.shape
    traces, folder = traces_of(project), section.path.removesuffix(name_of(section.path))
    paths = [path for path in project.files if path.startswith(folder) and not is_document(path)]
    if traces.first(rf"(?:[.#] ?|name: |alias: ){re.escape(name)}\b", name, paths) or name == "global":
        return True
    mapping = f"Values.{section.shape.name}".rstrip(".")
    is_whole = traces.first(rf"{re.escape(mapping)}[^.\w]", mapping, paths)
    return bool(
        section.shape.name and (is_whole or not traces.first(rf"{re.escape(mapping)}\.", mapping, paths))
    )


def _decoders(section: Section, name: str, paths: list[str], project: Project) -> Iterator[str]:
    """The files that may read the key by hand: they do not declare it, and know a type that is decoded."""
    assert section.shape
    settings = settings_of(project)
    is_enforced = section.shape.origin == "decoded"
    users = set(project.index.files.with_word(section.shape.name) if is_enforced else paths)
    for path in users.intersection(paths):
        if not any(name in key.names for shape in settings.shapes(path).values() for key in shape.keys):
            yield path
