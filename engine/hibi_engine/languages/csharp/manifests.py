"""C#: packages, from `.csproj` files and the `Directory.Build.props` above them."""

from collections.abc import Iterator

from ...index.files import SourceFiles, ancestors, joined, name_of
from ...index.packages import Manifest, Package, Stated, manifests_named


def read_packages(files: SourceFiles) -> Iterator[Package]:
    for path in manifests_named(files, *(name for name in files.by_name if name.endswith(".csproj"))):
        shared = (joined(folder, "Directory.Build.props") for folder in ancestors(path))
        manifests = [Manifest.xml(files, one) for one in (path, *shared) if one in files.blobs]
        stem = Stated(name_of(path).removesuffix(".csproj"), path, 1)
        assembly = _property(manifests, "AssemblyName") or stem
        command, output = _property(manifests, "ToolCommandName"), _property(manifests, "OutputType")
        if not command and output and output.value == "Exe":
            command = assembly
        packable = _property(manifests, "IsPackable")
        references = (
            one for group in _groups(manifests[0], "ItemGroup") for one in _all(group, "PackageReference")
        )
        yield Package(
            "csharp",
            path,
            name=_property(manifests, "PackageId") or assembly,
            version=_property(manifests, "Version", "PackageVersion", "VersionPrefix"),
            minimum=_property(manifests, "TargetFrameworks", "TargetFramework"),
            executables={command.value: Stated(path, command.path, command.line)} if command else {},
            import_names=((_property(manifests, "RootNamespace") or stem).value,),
            dependencies=tuple(str(one["@Include"]) for one in references if "@Include" in one),
            is_private=packable is not None and packable.value.lower() == "false",
        )


def _property(manifests: list[Manifest], *names: str) -> Stated | None:
    """From the nearest file that sets it. None if that computes it, or sets it more than once."""
    for manifest in manifests:
        groups = _groups(manifest, "PropertyGroup")
        if values := [(name, group[name]) for name in names for group in groups if name in group]:
            name, value = values[0]
            is_known = isinstance(value, str) and "$(" not in value and len(values) == 1
            return manifest.at(str(value), name) if is_known else None
    return None


def _groups(manifest: Manifest, name: str) -> list[dict[str, object]]:
    return _all(manifest.table(), name)


def _all(element: dict[str, object], name: str) -> list[dict[str, object]]:
    value = element.get(name)
    return [one for one in (value if isinstance(value, list) else [value]) if isinstance(one, dict)]
