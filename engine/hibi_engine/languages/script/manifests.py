"""TypeScript and JavaScript: `package.json` and `tsconfig.json`."""

import re
from collections.abc import Iterator

from ...index.files import SourceFiles, folder_of, joined
from ...index.packages import Manifest, Package, manifests_named

_DEPENDENCIES = ("dependencies", "devDependencies", "peerDependencies", "optionalDependencies")
_ENTRY_FIELDS = ("source", "main", "module", "types", "typings", "browser")


def read_packages(files: SourceFiles) -> Iterator[Package]:
    for path in manifests_named(files, "package.json"):
        manifest = Manifest.json(files, path)
        if not manifest.table():
            continue
        name, executables = manifest.stated("name"), manifest.entries("bin")
        if name and (only := manifest.stated("bin")):
            executables = {name.value.rpartition("/")[2]: only}
        yield Package(
            "script",
            path,
            name=name,
            version=manifest.stated("version"),
            minimum=manifest.stated("engines", "node"),
            executables=executables,
            scripts=manifest.entries("scripts"),
            import_names=(name.value,) if name else (),
            dependencies=tuple(dict.fromkeys(one for key in _DEPENDENCIES for one in manifest.table(key))),
            is_private=manifest.get("private") is True,
        )


def entry_points(manifest: Manifest, subpath: str) -> list[str] | None:
    """The files that an import of the package and then `subpath` may load. None if `exports` forbids it."""
    exports = manifest.get("exports")
    if exports is None:
        fields = [value for value in map(manifest.get, _ENTRY_FIELDS) if isinstance(value, str)]
        return [subpath] if subpath else fields or ["index"]
    if not isinstance(exports, dict) or not any(key.startswith(".") for key in exports):
        exports = {".": exports}
    wanted = f".{subpath}"
    if wanted in exports:
        return _leaves(exports[wanted])
    for key in sorted(exports, key=len, reverse=True):
        before, star, after = f"{key}*".partition("*") if key.endswith("/") else key.partition("*")
        if star and wanted.startswith(before) and wanted.endswith(after):
            middle = wanted[len(before) : len(wanted) - len(after)]
            return [re.sub(r"\*|(?<=/)$", lambda _: middle, one) for one in _leaves(exports[key])]  # noqa: B023
    # What is published may have another manifest.
    return [subpath] if manifest.get("publishConfig", "exports") or manifest.get("private") else None


def _leaves(conditions: object) -> list[str]:
    found, stack = [], [conditions]
    while stack:
        value = stack.pop()
        if isinstance(value, str):
            found.append(value)
        elif isinstance(value, dict | list):
            stack += reversed(list(value.values() if isinstance(value, dict) else value))
    return found


def path_aliases(files: SourceFiles) -> dict[str, list[tuple[str, str]]]:
    """By folder: each pattern of a module's name, and the path that it stands for."""
    aliases: dict[str, list[tuple[str, str]]] = {}
    names = [name for name in files.by_name if re.fullmatch(r"[tj]sconfig.*\.json", name)]
    for path in sorted(manifests_named(files, *names)):
        manifest, folder = Manifest.json(files, path), folder_of(path)
        base = manifest.stated("compilerOptions", "baseUrl")
        patterns = manifest.table("compilerOptions", "paths")
        rows = [(key, to) for key in patterns for to in manifest.strings("compilerOptions", "paths", key)]
        for key, to in [*rows, ("*", "*")] if base else rows:
            aliases.setdefault(folder, []).append((key, joined(folder, base.value if base else "", to)))
    return aliases
