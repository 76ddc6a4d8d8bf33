"""Which files a scan reads."""

from collections.abc import Mapping, Sequence

from hibi_engine.errors import HibiError
from hibi_engine.formats import is_document
from hibi_engine.languages import is_program
from hibi_engine.path_kinds import PathKind, kind_of, old_manuals

from ..paths import is_under
from ..snapshot import Snapshot
from ..workspace import Workspace

_TEXT_MANUALS = ("doc/", "docs/", "documentation/", "manual/", "readme", "install", "usage", "faq")


def is_documentation(path: str) -> bool:
    """Whether the file is a page about the product as it is now."""
    lower = path.lower()
    if kind_of(path) not in (PathKind.DOCUMENT, PathKind.AGENT) or _is_template(lower):
        return False
    return not lower.endswith(".txt") or any(f"/{part}" in f"/{lower}" for part in _TEXT_MANUALS)


def _is_template(path: str) -> bool:
    """Its text is meant for another place: an issue, or a project that is made from it."""
    return "{{" in path or "_template" in path or ("/templates/" in f"/{path}" and "doc" not in path)


def usual_files(files: Mapping[str, str]) -> list[str]:
    """The documentation, and the source files of the product for their doc comments."""
    old = old_manuals(files)
    return [
        path
        for path in files
        if (is_documentation(path) and path not in old)
        or (kind_of(path) is PathKind.PRODUCT and is_program(path))
    ]


def selected(
    workspace: Workspace, snapshot: Snapshot, files: Mapping[str, str], typed: Sequence[str]
) -> list[str]:
    """A named file is read even where a scan would not look by itself, unless it is about the past."""
    usual = usual_files(files)
    found: set[str] = set() if typed else set(usual)
    for name in typed:
        path = workspace.path(name)
        if path not in files:
            if not any(is_under(file, path) for file in files):
                hint = "Name a file or folder that git does not ignore."
                raise HibiError(f"{name} is not in {snapshot.label}", hint)
            found.update(file for file in usual if is_under(file, path))
        elif kind_of(path) is PathKind.PAST:
            workspace.console.warn(f"{name} is about the past, so nothing in it is false.")
        elif is_document(path) or is_program(path):
            found.add(path)
        else:
            raise HibiError(f"{name} is neither a document nor source code", "Name one, or a folder.")
    return sorted(found)
