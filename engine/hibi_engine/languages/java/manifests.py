"""Java: packages, from Maven's `pom.xml` and the plain assignments of a Gradle build."""

import re
from collections.abc import Iterator

from ...index.files import SourceFiles, ancestors, folder_of, joined, name_of
from ...index.packages import Manifest, Package, Stated, manifests_named

_MAVEN_LEVELS = ("maven.compiler.release", "maven.compiler.target", "maven.compiler.source", "java.version")
_GRADLE_LEVELS = (
    r"options\.release(?:\.set\(|\s*=\s*)(\d+)",
    r"(?:target|source)Compatibility\s*=?\s*(?:JavaVersion\.VERSION_|[\"'])?(\d[\d._]*)",
)
_STRING = r"""\s*(?:=|\.set\()?\s*["']([^"'$\n]+)["']"""


def read_packages(files: SourceFiles) -> Iterator[Package]:
    """A package's name is `group:artifact`, or its artifact alone if the group is not known."""
    poms = {folder_of(path): Manifest.xml(files, path) for path in manifests_named(files, "pom.xml")}
    for pom in poms.values():
        # So that the line of its `version` is not taken for that of its parent's.
        pom.content = re.sub(r"(?s)<parent>.{0,2000}?</parent>", _without_tags, pom.content, count=1)
        if pom.stated("artifactId"):
            yield _maven([poms[folder] for folder in ancestors(pom.path) if folder in poms])
    for path in manifests_named(files, "build.gradle", "build.gradle.kts"):
        if folder_of(path) not in poms:
            yield _gradle(files, path)


def _without_tags(element: re.Match[str]) -> str:
    return "<parent>" + "\n" * element[0].count("\n")


def _maven(poms: list[Manifest]) -> Package:
    """The first is the package's own, and the rest are those above it."""
    pom = poms[0]
    parents = poms if pom.table("parent") else poms[:1]

    def filled(stated: Stated | None) -> Stated | None:
        reference = re.fullmatch(r"\$\{(.+)\}", stated.value) if stated else None
        if reference:
            stated = next(filter(None, (one.stated("properties", reference[1]) for one in parents)), None)
        return stated if stated and "${" not in stated.value else None

    name = filled(pom.stated("artifactId"))
    group = filled(pom.stated("groupId") or pom.stated("parent", "groupId"))
    inherited = str(pom.get("parent", "version") or "")
    levels = (one.stated("properties", key) for one in parents for key in _MAVEN_LEVELS)
    listed = pom.get("dependencies", "dependency")
    dependencies = [
        one for one in (listed if isinstance(listed, list) else [listed]) if isinstance(one, dict)
    ]
    return Package(
        "java",
        pom.path,
        name=_coordinates(group, name),
        version=filled(pom.stated("version") or (pom.at(inherited, "parent") if inherited else None)),
        minimum=filled(next(filter(None, levels), None)),
        dependencies=tuple(f"{one.get('groupId')}:{one.get('artifactId')}" for one in dependencies),
    )


def _gradle(files: SourceFiles, path: str) -> Package:
    """A build script is a program. Only what it assigns a literal to, once, is known."""
    folder = folder_of(path)
    properties = [joined(above, "gradle.properties") for above in ancestors(path)]
    settings = [joined(folder, f"settings.gradle{ending}") for ending in ("", ".kts")]

    def assigned(name: str) -> Stated | None:
        in_script = _only(files, [path], rf"(?m)^\s*(?:project\.)?{name}{_STRING}")
        return in_script or _only(files, properties, rf"(?m)^{name}\s*=\s*(\S+)")

    name = _only(files, settings, rf"rootProject\.name{_STRING}")
    if not name and folder:
        name = Stated(name_of(folder), path, 1)
    return Package(
        "java",
        path,
        name=_coordinates(assigned("group"), name),
        version=assigned("version"),
        minimum=next(filter(None, (_only(files, [path], pattern) for pattern in _GRADLE_LEVELS)), None),
    )


def _only(files: SourceFiles, paths: list[str], pattern: str) -> Stated | None:
    """What the first of the files to say anything says, if it says one thing."""
    for path in paths:
        content = files.content(path)
        if matches := list(re.finditer(pattern, content)):
            if len({match[1] for match in matches}) > 1:
                return None
            value = matches[0][1].replace("_", ".") if matches[0][1][0].isdigit() else matches[0][1]
            return Stated(value, path, content.count("\n", 0, matches[0].start(1)) + 1)
    return None


def _coordinates(group: Stated | None, name: Stated | None) -> Stated | None:
    return Stated(f"{group.value}:{name.value}", name.path, name.line) if group and name else name
