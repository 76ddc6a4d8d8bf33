"""What the commit that made a fact false did with its subject."""

import re

from hibi_engine.facts.judging import Judged
from hibi_engine.facts.successors import successor
from hibi_engine.languages import is_program

from ..git import MissingObject
from .past import Past, last_name

_MOVED_OUT = (
    r"(?i)\b(?:own|separate|stand-?alone|self-contained|external|dedicated) (?:\w+ )?"
    r"(?:package|repo|repository|project|library|crate|plugin)\b"
)


def successor_of(judged: Judged, file: str, step: int, past: Past) -> str:
    """The name or path that probably took its place. `file` had it until the step."""
    from ..match.renames import Renames

    mainline = past.mainline
    if judged.kind.name in ("path", "link"):
        before, after = mainline.snapshot(step - 1), mainline.snapshot(step)
        try:
            return "" if after.blob(file) else Renames(after.snapshots).new_path(before, after, file)
        except MissingObject:
            return ""
    if judged.fact.values or judged.kind.name in ("fragment", "version", "example"):
        return ""
    old, new = (
        mainline.data(file, mainline.blob(file, one)).decode(errors="replace") for one in (step - 1, step)
    )
    name = last_name(judged.fact)
    return successor(name, old, new) if name in old else ""


def moved_out(file: str, step: int, commit: str, past: Past) -> bool:
    """Whether it left for another package: the commit says so, or deleted its file and added a dependency."""
    if not is_program(file):
        return False
    if commit and re.search(_MOVED_OUT, past.tip.repo.authorship(commit).subject):
        return True
    return not past.mainline.blob(file, step) and bool(
        _dependencies(step, past) - _dependencies(step - 1, past)
    )


def _dependencies(step: int, past: Past) -> set[str]:
    packages = past.scanner.probe(past.mainline.snapshot(step)).index.packages
    return {name for package in packages.all() for name in package.dependencies}
