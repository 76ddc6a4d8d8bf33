"""A name that leads nowhere is false if it is a slip of the keys, or was ours and has left the source."""

from collections.abc import Iterator
from string import ascii_lowercase

from ..absence import evidence_of, is_in_source, near_miss
from ..catalogue import Catalogue
from ..following import Follower
from ..model import Correction, Fact, false, in_doubt, unknown
from ..project import Project
from ..reasons import Reason
from ..references import Mention, is_distinct
from ..starts import is_about_others
from ..surroundings import Setting

_LONG_NAME = 10  # it is one key away from no other word by chance


def judge_unowned(mention: Mention, setting: Setting, doc: str, project: Project) -> Iterator[Fact]:
    catalogue = project.derive(Catalogue)
    if not _may_be_ours(mention, catalogue) or is_about_others(setting, doc, catalogue):
        return
    name, start = mention.reference.steps[0][:2]
    at = start, start + len(name)
    if not project.is_probe and is_in_source(name, project):
        if mention.source not in ("sample", "word"):
            yield unknown(name, at, Reason.IN_SOURCE)
        return
    if mention.source in ("code", "link") and not project.is_probe:
        meant = near_miss(
            name, (one for one in _neighbours(name, setting, doc, project) if _is_alike(name, one))
        )
        if entities := meant and catalogue.named(meant):
            message = f"there is no {name}, but there is {meant}"
            yield false(name, at, message, evidence_of(entities[0]), correction=Correction(at, meant))
            return
    yield in_doubt(false(name, at, f"{name} is no longer in the code"), word=name)


def _may_be_ours(mention: Mention, catalogue: Catalogue) -> bool:
    reference = mention.reference
    if reference.module or reference.own or reference.steps[0].is_local:
        return False
    name, rest = reference.steps[0].name, reference.steps[1:]
    if not catalogue.families(reference.family) or catalogue.is_built_in(name):
        return False
    if mention.source == "word" and (rest or any(map(catalogue.named, _made_private(name)))):
        return False
    if mention.source == "entry" and name.isupper():
        return False  # a list of settings, which scripts may read
    return is_distinct(name) or name[0].isupper() or any(step.call for step in rest[:1])


def _made_private(name: str) -> set[str]:
    """Running text need not follow these."""
    return {name[0].lower() + name[1:], f"_{name}", f"{name}_"} - {name}


def _is_alike(name: str, meant: str) -> bool:
    """Another convention, such as `maxSize` for `max_size`, is how some other layer spells it."""
    is_restyled = ("_" in name) != ("_" in meant) or name[0] != meant[:1] or name.isupper() != meant.isupper()
    return not is_restyled and is_distinct(meant) and not name.startswith("_")


def _neighbours(name: str, setting: Setting, doc: str, project: Project) -> Iterator[str]:
    """The names of what a passage is about: its topic's members, and what its own file defines."""
    index = project.index
    for type in project.derive(Follower).topic_type(setting, doc).entities:
        yield type.name
        yield from index.members(type).names
    if setting.definition is not None and doc in project.files:
        yield from (one.name for one in index.files.outline(doc).definitions if not one.is_local)
    yield from setting.topics
    if name[0].isupper() and len(name) >= _LONG_NAME and not name.isupper():
        yield from (one for one in _mistypings(name) if index.files.with_word(one))


def _mistypings(name: str) -> Iterator[str]:
    """The words that it would be with one inner letter dropped, added or swapped with the next."""
    for cut in range(2, len(name) - 2):
        head, tail = name[:cut], name[cut:]
        if tail[:2].isalpha() and tail[:2].islower():  # `Router` is no slip for `Route`
            yield head + tail[1:]
            yield head + tail[1] + tail[0] + tail[2:]
        if tail[0].islower():
            yield from (head + letter + tail for letter in ascii_lowercase)
