"""Whether something that the repository no longer defines may now come from another library."""

import re

from .absence import has_vanished, may_inherit
from .codebase import Codebase
from .foreign import LIBRARIES
from .roles import module_path
from .things import OWNER_KINDS, Thing

_SPIN_OFF = re.compile(
    r"(?i)\b(?:mov|split|separat|extract|spin|spun|factor)\w*\b.*\b(?:(?:in)?to|as|out)\b.*\b(?:repo|repository"
    r"|project|plugin|(?:own|separate|independent|external|stand-?alone|self-contained|\w*contrib\S*)"
    r" (?:package|crate|library))\b"
)


def went_elsewhere(was: Thing, then: Codebase, now: Codebase) -> bool:
    if was.kind == "path":
        return False
    if was.file.endswith(".rs") and "." in was.owner and was.owner[0].isupper():
        return True  # a trait's method, which may be derived now
    owner = was.owner.rpartition(".")[2]
    if not owner[:1].isupper() or was.parameter:
        return False
    if not (owners := now.types((owner,))):
        return not has_vanished(now, owner) and not now.named(owner)  # its type is imported
    return may_inherit(now, owners, was.name) and not _embeds_the_same(owners, then)


def became_a_dependency(path: str, now: Codebase) -> bool:
    """Whether the file was part of a bundled copy, or of what is now a library of its own."""
    names = (name for name in module_path(path) if name not in LIBRARIES and not now.is_ours(name))
    return any(file.depends_on(name) for name in names for file in now.sources(name))


def announces_move(subject: str, was: Thing, now: Codebase) -> bool:
    """Whether a commit's subject says that the thing went to another project, or moved and is not here."""
    is_moved = re.search(
        rf"(?i:\bmov(?:e|ed|es|ing)) \W?{re.escape(was.name)}\W? (?:out|(?:in)?to)\b", subject
    )
    return bool(
        _SPIN_OFF.search(subject) or (is_moved and was.kind in OWNER_KINDS and not now.named(was.name))
    )


def _embeds_the_same(owners: list[Thing], then: Codebase) -> bool:
    """Go embeds types for their own sake, and seldom hides one of their members."""
    before = then.types((owners[0].name,))
    return owners[0].file.endswith(".go") and [one.bases for one in before] == [one.bases for one in owners]
