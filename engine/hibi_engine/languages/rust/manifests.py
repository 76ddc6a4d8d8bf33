"""Rust: packages, from `Cargo.toml`."""

from collections.abc import Iterator

from ...index.files import SourceFiles, ancestors, folder_of, joined, name_of
from ...index.packages import Manifest, Package, Stated, manifests_named

_DEPENDENCIES = ("dependencies", "dev-dependencies", "build-dependencies")


def read_packages(files: SourceFiles) -> Iterator[Package]:
    manifests = {folder_of(path): Manifest.toml(files, path) for path in manifests_named(files, "Cargo.toml")}
    for manifest in manifests.values():
        name = manifest.stated("package", "name")
        if not name:
            continue
        around = (manifests[folder] for folder in ancestors(manifest.path) if folder in manifests)
        workspace = next((one for one in around if one.table("workspace")), manifest)
        library = manifest.stated("lib", "name") or name
        yield Package(
            "rust",
            manifest.path,
            name=name,
            version=_inherited(manifest, workspace, "version"),
            minimum=_inherited(manifest, workspace, "rust-version"),
            features=_features(manifest),
            executables=_executables(files, manifest, name),
            import_names=(library.value.replace("-", "_"),) if _root(files, manifest) else (),
            dependencies=tuple(dict.fromkeys(one for key in _DEPENDENCIES for one in manifest.table(key))),
            is_private=manifest.get("package", "publish") in (False, []),
        )


def library_root(files: SourceFiles, path: str) -> str:
    return _root(files, Manifest.toml(files, path))


def _root(files: SourceFiles, manifest: Manifest) -> str:
    stated = manifest.stated("lib", "path")
    places = [stated.value] if stated else ["src/lib.rs", "lib.rs"]
    paths = (joined(folder_of(manifest.path), place) for place in places)
    return next((path for path in paths if path in files.blobs), "")


def _inherited(manifest: Manifest, workspace: Manifest, key: str) -> Stated | None:
    if manifest.get("package", key, "workspace"):
        return workspace.stated("workspace", "package", key)
    return manifest.stated("package", key)


def _features(manifest: Manifest) -> dict[str, Stated]:
    """An optional dependency is a feature too, unless some feature names it with `dep:`."""
    features = manifest.entries("features")
    enabled = {one for feature in features for one in manifest.strings("features", feature)}
    for scope in [(), *(("target", target) for target in manifest.table("target"))]:
        for key in _DEPENDENCIES:
            for name, stated in manifest.entries(*scope, key).items():
                if manifest.get(*scope, key, name, "optional") and f"dep:{name}" not in enabled:
                    features.setdefault(name, stated)
    return features


def _executables(files: SourceFiles, manifest: Manifest, name: Stated) -> dict[str, Stated]:
    folder = folder_of(manifest.path)
    found = {name.value: joined(folder, "src/main.rs")}
    programs = joined(folder, "src/bin")
    found |= {name_of(path)[:-3]: path for path in files.in_folder(programs) if path.endswith(".rs")}
    found |= {inner: joined(programs, inner, "main.rs") for inner in files.subfolders(programs)}
    for entry in manifest.items("bin"):
        if isinstance(entry, dict) and isinstance(entry.get("name"), str):
            usual = found.get(entry["name"], joined(folder, "src/main.rs"))
            path = joined(folder, entry["path"]) if isinstance(entry.get("path"), str) else usual
            found = {other: source for other, source in found.items() if source != path}
            found[entry["name"]] = path
    return {one: Stated(path, name.path, name.line) for one, path in found.items() if path in files.blobs}
